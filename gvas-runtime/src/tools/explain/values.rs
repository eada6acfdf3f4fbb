//! Says in words what the bytes of one value are.

use crate::escape::quoted;
use crate::guid::Guid;
use crate::property::Value;
use crate::structs::Native;
use crate::version::Versions;
use crate::wire::{self, FString};

/// A longer text is cut short.
const LONGEST_TEXT: usize = 80;

/// The type and the value, where the tree has a simple one for just these bytes.
pub(super) fn of_a_node(value: &Value) -> Option<String> {
    let shown = match value {
        Value::Text(_) => return None,
        Value::Native(Native::Guid(guid)) => guid.to_string(),
        Value::Bool(truth) => truth.get().to_string(),
        _ if value.as_number().is_some() => value.to_string(),
        _ => text(value.as_string()?),
    };
    Some(format!("{} {shown}", value.kind_name()))
}

/// The same from the bytes alone, and the name of their type if one is known.
pub(super) fn of_bytes(ty: &str, bytes: &[u8], versions: &Versions) -> String {
    macro_rules! numbers {
        ($($number:ident $label:literal),+) => {
            match ty {
                // Since UE 5 such a field may have either width.
                "f64" if bytes.len() == size_of::<f32>() => return of_bytes("f32", bytes, versions),
                "u8" if bytes.len() > 1 => return format!("{} bytes", bytes.len()),
                "Guid" => wire::from_bytes::<Guid>(bytes, versions).ok().map(|guid| guid.to_string()),
                $(stringify!($number) | $label => match bytes.try_into() {
                    Ok(bytes) => Some($number::from_le_bytes(bytes).to_string()),
                    Err(_) => return format!("{} of {ty}", bytes.len() / size_of::<$number>()),
                },)+
                _ => wire::from_bytes::<FString>(bytes, versions).ok().filter(is_plain_text).map(|string| text(&string)),
            }
        };
    }
    let value = numbers!(u8 "Byte", i8 "Int8", u16 "UInt16", i16 "Int16", u32 "UInt32", i32 "Int", u64 "UInt64", i64 "Int64", f32 "Float", f64 "Double");
    match (ty, value) {
        ("", value) => value.unwrap_or_else(|| "bytes".to_owned()),
        (_, Some(value)) => format!("{ty} {value}"),
        (_, None) => ty.to_owned(),
    }
}

/// Whether a game would write this string. Many other bytes start with their length, and end in a zero.
pub(super) fn is_plain_text(text: &FString) -> bool {
    let is_plain = |letter: char| !letter.is_control() || letter.is_ascii_whitespace();
    text.spelling().is_none()
        && text.chars().all(is_plain)
        && (text.len() > 1 || text.starts_with(char::is_alphabetic))
}

/// A size, a count or a flag.
pub(super) fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

pub(super) fn text(whole: &str) -> String {
    match whole.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}...", quoted(&whole[..end])),
        None => quoted(whole).to_string(),
    }
}
