//! Reads a save into any type that implements serde's `Deserialize`.
//!
//! A reference to a [`Save`], to [`Properties`] or to a [`Value`] is a `Deserializer`. This only
//! reads. To change a save through a struct, derive [`Tagged`](macro@crate::Tagged) instead.
//!
//! ```
//! # use gvas_runtime::{Property, Save, property::Map, version::EngineRelease};
//! # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! # save.properties_mut().push(Property::new("PlayTime", i64::MAX)?);
//! # save.properties_mut().push(Property::new("Stock", Map::try_from(vec![(7.into(), "axe".into())])?)?);
//! use serde::Deserialize;
//! use std::collections::HashMap;
//!
//! #[derive(Deserialize)]
//! struct Slot {
//!     play_time: i64,
//!     stock: HashMap<i32, String>,
//!     // The engine omits a property that has its default value.
//!     #[serde(default)]
//!     gold: u32,
//! }
//!
//! let slot = Slot::deserialize(&save)?;
//! assert_eq!((slot.play_time, slot.stock[&7].as_str(), slot.gold), (i64::MAX, "axe", 0));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```
//!
//! | In the save | Reads as |
//! |---|---|
//! | A struct | A struct or a map. A field's name is compared without case, spaces, underscores or a Blueprint suffix, and an exact match wins. Of a repeated name the last is read, as in the engine. `#[serde(flatten)]` needs exact names |
//! | Index 2 of the fixed array `Slot` | The field named `Slot#2` |
//! | A number or a bool | An integer as any integer type that holds it, exactly. Any number as a float, which may round or overflow |
//! | A string, name, object path or plain text | `String`, or a `&str` that borrows from the tree. A formatted text is `()` |
//! | An enum such as `EMood::Calm` | That string, or the unit variant `Calm`. A number picks a variant by its position |
//! | A GUID or a soft object path | A string, or its type in this crate |
//! | Any other native struct | Its type in [`structs`](crate::structs), a struct with the same fields, or a tuple |
//! | An array or a set | Any sequence. A byte array is also bytes, and so is an opaque value |
//! | A map | Any map, or a sequence of pairs. A simple key also reads as a string. A struct key does not, so `serde_json::Value` cannot hold its map |
//! | An optional | `Option`. So does anything that may be omitted |
//! | An instanced struct or an expanded byte array | What it holds |
//!
//! What a map or a set removes from its class default is left out. An error has the property's path.

mod access;
mod names;
mod value;

use crate::error::{Error, ErrorKind, Result};
use crate::property::{Properties, Value};
use crate::save::Save;
use serde::de::{self, Deserializer, Visitor};
use std::fmt;
use value::Input;

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(ErrorKind::Mismatch, message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        let message = "no such property; the engine omits a default value, which `#[serde(default)]` or `Option` allows";
        Self::new(ErrorKind::NotFound, message).in_field(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(ErrorKind::Ambiguous, "several properties match this field").in_field(field)
    }
}

macro_rules! deserializer {
    ($ty:ty, $input:expr) => {
        deserializer! {
            $ty, $input,
            deserialize_any() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
            deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
            deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
            deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf() deserialize_option()
            deserialize_unit() deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
            deserialize_tuple(length: usize)
            deserialize_unit_struct(name: &'static str)
            deserialize_newtype_struct(name: &'static str)
            deserialize_tuple_struct(name: &'static str, length: usize)
            deserialize_struct(name: &'static str, fields: &'static [&'static str])
            deserialize_enum(name: &'static str, variants: &'static [&'static str])
        }
    };
    ($ty:ty, $input:expr, $($method:ident($($argument:ident: $argument_type:ty),*))+) => {
        /// See [`de`](crate::de).
        impl<'de> Deserializer<'de> for &'de $ty {
            type Error = Error;

            $(fn $method<V: Visitor<'de>>(self, $($argument: $argument_type,)* visitor: V) -> Result<V::Value> {
                $input(self).$method($($argument,)* visitor)
            })+
        }
    };
}

deserializer!(Value, Input::borrowed);
deserializer!(Properties, Input::List);
deserializer!(Save, Save::properties);
