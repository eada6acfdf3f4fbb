//! The list loop again, for tags that have been met before.
//!
//! A known tag is not decoded, and its [`Shortcut`] says at once which decoder its value needs.
//! Whatever is new or unusual is handed to the plain code in [`list`](crate::property::list).
//!
//! The loop keeps its position in a local `window`, which the compiler can hold in registers, and
//! sets the reader's own only for each value.

use super::specialized::{CommonKind, IntoPlace, UNREAD, fill, specialized};
use super::{Prediction, TagId, find_tag};
use crate::error::Result;
use crate::property::list::{self, TERMINATOR, TagAt, infer};
use crate::property::{Kind, Property, Tag, Value, ValueContext, ValueLayout, looks_like_tag};
use crate::wire::{Reader, peek_name, push_in_place};
use std::mem::ManuallyDrop;
use std::ops::Range;

const ENUM: ValueLayout = ValueLayout::of(Kind::Enum);

/// How the value behind a known tag is read. It is chosen once, when the tag is first met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
    /// A kind that has a specialized decoder, such as `Int`.
    Common(CommonKind),
    Bool,
    /// An array without an inner tag.
    Array,
    /// Any other layout that the tag states in full.
    Stated,
    /// A classic tag's byte array, if it holds numbers.
    Bytes,
    /// A byte with an enum type, if it holds a name.
    NamedByte,
    /// There is no shortcut, because the layout must be inferred, or a pack may have one.
    Inferred,
}

/// A property whose tag is known, and whose size fits.
struct CacheHit {
    found: TagAt,
    shortcut: Shortcut,
    value: Range<usize>,
}

#[inline(always)]
pub(crate) fn read_list(reader: &mut Reader<'_>, first: Prediction) -> Result<Box<[Property]>> {
    let mut list = reader.memory.tags.fast_path.buffers.open(first);
    let mut prediction = first;
    let (input, mut window) = reader.input_and_window();
    while !is_at_terminator(input, &window) {
        if let Some(hit) = look_up(reader, input, window.clone(), prediction) {
            let value_end = hit.value.end;
            let next = hit.found.id.next_sibling();
            if let Some(outcome) = read_known(reader, hit, &mut list) {
                window.start = value_end;
                prediction = next;
                outcome.inspect_err(|_| reader.set_window(window.clone()))?;
                continue;
            }
        }
        reader.set_window(window.clone());
        prediction = read_and_learn(reader, prediction, &mut list)?;
        window.start = reader.index();
    }
    reader.set_window(window.start + TERMINATOR.len()..window.end);
    Ok(reader.memory.tags.fast_path.buffers.close(first, list))
}

#[inline(always)]
fn is_at_terminator(input: &[u8], window: &Range<usize>) -> bool {
    // Comparing the first word settles it for nearly every tag.
    input[window.start..].starts_with(&TERMINATOR[..8])
        && window.end - window.start > 8
        && input[window.start + 8] == TERMINATOR[8]
}

#[inline(always)]
fn look_up(
    reader: &Reader<'_>,
    input: &[u8],
    window: Range<usize>,
    prediction: Prediction,
) -> Option<CacheHit> {
    let (known, id) = reader.memory.tags.fast_path.tags.find(input, window.clone(), prediction)?;
    let value = known.value_window(input, window)?;
    Some(CacheHit {
        found: TagAt { tag: known.tag_for_shortcut.clone(), id },
        shortcut: known.shortcut,
        value,
    })
}

/// Reads one property as the plain loop does, and files its tag in the table if it is new. Returns the
/// place after it.
#[inline(never)]
fn read_and_learn(
    reader: &mut Reader<'_>,
    prediction: Prediction,
    list: &mut Vec<Property>,
) -> Result<Prediction> {
    let found = find_tag(reader, prediction)?;
    let next = found.id.next_sibling();
    list.push(list::read_property(reader, found)?);
    Ok(next)
}

/// Reads a known property into the list, and leaves the reader's window on its value. `None` if the
/// value does not suit its shortcut, and then the list is as it was.
#[inline(always)]
fn read_known(reader: &mut Reader<'_>, hit: CacheHit, list: &mut Vec<Property>) -> Option<Result<()>> {
    let CacheHit { found, shortcut, value } = hit;
    if shortcut == Shortcut::Inferred {
        reader.set_window(value);
        return Some(read_inferred(reader, found, list));
    }
    // The property goes into the list first, so that its value can be built where it will stay.
    let unread = ManuallyDrop::new(Property { tag: found.tag, value: UNREAD });
    push_in_place(list, unread, |list| list.reserve(1));
    reader.set_window(value.clone());
    match shortcut.read(reader, list.last_mut()?, found.id) {
        Some(Ok(())) if reader.rest().is_empty() => Some(Ok(())),
        outcome => take_back(reader, value, outcome, found.id, list),
    }
}

