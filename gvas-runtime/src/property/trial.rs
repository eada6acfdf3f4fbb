//! Reads an old tag's map in the form that its first entry suggests, without probing the rest.
//!
//! Probing would take a large map through the processor's cache twice. A trial that succeeds gives
//! the form that probing would, and one that fails changes nothing.

use super::cache::Found;
use super::member::read_as;
use super::{Form, Kind, Property, Slot, TagCache, skip, starts_with_a_list};
use crate::wire::Reader;
use std::cell::Cell;

/// The first failure ends all trials, so no byte is read more often than this, and once more.
const MOST_NESTED: u8 = 4;

#[derive(Default)]
pub(super) struct Trials {
    nested: Cell<u8>,
    have_failed: Cell<bool>,
}

/// The property whose value fills the window. With `None`, the reader has not moved.
#[inline]
pub(super) fn read_map(reader: &mut Reader<'_>, found: &Found, cache: &TagCache) -> Option<Property> {
    let (bytes, Trials { nested, have_failed }) = (reader.rest(), &cache.trials);
    if have_failed.get() || nested.get() == MOST_NESTED {
        return None;
    }
    let form = likely_form(reader, Slot { form: found.tag.form, cache, place: found.first_child() });
    reader.rewind(bytes);
    let tag = cache.with_form(found, form?);
    nested.set(nested.get() + 1);
    let outcome = read_as(reader, &tag, cache, found.first_child());
    nested.set(nested.get() - 1);
    match outcome {
        // A probe is stricter about tags than the decoder is.
        Ok(value) if reader.rest().is_empty() && !cache.has_met_an_odd_tag() => Some(Property { tag, value }),
        _ => {
            have_failed.set(true);
            reader.rewind(bytes);
            None
        }
    }
}

/// The first form that the first entry does not rule out, if its values are lists.
fn likely_form(reader: &mut Reader<'_>, slot: Slot<'_>) -> Option<Form> {
    let [Kind::Map, key, Kind::AnyStruct, _] = slot.form.0 else { return None };
    let entries = reader.rest().strip_prefix(&[0; 4])?.get(4..)?;
    let key = match key {
        Kind::AnyStruct if starts_with_a_list(entries) => Kind::List,
        Kind::AnyStruct => Kind::GUID,
        open if open.is_open() => return None,
        stated => stated,
    };
    reader.rewind(entries);
    skip(reader, Slot { form: Form::of(key), ..slot })?;
    starts_with_a_list(reader.rest()).then_some(Form::map_of_lists(key))
}
