//! Reads and writes one property of a list, and keeps what cannot be decoded.

use super::cache::Found;
use super::{Array, Form, Guess, Kind, Opaque, Property, Slot, Tag, TagCache, Value, infer, trial};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::support::{Reserved, bad_length, peek, read_length};
use crate::wire::{Bool8, Reader, Wire, Writer};
use std::sync::Arc;

#[cold]
pub(super) fn within(error: Error, tag: &Tag) -> Error {
    let error = if tag.index() == 0 { error } else { error.in_path(format_args!("#{}", tag.index())) };
    error.in_field(tag.name())
}

/// Reads the property whose tag was found at the reader's position.
pub(crate) fn read_one(reader: &mut Reader<'_>, found: Found, cache: &TagCache) -> Result<Property> {
    let (bytes, encoded) = (reader.rest(), &found.tag.encoded);
    let size = found.size(bytes);
    reader.rewind(&bytes[encoded.value_at..]);
    match (encoded.bool_at, usize::try_from(size)) {
        (Some(_), Ok(0)) => Ok(Property { value: Value::Bool(bool_in(bytes, &found.tag)), tag: found.tag }),
        (None, Ok(size)) if size > reader.rest().len() => Err(within(reader.too_short(size), &found.tag)),
        (None, Ok(size)) => reader.window(size, |reader| read_or_keep(reader, found, cache)),
        _ => Err(within(
            bad_length(size.into()).at(reader.position() - encoded.value_at + encoded.size_at),
            &found.tag,
        )),
    }
}

/// A bool's value lies in its tag, which `bytes` starts with.
#[inline(always)]
pub(super) fn bool_in(bytes: &[u8], tag: &Tag) -> Bool8 {
    match tag.encoded.bool_at {
        Some((at, 0xFF)) => Bool8(bytes[at]),
        flag => flag.is_some_and(|(at, bits)| bytes[at] & bits != 0).into(),
    }
}

/// Reads the value that fills the window. Trials aside, a value with lists inside is decoded only
/// once, however it turns out, so that retries cannot multiply with depth.
#[inline(never)]
pub(super) fn read_or_keep(reader: &mut Reader<'_>, mut found: Found, cache: &TagCache) -> Result<Property> {
    let bytes = reader.rest();
    if found.tag.needs_probe && !infer::is_an_empty_container(bytes, found.tag.form) {
        if let Some(map) = trial::read_map(reader, &found, cache) {
            return Ok(map);
        }
        match infer::resolve_at(reader, &found.tag, cache, found.first_child()) {
            None => return read_unresolved(reader, found, cache),
            Some(form) if form != found.tag.form => found.tag = cache.with_form(&found, form),
            Some(_) => {}
        }
    }
    match read_as(reader, &found.tag, cache, found.first_child()) {
        Ok(value) if reader.rest().is_empty() => Ok(Property { tag: found.tag, value }),
        outcome => recover(reader, bytes, outcome, found, cache),
    }
}

/// Reads a value of the form that its tag has.
#[inline(never)]
pub(super) fn read_as(reader: &mut Reader<'_>, tag: &Tag, cache: &TagCache, place: Guess) -> Result<Value> {
    let slot = Slot { form: tag.form, cache, place };
    if tag.encoded.inner_size_at.is_some() && slot.kind() == Kind::Array {
        read_after_inner_tag(reader, tag, slot)
    } else {
        Value::read(reader, slot)
    }
}

#[inline]
fn read_after_inner_tag(reader: &mut Reader<'_>, tag: &Tag, slot: Slot<'_>) -> Result<Value> {
    let count = read_length::<i32>(reader)?;
    let inner_tag = reader.take(tag.inner_tag_size())?;
    let stated =
        tag.encoded.inner_size_at.map(|at| peek::<i32>(&inner_tag[at - tag.encoded.value_at - 4..]) as usize);
    if stated != Some(reader.rest().len()) {
        return Err(
            reader.error(ErrorKind::Malformed, "the array's inner tag disagrees with the array's own tag")
        );
    }
    Array::read_elements(reader, count, slot).map(Value::Array)
}

/// No layout fits. Where the tag names one all the same, decoding it tells why.
#[cold]
#[inline(never)]
fn read_unresolved(reader: &mut Reader<'_>, found: Found, cache: &TagCache) -> Result<Property> {
    let bytes = reader.rest();
    let outcome = match found.tag.form.is_open() {
        true => Err(reader
            .error(ErrorKind::Malformed, "the tag does not name the element type, and no known layout fits")),
        false => read_as(reader, &found.tag, cache, found.first_child()),
    };
    keep(reader, bytes, outcome, found.tag)
}

