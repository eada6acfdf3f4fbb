//! A struct or an enum, with its attributes parsed.

use crate::gate::Range;
use crate::mistakes::Mistakes;
use crate::syntax::argument_of;
use crate::vocabulary::{Attributes, Derive, Place};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Expr, ExprLit, Fields, Ident, Lit, LitStr, Type};

pub struct Model<'a> {
    pub input: &'a DeriveInput,
    pub attributes: Attributes,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    /// A tuple struct of one field, which stands for that field's type.
    Newtype(&'a syn::Field),
    Enum(Vec<Variant<'a>>),
}

pub struct Field<'a> {
    pub ident: &'a Ident,
    pub attributes: Attributes,
    pub range: Range,
    /// The type of a new tag in older saves, each with the version that ended it.
    pub earlier_types: Vec<(LitStr, Expr)>,
    /// The length, if the field is a fixed array.
    pub length: Option<&'a Expr>,
    pub is_optional: bool,
    /// The type of one property's value: what is left without the array and the `Option`.
    pub ty: &'a Type,
}

pub struct Variant<'a> {
    pub source: &'a syn::Variant,
    pub attributes: Attributes,
}

impl<'a> Model<'a> {
    pub fn parse(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Self {
        let attributes = Attributes::parse(&input.attrs, Derive::Tagged, Place::of(input), mistakes);
        let body = match &input.data {
            Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => {
                Body::Struct(data.fields.iter().filter_map(|field| Field::parse(field, mistakes)).collect())
            }
            Data::Struct(syn::DataStruct { fields: Fields::Unnamed(fields), .. })
                if fields.unnamed.len() == 1 =>
            {
                Body::Newtype(&fields.unnamed[0])
            }
            Data::Enum(data) => {
                Body::Enum(data.variants.iter().map(|one| Variant::parse(one, mistakes)).collect())
            }
            _ => {
                let message = "properties bind by name; use a struct with named fields, a tuple struct of one field, or an enum";
                mistakes.add(&input.ident, message);
                Body::Struct(Vec::new())
            }
        };
        Self { input, attributes, body }
    }
}

impl<'a> Field<'a> {
    fn parse(source: &'a syn::Field, mistakes: &mut Mistakes) -> Option<Self> {
        let attributes = Attributes::parse(&source.attrs, Derive::Tagged, Place::Field, mistakes);
        let range = Range::parse(&attributes, mistakes);
        // The array of a `binary` or a `with` field is a part of its one value.
        let (length, element) = match ungrouped(&source.ty) {
            Type::Array(array) if !attributes.binary.is_given() && !attributes.with.is_given() => {
                (Some(&array.len), &*array.elem)
            }
            other => (None, other),
        };
        let inner = argument_of(element, "Option");
        let is_optional = inner.is_some();
        let ty = inner.unwrap_or(element);
        let earlier_types =
            attributes.earlier_types.value().map(|list| earlier_types(list, mistakes)).unwrap_or_default();
        Some(Self {
            ident: source.ident.as_ref()?,
            attributes,
            range,
            earlier_types,
            length,
            is_optional,
            ty,
        })
    }

    pub fn is_rest(&self) -> bool {
        self.attributes.rest.is_given()
    }

    /// Whether the field stands for one property.
    pub fn is_bound(&self) -> bool {
        !(self.is_rest() || self.attributes.skip.is_given() || self.attributes.flatten.is_given())
    }

    pub fn name(&self) -> String {
        self.attributes
            .name
            .value()
            .map_or_else(|| pascal_case(&self.ident.unraw().to_string()), LitStr::value)
    }

    /// Where the property's name comes from, for pointing at it.
    pub fn name_source(&self) -> TokenStream {
        self.attributes.name.value().map_or_else(|| self.ident.to_token_stream(), ToTokens::to_token_stream)
    }
}

fn earlier_types(list: &Expr, mistakes: &mut Mistakes) -> Vec<(LitStr, Expr)> {
    let pair = |element: &Expr| {
        let Expr::Tuple(pair) = element else { return None };
        match Vec::from_iter(&pair.elems)[..] {
            [Expr::Lit(ExprLit { lit: Lit::Str(ty), .. }), until] => Some((ty.clone(), until.clone())),
            _ => None,
        }
    };
    let pairs = if let Expr::Array(list) = list { list.elems.iter().map(pair).collect() } else { None };
    pairs.unwrap_or_else(|| {
        mistakes.add(
            list,
            "list each type with the version that ended it, as in `[(\"IntProperty\", MyGame::ByteLevels)]`",
        );
        Vec::new()
    })
}

impl<'a> Variant<'a> {
    fn parse(source: &'a syn::Variant, mistakes: &mut Mistakes) -> Self {
        Self {
            source,
            attributes: Attributes::parse(&source.attrs, Derive::Tagged, Place::Variant, mistakes),
        }
    }

    pub fn is_other(&self) -> bool {
        self.attributes.other.is_given()
    }

    pub fn name(&self) -> String {
        self.attributes.name.value().map_or_else(|| self.source.ident.unraw().to_string(), LitStr::value)
    }
}

fn ungrouped(ty: &Type) -> &Type {
    if let Type::Group(group) = ty { ungrouped(&group.elem) } else { ty }
}

fn pascal_case(snake: &str) -> String {
    let mut name = String::new();
    for mut letters in snake.split('_').map(str::chars) {
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

/// A name without Blueprint's `_<number>_<32 hex digits>`.
pub fn stem(name: &str) -> &str {
    let consists_of =
        |text: &str, test: fn(&u8) -> bool| !text.is_empty() && text.as_bytes().iter().all(test);
    match name.rsplitn(3, '_').collect::<Vec<_>>()[..] {
        [hash, number, stem]
            if hash.len() == 32
                && consists_of(hash, u8::is_ascii_hexdigit)
                && consists_of(number, u8::is_ascii_digit)
                && !stem.is_empty() =>
        {
            stem
        }
        _ => name,
    }
}
