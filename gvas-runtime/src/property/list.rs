//! The loop over a property list: tag, value, tag, value, `None`.

use super::cache::Found;
use super::{
    Array, Form, Kind, Opaque, Properties, Property, Slot, Tag, TagCache, Value, infer, looks_like_tag,
};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::support::{Reserved, bad_length, peek, read_length};
use crate::wire::{Bool8, Reader, Wire, Writer};
use std::sync::Arc;

pub(crate) const TERMINATOR: &[u8] = b"\x05\0\0\0None\0";

pub(crate) fn starts_with_a_list(bytes: &[u8]) -> bool {
    bytes.starts_with(TERMINATOR) || looks_like_tag(bytes)
}

impl Wire for Properties {
    const MIN_SIZE: usize = TERMINATOR.len();

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        TagCache::of(reader, |reader, cache| Self::read(reader, cache))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.write(writer, &TagCache::default())
    }
}

impl Wire<&TagCache> for Properties {
    #[inline]
    fn read(reader: &mut Reader<'_>, cache: &TagCache) -> Result<Self> {
        let (base, first) = (cache.gathered.borrow().len(), cache.first_child.get());
        let outcome = reader.nested(|reader| gather(reader, cache));
        cache.first_child.set(first);
        let mut gathered = cache.gathered.borrow_mut();
        let items = gathered.drain(base..);
        outcome.map(|()| Self { items: items.collect(), tail: None })
    }

    fn write(&self, writer: &mut Writer<'_>, cache: &TagCache) -> Result<()> {
        writer.nested(|writer| {
            let mut items = self.items.iter();
            items.try_for_each(|property| {
                write_property(property, writer, cache).map_err(|error| within(error, &property.tag))
            })
        })?;
        writer.put(TERMINATOR);
        match &self.tail {
            None => Ok(()),
            Some(tail) => Opaque::write(tail, writer, ()),
        }
    }
}

#[inline(never)]
fn gather(reader: &mut Reader<'_>, cache: &TagCache) -> Result<()> {
    let mut guess = cache.first_child.get();
    loop {
        if let Some(after) = reader.rest().strip_prefix(TERMINATOR) {
            reader.rewind(after);
            return Ok(());
        }
        let found = cache.tag(reader, guess)?;
        guess = found.next_sibling();
        let property = read_property(reader, found, cache)?;
        cache.gathered.borrow_mut().push(property);
    }
}

#[cold]
fn within(error: Error, tag: &Tag) -> Error {
    let error = if tag.index() == 0 { error } else { error.in_path(format_args!("#{}", tag.index())) };
    error.in_field(tag.name())
}

/// Reads the property whose tag was found at the reader's position.
#[inline(always)]
pub(crate) fn read_property(reader: &mut Reader<'_>, mut found: Found, cache: &TagCache) -> Result<Property> {
    let (bytes, encoded) = (reader.rest(), &found.tag.encoded);
    let size = found.size(bytes);
    reader.rewind(&bytes[encoded.value_at..]);
    let value = match (encoded.bool_at, usize::try_from(size)) {
        (Some((at, 0xFF)), Ok(0)) => Ok(Value::Bool(Bool8(bytes[at]))),
        (Some((at, bit)), Ok(0)) => Ok(Value::Bool((bytes[at] & bit != 0).into())),
        (None, Ok(size)) => reader.window(size, |reader| read_or_keep(reader, &mut found, cache)),
        _ => Err(bad_length(size.into()).at(reader.position() - encoded.value_at + encoded.size_at)),
    };
    match value {
        Ok(value) => Ok(Property { tag: found.tag, value }),
        Err(error) => Err(within(error, &found.tag)),
    }
}

