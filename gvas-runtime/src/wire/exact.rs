//! Serde forms that survive any JSON tool. A number that a double cannot carry becomes a string,
//! and a string stored in an unusual way becomes an object. They need a self-describing format.

use super::{Bool8, Bool32, FString, Spelling, Width, narrow};
use crate::guid::Guid;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;

/// The largest integer that no other rounds to as a double.
const SAFE: i128 = (1 << 53) - 1;

/// A number in its exact form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Exact<T>(pub T);

pub(crate) fn serialize<T: Copy, S: Serializer>(number: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    Exact<T>: Serialize,
{
    Exact(*number).serialize(serializer)
}

pub(crate) fn deserialize<'de, T, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>
where
    Exact<T>: Deserialize<'de>,
{
    Exact::deserialize(deserializer).map(|exact| exact.0)
}

/// A scalar as it was written.
enum Token {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
}

impl Token {
    fn read<'de, T, D: Deserializer<'de>>(
        deserializer: D,
        expected: fmt::Arguments<'_>,
        convert: impl FnOnce(&Token) -> Option<T>,
    ) -> Result<T, D::Error> {
        let token = deserializer.deserialize_any(TokenVisitor(expected))?;
        convert(&token).ok_or_else(|| {
            let found = match token {
                Self::Bool(value) => value.to_string(),
                Self::Integer(value) => value.to_string(),
                Self::Float(value) => format!("{value:?}"),
                Self::Text(value) => format!("{value:?}"),
            };
            de::Error::custom(format_args!("expected {expected}, found {found}"))
        })
    }

    fn integer(&self) -> Option<i128> {
        match self {
            Self::Integer(number) => Some(*number),
            Self::Float(number) if number.fract() == 0.0 && number.abs() <= SAFE as f64 => {
                Some(*number as i128)
            }
            _ => None,
        }
    }
}

struct TokenVisitor<'a>(fmt::Arguments<'a>);

impl Visitor<'_> for TokenVisitor<'_> {
    type Value = Token;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_fmt(self.0)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Token, E> {
        Ok(Token::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Token, E> {
        Ok(Token::Integer(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Token, E> {
        Ok(Token::Integer(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Token, E> {
        Ok(Token::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Token, E> {
        Ok(Token::Text(value.to_owned()))
    }
}

#[cfg(feature = "json")]
#[inline]
pub(crate) fn serialize_integer<S: Serializer>(integer: i128, serializer: S) -> Result<S::Ok, S::Error> {
    match integer {
        0..=SAFE => serializer.serialize_u64(integer as u64),
        _ if (-SAFE..0).contains(&integer) => serializer.serialize_i64(integer as i64),
        _ => serializer.collect_str(&integer),
    }
}

/// Reads an integer that fits a type of `size` bytes.
#[inline]
pub(crate) fn deserialize_integer<'de, D: Deserializer<'de>>(
    deserializer: D,
    is_signed: bool,
    size: usize,
) -> Result<i128, D::Error> {
    let unused_bits = i128::BITS - 8 * size as u32;
    let least = if is_signed { i128::MIN >> unused_bits } else { 0 };
    let most = if is_signed { i128::MAX >> unused_bits } else { (u128::MAX >> unused_bits.max(1)) as i128 };
    let convert = |token: &Token| {
        let integer = match token {
            Token::Text(digits) if most > SAFE => digits.parse().ok(),
            _ => token.integer(),
        };
        integer.filter(|integer| (least..=most).contains(integer))
    };
    Token::read(deserializer, format_args!("a whole number from {least} to {most}"), convert)
}

macro_rules! integers {
    ($($integer:ty)+) => {$(
        impl Serialize for Exact<$integer> {
            #[inline]
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if i128::from(self.0).abs() <= SAFE { self.0.serialize(serializer) } else { serializer.collect_str(&self.0) }
            }
        }

        impl<'de> Deserialize<'de> for Exact<$integer> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let integer = deserialize_integer(deserializer, <$integer>::MIN != 0, size_of::<$integer>())?;
                Ok(Self(integer as $integer))
            }
        }
    )+};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64);

macro_rules! floats {
    ($($float:ty, $bits:ty, $from_double:expr;)+) => {$(
        impl Serialize for Exact<$float> {
            #[inline]
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0 {
                    number if number.is_nan() => serializer.collect_str(&format_args!("NaN:{:#x}", number.to_bits())),
                    <$float>::INFINITY => serializer.serialize_str("Infinity"),
                    <$float>::NEG_INFINITY => serializer.serialize_str("-Infinity"),
                    number if number == 0.0 && number.is_sign_negative() => serializer.serialize_str("-0.0"),
                    number => number.serialize(serializer),
                }
            }
        }

        impl<'de> Deserialize<'de> for Exact<$float> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let convert = |token: &Token| match token {
                    Token::Integer(number) => Some(*number as $float),
                    Token::Float(number) => $from_double(*number),
                    Token::Text(text) => match text.as_str() {
                        "Infinity" | "-Infinity" | "-0.0" | "NaN" => text.parse().ok(),
                        _ => <$bits>::from_str_radix(text.strip_prefix("NaN:0x")?, 16)
                            .ok()
                            .map(<$float>::from_bits)
                            .filter(|number| number.is_nan()),
                    },
                    Token::Bool(_) => None,
                };
                let bits = <$bits>::BITS;
                Token::read(deserializer, format_args!("a number in the range of a {bits}-bit float"), convert)
                    .map(Exact)
            }
        }
    )+};
}

floats! {
    f32, u32, nearest_f32;
    f64, u64, Some;
}

/// Rounding twice goes wrong when the double falls exactly between two floats. Its shortest digits
/// are the ones that were written, so they decide.
fn nearest_f32(number: f64) -> Option<f32> {
    let is_midway = number.to_bits() & 0x1FFF_FFFF == 0x1000_0000;
    let rounded = narrow(number).ok().filter(|rounded| *rounded != 0.0 || number == 0.0)?;
    if is_midway { number.to_string().parse().ok() } else { Some(rounded) }
}

macro_rules! bools {
    ($($name:ident)+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if self.0 <= 1 { return serializer.serialize_bool(self.get()); }
                serializer.collect_str(&format_args!("true:{}", self.0))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Token::read(deserializer, format_args!("true or false"), |token| match token {
                    Token::Bool(value) => Some((*value).into()),
                    Token::Text(text) => text.strip_prefix("true:")?.parse().ok().map(Self),
                    _ => None,
                })
            }
        }
    )+};
}

bools!(Bool8 Bool32);

impl Serialize for Guid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Guid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Token::read(deserializer, format_args!("a GUID of 32 hex digits"), |token| match token {
            Token::Text(text) => text.parse().ok(),
            _ => None,
        })
    }
}