#[inline(never)]
fn read_inferred(reader: &mut Reader<'_>, found: TagAt, list: &mut Vec<Property>) -> Result<()> {
    list::read_in_window(reader, found).map(|property| list.push(property))
}

/// Takes the last property out again after its shortcut has failed, and lets the plain code decide.
#[cold]
#[inline(never)]
fn take_back(
    reader: &mut Reader<'_>,
    value_window: Range<usize>,
    outcome: Option<Result<()>>,
    id: TagId,
    list: &mut Vec<Property>,
) -> Option<Result<()>> {
    let Property { tag, value } = list.pop()?;
    let (input, _) = reader.input_and_window();
    let kept = list::recover(reader, &input[value_window], outcome?.map(|()| value), TagAt { tag, id });
    Some(kept.map(|property| list.push(property)))
}

impl Shortcut {
    /// The shortcut for a tag, and the layout that it reads.
    pub fn of(tag: &Tag) -> (Self, ValueLayout) {
        if tag.needs_probe {
            return match tag.layout.0 {
                [Kind::Array, Kind::AnyByte, ..] => (Self::Bytes, ValueLayout::BYTES),
                [Kind::AnyByte, ..] => (Self::NamedByte, ENUM),
                _ => (Self::Inferred, tag.layout),
            };
        }
        let shortcut = match tag.layout.0 {
            _ if tag.spans.bool_at.is_some() => Self::Bool,
            [Kind::Array, _, Kind::Unknown, _] if tag.spans.inner_tag.is_none() => Self::Array,
            [kind, ..] => CommonKind::of(kind).map_or(Self::Stated, Self::Common),
        };
        (shortcut, tag.layout)
    }

    /// Reads the value that fills the window into a property. `None` if it does not suit the shortcut.
    #[inline(always)]
    fn read(self, reader: &mut Reader<'_>, property: &mut Property, id: TagId) -> Option<Result<()>> {
        let Property { tag, value } = property;
        let bytes = reader.rest();
        let context = ValueContext { layout: tag.layout, prediction: id.first_child() };
        Some(match self {
            Self::Common(kind) => kind.decode(IntoPlace(value), reader, context),
            Self::Bytes if infer::is_one_byte_each(bytes) => {
                specialized!(ValueLayout::BYTES)(IntoPlace(value), reader, context)
            }
            Self::Bytes if infer::is_an_empty_container(bytes, ValueLayout::BYTES) => {
                // An empty array does not show that it holds numbers, so its tag must not say so.
                tag.clone_from(&reader.memory.tags.fast_path.tags.get(id).tag);
                specialized!(ValueLayout::BYTES)(IntoPlace(value), reader, context)
            }
            Self::NamedByte if is_one_name(bytes) => specialized!(ENUM)(IntoPlace(value), reader, context),
            Self::Bool if bytes.is_empty() => {
                let (input, window) = reader.input_and_window();
                let tag_bytes = &input[window.start - tag.spans.value_at..];
                fill(value, Value::Bool(tag.spans.bool_at?.get(tag_bytes)));
                Ok(())
            }
            Self::Array => specialized!(|stated| ValueLayout::of(stated.inner().kind()).inside(Kind::Array))(
                IntoPlace(value),
                reader,
                context,
            ),
            Self::Stated => list::read_value(reader, tag, context.prediction).map(|read| fill(value, read)),
            _ => return None,
        })
    }
}

#[inline(never)]
fn is_one_name(value: &[u8]) -> bool {
    peek_name(value).is_some_and(|(_, rest)| rest.is_empty())
}

/// Steps over one list without decoding its values, if the bytes plainly are one.
pub(crate) fn skip_list(reader: &mut Reader<'_>, mut prediction: Prediction) -> Option<()> {
    let (input, mut window) = reader.input_and_window();
    while !is_at_terminator(input, &window) {
        let known = reader.memory.tags.fast_path.tags.find(input, window.clone(), prediction);
        let known = known.filter(|(known, _)| known.looks_like_tag);
        let (end, id) =
            match known.and_then(|(known, id)| Some((known.value_window(input, window.clone())?.end, id))) {
                Some(property) => property,
                None => {
                    reader.set_window(window.clone());
                    end_of_unknown(reader, prediction)?
                }
            };
        window.start = end;
        prediction = id.next_sibling();
    }
    reader.set_window(window.start + TERMINATOR.len()..window.end);
    Some(())
}

/// Where the property at the reader's position ends, and which tag it has.
#[inline(never)]
fn end_of_unknown(reader: &mut Reader<'_>, prediction: Prediction) -> Option<(usize, TagId)> {
    let bytes = Some(reader.rest()).filter(|bytes| looks_like_tag(bytes))?;
    let found = find_tag(reader, prediction).ok()?;
    let size = found.property_size(bytes).filter(|&size| size <= bytes.len())?;
    Some((reader.index() + size, found.id))
}