/// Reads the value that fills the window. A value with lists inside is decoded only once, however
/// it turns out, so that retries cannot multiply with depth.
#[inline(always)]
fn read_or_keep(reader: &mut Reader<'_>, found: &mut Found, cache: &TagCache) -> Result<Value> {
    let (bytes, declared) = (reader.rest(), found.tag.form);
    cache.first_child.set(found.first_child());
    if found.tag.needs_probe {
        return read_probed(reader, found, cache);
    }
    match read_as(reader, &found.tag, declared, cache) {
        Ok(value) if reader.rest().is_empty() => Ok(value),
        outcome => recover(reader, bytes, outcome, found, cache),
    }
}

#[inline(always)]
fn read_as(reader: &mut Reader<'_>, tag: &Tag, form: Form, cache: &TagCache) -> Result<Value> {
    let slot = Slot { form, cache };
    if tag.encoded.inner_size_at.is_some() {
        read_after_inner_tag(reader, tag, slot)
    } else {
        Value::read(reader, slot)
    }
}

#[inline(never)]
fn read_after_inner_tag(reader: &mut Reader<'_>, tag: &Tag, slot: Slot<'_>) -> Result<Value> {
    let count = read_length::<i32>(reader)?;
    let inner_tag = reader.take(tag.inner_tag_size())?;
    let stated =
        tag.encoded.inner_size_at.map(|at| peek::<i32>(&inner_tag[at - tag.encoded.value_at - 4..]) as usize);
    if stated != Some(reader.rest().len()) || slot.form == Form::UNKNOWN {
        return Err(
            reader.error(ErrorKind::Malformed, "the array's inner tag disagrees with the array's own tag")
        );
    }
    Array::read_elements(reader, count, slot).map(Value::Array)
}

#[inline(never)]
fn read_probed(reader: &mut Reader<'_>, found: &mut Found, cache: &TagCache) -> Result<Value> {
    let bytes = reader.rest();
    let outcome = match infer::resolve(reader, &found.tag, cache) {
        Some(form) => read_resolved(reader, found, form, cache),
        None if found.tag.form.is_open() => Err(reader
            .error(ErrorKind::Malformed, "the tag does not name the element type, and no known layout fits")),
        None => read_as(reader, &found.tag, found.tag.form, cache),
    };
    finish(reader, bytes, outcome, &found.tag)
}

fn read_resolved(reader: &mut Reader<'_>, found: &mut Found, form: Form, cache: &TagCache) -> Result<Value> {
    let value = read_as(reader, &found.tag, form, cache)?;
    if form != found.tag.form {
        found.tag = cache.with_form(found, form);
    }
    Ok(value)
}

/// A native struct may have the other float width, or be a game's own struct of the same name.
#[cold]
#[inline(never)]
fn recover<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    mut outcome: Result<Value>,
    found: &mut Found,
    cache: &TagCache,
) -> Result<Value> {
    if found.tag.form.has_natives() || (bytes.is_empty() && found.tag.form.kind() == Kind::List) {
        let stopped = reader.rest();
        reader.rewind(bytes);
        match infer::resolve(reader, &found.tag, cache) {
            Some(form) => outcome = read_resolved(reader, found, form, cache),
            None => reader.rewind(stopped),
        }
    }
    finish(reader, bytes, outcome, &found.tag)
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
fn write_property(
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
    let (start, encoded) = (writer.position(), &tag.encoded);
    writer.put(&encoded.bytes);
    let slot = Slot { form: if tag.is_open { infer::fitted(tag, value) } else { tag.form }, cache };
    match (value, encoded.bool_at, encoded.inner_size_at) {
        (Value::Bool(value), Some((at, bits)), _) => {
            writer.output[start + at] |= if bits == 0xFF { value.0 } else { bits * u8::from(value.get()) };
            return Ok(());
        }
        (Value::Opaque(opaque), None, _) => {
            writer.output.truncate(start + encoded.value_at);
            Opaque::write(opaque, writer, ())?;
        }
        (Value::Nested(_), ..) if slot.form == Form::BYTES => {
            value.write(writer, Slot { form: Form::of(Kind::Nested), cache })?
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
