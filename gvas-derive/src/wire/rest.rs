//! Emits what keeps a `rest` field from being followed by anything.
//!
//! Such a field may lie deep inside another type, and a gate or an `Option` may leave it out. So only a
//! value can say whether it ends in one, and the writer asks each value that something follows.

use super::model::{Body, Field, Model};
use super::write::destructure;
use super::{first_fit, located, varied};
use crate::syntax::spell;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

/// The body of `Wire::takes_the_rest`.
pub fn body(model: &Model) -> TokenStream {
    match &model.body {
        _ if model.attributes.first_fit.is_given() => quote!(true),
        Body::Struct(fields) => {
            let arm = arm(&quote!(Self), fields);
            quote!(match *self { #arm })
        }
        Body::Enum(variants) => {
            let arms = variants.iter().map(|variant| {
                let name = variant.name;
                arm(&quote!(Self::#name), &variant.fields)
            });
            quote!(match *self { #(#arms)* })
        }
    }
}

fn arm(path: &TokenStream, fields: &[Field]) -> TokenStream {
    let pattern = destructure(path, fields);
    if first_fit::tried_from(fields).is_some() {
        return quote!(#pattern => true,);
    }
    let offsets = located::declare(fields);
    let tests = fields.iter().map(|field| {
        // A field that is `within` a size takes only the rest of that.
        let test = takes_the_rest(field).filter(|_| !field.attributes.within.is_given()).into_iter();
        let local = &field.local;
        let name = field.name().into_iter();
        let extents = field.attributes.extents.value().into_iter();
        quote! {
            #(let #extents = ::gvas_runtime::wire::Extents::default();)*
            #(if #test { return true; })*
            #(let #name = #local;)*
        }
    });
    quote!(#pattern => { #offsets #(#tests)* false })
}

/// Sets `__rest_end` if the field that was just written is the first to take the rest.
pub fn note_the_end(field: &Field) -> Option<TokenStream> {
    let test = takes_the_rest(field)?;
    let member = spell(&field.member);
    Some(quote! {
        let __rest_end = match __rest_end.is_none() && #test {
            true => ::core::option::Option::Some((__writer.position(), #member)),
            false => __rest_end,
        };
    })
}

/// A `bool` expression; `None` where the field is bounded, or its `with` module is trusted.
fn takes_the_rest(field: &Field) -> Option<TokenStream> {
    let attributes = &field.attributes;
    let Attributes { sized_by, ends_at, leaving, coded, with, via, trailing, .. } = attributes;
    let is_bounded = [sized_by, ends_at, coded, with].iter().any(|one| one.is_given()) || via.is_given();
    // A `leaving` field is measured from the end, so its struct reaches to the end.
    let is_bounded = is_bounded && !leaving.is_given();
    if (is_bounded && !trailing.is_given()) || attributes.other_chunks.is_given() {
        return None;
    }
    let ty = field.value_type();
    let arguments = {
        let context = field.context();
        quote!(__value, __versions, #context)
    };
    let of_the_value = if trailing.expr().is_some() {
        quote!(true)
    } else if is_bounded {
        quote!(false)
    } else if attributes.rest.is_given() || leaving.is_given() || attributes.located_by.is_given() {
        quote!(true)
    } else if let Some(of_the_last) = varied::ends_in_the_rest(field) {
        of_the_last
    } else if attributes.count.is_given() || attributes.counted_by.is_given() || attributes.len.is_given() {
        let ends_in_the_rest = field.sequence_function("ends_in_the_rest", None);
        quote!(#ends_in_the_rest(#arguments))
    } else {
        let takes_the_rest = field.function_of(&field.as_wire(), "takes_the_rest");
        quote_spanned!(ty.span()=> #takes_the_rest(#arguments))
    };
    let local = &field.local;
    // Where a `trailing` field is absent, any later byte would be taken for it.
    let if_absent = trailing.is_given() && trailing.expr().is_none();
    let if_present = match field.is_option() {
        true => {
            quote!(match #local { ::core::option::Option::Some(__value) => #of_the_value, _ => #if_absent })
        }
        false => quote!({ let __value = #local; #of_the_value }),
    };
    let is_open = field.range.is_open();
    // The context may use `?`, as it may in `write`, which is what reports that error.
    let fallible =
        quote!(|| -> ::gvas_runtime::Result<bool> { ::core::result::Result::Ok(#is_open && #if_present) });
    Some(quote!((#fallible)().unwrap_or(false)))
}
