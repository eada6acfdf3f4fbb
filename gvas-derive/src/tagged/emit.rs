//! The code for a checked model. The rules themselves are in the runtime.

use super::classes;
use super::model::{Body, Field, Model, Variant, stem};
use crate::gate::Range;
use crate::syntax::{guid_words, option};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Type};

pub fn implement(model: &Model) -> TokenStream {
    match &model.body {
        Body::Struct(fields) => for_struct(model, fields),
        Body::Newtype(field) => transparent(model.input, &field.ty),
        Body::Enum(variants) if classes::are_classes(variants) => classes::implement(model, variants),
        Body::Enum(variants) => for_enum(model, variants),
    }
}

pub fn stub(model: &Model) -> TokenStream {
    let never = quote!(::core::unreachable!());
    tagged_impl(model.input, [&never; 3], &TokenStream::new())
}

/// For a tuple struct that stands for its one field.
pub fn transparent(input: &DeriveInput, ty: &Type) -> TokenStream {
    let inner = quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::Tagged>);
    let read = quote!(#inner::from_value(__value, __place, __reading).map(Self));
    let write = quote!(#inner::to_value(&self.0, __place, __writing));
    let declaration = declaration_method(&quote!(#inner::declaration()));
    let more = quote! {
        #declaration

        fn is_shown(&self) -> bool {
            #inner::is_shown(&self.0)
        }

        fn when_not_shown() -> ::core::option::Option<Self> {
            #inner::when_not_shown().map(Self)
        }
    };
    tagged_impl(input, [&read, &write, &quote!(#inner::new_type())], &more)
}

pub fn declaration_method(body: &TokenStream) -> TokenStream {
    quote!(fn declaration() -> __private::typed::Declaration { #body })
}

pub fn impl_of(input: &DeriveInput, name: &TokenStream, items: &TokenStream) -> TokenStream {
    let ident = &input.ident;
    let mut generics = input.generics.clone();
    generics
        .type_params_mut()
        .for_each(|parameter| parameter.bounds.push(syn::parse_quote!(::gvas_runtime::Tagged)));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote!(#[automatically_derived] impl #parameters #name for #ident #arguments #bounds { #items })
}

pub fn tagged_impl(
    input: &DeriveInput,
    [read, write, new_type]: [&TokenStream; 3],
    more: &TokenStream,
) -> TokenStream {
    let items = quote! {
        fn from_value(
            __value: &::gvas_runtime::Value,
            __place: __private::typed::Place<'_>,
            __reading: &mut __private::typed::Reading<'_>,
        ) -> ::gvas_runtime::Result<Self> {
            #read
        }

        fn to_value(
            &self,
            __place: __private::typed::Place<'_>,
            __writing: &mut __private::typed::Writing<'_>,
        ) -> ::gvas_runtime::Result<::gvas_runtime::Value> {
            #write
        }

        fn new_type() -> ::core::option::Option<::gvas_runtime::property::PropertyType> {
            #new_type
        }

        #more
    };
    impl_of(input, &quote!(::gvas_runtime::Tagged), &items)
}

fn for_struct(model: &Model, fields: &[Field]) -> TokenStream {
    let bound: Vec<_> = fields.iter().filter(|field| field.is_bound()).collect();
    let flattened: Vec<_> = fields.iter().filter(|field| field.attributes.flatten.is_given()).collect();
    let skipped = fields.iter().filter(|field| field.attributes.skip.is_given()).map(skip);
    let rest = fields.iter().find(|field| field.is_rest()).map(|field| field.ident);
    let schema = schema(model, &bound, &flattened);
    let inner: Vec<_> = flattened.iter().map(|field| field.ident).collect();
    let inner_positions = 0..inner.len();
    let idents = bound.iter().map(|field| field.ident);
    let reads = bound.iter().enumerate().map(|(position, field)| read(position, field));
    let writes = bound.iter().enumerate().map(|(position, field)| write(position, field));
    let read_rest = rest.iter();
    let get_rest = option(rest.map(|rest| quote!(&self.#rest)));
    let record = quote! {
        const SCHEMA: &'static __private::typed::Schema = #schema;

        fn read_fields(__members: &mut __private::typed::Members<'_>) -> ::gvas_runtime::Result<Self> {
            ::core::result::Result::Ok(Self {
                #(#idents: #reads,)*
                #(#inner: __members.flattened(#inner_positions)?,)*
                #(#skipped,)*
                #(#read_rest: __members.rest(),)*
            })
        }

        fn write_fields(&self, __output: &mut __private::typed::Output<'_>) {
            #(#writes)*
            #(__output.flatten(&self.#inner);)*
        }

        fn rest(&self) -> ::core::option::Option<&::gvas_runtime::Rest> {
            #get_rest
        }
    };
    let record = impl_of(model.input, &quote!(__private::typed::Record), &record);
    let methods = [
        &quote!(__private::typed::read_struct(__value, __place, __reading)),
        &quote!(__private::typed::write_struct(self, __place, __writing)),
        &option(Some(quote!(<Self as __private::typed::Record>::SCHEMA.new_type()))),
    ];
    let expands = model.attributes.expand.is_given();
    let class = option(model.attributes.class.value());
    let from_members = quote! {
        const EXPANDS: bool = #expands;
        const IS_A_STRUCT: bool = true;
        const CLASS: ::core::option::Option<&'static str> = #class;

        fn from_members(
            __list: &::gvas_runtime::Properties,
            __reading: &mut __private::typed::Reading<'_>,
        ) -> ::gvas_runtime::Result<Self> {
            __private::typed::read_members(__list, __reading)
        }
    };
    let tagged = tagged_impl(model.input, methods, &from_members);
    let assertions = bound.iter().map(|one| one.range.assertions());
    let as_a_list = as_a_list(model);
    let of_types = super::types::assertions(model, &bound, &flattened);
    quote!(#record #tagged #as_a_list #(#assertions)* #of_types)
}

/// Lets the struct be a `tagged` field of a `Wire` type.
fn as_a_list(model: &Model) -> TokenStream {
    let items = quote! {
            fn read(__reader: &mut ::gvas_runtime::wire::Reader<'_>, _: __private::typed::AsList) -> ::gvas_runtime::Result<Self> {
                __private::typed::read_as_list(__reader)
            }

            fn write(&self, __writer: &mut ::gvas_runtime::wire::Writer<'_>, _: __private::typed::AsList) -> ::gvas_runtime::Result<()> {
                __private::typed::write_as_list(self, __writer)
            }
    };
    impl_of(model.input, &quote!(::gvas_runtime::wire::Wire<__private::typed::AsList>), &items)
}

fn skip(field: &Field) -> TokenStream {
    let ident = field.ident;
    match field.attributes.default.expr() {
        Some(value) => quote!(#ident: #value),
        None => quote_spanned!(field.ty.span()=> #ident: ::core::default::Default::default()),
    }
}

fn schema(model: &Model, fields: &[&Field], flattened: &[&Field]) -> TokenStream {
    let names: Vec<_> = fields.iter().map(|field| field.name()).collect();
    let stems: Vec<_> = names.iter().map(|name| stem(name)).collect();
    let mut lengths: Vec<&syn::Expr> = Vec::new();
    let mut described = Vec::new();
    for (position, (field, name)) in fields.iter().zip(&names).enumerate() {
        let own = stems[position];
        let shares = |(stem, other): (&&str, &String)| {
            stem.eq_ignore_ascii_case(own) && !other.eq_ignore_ascii_case(name)
        };
        let stem = option(Some(own).filter(|_| !stems.iter().zip(&names).any(shares)));
        // A name that is given is the only one, and another field's name comes first.
        let spelt = syn::ext::IdentExt::unraw(field.ident).to_string();
        let is_free =
            !field.attributes.name.is_given() && !stems.iter().any(|stem| stem.eq_ignore_ascii_case(&spelt));
        let rust_name = option(is_free.then_some(spelt));
        let property_type = option(field.attributes.property_type.value());
        let class_in = option(field.attributes.class_in.value());
        let aliases = &field.attributes.alias.0;
        let range = field.range.description();
        let is_droppable = field.attributes.droppable.is_given();
        let earlier_types = field.earlier_types.iter().map(|(ty, until)| {
            let range = Range::until(until).description();
            quote!((#ty, #range))
        });
        let has_a_namesake = names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1;
        let singles = position - lengths.len();
        let cells = field.length.map_or(quote!(1), ToTokens::to_token_stream);
        described.push(quote!(__private::typed::Field {
            name: #name, stem: #stem, rust_name: #rust_name, property_type: #property_type, class_in: #class_in, range: #range, is_droppable: #is_droppable,
            has_a_namesake: #has_a_namesake, aliases: &[#(#aliases),*], earlier_types: &[#(#earlier_types),*], first_cell: #singles #(+ (#lengths))*, cells: #cells,
        }));
        lengths.extend(field.length);
    }
    let attributes = &model.attributes;
    let ident = model.input.ident.to_string();
    let [type_name, package] = [attributes.type_name.value(), attributes.package.value()].map(option);
    let guid = attributes.guid.value().and_then(|text| guid_words(text).ok()).unwrap_or_default();
    let inner = flattened.iter().map(|Field { ty, .. }| {
quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::typed::Record>::SCHEMA)
});
    let denies_unknown = attributes.deny_unknown.is_given();
    let keeps_misfits = attributes.keep_misfits.is_given();
    quote!(&__private::typed::Schema {
        rust_name: ::core::concat!(::core::module_path!(), "::", #ident),
        type_name: #type_name,
        package: #package,
        guid: ::gvas_runtime::Guid::new(#(#guid),*),
        denies_unknown: #denies_unknown,
        keeps_misfits: #keeps_misfits,
        fields: &[#(#described),*],
        flattened: &[#(#inner),*],
    })
}

/// A function that gives the converter of a field.
fn codec(field: &Field) -> TokenStream {
    let ty = field.ty;
    let module = quote!(__private::typed);
    if let Some(with) = field.attributes.with.value() {
        return quote_spanned!(with.span()=> || #module::Converter::<#ty>::of_functions(
            |value, place, reading| ::gvas_runtime::__private::typed::read_with(#with::read, value, place, reading),
            |field, place, writing| ::gvas_runtime::__private::typed::write_with(#with::write(field), place, writing),
            || ::gvas_runtime::__private::typed::type_with(#with::read),
        ));
    }
    let function = match (field.attributes.binary.is_given(), field.attributes.convert.is_given()) {
        (true, _) => quote!(binary),
        (_, true) => quote!(converting),
        _ => quote!(plain),
    };
    quote_spanned!(ty.span()=> #module::#function::<#ty>)
}

/// The value of an absent property, or of one whose gate is closed.
fn default(field: &Field) -> TokenStream {
    let ty = field.ty;
    let private = quote!(__private);
    match field.attributes.default.expr() {
        Some(value) => value.to_token_stream(),
        None if field.attributes.default.is_given() => {
            quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default())
        }
        None => quote_spanned!(ty.span()=> <#ty as #private::GatedDefault>::gated_default()),
    }
}

fn read(position: usize, field: &Field) -> TokenStream {
    let codec = codec(field);
    let default = default(field);
    let index = if field.length.is_some() { quote!(__index) } else { quote!(0) };
    let optional = quote!(__members.optional(#position, #index, #codec));
    let required = quote!(__members.required(#position, #index, #codec)?);
    let one = match (field.is_optional, field.attributes.default.is_given(), field.range.is_gated()) {
        (true, ..) => optional,
        (_, true, _) => quote!(#optional.unwrap_or_else(|| #default)),
        (_, _, true) => quote!(if __members.is_open(#position) { #required } else { #default }),
        _ => required,
    };
    match field.length {
        Some(_) => quote!(__private::typed::each(|__index| ::core::result::Result::Ok(#one))?),
        None => one,
    }
}

fn write(position: usize, field: &Field) -> TokenStream {
    let ident = field.ident;
    let ty = field.ty;
    let codec = codec(field);
    let default = default(field);
    let (index, one) = match field.length {
        Some(_) => (quote!(__index), quote!(__element)),
        None => (quote!(0), quote!((&self.#ident))),
    };
    let private = quote!(__private);
    let is_default = match (field.is_optional, field.attributes.default.is_given()) {
        (false, true) => quote_spanned!(ty.span()=> <#ty as ::core::cmp::PartialEq>::eq(#one, &#default)),
        (false, false) if field.range.is_gated() && !field.attributes.droppable.is_given() => {
            let same = quote_spanned!(ty.span()=> <#ty as #private::GatedEq>::same(#one, &#default));
            quote!(!__output.is_open(#position) && #same)
        }
        _ => quote!(false),
    };
    let value = if field.is_optional { quote!(#one.as_ref()) } else { option(Some(one)) };
    let put = quote!(__output.put(#position, #index, #value, #is_default, #codec););
    match field.length {
        Some(_) => quote!(for (__index, __element) in self.#ident.iter().enumerate() { #put }),
        None => put,
    }
}

fn for_enum(model: &Model, variants: &[Variant]) -> TokenStream {
    let (others, named): (Vec<_>, Vec<_>) = variants.iter().partition(|variant| variant.is_other());
    let others: Vec<_> = others.iter().map(|variant| &variant.source.ident).collect();
    let (idents, names): (Vec<_>, Vec<_>) = named.iter().map(|one| (&one.source.ident, one.name())).unzip();
    let positions = 0..names.len();
    let takes_others = !others.is_empty();
    let [type_name, package] =
        [model.attributes.type_name.value(), model.attributes.package.value()].map(option);
    let ok = quote!(::core::result::Result::Ok);
    let err = quote!(::core::result::Result::Err);
    let read = quote! {
        #ok(match __private::typed::read_enum(__value, (&[#(#names),*], #takes_others), __place, __reading)? {
            #(#ok(#positions) => Self::#idents,)*
            #(#err(__name) => Self::#others(__name),)*
            _ => ::core::unreachable!(),
        })
    };
    let write = quote! {
        let __name = match *self {
            #(Self::#idents => #ok(#names),)*
            #(Self::#others(ref __name) => #err(__name.as_str()),)*
        };
        __private::typed::require_another_name(__name, &[#(#names),*])?;
        #ok(__private::typed::write_enum(__name, #type_name, __place, __writing))
    };
    let new_type = quote!(__private::typed::enum_type(#type_name, #package));
    tagged_impl(model.input, [&read, &write, &new_type], &TokenStream::new())
}
