//! Converts between values that say the same thing.

use super::{Kind, Number, NumberType, Value};
use crate::error::{Error, Result};
use crate::wire::narrow;

/// `value` as a value of `kind`, if that loses nothing but a double's last digits.
pub(crate) fn coerce(value: Value, kind: Kind) -> Result<Value> {
    if kind.admits(value.kind()) {
        return Ok(value);
    }
    let converted = match (value.as_number(), value.as_string()) {
        (Some(Number::Double(double)), _) if kind.number_type() == Some(NumberType::Float) => {
            Value::of_number(kind, Number::Float(narrow(double)?))
        }
        (Some(number), _) if kind == Kind::AnyByte => Value::of_number(Kind::Byte, number),
        (Some(number), _) => Value::of_number(kind, number),
        (_, Some(text)) if kind == Kind::AnyByte => Some(Value::Enum(text.clone())),
        (_, Some(text)) => Value::string_of(kind).map(|variant| variant(text.clone())),
        (None, None) => None,
    };
    converted.ok_or_else(|| {
        Error::mismatch(
            kind.label(),
            format_args!("{} {}", value.kind_name(), value.key_text().unwrap_or_default()),
        )
    })
}
