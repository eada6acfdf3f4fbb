//! Emits `Wire::step_over`, which finds the end of a struct without reading its first span: fields that are `within` a size.

use super::model::{Body, Field, Model};
use super::{read, span};
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::quote;
use std::ops::Range;

/// The body of the function, if the struct has a span that can be left unread.
pub fn body(model: &Model) -> Option<TokenStream> {
    let Body::Struct(fields) = &model.body else { return None };
    let unread = first_span(fields)?;
    let (before, after) = (&fields[..unread.start], &fields[unread.end..]);
    let ties_fields_together = |field: &Field| {
        let Attributes { names, located_by, other_chunks, first_fit, .. } = &field.attributes;
        names.is_given() || located_by.is_given() || other_chunks.is_given() || first_fit.is_given()
    };
    if fields.iter().any(ties_fields_together) || is_needed_by(&fields[unread.clone()], after) {
        return None;
    }
    let step = read::step_over_the_span(fields, unread.start);
    let size = span::size(span::starting_at(fields, unread.start)?);
    let rest = read::read_all(after, false, quote!(::core::result::Result::Ok(())));
    Some(read::framed(
        model,
        &read::read_all(before, false, quote!(#step __private::require_a_size(__reader, #size)?; #rest)),
    ))
}

fn first_span(fields: &[Field]) -> Option<Range<usize>> {
    let start = (0..fields.len()).find(|position| span::starting_at(fields, *position).is_some())?;
    let last = (start..fields.len()).find(|position| span::ending_at(fields, *position).is_some())?;
    Some(start..last + 1)
}

/// Whether an attribute of a `later` field names anything that the `unread` fields declare.
fn is_needed_by(unread: &[Field], later: &[Field]) -> bool {
    let declared = unread.iter().flat_map(|field| {
        let slots = field.slots().iter().map(|slot| &slot.name);
        slots.chain(field.name()).chain(field.attributes.extents.value())
    });
    let declared = Vec::from_iter(declared.map(|name| syn::ext::IdentExt::unraw(name).to_string()));
    let attributes = later.iter().flat_map(|field| &field.attributes.written);
    let is_between_words = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let mut words = attributes.flat_map(|(_, text)| text.split(is_between_words));
    words.any(|word| declared.iter().any(|name| name == word))
}
