//! Sequences whose elements do not all get the same context: `parallel_to` and `pass_last`.

use super::model::Field;
use super::slot::SlotUse;
use crate::mistakes::Mistakes;
use crate::syntax::{argument_of, is_sequence, spell};
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::quote;

/// A closure that gives the context for each position below `__count`, if that varies.
fn context_at(field: &Field) -> Option<TokenStream> {
    let Attributes { parallel_to, pass, pass_last, .. } = &field.attributes;
    let (usual, last) = (pass.value(), pass_last.value());
    let of_a_head = parallel_to.value().map(|heads| match usual {
        Some(usual) => quote!(|_: usize| #usual),
        None => quote!(|__position: usize| &#heads[__position]),
    });
    of_a_head
        .or(last
            .map(|last| quote!(|__position: usize| if __position + 1 == __count { #last } else { #usual })))
}

/// The integer in front of the elements, if their number is not stated elsewhere.
fn prefix(field: &Field) -> Option<TokenStream> {
    let Attributes { count, counted_by, len, located_by, .. } = &field.attributes;
    let is_stated_elsewhere = counted_by.is_given() || len.is_given() || located_by.is_given();
    (!is_stated_elsewhere).then(|| count.value().map_or(quote!(i32), |count| quote!(#count)))
}

fn require_a_head_for_each(field: &Field, stream: &TokenStream) -> Option<TokenStream> {
    let heads = field.attributes.parallel_to.value()?;
    let name = heads.to_string();
    Some(quote!(__private::require_as_many(__count, #heads.len(), #name, #stream.position())?;))
}

pub fn read(field: &Field) -> Option<TokenStream> {
    let context_at = context_at(field)?;
    let (sequence, length) = (field.as_sequence(), field.attributes.len.value());
    let require = require_a_head_for_each(field, &quote!(__reader));
    if let Some(offsets) = field.attributes.located_by.value() {
        return Some(quote!(__private::framed(__reader, |__reader| {
            let __count = __private::count_of(&#offsets);
            #require
            __private::read_located(__reader, &#offsets, #context_at)
        })));
    }
    let count = match (prefix(field), SlotUse::of(&field.attributes.counted_by)) {
        (Some(prefix), _) => quote!(__private::read_length::<#prefix>(__reader)),
        (None, Some(slot)) => slot.measure(),
        (None, None) => quote!(__private::length(#length, __reader.position())),
    };
    let read =
        if field.attributes.parallel_to.is_given() { quote!(read_on_all_cores) } else { quote!(read_varied) };
    Some(quote!(#count.and_then(|__count| { #require #sequence::#read(__reader, __count, #context_at) })))
}

pub fn write(field: &Field) -> Option<TokenStream> {
    let context_at = context_at(field)?;
    let sequence = field.as_sequence();
    let prefix = prefix(field).into_iter();
    let length = field.attributes.len.value().map(|length| {
        let text = spell(length);
        quote!(__private::has_length(__writer, __count, #length, #text)?;)
    });
    let require = require_a_head_for_each(field, &quote!(__writer));
    let elements = match field.attributes.located_by.value() {
        Some(offsets) => quote!(__private::write_located(__value, __writer, &#offsets, #context_at)),
        None => quote!(#sequence::write_varied(__value, __writer, #context_at)),
    };
    Some(quote!(__private::framed(__writer, |__writer| {
        let __count = __value.len();
        #require
        #length
        #(__private::write_length::<#prefix>(__writer, __count)?;)*
        #elements
    })))
}

/// A `bool` expression for whether the last element of `__value` takes all that follows it.
pub fn ends_in_the_rest(field: &Field) -> Option<TokenStream> {
    let sequence = field.as_sequence();
    let context = field.attributes.pass.value().map_or(quote!(__head), |context| quote!(#context));
    let of_heads = field.attributes.parallel_to.value().map(|heads| {
        quote!(#heads.last().is_some_and(|__head| #sequence::ends_in_the_rest(__value, __versions, #context)))
    });
    let last = field.attributes.pass_last.value();
    of_heads.or(last.map(|last| quote!(#sequence::ends_in_the_rest(__value, __versions, #last))))
}

/// The field whose elements are the context of this one's.
pub fn heads_of<'a, 'b>(field: &Field, fields: &'a [Field<'b>]) -> Option<&'a Field<'b>> {
    let name = field.attributes.parallel_to.value()?;
    fields.iter().find(|heads| heads.name() == Some(name))
}

pub fn check(field: &Field, earlier: &[Field], mistakes: &mut Mistakes) {
    let Attributes { parallel_to, pass, pass_last, rest, with, .. } = &field.attributes;
    for varied in [parallel_to.key(), pass_last.key()] {
        field.attributes.at_most_one_of(&[varied, rest.key().filter(|_| varied.is_some())], mistakes);
        field.attributes.at_most_one_of(&[varied, with.key().filter(|_| varied.is_some())], mistakes);
    }
    field.attributes.at_most_one_of(&[parallel_to.key(), pass_last.key()], mistakes);
    if let Some(key) = pass_last.key() {
        if !pass.is_given() {
            mistakes
                .add(key, "`pass_last` is the context of the last element; add `pass = ...` for the others");
        } else if !is_sequence(field.wire_type()) {
            mistakes.add(key, "`pass_last` is the context of the last element; make the field a `Vec`");
        }
    }
    let Some(name) = parallel_to.value() else { return };
    let is_a_vec = |field: &Field| argument_of(field.ty, "Vec").is_some();
    match heads_of(field, earlier) {
        _ if field.name().is_none() => {
            mistakes.add(name, "parallel fields are shown under a name; give this field one")
        }
        None => mistakes.add(name, format!("there is no earlier field `{name}`; move it above this one")),
        Some(heads) if !is_a_vec(heads) || !is_a_vec(field) => {
            mistakes.add(name, "parallel fields have an element for each other's; make both a `Vec`")
        }
        Some(_) if earlier.iter().any(|other| other.attributes.parallel_to.value() == Some(name)) => {
            mistakes.add(name, format!("another field is parallel to `{name}`; join the two"))
        }
        Some(_) => {}
    }
}
