//! Reads one property of a list, and keeps what cannot be decoded.

use super::infer;
use crate::error::{Error, ErrorKind, Result};
use crate::property::fast::{self, Prediction, TagId};
use crate::property::tag::InnerTagSpans;
use crate::property::text::may_have_notes;
use crate::property::{Array, Kind, Opaque, Property, Tag, Value, ValueContext, ValueLayout, own_layout};
use crate::wire::support::{bad_length, peek, read_length};
use crate::wire::{Reader, Wire, peek_name};
use std::sync::Arc;

/// The tag that lies at the reader's position.
pub(crate) struct TagAt {
    pub tag: Arc<Tag>,
    /// Where the fast path has filed it, if it has.
    pub id: TagId,
}

impl TagAt {
    /// Decodes the tag. The reader stays where it is.
    pub fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let bytes = reader.rest();
        if reader.scope.names.is_some() {
            return Ok(Self { tag: reader.untraced(Tag::decode_indexed)?, id: TagId::NONE });
        }
        let tag = reader.untraced(Tag::decode).map_err(|error| match peek_name(bytes) {
            Some((name, _)) => error.in_field(&String::from_utf8_lossy(name)),
            None => error,
        })?;
        Ok(Self { tag: Arc::new(tag), id: TagId::NONE })
    }

    /// The size of the tag and its value together, where `bytes` starts with the tag.
    pub fn property_size(&self, bytes: &[u8]) -> Option<usize> {
        let value_size = usize::try_from(self.tag.spans.stated_size(bytes)).ok()?;
        self.tag.spans.value_at.checked_add(value_size)
    }
}

/// Reads the property whose tag lies at the reader's position.
pub(crate) fn read_property(reader: &mut Reader<'_>, found: TagAt) -> Result<Property> {
    let bytes = reader.rest();
    let spans = found.tag.spans;
    let size_offset = reader.position() + spans.size_at;
    let stated_size = spans.stated_size(bytes);
    // The tag was decoded without being consumed.
    reader.move_to(&bytes[spans.value_at..]);
    match (spans.bool_at, usize::try_from(stated_size)) {
        // A bool's value is in its tag, so its size is zero.
        (Some(bool_at), Ok(0)) => Ok(Property { value: Value::Bool(bool_at.get(bytes)), tag: found.tag }),
        (None, Ok(size)) if size > reader.rest().len() => Err(found.tag.locate(reader.too_short(size))),
        (None, Ok(size)) => reader.window(size, |reader| read_in_window(reader, found)),
        _ => Err(found.tag.locate(bad_length(stated_size.into()).at(size_offset))),
    }
}

/// [`read_in_window`] for a property that holds structs with a pack's layout. `own` is its tag with those layouts.
#[inline(never)]
fn read_own_property(reader: &mut Reader<'_>, found: &TagAt, own: Arc<Tag>) -> Result<Property> {
    let bytes = reader.rest();
    let cause = match own_layout::read_value(reader, &own) {
        Ok(value) => return Ok(Property { tag: own, value }),
        Err(cause) => cause,
    };
    reader.move_to(bytes);
    let reason = own_layout::misfit_in(&own, cause.clone()).to_string();
    let kept = Opaque::keep_unless_fatal(reader, cause, reason).map_err(|error| own.locate(error))?;
    // With no layout in its tag, nothing tries the value again where its bytes would mean something else.
    Ok(Property { tag: fast::with_layout(reader, found, ValueLayout::UNKNOWN), value: kept.into() })
}

/// Reads the value that fills the reader's window, or keeps it as opaque bytes.
///
/// A value with lists inside is probed first and then decoded once, however that turns out. Decoding
/// it again after a failure would multiply the work at each level of nesting.
#[inline(never)]
pub(crate) fn read_in_window(reader: &mut Reader<'_>, mut found: TagAt) -> Result<Property> {
    let bytes = reader.rest();
    if let Some(own) = own_layout::of_named_structs(reader, &found.tag) {
        return read_own_property(reader, &found, own);
    }
    if found.tag.needs_probe {
        if let Some(map) = fast::read_map_speculatively(reader, &found) {
            return Ok(map);
        }
        match infer::resolve(reader, &found.tag, found.id.first_child()) {
            None => return read_unresolved(reader, found),
            Some(layout) if layout != found.tag.layout => {
                found.tag = fast::with_layout(reader, &found, layout)
            }
            Some(_) => {}
        }
    }
    match read_value(reader, &found.tag, found.id.first_child()) {
        Ok(value) if reader.rest().is_empty() => Ok(Property { tag: found.tag, value }),
        outcome => recover(reader, bytes, outcome, found),
    }
}

/// Runs the derived decoder for the layout that the tag has.
#[inline(never)]
pub(crate) fn read_value(reader: &mut Reader<'_>, tag: &Tag, prediction: Prediction) -> Result<Value> {
    let context = ValueContext { layout: tag.layout, prediction };
    match tag.spans.inner_tag {
        Some(inner) if context.kind() == Kind::Array => read_struct_array(reader, tag, inner, context),
        _ => Value::read(reader, context),
    }
}

