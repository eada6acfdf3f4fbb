//! A game's own binary struct, in an undecoded value or a byte array.

use super::{Place, natives};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Array, Kind, Opaque, Tag, Value};
use crate::version::Versions;
use crate::wire::{Wire, Writer};
use std::borrow::Cow;

const COUNT_SIZE: usize = 4;
const NOTHING_REMOVED: [u8; COUNT_SIZE] = [0; COUNT_SIZE];

fn is_byte_array(place: Place<'_>) -> bool {
    place.kind() == Kind::Array && matches!(place.layout.inner().kind(), Kind::Byte | Kind::AnyByte)
}

/// The tag, if an inner tag stands between the array's count and its elements.
fn with_inner_tag(place: Place<'_>) -> Option<&Tag> {
    place.tag.filter(|tag| tag.spans.inner_tag.is_some() && place.declared == tag.declared)
}

pub(crate) fn bytes_of<'a, T: Wire>(
    value: &'a Value,
    place: Place<'_>,
    versions: &Versions,
) -> Result<Cow<'a, [u8]>> {
    let bytes = whole_value(value, place, versions)?;
    if !has_a_head::<T>(place) {
        return Ok(bytes);
    }
    match bytes.strip_prefix(&NOTHING_REMOVED) {
        Some(contents) => Ok(contents.to_vec().into()),
        None => Err(Error::new(
            ErrorKind::Unsupported,
            "this removes keys of the class default, which `binary` cannot keep; use a pack",
        )),
    }
}

/// A `typed::Map` or a `typed::Set` is its count and its contents, and a property has a head before those.
fn has_a_head<T: Wire>(place: Place<'_>) -> bool {
    T::IS_A_MAP_OR_SET && matches!(place.declared.kind(), Kind::Map | Kind::Set)
}

fn whole_value<'a>(value: &'a Value, place: Place<'_>, versions: &Versions) -> Result<Cow<'a, [u8]>> {
    if let Some(side) = place.own.filter(|side| side.has_a_view() && value.kind() != Kind::Unknown) {
        let mut writer = Writer::new(versions);
        side.write(value, &mut writer)?;
        return Ok(writer.into_bytes().into());
    }
    Ok(match (value, value.as_array().and_then(Array::as_bytes)) {
        (Value::Opaque(opaque), _) => {
            let inner_tag = with_inner_tag(place).map_or(0, |tag| tag.spans.inner_tag_size());
            match opaque.bytes().get(COUNT_SIZE + inner_tag..) {
                Some(elements) if inner_tag > 0 => [&opaque.bytes()[..COUNT_SIZE], elements].concat().into(),
                _ => opaque.bytes().into(),
            }
        }
        (Value::Nested(nested), _) => nested.to_bytes(versions)?.into(),
        (_, Some(bytes)) if is_byte_array(place) => bytes.into(),
        (Value::Bool(_), _) => return Err(place.mismatch("bytes", value)),
        // The tree took the bytes for something that it knows.
        _ => natives::encode(value, place.layout, versions)?.into(),
    })
}

pub(crate) fn value_of<T: Wire>(bytes: Vec<u8>, place: Place<'_>, versions: &Versions) -> Result<Value> {
    if is_byte_array(place) {
        return Ok(Array::from_bytes(bytes).into());
    }
    if has_a_head::<T>(place) {
        return Ok(Opaque::new([&NOTHING_REMOVED[..], &bytes].concat(), versions).into());
    }
    let Some(tag) = with_inner_tag(place) else { return Ok(Opaque::new(bytes, versions).into()) };
    let (count, elements) = bytes
        .split_first_chunk::<COUNT_SIZE>()
        .ok_or_else(|| Error::new(ErrorKind::Mismatch, "an array starts with its count; use a `Vec`"))?;
    let head = tag.struct_array_head(i32::from_le_bytes(*count), elements.len(), versions)?;
    Ok(Opaque::new([&head, elements].concat(), versions).into())
}
