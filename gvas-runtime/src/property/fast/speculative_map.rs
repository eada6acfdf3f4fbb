//! Reads a classic tag's map in the layout that its first entry suggests, without probing the rest.
//!
//! Probing first would take a large map through the processor's cache twice. A speculation that
//! succeeds gives the layout that probing would, and one that fails changes nothing.

use super::{is_on, with_layout};
use crate::guid::Guid;
use crate::property::list::{Probe, TagAt, could_be_floats, read_value, skip, skip_head};
use crate::property::{Kind, Property, ValueContext, ValueLayout, starts_with_a_list};
use crate::wire::Reader;
use crate::wire::support::read_length;

/// How many speculations may lie inside each other. The first failure ends all of them for the file,
/// so no byte is read more often than this, and once more.
const MOST_NESTED: u8 = 4;

#[derive(Default)]
pub(super) struct Speculation {
    nested: u8,
    has_failed: bool,
}

/// The property whose value fills the window. With `None`, the reader has not moved.
#[inline]
pub(crate) fn read_map_speculatively(reader: &mut Reader<'_>, found: &TagAt) -> Option<Property> {
    let Speculation { nested, has_failed } = reader.memory.tags.fast_path.speculation;
    if has_failed || nested == MOST_NESTED || !is_on(reader) || reader.is_traced() {
        return None;
    }
    let bytes = reader.rest();
    let prediction = found.id.first_child();
    let layout = likely_layout(reader, ValueContext { layout: found.tag.layout, prediction });
    reader.move_to(bytes);
    let tag = with_layout(reader, found, layout?);

    reader.memory.tags.fast_path.speculation.nested += 1;
    let outcome = read_value(reader, &tag, prediction);
    reader.memory.tags.fast_path.speculation.nested -= 1;
    // A probe is stricter about tags than the decoder is, and would have refused an odd one.
    let probe_would_agree = !reader.memory.tags.fast_path.tags.has_met_an_odd_tag;
    match outcome {
        Ok(value) if reader.rest().is_empty() && probe_would_agree => Some(Property { tag, value }),
        _ => {
            reader.memory.tags.fast_path.speculation.has_failed = true;
            reader.move_to(bytes);
            None
        }
    }
}

/// The first layout that the first entry does not rule out, if its values are lists.
fn likely_layout(reader: &mut Reader<'_>, map: ValueContext) -> Option<ValueLayout> {
    let [Kind::Map, declared_key, Kind::AnyStruct, _] = map.layout.0 else { return None };
    skip_head(reader, Probe::of(map))?;
    read_length::<i32>(reader).ok().filter(|&count| count > 0)?;
    let key = match declared_key {
        Kind::AnyStruct if starts_with_a_list(reader.rest()) => Kind::List,
        // Only all the keys together could tell a colour from a GUID.
        Kind::AnyStruct if could_be_floats(reader.rest().get(..size_of::<Guid>())?) => return None,
        Kind::AnyStruct => Kind::GUID,
        open if open.is_open() => return None,
        stated => stated,
    };
    skip(reader, map.with_layout(ValueLayout::of(key)))?;
    starts_with_a_list(reader.rest()).then_some(ValueLayout::map_of_lists(key))
}
