//! `located_by`: a sequence whose elements lie at the offsets that their heads hold.

use super::model::Field;
use crate::mistakes::Mistakes;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::quote;

/// The variables that the heads put their offsets in. They stand before all the fields, since the heads come first.
pub fn declare(fields: &[Field]) -> TokenStream {
    let names = fields.iter().filter_map(|field| field.attributes.located_by.value());
    quote!(#(let #names = ::gvas_runtime::wire::Offsets::default();)*)
}

pub fn check(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { located_by, parallel_to, count, counted_by, len, .. } = &field.attributes;
    let Some(key) = located_by.key() else { return };
    if !parallel_to.is_given() {
        mistakes.add(key, "say which field has the offsets: add `parallel_to = heads`");
    }
    for length in [count.key(), counted_by.key(), len.key()].into_iter().flatten() {
        mistakes
            .add(length, format!("with `located_by` there is an element for each offset; remove `{length}`"));
    }
}