const WIDTHS: [(&str, Width); 3] =
    [("$narrow", Width::Narrow), ("$wide", Width::Wide), ("$utf8", Width::Utf8)];

/// The stored form of `text` at a width, with its terminator; `None` if the width cannot hold it.
fn terminated(text: &str, width: Width) -> Option<Vec<u8>> {
    match width {
        Width::Narrow => text.chars().chain(['\0']).map(|letter| u8::try_from(letter).ok()).collect(),
        Width::Wide => Some(text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect()),
        Width::Utf8 => None,
    }
}

impl Serialize for FString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(Spelling { width, bytes }) = self.spelling() else { return serializer.serialize_str(self) };
        let key = WIDTHS.iter().find(|(_, named)| *named == width).map_or("", |(key, _)| key);
        let mut form = serializer.serialize_map(Some(1))?;
        if terminated(self, width).is_some_and(|stored| stored == bytes) {
            form.serialize_entry(key, self.as_str())?;
        } else if width == Width::Wide {
            let units: Vec<_> =
                bytes.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]])).collect();
            form.serialize_entry(key, &units)?;
        } else {
            form.serialize_entry(key, bytes)?;
        }
        form.end()
    }
}

impl<'de> Deserialize<'de> for FString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StringVisitor)
    }
}

pub(crate) struct StringVisitor;

impl StringVisitor {
    /// Reads the value under `key`, if that is the key of an explicit string form.
    pub fn explicit<'de, A: MapAccess<'de>>(key: &str, form: &mut A) -> Result<Option<FString>, A::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "a string or an array of code units")]
        enum Content {
            Text(String),
            Units(Vec<Exact<u16>>),
        }

        let Some(&(_, width)) = WIDTHS.iter().find(|(name, _)| *name == key) else { return Ok(None) };
        let bytes = match form.next_value()? {
            Content::Text(text) => terminated(&text, width),
            Content::Units(units) if width == Width::Wide => {
                Some(units.iter().flat_map(|unit| unit.0.to_le_bytes()).collect())
            }
            Content::Units(units) => units.iter().map(|unit| u8::try_from(unit.0).ok()).collect(),
        };
        let bytes = bytes.ok_or_else(|| {
            de::Error::custom(format_args!("`{key}` cannot hold this text; use a plain string"))
        })?;
        Ok(Some(FString::spelt(Spelling { width, bytes: &bytes })))
    }
}

impl<'de> Visitor<'de> for StringVisitor {
    type Value = FString;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<FString, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut form: A) -> Result<FString, A::Error> {
        let key: String = form.next_key()?.unwrap_or_default();
        match Self::explicit(&key, &mut form)? {
            Some(string) if form.next_key::<de::IgnoredAny>()?.is_none() => Ok(string),
            _ => Err(de::Error::custom("expected a string, found an object")),
        }
    }
}
