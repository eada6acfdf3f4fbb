//! Shows one value to a visitor.

use super::access::{Entries, Members, Pairs, Sequence};
use super::names::variant_for;
use crate::error::{Error, Result};
use crate::property::{Array, Number, Properties, Value};
use crate::structs::Native;
use serde::de::value::SeqDeserializer;
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use std::borrow::Cow;

/// A value on its way to a visitor.
pub(super) enum Input<'de> {
    List(&'de Properties),
    /// It is owned if the tree has it packed, or as a field of a native struct.
    Value(Cow<'de, Value>),
    /// A map's key, which also reads as its text.
    Key(&'de Value),
}

impl<'de> Input<'de> {
    pub fn borrowed(value: &'de Value) -> Self {
        Self::Value(Cow::Borrowed(value))
    }

    /// The value inside any wrappers, unless this is a list on its own.
    fn content(&self) -> Option<&Value> {
        match self {
            Self::List(_) => None,
            Self::Value(value) => Some(value.content()),
            Self::Key(key) => Some(key.content()),
        }
    }

    /// The same, if it lies in the tree.
    fn content_in_the_tree(&self) -> Option<&'de Value> {
        match *self {
            Self::Value(Cow::Borrowed(value)) | Self::Key(value) => Some(value.content()),
            Self::Value(Cow::Owned(_)) | Self::List(_) => None,
        }
    }

    /// `fields` are the names that the visitor knows, if it is a struct's.
    fn visit<V: Visitor<'de>>(self, fields: Option<&'static [&'static str]>, visitor: V) -> Result<V::Value> {
        let value = match self {
            Self::List(members) => return visitor.visit_map(Members::new(Cow::Borrowed(members), fields)),
            Self::Value(Cow::Borrowed(value)) | Self::Key(value) => Cow::Borrowed(value.content()),
            Self::Value(owned) => owned,
        };
        match value {
            Cow::Borrowed(Value::Struct(members)) => Self::List(members).visit(fields, visitor),
            Cow::Owned(Value::Struct(members)) => {
                visitor.visit_map(Members::new(Cow::Owned(members), fields))
            }
            Cow::Borrowed(Value::Array(array)) => Sequence::visit(array.into_iter(), visitor),
            Cow::Owned(Value::Array(array)) => Sequence::visit(array.into_iter().map(Cow::Owned), visitor),
            Cow::Borrowed(Value::Set(set)) => Sequence::visit((&set.elements).into_iter(), visitor),
            Cow::Borrowed(Value::Map(map)) => visitor.visit_map(Entries::new(map)),
            Cow::Borrowed(Value::Opaque(opaque)) => {
                SeqDeserializer::new(opaque.bytes().iter().copied()).deserialize_any(visitor)
            }
            Cow::Borrowed(value) => match value.as_str() {
                Some(text) => visitor.visit_borrowed_str(text),
                None => visit_leaf(value, fields, visitor),
            },
            Cow::Owned(value) => visit_leaf(&value, fields, visitor),
        }
    }
}

fn visit_leaf<'de, V: Visitor<'de>>(
    value: &Value,
    fields: Option<&'static [&'static str]>,
    visitor: V,
) -> Result<V::Value> {
    match (value, value.as_number()) {
        (_, Some(Number::Integer(integer))) => match i64::try_from(integer) {
            Ok(signed) if signed < 0 => visitor.visit_i64(signed),
            _ => visitor.visit_u64(integer as u64),
        },
        (_, Some(Number::Float(float))) => visitor.visit_f32(float),
        (_, Some(Number::Double(double))) => visitor.visit_f64(double),
        (Value::Bool(value), _) => visitor.visit_bool(value.get()),
        (Value::Native(Native::Guid(guid)), _) => visitor.visit_string(guid.to_string()),
        (Value::Native(native), _) => Input::Value(Cow::Owned(native.as_value())).visit(fields, visitor),
        _ => match value.as_str() {
            Some(text) => visitor.visit_str(text),
            // An optional that is not set, or a formatted text.
            None => visitor.visit_unit(),
        },
    }
}

impl<'de> Deserializer<'de> for Input<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.visit(Some(fields), visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Value(Cow::Borrowed(Value::Optional(None))) => visitor.visit_none(),
            Self::Value(Cow::Borrowed(Value::Optional(Some(inner)))) => {
                visitor.visit_some(Self::borrowed(inner))
            }
            present => visitor.visit_some(present),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_key = matches!(self, Self::Key(_));
        let has_a_spelling =
            |value: &&Value| value.as_str().is_none() && (is_key || matches!(value, Value::Native(_)));
        match self.content().filter(has_a_spelling).and_then(Value::key_text) {
            Some(text) => visitor.visit_string(text),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let bytes = match self.content_in_the_tree() {
            Some(Value::Opaque(opaque)) => Some(opaque.bytes()),
            other => other.and_then(Value::as_array).and_then(Array::as_bytes),
        };
        match bytes {
            Some(bytes) => visitor.visit_borrowed_bytes(bytes),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.content_in_the_tree() {
            Some(Value::Map(map)) => visitor.visit_seq(Pairs(Entries::new(map))),
            // Unlike a property list, a native struct omits nothing, so its order can be relied on.
            Some(Value::Native(native)) => match native.as_value() {
                Value::Struct(fields) => Sequence::visit(
                    fields.into_vec().into_iter().map(|field| Cow::Owned(field.value)),
                    visitor,
                ),
                _ => self.deserialize_any(visitor),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let content = self.content();
        let position = content.and_then(Value::as_integer).and_then(|number| u32::try_from(number).ok());
        match (content.and_then(Value::as_str), position) {
            (Some(name), _) => visitor.visit_enum(variant_for(name, variants).into_deserializer()),
            (None, Some(position)) => visitor.visit_enum(position.into_deserializer()),
            (None, None) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char unit unit_struct map
    }
}

impl<'de> IntoDeserializer<'de, Error> for Input<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
