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
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, cache: &TagCache) -> Result<Self> {
        let (base, first) = (cache.gathered.borrow().len(), cache.first_child.get());
        let outcome = reader.nested(|reader| gather(reader, cache));
        cache.first_child.set(first);
        let items = cache.gathered.borrow_mut().split_off(base).into_boxed_slice();
        outcome.map(|()| Self { items, tail: None })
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
        read_property(reader, found, cache)?;
    }
}

#[cold]
fn within(error: Error, tag: &Tag) -> Error {
    let error = if tag.index() == 0 { error } else { error.in_path(format_args!("#{}", tag.index())) };
    error.in_field(tag.name())
}

/// Reads the property whose tag was found at the reader's position, by itself.
pub(crate) fn read_one(reader: &mut Reader<'_>, found: Found, cache: &TagCache) -> Result<Property> {
    read_property(reader, found, cache)?;
    cache
        .gathered
        .borrow_mut()
        .pop()
        .ok_or_else(|| reader.error(ErrorKind::Malformed, "no property was read"))
}

/// Reads the property whose tag was found at the reader's position, and gathers it.
#[inline(always)]
fn read_property(reader: &mut Reader<'_>, found: Found, cache: &TagCache) -> Result<()> {
    let (bytes, encoded) = (reader.rest(), &found.tag.encoded);
    let size = found.size(bytes);
    reader.rewind(&bytes[encoded.value_at..]);
    match (encoded.bool_at, usize::try_from(size)) {
        (Some((at, bits)), Ok(0)) => {
            let value = if bits == 0xFF { Bool8(bytes[at]) } else { (bytes[at] & bits != 0).into() };
            cache.gather(found.tag, Value::Bool(value));
            Ok(())
        }
        (None, Ok(size)) if size > reader.rest().len() => Err(within(reader.too_short(size), &found.tag)),
        (None, Ok(size)) => reader.window(
            size,
            #[inline(always)]
            |reader| read_or_keep(reader, found, cache),
        ),
        _ => Err(within(
            bad_length(size.into()).at(reader.position() - encoded.value_at + encoded.size_at),
            &found.tag,
        )),
    }
}

/// Reads the value that fills the window. A value with lists inside is decoded only once, however
/// it turns out, so that retries cannot multiply with depth.
#[inline(always)]
fn read_or_keep(reader: &mut Reader<'_>, mut found: Found, cache: &TagCache) -> Result<()> {
    let (bytes, mut form) = (reader.rest(), found.tag.form);
    cache.first_child.set(found.first_child());
    if found.tag.needs_probe {
        let Some(resolved) = infer::resolve(reader, &found.tag, cache) else {
            return read_unresolved(reader, found, cache);
        };
        if resolved != form {
            (found.tag, form) = (cache.with_form(&found, resolved), resolved);
        }
    }
    form.specialize(
        #[inline(always)]
        |form| match read_as(reader, &found.tag, form, cache) {
            Ok(value) if reader.rest().is_empty() => {
                cache.gather(found.tag, value);
                Ok(())
            }
            Ok(value) => recover(reader, bytes, Ok(value), found, cache),
            Err(error) => recover(reader, bytes, Err(error), found, cache),
        },
    )
}

#[inline(always)]
fn read_as(reader: &mut Reader<'_>, tag: &Tag, form: Form, cache: &TagCache) -> Result<Value> {
    let slot = Slot { form, cache };
    if form.kind() == Kind::Array && tag.encoded.inner_size_at.is_some() {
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
fn read_unresolved(reader: &mut Reader<'_>, found: Found, cache: &TagCache) -> Result<()> {
    let bytes = reader.rest();
    let outcome = match found.tag.form.is_open() {
        true => Err(reader
            .error(ErrorKind::Malformed, "the tag does not name the element type, and no known layout fits")),
        false => read_as(reader, &found.tag, found.tag.form, cache),
    };
    keep(reader, bytes, outcome, found.tag, cache)
}

/// A native struct may have the other float width, or be a game's own struct of the same name.
#[cold]
#[inline(never)]
fn recover<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    mut outcome: Result<Value>,
    mut found: Found,
    cache: &TagCache,
) -> Result<()> {
    let may_differ =
        found.tag.form.has_natives() || (bytes.is_empty() && found.tag.form.kind() == Kind::List);
    if may_differ && !found.tag.needs_probe {
        let stopped = reader.rest();
        reader.rewind(bytes);
        match infer::resolve(reader, &found.tag, cache) {
            Some(form) => {
                found.tag = cache.with_form(&found, form);
                outcome = read_as(reader, &found.tag, form, cache);
            }
            None => reader.rewind(stopped),
        }
    }
    keep(reader, bytes, outcome, found.tag, cache)
}

fn keep<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    outcome: Result<Value>,
    tag: Arc<Tag>,
    cache: &TagCache,
) -> Result<()> {
    let value = finish(reader, bytes, outcome, &tag).map_err(|error| within(error, &tag))?;
    cache.gather(tag, value);
    Ok(())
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
    writer.checkpoint();
    let (start, held, encoded) = (writer.position(), writer.output.len(), &tag.encoded);
    writer.put(&encoded.bytes);
    let slot = Slot { form: if tag.is_open { infer::fitted(tag, value) } else { tag.form }, cache };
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
