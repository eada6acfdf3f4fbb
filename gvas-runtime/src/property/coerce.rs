//! Converts between values that say the same thing.

use super::{Kind, Value};
use crate::error::{Error, Result};
use crate::wire::narrow;

/// `value` as a value of `kind`, if that loses nothing but a double's last digits.
pub(crate) fn coerce(value: Value, kind: Kind) -> Result<Value> {
    fn fit<T: TryFrom<i128> + Into<Value>>(number: i128) -> Option<Value> {
        T::try_from(number).ok().map(Into::into)
    }
    if kind.admits(value.kind()) {
        return Ok(value);
    }
    let converted = match (value.as_integer(), value.as_f64(), value.as_string(), kind) {
        (Some(number), _, _, Kind::Byte | Kind::AnyByte) => fit::<u8>(number),
        (Some(number), _, _, Kind::Int8) => fit::<i8>(number),
        (Some(number), _, _, Kind::Int16) => fit::<i16>(number),
        (Some(number), _, _, Kind::Int) => fit::<i32>(number),
        (Some(number), _, _, Kind::Int64) => fit::<i64>(number),
        (Some(number), _, _, Kind::UInt16) => fit::<u16>(number),
        (Some(number), _, _, Kind::UInt32) => fit::<u32>(number),
        (Some(number), _, _, Kind::UInt64) => fit::<u64>(number),
        (Some(number), _, _, Kind::Float) => {
            (number as f32 as i128 == number).then_some(Value::Float(number as f32))
        }
        (Some(number), _, _, Kind::Double) => {
            (number as f64 as i128 == number).then_some(Value::Double(number as f64))
        }
        (_, Some(number), _, Kind::Float) => Some(Value::Float(narrow(number)?)),
        (_, Some(number), _, Kind::Double) => Some(Value::Double(number)),
        (_, _, Some(text), Kind::AnyByte) => Some(Value::Enum(text.clone())),
        (_, _, Some(text), _) => Value::string_of(kind).map(|variant| variant(text.clone())),
        _ => None,
    };
    converted.ok_or_else(|| {
        Error::mismatch(
            kind.label(),
            format_args!("{} {}", value.kind_name(), value.key_text().unwrap_or_default()),
        )
    })
}
