//! JSON into values, led by the place that each is for.

use super::adapter::Levels;
use super::bytes;
use super::fields::FieldIn;
use super::import_containers::{Elements, InstanceIn, Keyed};
use super::import_struct::StructIn;
use crate::catalog::{Catalog, Place};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::property::{Array, Kind, Number, NumberType, Opaque, Text, Value, ValueLayout};
use crate::save::Codec;
use crate::save::nested::Bytes;
use crate::version::Versions;
use crate::wire::exact::{self, StringVisitor};
use crate::wire::{Bool8, FString};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;

pub(crate) struct Importer<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) versions: &'a Versions,
    pub(super) limits: Limits,
    pub(super) codec: &'a Codec,
    pub(super) depth: Cell<usize>,
    /// Serde's errors carry only text, so the kind and the path travel here.
    failure: RefCell<Option<Error>>,
}

impl<'a> Importer<'a> {
    pub fn new(catalog: &'a Catalog, versions: &'a Versions, limits: Limits, codec: &'a Codec) -> Self {
        Self { catalog, versions, limits, codec, depth: Cell::new(0), failure: RefCell::new(None) }
    }

    /// Reads the whole of `text` as the value for a place.
    pub fn read(&self, text: &str, place: Place) -> Result<Value> {
        self.read_within(text, place, Levels(self.limits.json_depth))
            .map_err(|error| depth_error(text, &self.limits).unwrap_or(error))
    }

    /// The same for a part of a larger text.
    pub(super) fn read_within(&self, text: &str, place: Place, levels: Levels) -> Result<Value> {
        parse(text, levels, ValueIn(self, place)).map_err(|error| match self.failure.take() {
            Some(failure) => failure.with_cause_of(&error),
            None => error,
        })
    }

    /// Adds to the path of a failure on its way up.
    #[inline]
    pub(super) fn within<T, E>(
        &self,
        outcome: Result<T, E>,
        frame: impl FnOnce(Error) -> Error,
    ) -> Result<T, E> {
        outcome.inspect_err(|_| {
            let failure = self.failure.take().unwrap_or_else(|| Error::new(ErrorKind::Mismatch, ""));
            self.failure.replace(Some(frame(failure)));
        })
    }

    pub(super) fn fail<E: de::Error>(&self, error: Error) -> E {
        let message = E::custom(error.message());
        self.failure.replace(Some(error));
        message
    }

    pub(super) fn opaque(&self, Bytes(bytes): Bytes) -> Opaque {
        Opaque::new(bytes, self.versions)
    }
}

pub(super) fn parse<'de, S: DeserializeSeed<'de>>(
    text: &'de str,
    levels: Levels,
    seed: S,
) -> Result<S::Value> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    // The adapter applies the caller's limit instead.
    deserializer.disable_recursion_limit();
    seed.deserialize(levels.around(&mut deserializer))
        .and_then(|value| deserializer.end().map(|()| value))
        .map_err(|error| {
            // Serde has no way to give the message without the place that it appends.
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            let (kind, prefix) = if error.is_data() {
                (ErrorKind::Mismatch, "")
            } else {
                (ErrorKind::Syntax, "not valid JSON: ")
            };
            let hint = python_word_at(text, &error)
                .map(|word| format!("; JSON spells it `{word}`"))
                .unwrap_or_default();
            Error::new(kind, format!("{prefix}{message}{hint}")).on_line(error.line())
        })
}

/// The JSON for one of Python's own words, if that is where the parser stopped.
fn python_word_at(text: &str, error: &serde_json::Error) -> Option<&'static str> {
    let line = text.lines().nth(error.line().checked_sub(1)?).filter(|_| error.is_syntax())?;
    let rest = line.get(error.column().checked_sub(1)?..)?;
    let words = [("True", "true"), ("False", "false"), ("None", "null")];
    words.into_iter().find(|(python, _)| rest.starts_with(python)).map(|(_, json)| json)
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// The error for text that is nested too deeply, which outranks any mistake in its content.
pub(super) fn depth_error(text: &str, limits: &Limits) -> Option<Error> {
    let error = parse(text, Levels(limits.json_depth), PhantomData::<de::IgnoredAny>).err()?;
    // Anything may be ignored, so apart from its syntax only the depth can be wrong.
    let line = error.line().filter(|_| error.kind() == ErrorKind::Mismatch)?;
    let message = format!("the JSON's nesting exceeds the depth limit of {}", limits.json_depth);
    Some(Error::new(ErrorKind::Limit, message).on_line(line))
}

