//! Guesses the type of a value from nothing but its bytes, whose number is known.

use super::read_with_an_inner_tag;
use crate::error::{ErrorKind, Result};
use crate::property::fast::Prediction;
use crate::property::list::{LIKELY_DATES, could_be_floats, infer};
use crate::property::tag::{Role, has_inner_tags};
use crate::property::{Kind, Opaque, Property, Tag, Value, ValueContext, ValueLayout, looks_like_tag};
use crate::structs::Native;
use crate::wire::support::peek;
use crate::wire::{FString, Reader, Wire};
use std::ops::Range;

const STRUCT: &str = "StructProperty";

/// A type that fewer values fit stands before one that more do.
pub(super) const ANY_TYPE: &[&str] = &[
    "ByteProperty",
    "FloatProperty",
    "IntProperty",
    "StrProperty",
    "DoubleProperty",
    "StructProperty(DateTime)",
    "Int64Property",
    "ArrayProperty(FloatProperty)",
    "ArrayProperty(StrProperty)",
    "ArrayProperty(ByteProperty)",
    "ArrayProperty(IntProperty)",
    "ArrayProperty(DoubleProperty)",
    "TextProperty",
    "SetProperty(StrProperty)",
    "MapProperty(StrProperty, StrProperty)",
    "MapProperty(StrProperty, FloatProperty)",
    "MapProperty(StrProperty, IntProperty)",
    STRUCT,
    "ArrayProperty(StructProperty)",
    "MapProperty(StrProperty, StructProperty)",
];

pub(super) const ANY_CONTAINER: &[&str] = &[
    "ArrayProperty(StructProperty)",
    "SetProperty(StrProperty)",
    "SetProperty(IntProperty)",
    "MapProperty(StrProperty, StrProperty)",
    "MapProperty(StrProperty, FloatProperty)",
    "MapProperty(StrProperty, IntProperty)",
    "MapProperty(StrProperty, StructProperty)",
    "SetProperty(StructProperty)",
    "MapProperty(StructProperty, FloatProperty)",
    "MapProperty(StructProperty, IntProperty)",
    "MapProperty(IntProperty, StructProperty)",
    "MapProperty(StructProperty, StructProperty)",
];

const LIKELY_DOUBLES: Range<f64> = 1e-9..1e12;

pub(super) fn read(reader: &mut Reader<'_>, name: &FString, types: &[&str]) -> Result<Property> {
    let bytes = reader.rest();
    if let Some((tag, size)) = Tag::of_inner_tag(name, reader).filter(|(_, size)| *size == bytes.len()) {
        return read_with_an_inner_tag(reader, tag, size);
    }
    // Zeros suit every type, so they get the one that the same name had earlier.
    if bytes.iter().all(|byte| *byte == 0) {
        for tag in
            reader.memory.tags.untagged().earlier(name).iter().filter(|tag| tag.role == Some(Role::Guessed))
        {
            if let Some((layout, value)) = read_as(reader, tag, |_| true)? {
                return Ok(property(reader, name, tag, layout, value));
            }
        }
    }
    // The length of a list's first name can pass for the count of an array, and nothing passes for a list.
    let list = (looks_like_tag(bytes) && types.contains(&STRUCT)).then_some(&STRUCT);
    for ty in list.into_iter().chain(types) {
        let tag = reader.memory.tags.untagged().of_type(ty)?;
        if let Some((layout, value)) = read_as(reader, &tag, |value| is_likely(value, bytes))? {
            return Ok(property(reader, name, &tag, layout, value));
        }
    }
    let reason = "the file does not give its type, and no guess fits";
    let kept = Opaque::of_rest(reader, reason.to_owned());
    let tag = reader.memory.tags.untagged().of_type(STRUCT)?;
    Ok(property(reader, name, &tag, ValueLayout::UNKNOWN, kept.into()))
}

/// The value, if the type of this tag takes all the bytes and `accepts` it. Otherwise the reader has not moved.
fn read_as(
    reader: &mut Reader<'_>,
    tag: &Tag,
    accepts: impl Fn(&Value) -> bool,
) -> Result<Option<(ValueLayout, Value)>> {
    // Where an array of structs needs an inner tag, it was found by that or is none.
    if reader.rest().is_empty() || (tag.is_struct_array() && has_inner_tags(reader.versions())) {
        return Ok(None);
    }
    let Some(layout) = infer::resolve(reader, tag, Prediction::default()) else { return Ok(None) };
    let outcome = reader.attempt(|reader| match Value::read(reader, ValueContext::new(layout))? {
        value if reader.rest().is_empty() && accepts(&value) => Ok(value),
        _ => Err(reader.error(ErrorKind::Malformed, "this is no likely value")),
    });
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        outcome => Ok(outcome.ok().map(|value| (layout, value))),
    }
}

fn property(
    reader: &mut Reader<'_>,
    name: &FString,
    like: &Tag,
    layout: ValueLayout,
    value: Value,
) -> Property {
    // No other bytes parse as property lists, or as a string of plain text.
    let is_certain = match (&value, layout.inner().kind()) {
        (Value::Array(array), Kind::List) => !array.is_empty(),
        _ => matches!(value, Value::Struct(_) | Value::Str(_) | Value::Opaque(_)),
    };
    let mut tag = Tag::new(name.clone(), like.ty.clone()).with_layout(layout);
    tag.role = Some(if is_certain { Role::Field } else { Role::Guessed });
    Property { tag: reader.memory.tags.untagged().shared(tag), value }
}

/// Whether a game would write this value, which has these bytes.
fn is_likely(value: &Value, bytes: &[u8]) -> bool {
    /// A text's flags are its lowest bits. Its history follows: a source string, a string table or none.
    const TEXT_FLAGS: u32 = 0x1F;
    const USUAL_HISTORIES: [u8; 3] = [0, 11, 0xFF];
    match value {
        // Four zero bytes are more often an integer.
        Value::Float(float) if *float == 0.0 => false,
        Value::Str(text) if text.is_empty() => false,
        Value::Text(_) => {
            peek::<u32>(bytes) <= TEXT_FLAGS
                && bytes.get(size_of::<u32>()).is_some_and(|history| USUAL_HISTORIES.contains(history))
        }
        Value::Array(array) => {
            array.as_bytes().is_some() || array.iter().all(|element| is_a_likely_element(&element))
        }
        Value::Set(set) => set.iter().all(|element| is_a_likely_element(&element)),
        Value::Map(map) => {
            map.iter().all(|(key, value)| is_a_likely_element(key) && is_a_likely_element(value))
        }
        _ => is_a_likely_element(value),
    }
}

fn is_a_likely_element(value: &Value) -> bool {
    match value {
        Value::Float(float) => could_be_floats(&float.to_le_bytes()),
        Value::Double(double) => *double == 0.0 || LIKELY_DOUBLES.contains(&double.abs()),
        Value::Str(text) | Value::Enum(text) => {
            text.spelling().is_none()
                && text.chars().all(|letter| !letter.is_control() || letter.is_ascii_whitespace())
        }
        Value::Native(Native::DateTime(date)) => LIKELY_DATES.contains(&date.0),
        _ => true,
    }
}
