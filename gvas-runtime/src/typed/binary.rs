//! A game's own binary struct, in an undecoded value or a byte array.

use super::{Place, natives};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Array, Kind, Opaque, Tag, Value};
use crate::version::Versions;
use std::borrow::Cow;

const COUNT_SIZE: usize = 4;

fn is_byte_array(place: Place<'_>) -> bool {
    place.kind() == Kind::Array && matches!(place.layout.inner().kind(), Kind::Byte | Kind::AnyByte)
}

/// The tag, if an inner tag stands between the array's count and its elements.
fn with_inner_tag(place: Place<'_>) -> Option<&Tag> {
    place.tag.filter(|tag| tag.spans.inner_tag.is_some() && place.declared == tag.declared)
}

pub(crate) fn bytes_of<'a>(value: &'a Value, place: Place<'_>, versions: &Versions) -> Result<Cow<'a, [u8]>> {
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

pub(crate) fn value_of(bytes: Vec<u8>, place: Place<'_>, versions: &Versions) -> Result<Value> {
    if is_byte_array(place) {
        return Ok(Array::from_bytes(bytes).into());
    }
    let Some(tag) = with_inner_tag(place) else { return Ok(Opaque::new(bytes, versions).into()) };
    let (count, elements) = bytes
        .split_first_chunk::<COUNT_SIZE>()
        .ok_or_else(|| Error::new(ErrorKind::Mismatch, "an array starts with its count; use a `Vec`"))?;
    let head = tag.struct_array_head(i32::from_le_bytes(*count), elements.len(), versions)?;
    Ok(Opaque::new([&head, elements].concat(), versions).into())
}