/// An object's key, borrowed where it has no escapes.
#[derive(serde::Deserialize)]
pub(super) struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[derive(Clone, Copy)]
pub(super) struct ValueIn<'a>(pub &'a Importer<'a>, pub Place);

impl<'de> DeserializeSeed<'de> for ValueIn<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let Self(importer, place) = self;
        match place.layout.kind() {
            Kind::List => deserializer.deserialize_map(StructIn(importer, place)),
            Kind::Set | Kind::Map => deserializer.deserialize_any(Keyed(importer, place)),
            Kind::Instanced => deserializer.deserialize_map(InstanceIn(importer)),
            Kind::Optional => deserializer.deserialize_option(self),
            Kind::Array | Kind::AnyStruct | Kind::AnyByte | Kind::AnyLazy => {
                deserializer.deserialize_any(self)
            }
            kind => read_leaf(importer, kind, deserializer),
        }
    }
}

#[inline(never)]
fn read_leaf<'de, D: Deserializer<'de>>(
    importer: &Importer<'_>,
    kind: Kind,
    deserializer: D,
) -> Result<Value, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(
        deny_unknown_fields,
        expecting = "{\"$opaque\": base64}, because this value's type is not one whose layout is known"
    )]
    struct Kept {
        #[serde(rename = "$opaque")]
        bytes: Bytes,
    }

    if let Some(stored) = kind.number_type() {
        let number = match stored {
            NumberType::Integer { is_signed, size } => {
                Number::Integer(exact::deserialize_integer(deserializer, is_signed, size)?)
            }
            NumberType::Float => Number::Float(exact::deserialize(deserializer)?),
            NumberType::Double => Number::Double(exact::deserialize(deserializer)?),
        };
        return Value::of_number(kind, number).ok_or_else(|| de::Error::custom("the number does not fit"));
    }
    match (kind, Value::string_of(kind)) {
        (_, Some(variant)) => FString::deserialize(deserializer).map(variant),
        (Kind::Bool, _) => Bool8::deserialize(deserializer).map(Value::Bool),
        (Kind::Text, _) => Text::deserialize(deserializer).map(Value::from),
        (Kind::Native(native, _), _) => {
            let mut native = native.zero();
            FieldIn(native.fields(), importer).deserialize(deserializer).map(|()| Value::Native(native))
        }
        _ => Kept::deserialize(deserializer).map(|kept| importer.opaque(kept.bytes).into()),
    }
}

/// For the kinds that have several spellings.
impl<'de> Visitor<'de> for ValueIn<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.1.layout.kind() {
            Kind::Array if self.1.layout == ValueLayout::BYTES => "bytes as base64",
            Kind::Array => "an array",
            Kind::AnyByte => "a number from 0 to 255, or an enum's name",
            Kind::AnyStruct => {
                "a GUID or an object (no element shows this struct's type; `as` in `types` can state it)"
            }
            _ => "a GUID or a path",
        })
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Optional(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let inner = match self.1.layout.inner().kind() {
            Kind::Optional => {
                let only = <[Value; 1]>::try_from(Elements(self.0, self.1).deserialize(deserializer)?);
                only.map(|[inner]| inner)
                    .map_err(|_| de::Error::custom("expected an array of one element"))?
            }
            _ => ValueIn(self.0, self.1.inner()).deserialize(deserializer)?,
        };
        Ok(Value::Optional(Some(Box::new(inner))))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        let byte = u8::try_from(number).ok().filter(|_| self.1.layout.kind() == Kind::AnyByte);
        byte.map(Value::Byte).ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match (self.1.layout.0, text.parse::<crate::guid::Guid>()) {
            ([Kind::Array, Kind::Byte | Kind::AnyByte, ..], _) => {
                bytes::decode(text).map(|bytes| Array::from_bytes(bytes).into())
            }
            ([Kind::AnyByte, ..], _) => Ok(Value::Enum(text.into())),
            ([Kind::AnyStruct | Kind::AnyLazy, ..], Ok(guid)) => Ok(guid.into()),
            ([Kind::AnyLazy, ..], _) => Ok(Value::Object(text.into())),
            _ => Err(E::invalid_type(de::Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<Value, A::Error> {
        if self.1.layout.kind() != Kind::Array {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        Elements(self.0, self.1).visit_seq(elements).map(|elements| Value::Array(elements.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Value, A::Error> {
        match self.1.layout.0 {
            [Kind::Array, Kind::Byte | Kind::AnyByte, ..] | [Kind::AnyStruct, ..] => {
                StructIn(self.0, self.1).visit_map(object)
            }
            [Kind::AnyByte, ..] => StringVisitor.visit_map(object).map(Value::Enum),
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}
