//! What a `Wire` type says about itself.

use super::slot::SlotUse;
use super::{chunk, named};
use crate::argument::Binding;
use crate::gate::Range;
use crate::mistakes::Mistakes;
use crate::syntax::{argument_of, free_names, innermost, is_named, spell};
use crate::vocabulary::{Attributes, Derive, Place};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Generics, Ident, Member, Type, parse_quote};

pub struct Model<'a> {
    pub input: &'a DeriveInput,
    pub attributes: Attributes,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Enum(Vec<Variant<'a>>),
}

pub struct Variant<'a> {
    pub name: &'a Ident,
    pub discriminant: Option<&'a syn::Expr>,
    pub attributes: Attributes,
    pub range: Range,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub member: Member,
    /// The generated variable that holds the value.
    pub local: Ident,
    pub ty: &'a Type,
    pub attributes: Attributes,
    pub range: Range,
    /// While this is open, the field's `f64`s are four bytes wide.
    pub narrow: Option<Range>,
    /// The field that is parallel to this one. Its elements show this one's, so errors name it.
    pub shown_in: Option<Ident>,
    /// Whether the next field starts at the offset which this one declares as its end.
    shares_its_end: bool,
}

impl<'a> Model<'a> {
    pub fn parse(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Self {
        let attributes = Attributes::parse(&input.attrs, Derive::Wire, Place::of(input), mistakes);
        let body = match &input.data {
            Data::Struct(data) => Body::Struct(parse_fields(&data.fields, &attributes, mistakes)),
            Data::Enum(data) => {
                Body::Enum(data.variants.iter().map(|one| Variant::parse(one, mistakes)).collect())
            }
            Data::Union(data) => {
                mistakes.add(
                    data.union_token,
                    "a union does not know which field it holds; use an enum with `tag` or `select`",
                );
                Body::Struct(Vec::new())
            }
        };
        Self { input, attributes, body }
    }

    pub fn variants(&self) -> &[Variant<'a>] {
        match &self.body {
            Body::Struct(_) => &[],
            Body::Enum(variants) => variants,
        }
    }

    pub fn field_lists(&self) -> Vec<&[Field<'a>]> {
        match &self.body {
            Body::Struct(fields) => vec![fields],
            Body::Enum(variants) => variants.iter().map(|variant| variant.fields.as_slice()).collect(),
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = &Range> {
        let fields = self.field_lists().into_iter().flatten().map(|field| &field.range);
        fields.chain(self.variants().iter().map(|variant| &variant.range))
    }

    /// The type's generics with the bounds its fields need. A field with `pass` or `with` has a
    /// context that only its author knows, so its bounds are left to them.
    pub fn bounded_generics(&self) -> Generics {
        let mut generics = self.input.generics.clone();
        let bounds = &mut generics.make_where_clause().predicates;
        for field in self.field_lists().into_iter().flatten() {
            let ty = field.ty;
            let names = free_names(field.ty);
            for parameter in
                self.input.generics.type_params().map(|one| &one.ident).filter(|one| names.contains(one))
            {
                if field.attributes.tagged.is_given() {
                    bounds
                        .push(parse_quote!(#parameter: ::gvas_runtime::wire::Wire<__private::typed::AsList>));
                } else if !field.attributes.pass.is_given()
                    && !field.attributes.with.is_given()
                    && !field.attributes.parallel_to.is_given()
                {
                    bounds.push(parse_quote!(#parameter: ::gvas_runtime::wire::Wire));
                }
                let has_default = field.attributes.default.is_given();
                if field.range.is_gated() && !has_default && !field.is_option() {
                    bounds.push(parse_quote!(#ty: ::core::default::Default));
                }
                if field.range.is_gated()
                    && !field.attributes.droppable.is_given()
                    && (has_default || !field.is_option())
                {
                    bounds.push(parse_quote!(#ty: ::core::cmp::PartialEq));
                }
            }
        }
        generics
    }

    /// A `match` on the tag or selection that yields `arm` of the chosen variant, or `otherwise`.
    pub fn choose(
        &self,
        choice: &TokenStream,
        arm: impl Fn(usize, &Variant) -> TokenStream,
        otherwise: &TokenStream,
    ) -> TokenStream {
        let mut variants: Vec<_> = self.variants().iter().enumerate().collect();
        variants.sort_by_key(|(_, variant)| variant.attributes.other.is_given());
        let arms = variants.into_iter().map(|(position, variant)| {
            let pattern = variant.attributes.is.value().map_or_else(|| quote!(_), |pattern| quote!(#pattern));
            let guard = variant.range.is_gated().then(|| variant.range.is_open()).into_iter();
            let body = arm(position, variant);
            quote!(#pattern #(if #guard)* => #body,)
        });
        quote!(match #choice { #(#arms)* _ => #otherwise })
    }
}

impl<'a> Variant<'a> {
    fn parse(variant: &'a syn::Variant, mistakes: &mut Mistakes) -> Self {
        let attributes = Attributes::parse(&variant.attrs, Derive::Wire, Place::Variant, mistakes);
        let range = Range::parse(&attributes, mistakes);
        let fields = parse_fields(&variant.fields, &Attributes::default(), mistakes);
        Self {
            name: &variant.ident,
            discriminant: variant.discriminant.as_ref().map(|(_, number)| number),
            attributes,
            range,
            fields,
        }
    }
}

fn parse_fields<'a>(fields: &'a syn::Fields, owner: &Attributes, mistakes: &mut Mistakes) -> Vec<Field<'a>> {
    let parse = |(position, (field, member)): (usize, (&'a syn::Field, Member))| {
        let mut attributes = Attributes::parse(&field.attrs, Derive::Wire, Place::Field, mistakes);
        chunk::spell_out(&mut attributes, position, is_named(&field.ty, "Option"), mistakes);
        named::spell_out(&mut attributes, mistakes);
        let inherited = owner.f32_until.value().filter(|_| is_named(innermost(&field.ty), "f64"));
        Field {
            member,
            local: format_ident!("__field{position}"),
            ty: &field.ty,
            range: Range::parse(&attributes, mistakes),
            narrow: attributes.f32_until.value().or(inherited).map(|gate| Range::until(&gate.0)),
            attributes,
            shown_in: None,
            shares_its_end: false,
        }
    };
    let mut parsed: Vec<_> = fields.iter().zip(fields.members()).enumerate().map(parse).collect();
    let pair_of =
        |field: &Field| Some((field.attributes.parallel_to.value()?.clone(), field.name()?.clone()));
    for (heads, parallel) in Vec::from_iter(parsed.iter().filter_map(pair_of)) {
        parsed
            .iter_mut()
            .filter(|field| field.name() == Some(&heads))
            .for_each(|field| field.shown_in = Some(parallel.clone()));
    }
    for next in 1..parsed.len() {
        let start = parsed[next].attributes.starts_at.value().map(spell);
        let field = &mut parsed[next - 1];
        field.shares_its_end = start.is_some_and(|start| field.slots().iter().any(|slot| slot.name == start));
    }
    parsed
}

impl Field<'_> {
    pub fn name(&self) -> Option<&Ident> {
        match &self.member {
            Member::Named(name) => Some(name),
            Member::Unnamed(_) => None,
        }
    }

    /// An `Option` whose presence the derive manages; `with` takes the whole field instead.
    pub fn is_option(&self) -> bool {
        is_named(self.ty, "Option") && (self.has_presence_rule() || !self.attributes.with.is_given())
    }

    pub fn has_presence_rule(&self) -> bool {
        let Attributes { flag, when, trailing, first_fit, other_chunks, .. } = &self.attributes;
        let rules = [flag.key(), when.key(), trailing.key(), first_fit.key(), other_chunks.key()];
        rules.iter().any(Option::is_some) || self.range.is_gated()
    }

    pub fn value_type(&self) -> &Type {
        argument_of(self.ty, "Option").filter(|_| self.is_option()).unwrap_or(self.ty)
    }

    /// The type that is read and written: the value's own, unless it is converted.
    pub fn wire_type(&self) -> &Type {
        self.attributes.via.value().unwrap_or(self.value_type())
    }

    /// Whether the field is a name table that lies after the fields which it governs.
    pub fn is_read_ahead(&self) -> bool {
        self.attributes.names.is_given() && self.attributes.starts_at.is_given()
    }

    /// Whether this field declares the slot that says where `table` starts.
    pub fn locates(&self, table: &Self) -> bool {
        let offset = SlotUse::of(&table.attributes.starts_at).filter(|_| table.is_read_ahead());
        offset.is_some_and(|offset| self.slots().iter().any(|slot| slot.name == spell(offset.name)))
    }

    /// Where the field's checksum lies, and the function that gives it.
    pub fn checksum(&self) -> Option<(TokenStream, &syn::Expr)> {
        let Attributes { checksum_before, checksum_after, checksum_of_all, .. } = &self.attributes;
        let places = [
            (quote!(Before), checksum_before),
            (quote!(After), checksum_after),
            (quote!(AfterAll), checksum_of_all),
        ];
        places
            .into_iter()
            .find_map(|(place, function)| Some((quote!(__private::Checksum::#place), function.value()?)))
    }

    pub fn slots(&self) -> &[Binding] {
        self.attributes.slot.bindings()
    }

    /// The slots that this field fills.
    pub fn filled_slots(&self) -> impl Iterator<Item = SlotUse<'_>> {
        let Attributes { sized_by, counted_by, starts_at, ends_at, decodes_to, .. } = &self.attributes;
        [sized_by, counted_by, starts_at, ends_at, decodes_to].into_iter().filter_map(SlotUse::of)
    }

    /// The slots that this field fills without owning them, so that they stand whether or not it does.
    pub fn shared_slots(&self) -> impl Iterator<Item = &Ident> {
        [&self.attributes.within, &self.attributes.checksum_in].into_iter().filter_map(|slot| slot.value())
    }

    /// Whether its value says which versions the later fields have.
    pub fn governs(&self) -> bool {
        self.attributes.governs.is_given() || !self.attributes.version.0.is_empty()
    }

    pub fn uses_slot(&self, slot: &Binding) -> bool {
        self.filled_slots().any(|name| slot.name == spell(name.name))
    }

    /// Slots that only this field uses are present exactly when it is.
    pub fn owns_its_slots(&self) -> bool {
        !self.shares_its_end && self.slots().iter().all(|slot| self.uses_slot(slot))
    }

    pub fn context(&self) -> TokenStream {
        if let Some(repr) = self.attributes.repr.value() {
            quote!(__private::Repr::<#repr>::NEW)
        } else if let Some(narrow) = &self.narrow {
            let is_open = narrow.is_open();
            quote!(__private::Narrow(#is_open))
        } else if self.attributes.tagged.is_given() {
            quote!(__private::typed::AsList)
        } else if let Some(context) = self.attributes.pass.value() {
            quote!(#context)
        } else {
            quote_spanned!(self.ty.span()=> ())
        }
    }

    /// The value's type as a `Wire`. Where no context is given, saying so makes rustc report a type
    /// that needs one in the trait's own words, and once.
    pub fn as_wire(&self) -> TokenStream {
        let ty = self.wire_type();
        let Attributes { repr, pass, tagged, .. } = &self.attributes;
        match self.narrow.is_some() || repr.is_given() || pass.is_given() || tagged.is_given() {
            true => quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::wire::Wire<_>>),
            false => quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::wire::Wire<()>>),
        }
    }

    /// The value's type as a `Sequence`.
    pub fn as_sequence(&self) -> TokenStream {
        let ty = self.wire_type();
        let Attributes { repr, pass, tagged, parallel_to, .. } = &self.attributes;
        match self.narrow.is_some()
            || [repr.key(), pass.key(), tagged.key(), parallel_to.key()].iter().any(Option::is_some)
        {
            true => quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::Sequence<_>>),
            false => quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::Sequence<()>>),
        }
    }

    /// A function of one of those two traits. Named apart from its arguments, a type that lacks the trait gives the same
    /// error at each call, which the compiler then prints once.
    pub fn function_of(&self, as_a_trait: &TokenStream, name: &str) -> TokenStream {
        crate::syntax::function_of(self.wire_type(), as_a_trait, name)
    }

    /// The same for `Sequence`. `count` is the type of the number in front, for a function that takes that.
    pub fn sequence_function(&self, name: &str, count: Option<&Type>) -> TokenStream {
        let (span, sequence) = (self.wire_type().span(), self.as_sequence());
        let (name, count) = (Ident::new(name, span), count.into_iter());
        quote_spanned!(span=> ({ #sequence::#name #(::<#count>)* }))
    }

    /// A call of one direction of the `with` module.
    pub fn call_module(&self, function: &TokenStream, arguments: &TokenStream) -> Option<TokenStream> {
        let context = self.attributes.pass.value();
        self.attributes.with.value().map(|module| quote!(#module::#function(#arguments, #context)))
    }

    /// The value while the gate is closed.
    pub fn default_value(&self) -> TokenStream {
        let ty = self.ty;
        match self.attributes.default.expr() {
            Some(value) => quote!(#value),
            None if self.is_option() => quote!(::core::option::Option::None),
            None => {
                quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::GatedDefault>::gated_default())
            }
        }
    }

    pub fn name_in_paths(&self) -> Option<String> {
        let is_hidden = self.attributes.transparent.is_given() || self.attributes.flatten.is_given();
        let name = self.shown_in.as_ref().or(self.name()).filter(|_| !is_hidden)?;
        Some(syn::ext::IdentExt::unraw(name).to_string())
    }

    /// What follows a `Result` to add this field to the error's path and return it.
    pub fn propagate(&self) -> TokenStream {
        match self.name_in_paths() {
            Some(name) => quote!(.map_err(|__error| __error.in_field(#name))?),
            None => quote!(?),
        }
    }
}