/// Reads an array whose inner tag was decoded together with its own.
#[inline]
fn read_struct_array(
    reader: &mut Reader<'_>,
    tag: &Tag,
    inner: InnerTagSpans,
    context: ValueContext,
) -> Result<Value> {
    let count = read_struct_array_head(reader, tag, inner)?;
    Array::read_elements(reader, count, context).map(Value::Array)
}

/// Steps over the count and the inner tag, and returns the count.
#[inline]
pub(super) fn read_struct_array_head(
    reader: &mut Reader<'_>,
    tag: &Tag,
    inner: InnerTagSpans,
) -> Result<usize> {
    let value = reader.rest();
    let count = read_length::<i32>(reader)?;
    reader.take(tag.spans.inner_tag_size())?;
    reader.note("inner tag", tag.spans.inner_tag_size());
    let stated_size = peek::<i32>(&value[inner.size_at - tag.spans.value_at..]);
    if usize::try_from(stated_size) != Ok(reader.rest().len()) {
        return Err(
            reader.error(ErrorKind::Malformed, "the array's inner tag disagrees with the array's own tag")
        );
    }
    Ok(count)
}

/// No layout fits. Where the tag names one all the same, decoding it tells why.
#[cold]
#[inline(never)]
fn read_unresolved(reader: &mut Reader<'_>, found: TagAt) -> Result<Property> {
    let bytes = reader.rest();
    if let Some(property) = read_with_other_notes(reader, bytes, &found) {
        return property;
    }
    let outcome = if found.tag.layout.is_open() {
        let message = "the tag does not name the element type, and no known layout fits";
        Err(reader.error(ErrorKind::Malformed, message))
    } else {
        read_value(reader, &found.tag, found.id.first_child())
    };
    keep(reader, bytes, outcome, found.tag)
}

/// Deals with a value that failed to decode, or did not fill its `bytes`.
#[cold]
#[inline(never)]
pub(crate) fn recover<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    mut outcome: Result<Value>,
    mut found: TagAt,
) -> Result<Property> {
    if let Some(property) =
        (!found.tag.needs_probe).then(|| read_with_other_notes(reader, bytes, &found)).flatten()
    {
        return property;
    }
    // A native struct may have the other float width, or be a game's own struct of the same name.
    // Any struct may have a size of zero.
    let layout = found.tag.layout;
    let may_differ = layout.has_natives() || (bytes.is_empty() && layout.kind() == Kind::List);
    if may_differ && !found.tag.needs_probe {
        let stopped_at = reader.rest();
        reader.move_to(bytes);
        match infer::resolve(reader, &found.tag, Prediction::default()) {
            Some(layout) => {
                found.tag = fast::with_layout(reader, &found, layout);
                reader.forget_what_follows();
                outcome = read_value(reader, &found.tag, found.id.first_child());
            }
            None => reader.move_to(stopped_at),
        }
    }
    keep(reader, bytes, outcome, found.tag)
}

/// Reads a value whose texts have notes, or lack them where they were expected. With `None`, the value
/// does not fit like that either, and the reader has not moved.
#[cold]
fn read_with_other_notes<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    found: &TagAt,
) -> Option<Result<Property>> {
    if !found.tag.layout.has_texts() || !may_have_notes(reader.versions()) {
        return None;
    }
    let stopped_at = reader.rest();
    reader.move_to(bytes);
    reader.expects_text_notes ^= true;
    let property = infer::resolve(reader, &found.tag, Prediction::default()).map(|layout| {
        let tag = fast::with_layout(reader, found, layout);
        reader.forget_what_follows();
        let outcome = read_value(reader, &tag, found.id.first_child());
        keep(reader, bytes, outcome, tag)
    });
    reader.expects_text_notes ^= true;
    if property.is_none() {
        reader.move_to(stopped_at);
    }
    property
}

/// Keeps as opaque bytes whatever the outcome did not account for.
fn keep<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    outcome: Result<Value>,
    tag: Arc<Tag>,
) -> Result<Property> {
    let kept = match outcome {
        Ok(value) if reader.rest().is_empty() => Ok(value),
        // A game may write bytes of its own after a struct's members.
        Ok(Value::Struct(mut members)) if !members.is_empty() => {
            Opaque::keep_left_over(reader, left_over(reader), &tag.ty).map(|tail| {
                members.tail = Some(Box::new(tail));
                Value::Struct(members)
            })
        }
        Ok(_) => {
            let cause = left_over(reader);
            reader.move_to(bytes);
            Opaque::keep_left_over(reader, cause, &tag.ty).map(Value::from)
        }
        Err(cause) => {
            reader.move_to(bytes);
            Opaque::keep_rest(reader, cause, &tag.ty).map(Value::from)
        }
    };
    let value = kept.map_err(|error| tag.locate(error))?;
    Ok(Property { tag, value })
}

fn left_over(reader: &Reader<'_>) -> Error {
    reader.error(ErrorKind::Malformed, format!("{} bytes follow the value", reader.rest().len()))
}
