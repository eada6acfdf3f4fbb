//! An enum with a variant for each class of some data. `class_in` on its field says where the class is named.

use super::emit::tagged_impl;
use super::model::{Model, Variant};
use crate::mistakes::Mistakes;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Fields, Type};

/// Otherwise they are the names of an Unreal enum.
pub fn are_classes(variants: &[Variant]) -> bool {
    let has_a_class = variants.iter().any(|variant| variant.attributes.class.is_given());
    let keeps_more_than_a_name = |ty: &Type| !crate::syntax::is_named(ty, "String");
    has_a_class
        || matches!(variants, [only] if only.is_other() && data_of(only).is_some_and(keeps_more_than_a_name))
}

fn data_of<'a>(variant: &Variant<'a>) -> Option<&'a Type> {
    match &variant.source.fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => Some(&fields.unnamed[0].ty),
        _ => None,
    }
}

pub fn check(variants: &[Variant], mistakes: &mut Mistakes) {
    let class_of = |variant: &Variant| variant.attributes.class.value().map(syn::LitStr::value);
    for (position, variant) in variants.iter().enumerate() {
        let attributes = &variant.attributes;
        attributes.at_most_one_of(
            &[attributes.class.key(), attributes.other.key(), attributes.name.key()],
            mistakes,
        );
        let message = if !attributes.class.is_given() && !variant.is_other() {
            "the other variants stand for classes; give this one a `class` too, or mark it `other`"
        } else if data_of(variant).is_none() {
            "a variant for a class holds its data; write it as `Door(DoorData)`"
        } else if variants[..position].iter().any(|earlier| class_of(earlier) == class_of(variant)) {
            "an earlier variant stands for the same class; remove this one"
        } else {
            continue;
        };
        mistakes.add(&variant.source.ident, message);
    }
}

pub fn implement(model: &Model, variants: &[Variant]) -> TokenStream {
    let (others, named): (Vec<_>, Vec<_>) = variants.iter().partition(|variant| variant.is_other());
    let as_tagged = |variant: &Variant| {
        data_of(variant).map(|ty| quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::Tagged>))
    };
    let read_one = |variant: &&Variant| {
        let (ident, ty) = (&variant.source.ident, as_tagged(variant));
        quote!(#ty::from_value(__value, __place, __reading).map(Self::#ident))
    };
    let classes = named.iter().map(|variant| variant.attributes.class.value());
    let (positions, has_other) = (0..named.len(), !others.is_empty());
    let (read_named, read_other) = (named.iter().map(read_one), others.iter().map(read_one));
    let read = quote! {
        match __private::typed::variant_of_the_class(&[#(#classes),*], #has_other, __reading)? {
            #(::core::option::Option::Some(#positions) => #read_named,)*
            #(_ => #read_other,)*
            _ => ::core::unreachable!(),
        }
    };
    let (idents, types): (Vec<_>, Vec<_>) =
        variants.iter().map(|variant| (&variant.source.ident, as_tagged(variant))).unzip();
    let write =
        quote!(match self { #(Self::#idents(__data) => #types::to_value(__data, __place, __writing),)* });
    let more = quote! {
        const IS_A_STRUCT: bool = true;
        const TAKES_PARTS: bool = false;
    };
    tagged_impl(model.input, [&read, &write, &quote!(::core::option::Option::None)], &more)
}
