//! Writes one property of a list: its tag's template, then its value, and then the sizes.

use super::infer;
use crate::error::{Error, ErrorKind, Result};
use crate::property::tag::Role;
use crate::property::{Kind, Opaque, Property, Tag, Value, ValueContext, ValueLayout, own_layout};
use crate::wire::support::Reserved;
use crate::wire::{Wire, Writer};
use std::sync::Arc;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_property(Property { tag, value }: &Property, writer: &mut Writer<'_>) -> Result<()> {
    if tag.has_format(writer.tag_format) {
        write_under_its_tag(tag, value, writer)
    } else {
        write_afresh(tag, value, writer)
    }
}

/// For a tag that is new, was read in another format or with names as indexes, or has to do with a pack.
#[cold]
#[inline(never)]
fn write_afresh(tag: &Arc<Tag>, value: &Value, writer: &mut Writer<'_>) -> Result<()> {
    if tag.role.is_some_and(Role::is_a_part) {
        if writer.skips_parts && writer.is_in_the_root() {
            return Ok(());
        }
        return Err(Error::new(
            ErrorKind::Refused,
            "this is no property, and has a place only at the top of the save that it came from",
        ));
    }
    let tag = Tag::encoded_in(tag, writer)?;
    if tag.own_layouts.is_some() && !matches!(value, Value::Opaque(_)) {
        return write_own_property(&tag, value, writer);
    }
    write_under_its_tag(&tag, value, writer)
}

fn write_own_property(tag: &Tag, value: &Value, writer: &mut Writer<'_>) -> Result<()> {
    let start = writer.position();
    writer.put(&tag.template(writer)?[..tag.spans.value_at]);
    own_layout::write_value(tag, value, writer)?;
    fill_size(writer, start + tag.spans.size_at, start + tag.spans.value_at)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_under_its_tag(tag: &Tag, value: &Value, writer: &mut Writer<'_>) -> Result<()> {
    let template = tag.template(writer)?;
    writer.checkpoint();
    let start = writer.position();
    // While a writer only compares, its buffer holds just the end of the output.
    let start_in_buffer = writer.output.len();
    writer.put(template);

    let spans = &tag.spans;
    let layout = if tag.is_open { infer::fitted(tag, value) } else { tag.layout };
    match (value, spans.bool_at, spans.inner_tag) {
        (Value::Bool(value), Some(bool_at), _) => {
            bool_at.set(&mut writer.output[start_in_buffer..], *value);
            return Ok(());
        }
        (Value::Opaque(opaque), None, _) => {
            // Opaque bytes include any inner tag, so the template's is taken back.
            writer.output.truncate(start_in_buffer + spans.value_at);
            Opaque::write(opaque, writer, ())?;
        }
        (Value::Nested(_), ..) if layout == ValueLayout::BYTES => {
            value.write(writer, ValueContext::new(ValueLayout::of(Kind::Nested)))?;
        }
        (Value::Array(array), _, Some(inner)) => {
            array.write_elements(writer, ValueContext::new(layout))?;
            Reserved::<i32>::at(start + inner.count_at).fill(writer, array.len())?;
            fill_size(writer, start + inner.size_at, start + inner.elements_at)?;
        }
        (Value::Array(_), ..) if layout == ValueLayout::UNKNOWN => return Err(says_too_little(tag)),
        _ => value.write(writer, ValueContext::new(layout))?,
    }
    fill_size(writer, start + spans.size_at, start + spans.value_at)
}

/// Sets the size at `size_at` to that of all that was written from `from` on.
#[inline(always)]
fn fill_size(writer: &mut Writer<'_>, size_at: usize, from: usize) -> Result<()> {
    Reserved::<i32>::at(size_at).fill(writer, writer.position() - from)
}

#[cold]
fn says_too_little(tag: &Tag) -> Error {
    let message = format!("`{}` does not say enough about its elements for this version", tag.ty);
    Error::new(ErrorKind::Version, message)
}
