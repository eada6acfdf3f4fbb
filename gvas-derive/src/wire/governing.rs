//! Fields that give the versions of others: `governs`, `version`, and `governed_later` for those that stand before them.

use super::model::Field;
use super::span;
use crate::mistakes::Mistakes;
use crate::syntax::integer_range;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

/// The field's number as an `Option`. `value` is a reference to the field.
fn number(field: &Field, value: &TokenStream) -> TokenStream {
    if field.is_option() { quote!(*#value) } else { quote!(::core::option::Option::Some(*#value)) }
}

/// The statements that apply one field to `__governing`, which stays `None` while no version differs from `__versions`.
pub fn apply(field: &Field, value: &TokenStream) -> TokenStream {
    let table = field
        .attributes
        .governs
        .is_given()
        .then(|| quote!(__private::apply_table(&mut __governing, __versions, #value);));
    let number = number(field, value);
    let numbers = field.attributes.version.0.iter().map(|version| {
        let apply = quote_spanned!(version.span()=> ::gvas_runtime::__private::apply_number::<#version, _>);
        quote!(#apply(&mut __governing, __versions, #number);)
    });
    quote!(#table #(#numbers)*)
}

/// The statements that tell the reader of a number which is unverified, or newer than all that are known.
pub fn note_what_is_unusual(field: &Field) -> TokenStream {
    let local = &field.local;
    let number = number(field, &quote!(&#local));
    let versions = &field.attributes.version.0;
    quote!(#(__private::note_what_is_unusual::<#versions, _>(__reader, #number);)*)
}

/// The positions of the fields with `governed_later`, if the field at `position` is the first of them.
pub fn waiting_from(fields: &[Field], position: usize) -> Option<std::ops::Range<usize>> {
    let is_waiting = |field: &Field| field.attributes.governed_later.is_given();
    let count = fields[position..].iter().take_while(|field| is_waiting(field)).count();
    (count > 0 && !fields[..position].iter().any(is_waiting)).then_some(position..position + count)
}

/// The statement that sets `__later` while writing, when the values of the `later` fields are at hand.
pub fn of_later_values(later: &[Field]) -> TokenStream {
    let statements = later.iter().map(|field| {
        let local = &field.local;
        apply(field, &quote!(#local))
    });
    quote!(let __later = { let mut __governing = ::core::option::Option::None; #(#statements)* __governing };)
}

pub fn check(fields: &[Field], position: usize, mistakes: &mut Mistakes) {
    let field = &fields[position];
    if !field.attributes.version.0.is_empty() && integer_range(field.value_type()).is_none() {
        mistakes.add(
            field.ty,
            "a field with `version` is a fixed-width integer; for a table of versions, use `governs`",
        );
    }
    let Some(key) = field.attributes.governed_later.key() else { return };
    let is_waiting = |field: &Field| field.attributes.governed_later.is_given();
    let slot = field.attributes.within.value();
    let follows_another = position.checked_sub(1).is_some_and(|before| is_waiting(&fields[before]));
    if slot.is_none() {
        mistakes.add(key, "a reader must step over this field to reach its versions; add `within = size`");
    } else if span::starting_at(fields, position).is_some()
        && fields.iter().any(|other| other.attributes.within.value() == slot && !is_waiting(other))
    {
        mistakes
            .add(key, "a size is stepped over whole; give each field that is `within` it `governed_later`");
    } else if !follows_another && fields[..position].iter().any(is_waiting) {
        mistakes.add(
            key,
            "the fields with `governed_later` stand in a row; move this one to a struct of its own",
        );
    } else if !follows_another && !fields[position..].iter().any(Field::governs) {
        mistakes.add(key, "no later field gives a version; add `version = ...` or `governs` to one");
    }
}
