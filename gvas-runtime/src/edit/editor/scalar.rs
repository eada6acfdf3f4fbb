//! Single values, in the few types that every programming language has.

use crate::guid::Guid;
use crate::property::{Kind, Number, Value, ValueLayout};
use crate::structs::Native;
use crate::wire::widen;
use std::fmt;

/// A value that has nothing inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    /// An empty optional, or a text that has no string of its own.
    Nothing,
    /// A bool.
    Bool(bool),
    /// An integer of any width.
    Integer(i128),
    /// A float of either width.
    Float(f64),
    /// A string, a name, an enum, a text or the path of an object.
    Text(String),
    /// A GUID.
    Guid(Guid),
    /// Ticks of 100 ns since the year 1.
    Date(i64),
    /// Ticks of 100 ns.
    Duration(i64),
    /// A byte array that is not decoded.
    Bytes(Vec<u8>),
    /// Bytes that were not understood, and why.
    Opaque(Vec<u8>, String),
}

impl Scalar {
    /// `None` for a struct or a container. The layout of its place tells an empty byte array from other empty arrays.
    pub(crate) fn of(value: &Value, layout: ValueLayout) -> Option<Self> {
        Some(match value {
            Value::Bool(truth) => Self::Bool(truth.get()),
            Value::Optional(None) => Self::Nothing,
            Value::Text(text) => text.as_str().map_or(Self::Nothing, |text| Self::Text(text.to_owned())),
            Value::Opaque(opaque) => Self::Opaque(opaque.bytes().to_vec(), opaque.reason().to_owned()),
            Value::Array(array) if is_a_byte_array(value, layout) => Self::Bytes(array.as_bytes()?.to_vec()),
            Value::Native(Native::Guid(guid)) => Self::Guid(*guid),
            Value::Native(Native::DateTime(date)) => Self::Date(date.0),
            Value::Native(Native::Timespan(span)) => Self::Duration(span.0),
            Value::Native(Native::SoftObjectPath(path)) => Self::Text(path.to_string()),
            Value::Native(native) => return Self::of(&native.as_value(), ValueLayout::UNKNOWN),
            _ => match value.as_number() {
                Some(Number::Integer(integer)) => Self::Integer(integer),
                Some(Number::Float(float)) => Self::Float(widen(float)),
                Some(Number::Double(double)) => Self::Float(double),
                None => Self::Text(value.as_string()?.as_str().to_owned()),
            },
        })
    }

    /// Whether this is what a script would have read from `old`. A script sees no string's width, no text's key and no
    /// time below a microsecond, so storing what it has read must leave the old value alone.
    pub(crate) fn repeats(&self, old: &Value) -> bool {
        const TICKS_IN_A_MICROSECOND: i64 = 10;
        match (self, Self::of(old, ValueLayout::UNKNOWN)) {
            (Self::Date(new), Some(Self::Date(old))) | (Self::Duration(new), Some(Self::Duration(old))) => {
                new.div_euclid(TICKS_IN_A_MICROSECOND) == old.div_euclid(TICKS_IN_A_MICROSECOND)
            }
            (Self::Float(new), Some(Self::Float(old))) => new.to_bits() == old.to_bits(),
            (_, old) => old.as_ref() == Some(self),
        }
    }
}

/// Before UE 5.4, an empty array of enum names looks the same as one of bytes. It counts as bytes, which are far more common.
pub(crate) fn is_a_byte_array(value: &Value, layout: ValueLayout) -> bool {
    let is_empty = value.as_array().is_some_and(|array| array.is_empty());
    value.is_a_byte_array() || (is_empty && layout.inner().kind().admits(Kind::Byte))
}

/// What was found, for a message.
impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => out.write_str("no value"),
            Self::Bool(truth) => write!(out, "the bool {truth}"),
            Self::Integer(integer) => write!(out, "the integer {integer}"),
            Self::Float(float) => write!(out, "the float {float:?}"),
            Self::Text(text) => write!(out, "the text {:?}", text.chars().take(60).collect::<String>()),
            Self::Guid(guid) => write!(out, "the GUID {guid}"),
            Self::Date(_) => out.write_str("a date"),
            Self::Duration(_) => out.write_str("a duration"),
            Self::Bytes(bytes) | Self::Opaque(bytes, _) => write!(out, "{} bytes", bytes.len()),
        }
    }
}
