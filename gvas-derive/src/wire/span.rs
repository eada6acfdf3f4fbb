//! `within`: several fields in a row that fill one size together. Those fields are a *span*.

use super::model::Field;
use super::slot::{presence_local, slot_local};
use crate::mistakes::Mistakes;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

/// The slot of the span that the field at `position` is the first of.
pub fn starting_at<'a>(fields: &'a [Field], position: usize) -> Option<&'a Ident> {
    let before = position.checked_sub(1).and_then(|before| fields[before].attributes.within.value());
    fields[position].attributes.within.value().filter(|slot| before != Some(slot))
}

/// The slot of the span that it is the last of.
pub fn ending_at<'a>(fields: &'a [Field], position: usize) -> Option<&'a Ident> {
    let after = fields.get(position + 1).and_then(|after| after.attributes.within.value());
    fields[position].attributes.within.value().filter(|slot| after != Some(slot))
}

fn span_local(slot: &Ident) -> Ident {
    format_ident!("{}_span", slot_local(&slot.to_string()))
}

/// The size as an `Option`, since a slot that is not there bounds nothing.
pub fn size(slot: &Ident) -> TokenStream {
    let (size, is_there) = (slot_local(&slot.to_string()), presence_local(slot));
    quote!(#is_there.then_some(#size))
}

/// Puts the reading of one field between the start and the end of its span, where it has those.
pub fn around_reading(fields: &[Field], position: usize, statements: &TokenStream) -> TokenStream {
    let propagate = fields[position].propagate();
    let start = starting_at(fields, position).map(|slot| {
        let (span, size) = (span_local(slot), size(slot));
        quote!(let #span = __private::Span::enter(__reader, #size) #propagate;)
    });
    let end =
        ending_at(fields, position).map(span_local).map(|span| quote!(#span.leave(__reader) #propagate;));
    quote!(#start #statements #end)
}

/// The same for writing.
pub fn around_writing(fields: &[Field], position: usize, statements: &TokenStream) -> TokenStream {
    let propagate = fields[position].propagate();
    let start =
        starting_at(fields, position).map(span_local).map(|span| quote!(let #span = __writer.position();));
    let end = ending_at(fields, position).map(|slot| {
        let (span, place, is_there) = (span_local(slot), slot_local(&slot.to_string()), presence_local(slot));
        // A field that takes the rest takes only that of its span.
        quote! {
            __private::nothing_follows(__writer, __rest_end)?;
            let __rest_end = __rest_end.filter(|_| !#is_there);
            if #is_there {
                let __size = __writer.position() - #span;
                #place.fill(__writer, __size) #propagate;
            }
        }
    });
    quote!(#start #statements #end)
}

pub fn check(field: &Field, mistakes: &mut Mistakes) {
    let Some(key) = field.attributes.within.key() else { return };
    if field.governs() {
        mistakes.add(key, "a field that governs the later ones cannot be `within` a size; move these fields to a struct with `sized_by`");
    }
}
