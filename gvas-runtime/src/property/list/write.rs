//! Writes one property of a list: its tag's template, then its value, and then the sizes.

use super::infer;
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Kind, Opaque, Property, Tag, Value, ValueContext, ValueLayout};
use crate::wire::support::Reserved;
use crate::wire::{Wire, Writer};

#[inline]
pub(super) fn write_property(Property { tag, value }: &Property, writer: &mut Writer<'_>) -> Result<()> {
    let encoded_afresh;
    let tag: &Tag = if tag.has_format(writer.tag_format) {
        tag
    } else {
        encoded_afresh = encode_afresh(tag, writer)?;
        &encoded_afresh
    };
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

/// The result is boxed, so that it does not widen the frame of a recursive caller.
#[cold]
#[inline(never)]
fn encode_afresh(tag: &Tag, writer: &Writer<'_>) -> Result<Box<Tag>> {
    tag.encoded_for(writer.versions()).map(Box::new)
}

#[cold]
fn says_too_little(tag: &Tag) -> Error {
    let message = format!("`{}` does not say enough about its elements for this version", tag.ty);
    Error::new(ErrorKind::Version, message)
}
