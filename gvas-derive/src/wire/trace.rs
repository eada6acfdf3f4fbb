//! Emits the marks by which `gvas explain` knows which bytes each field has.

use super::model::{Field, Model, Variant};
use crate::syntax::{innermost, spell};
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

/// A lone field with no name in paths adds nothing to what holds it. Leaving it out keeps the hottest code as it was.
fn are_marked(fields: &[Field]) -> bool {
    fields.len() > 1 || fields.iter().any(|only| only.name_in_paths().is_some())
}

pub fn before_the_fields(fields: &[Field]) -> Option<TokenStream> {
    are_marked(fields).then(|| quote!(let __level = __private::Level::of(__reader);))
}

pub fn after_the_fields(fields: &[Field]) -> Option<TokenStream> {
    are_marked(fields).then(|| quote!(__level.leave(__reader);))
}

pub fn before_a_field(fields: &[Field], field: &Field) -> Option<TokenStream> {
    // A value with no tag marks itself, under its own name.
    let name = field.name_in_paths().filter(|_| !field.attributes.named_by.is_given()).unwrap_or_default();
    let ty = spell(field.attributes.repr.value().unwrap_or(innermost(field.wire_type())));
    are_marked(fields)
        .then(|| quote!(__level.field(__reader, &__private::FieldInfo { name: #name, ty: #ty });))
}

/// Puts `value`, which reads the fields of a variant, under the variant's name.
pub fn around_a_variant(model: &Model, variant: &Variant, value: TokenStream) -> TokenStream {
    if model.attributes.transparent.is_given() {
        return value;
    }
    let name = variant.name.unraw().to_string();
    quote!({
        let __variants = __private::Level::of(__reader);
        __variants.variant(__reader, #name);
        let __value: ::gvas_runtime::Result<Self> = #value;
        __value.inspect(|_| __variants.leave(__reader))
    })
}

/// Says what the integer is that was just read.
pub fn note(what: &str, ty: &syn::Type) -> TokenStream {
    quote!(__private::note(__reader, #what, ::core::mem::size_of::<#ty>());)
}
