//! `first_fit`: a variant, or whether an `Option` is there, that nothing marks. Each way is tried in turn.

use super::model::{Field, Model, Variant};
use crate::mistakes::Mistakes;
use crate::syntax::spell;
use proc_macro2::TokenStream;
use quote::quote;

/// Reads the first variant that takes all the remaining bytes. `arm` reads one.
pub fn read_variant(model: &Model, arm: impl Fn(&Variant) -> TokenStream) -> TokenStream {
    let name = model.input.ident.to_string();
    let count = model.variants().len();
    let arms = model.variants().iter().enumerate().map(|(position, variant)| {
        let (is_open, value) = (variant.range.is_open(), arm(variant));
        quote!(#position if #is_open => #value,)
    });
    quote!(__reader.first_fit(0..#count, |__reader, __position| match __position {
        #(#arms)*
        _ => ::core::result::Result::Err(__private::nothing_selected(__reader, #name)),
    }))
}

/// The position of the `Option` that is tried both ways, together with all the fields after it.
pub fn tried_from(fields: &[Field]) -> Option<usize> {
    fields.iter().position(|field| field.attributes.first_fit.is_given())
}

/// A tuple of the fields that are tried, as a value or as a pattern.
pub fn tuple_of(tried: &[Field]) -> TokenStream {
    let locals = tried.iter().map(|field| &field.local);
    quote!((#(#locals,)*))
}

/// Runs `attempt`, which gives that tuple, without the `Option` and then with it.
pub fn read_both_ways(tried: &[Field], attempt: &TokenStream) -> TokenStream {
    let tuple = tuple_of(tried);
    let name = spell(&tried[0].member);
    quote!(let #tuple = __private::read_both_ways(__reader, #name, |__reader, __is_present| { #attempt })?;)
}

pub fn check_variants(variants: &[Variant], mistakes: &mut Mistakes) {
    let choosers =
        variants.iter().flat_map(|variant| [variant.attributes.is.key(), variant.attributes.other.key()]);
    for key in choosers.flatten() {
        mistakes.add(key, format!("with `first_fit` the variants are tried in their order; remove `{key}`"));
    }
}

/// What the later fields do must be undone by going back, and must not reach outside the attempt.
pub fn check(fields: &[Field], mistakes: &mut Mistakes) {
    const NOT_IN_AN_ATTEMPT: [&str; 7] =
        ["within", "governs", "version", "names", "governed_later", "located_by", "other_chunks"];
    let Some(start) = tried_from(fields) else { return };
    for second in fields[start + 1..].iter().filter_map(|field| field.attributes.first_fit.key()) {
        mistakes.add(second, "a struct has one field with `first_fit`; move this one and those after it to a struct of their own");
    }
    let written = fields[start..].iter().flat_map(|field| &field.attributes.written);
    for (key, _) in written.filter(|(key, _)| NOT_IN_AN_ATTEMPT.iter().any(|name| key == name)) {
        let message = format!(
            "the fields from `first_fit` on may be read twice, so they cannot have `{key}`; move this one to a struct of its own"
        );
        mistakes.add(key, message);
    }
}