/// A native struct may have the other float width, or be a game's own struct of the same name.
#[cold]
#[inline(never)]
pub(super) fn recover<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    mut outcome: Result<Value>,
    mut found: Found,
    cache: &TagCache,
) -> Result<Property> {
    let may_differ =
        found.tag.form.has_natives() || (bytes.is_empty() && found.tag.form.kind() == Kind::List);
    if may_differ && !found.tag.needs_probe {
        let stopped = reader.rest();
        reader.rewind(bytes);
        match infer::resolve(reader, &found.tag, cache) {
            Some(form) => {
                found.tag = cache.with_form(&found, form);
                outcome = read_as(reader, &found.tag, cache, found.first_child());
            }
            None => reader.rewind(stopped),
        }
    }
    keep(reader, bytes, outcome, found.tag)
}

fn keep<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    outcome: Result<Value>,
    tag: Arc<Tag>,
) -> Result<Property> {
    let value = finish(reader, bytes, outcome, &tag).map_err(|error| within(error, &tag))?;
    Ok(Property { tag, value })
}

/// Keeps as opaque bytes whatever the outcome did not account for.
#[inline]
fn finish<'a>(reader: &mut Reader<'a>, bytes: &'a [u8], outcome: Result<Value>, tag: &Tag) -> Result<Value> {
    let left_over = |reader: &Reader<'_>| {
        reader.error(ErrorKind::Malformed, format!("{} bytes follow the value", reader.rest().len()))
    };
    let error = match outcome {
        Ok(value) if reader.rest().is_empty() => return Ok(value),
        Ok(Value::Struct(mut properties)) if !properties.is_empty() => {
            properties.tail = Some(Box::new(Opaque::keep_rest(reader, left_over(reader), &tag.ty)?));
            return Ok(Value::Struct(properties));
        }
        Ok(_) => left_over(reader),
        Err(error) => error,
    };
    reader.rewind(bytes);
    Ok(Value::Opaque(Box::new(Opaque::keep_rest(reader, error, &tag.ty)?)))
}

#[inline]
pub(super) fn write_property(
    Property { tag, value }: &Property,
    writer: &mut Writer<'_>,
    cache: &TagCache,
) -> Result<()> {
    let adapted;
    let tag = if tag.is_encoded_for(writer.versions()) {
        tag
    } else {
        adapted = adapt(tag, writer)?;
        &adapted
    };
    writer.checkpoint();
    let (start, held, encoded) = (writer.position(), writer.output.len(), &tag.encoded);
    writer.put(&encoded.bytes);
    let slot = Slot::new(if tag.is_open { infer::fitted(tag, value) } else { tag.form }, cache);
    match (value, encoded.bool_at, encoded.inner_size_at) {
        (Value::Bool(value), Some((at, bits)), _) => {
            writer.output[held + at] |= if bits == 0xFF { value.0 } else { bits * u8::from(value.get()) };
            return Ok(());
        }
        (Value::Opaque(opaque), None, _) => {
            writer.output.truncate(held + encoded.value_at);
            Opaque::write(opaque, writer, ())?;
        }
        (Value::Nested(_), ..) if slot.form == Form::BYTES => {
            value.write(writer, Slot::new(Form::of(Kind::Nested), cache))?
        }
        (Value::Array(array), _, Some(inner_size_at)) => {
            array.write_elements(writer, slot)?;
            Reserved::<i32>::at(start + encoded.value_at).fill(writer, array.len())?;
            Reserved::<i32>::at(start + inner_size_at)
                .fill(writer, writer.position() - start - encoded.bytes.len())?;
        }
        (Value::Array(_), ..) if slot.form == Form::UNKNOWN => {
            return Err(Error::new(
                ErrorKind::Version,
                format!("`{}` does not say enough about its elements for this version", tag.ty),
            ));
        }
        _ => value.write(writer, slot)?,
    }
    Reserved::<i32>::at(start + encoded.size_at).fill(writer, writer.position() - start - encoded.value_at)
}

#[cold]
#[inline(never)]
fn adapt(tag: &Tag, writer: &Writer<'_>) -> Result<Arc<Tag>> {
    tag.encoded_for(writer.versions()).map(Arc::new)
}
