//! Enums, which a save holds by name: `EColor::Red`, or `Red` alone.

use super::{Place, Reading, Writing};
use crate::error::{Error, Result};
use crate::property::{PropertyType, Value};

fn is_spelling_of(text: &str, name: &str) -> bool {
    let Some((prefix, own)) = text.len().checked_sub(name.len()).and_then(|at| text.split_at_checked(at))
    else {
        return false;
    };
    own.eq_ignore_ascii_case(name) && (prefix.is_empty() || (prefix.ends_with("::") && !name.contains("::")))
}

/// The variant's position in `names`, or the whole text if the enum takes other values.
pub fn read_enum(
    value: &Value,
    (names, takes_others): (&[&str], bool),
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<Result<usize, String>> {
    let Value::Enum(text) = value else { return Err(place.mismatch("Enum", value)) };
    reading.leaf(value, true);
    if text != "None" {
        reading.notes().enum_samples[usize::from(place.is_map_value)].get_or_insert_with(|| value.clone());
    }
    match names.iter().position(|name| is_spelling_of(text, name)) {
        Some(position) => Ok(Ok(position)),
        None if takes_others => Ok(Err(text.to_string())),
        None => Err(Error::mismatch(format_args!("one of {}", names.join(", ")), format_args!("`{text}`"))),
    }
}

/// Refuses an `other` value that would be read back as one of the variants in `names`.
pub fn require_another_name(name: Result<&str, &str>, names: &[&str]) -> Result<()> {
    let Err(text) = name else { return Ok(()) };
    match names.iter().find(|name| is_spelling_of(text, name)) {
        Some(variant) => Err(Error::mismatch(
            "a name that no variant has",
            format_args!("`{text}`, which is read as `{variant}`"),
        )),
        None => Ok(()),
    }
}

/// `name` is a variant's name, or the whole text of another value.
pub fn write_enum(
    name: Result<&str, &str>,
    type_name: Option<&str>,
    place: Place<'_>,
    writing: &mut Writing<'_>,
) -> Value {
    let is_same = |text: &str| name.map_or_else(|whole| whole == text, |name| is_spelling_of(text, name));
    if let Some(old @ Value::Enum(text)) = writing.leaf()
        && is_same(text)
    {
        return old.clone();
    }
    let sample = writing.notes.and_then(|notes| notes.enum_samples[usize::from(place.is_map_value)].as_ref());
    let prefix = match sample.and_then(Value::as_str) {
        Some(sample) => sample.rsplit_once("::").map(|(prefix, _)| prefix),
        None => place.parameter(0).and_then(|named| named.name().rsplit('.').next()).or(type_name),
    };
    Value::Enum(match (name, prefix) {
        (Ok(name), Some(prefix)) if !name.contains("::") => format!("{prefix}::{name}").into(),
        (Ok(whole) | Err(whole), _) => whole.into(),
    })
}

pub fn enum_type(type_name: Option<&str>, package: Option<&str>) -> Option<PropertyType> {
    Some(PropertyType::new("EnumProperty", [PropertyType::new(type_name?, package.map(PropertyType::leaf))]))
}
