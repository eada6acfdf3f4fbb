//! Values as JSON.

use super::bytes::Base64;
use super::fields::FieldOut;
use crate::catalog::{Collected, Place};

use super::typed_value::collect_alone;
use crate::path::Match;
use crate::property::{
    Array, Entry, InstancedStruct, Kind, Nested, Number, Properties, Value, ValueLayout, count_duplicates,
};
use crate::structs::{Native, time};
use crate::wire::exact::{self, Exact};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::Cell;

/// A value in the JSON form, without the types table: what `gvas get` prints.
///
/// ```
/// use gvas_runtime::{Value, json::Plain};
///
/// assert_eq!(Plain::from(&Value::Float(f32::INFINITY)).to_string(), "\"Infinity\"");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plain<'a> {
    key: Option<&'a Value>,
    value: &'a Value,
}

impl<'a> From<&'a Value> for Plain<'a> {
    fn from(value: &'a Value) -> Self {
        Self { key: None, value }
    }
}

impl<'a> From<&'a Match<'_>> for Plain<'a> {
    fn from(found: &'a Match<'_>) -> Self {
        Self { key: found.key(), value: found.value() }
    }
}

impl Plain<'_> {
    /// The value as [`Input::Text`](crate::edit::Input::Text) takes it: a string, a name, a text or a GUID without
    /// quotes, a date or a duration for people, and anything else as JSON. Control characters are not escaped.
    ///
    /// ```
    /// use gvas_runtime::{Value, json::Plain, structs::Timespan};
    ///
    /// assert_eq!(Plain::from(&Value::from("Rex")).text(), "Rex");
    /// assert_eq!(Plain::from(&Value::from(Timespan(900_000_000))).text(), "1m 30s");
    /// ```
    pub fn text(&self) -> String {
        let text = match self.value {
            _ if self.key.is_some() => None,
            Value::Optional(Some(inner)) if inner.kind() != Kind::Optional => {
                Some(Plain::from(&**inner).text())
            }
            Value::Native(Native::DateTime(date)) => time::date_text(*date),
            Value::Native(Native::Timespan(span)) => time::duration_text(*span),
            native @ Value::Native(_) => native.key_text(),
            // JSON has quotes around a number that JavaScript could not hold.
            number if number.as_number().is_some() => Some(self.to_string().replace('"', "")),
            value => value.as_str().map(str::to_owned),
        };
        text.unwrap_or_else(|| self.to_string())
    }

    /// The value on one short line, for people, as `gvas show` prints it. A container is only counted. The wording may change.
    pub fn preview(&self) -> String {
        super::preview::preview(self.value)
    }
}

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(key) = self.key {
            return serializer.collect_map([("key", Plain::from(key)), ("value", Plain::from(self.value))]);
        }
        // Most values that are printed one by one are such, and need no catalog.
        if self.value.as_bool().is_some()
            || self.value.as_number().is_some()
            || self.value.as_string().is_some()
        {
            return serialize_leaf(self.value, serializer);
        }
        let (collected, place) = collect_alone(self.value);
        Exporter::new(collected).at(self.value, place).serialize(serializer)
    }
}

/// One line of JSON.
impl std::fmt::Display for Plain<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

/// Serializes the tree that was collected, once, in the same order.
pub(super) struct Exporter {
    pub collected: Collected,
    next: Cell<usize>,
}

pub(super) struct At<'a, T> {
    exporter: &'a Exporter,
    place: Place,
    item: &'a T,
}

impl Exporter {
    pub fn new(collected: Collected) -> Self {
        Self { collected, next: Cell::new(0) }
    }

    pub fn at<'a, T>(&'a self, item: &'a T, place: Place) -> At<'a, T> {
        At { exporter: self, place, item }
    }

    fn members<M: SerializeMap>(
        &self,
        properties: &Properties,
        scope: usize,
        object: &mut M,
    ) -> Result<(), M::Error> {
        let start = self.next.replace(self.next.get() + properties.len());
        let positions = &self.collected.positions[start..start + properties.len()];
        let members = || {
            positions.iter().map(|position| &self.collected.catalog.scopes[scope].members[*position as usize])
        };
        for (member, property) in members().zip(properties) {
            object.serialize_entry(&member.key, &self.at(&property.value, member.place))?;
        }
        if !positions.is_sorted() {
            object.serialize_entry("$order", &members().map(|member| &member.key).collect::<Vec<_>>())?;
        }
        properties.tail().map_or(Ok(()), |tail| object.serialize_entry("$tail", &Base64(tail.bytes())))
    }
}

impl Serialize for At<'_, Properties> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.exporter.members(self.item, self.place.scope(), &mut object)?;
        object.end()
    }
}

pub(super) fn serialize_leaf<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Value::Bool(value) => value.serialize(serializer),
        Value::Text(text) => text.serialize(serializer),
        Value::Native(Native::Guid(guid)) => guid.serialize(serializer),
        Value::Native(native) => FieldOut::new(native.clone().fields()).serialize(serializer),
        Value::Array(array) => Base64(array.as_bytes().unwrap_or_default()).serialize(serializer),
        Value::Opaque(opaque) => serializer.collect_map([("$opaque", Base64(opaque.bytes()))]),
        _ => match value.as_number() {
            Some(Number::Integer(integer)) => exact::serialize_integer(integer, serializer),
            Some(Number::Float(float)) => Exact(float).serialize(serializer),
            Some(Number::Double(double)) => Exact(double).serialize(serializer),
            None => value.as_string().serialize(serializer),
        },
    }
}

impl Serialize for At<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { exporter, place, item } = *self;
        match item {
            Value::Struct(properties) => exporter.at(properties, place).serialize(serializer),
            Value::Array(array)
                if place.layout.inner().kind() != Kind::Byte || array.as_bytes().is_none() =>
            {
                exporter.at(array, place).serialize(serializer)
            }
            Value::Set(set) => {
                let difference = Difference {
                    removed: Some(exporter.at(&set.head.removed, place)),
                    duplicates: count_duplicates(set.iter()),
                };
                difference.around("$elements", exporter.at(&set.elements, place), serializer)
            }
            Value::Map(map) => {
                let difference = Difference {
                    removed: map.head.removed.as_ref().map(|keys| exporter.at(keys, place)),
                    duplicates: count_duplicates(map.keys()),
                };
                difference.around("$entries", exporter.at(&map.entries, place), serializer)
            }
            // Brackets keep an optional that holds an empty one apart from an empty one.
            Value::Optional(Some(inner)) if inner.kind() == Kind::Optional => {
                [exporter.at(&**inner, place.inner())].serialize(serializer)
            }
            Value::Optional(inner) => {
                inner.as_deref().map(|inner| exporter.at(inner, place.inner())).serialize(serializer)
            }
            Value::Instanced(instance) => exporter.at(&**instance, place).serialize(serializer),
            Value::Nested(nested) => exporter.at(&**nested, place).serialize(serializer),
            _ => serialize_leaf(item, serializer),
        }
    }
}

impl Serialize for At<'_, Array> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;
        let mut elements = serializer.serialize_seq(Some(self.item.len()))?;
        self.item.iter().try_for_each(|element| {
            elements.serialize_element(&self.exporter.at(&*element, self.place.inner()))
        })?;
        elements.end()
    }
}

impl Serialize for At<'_, Vec<Entry>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Sides<'a> {
            key: At<'a, Value>,
            value: At<'a, Value>,
        }

        let Self { exporter, place, item } = *self;
        serializer.collect_seq(item.iter().map(|entry| Sides {
            key: exporter.at(&entry.key, place.inner()),
            value: exporter.at(&entry.value, place.map_value()),
        }))
    }
}

/// What a set or a map has beside its contents. Usually nothing, and then it is a plain array.
struct Difference<'a> {
    /// `None` if the map replaces its default.
    removed: Option<At<'a, Array>>,
    duplicates: usize,
}

impl Difference<'_> {
    fn around<S: Serializer>(
        self,
        key: &str,
        contents: impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        if self.duplicates == 0 && self.removed.as_ref().is_some_and(|removed| removed.item.is_empty()) {
            return contents.serialize(serializer);
        }
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("$removed", &self.removed)?;
        if self.duplicates > 0 {
            object.serialize_entry("$duplicates", &self.duplicates)?;
        }
        object.serialize_entry(key, &contents)?;
        object.end()
    }
}

/// The struct's path is the key, so that a reader knows the type before it meets the value.
impl Serialize for At<'_, InstancedStruct> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let InstancedStruct { head, value } = self.item;
        let place = Place::new(ValueLayout::UNKNOWN, self.exporter.collected.catalog.scope_of(&head.path));
        let key = if head.path.starts_with('$') { format!("/.{}", head.path) } else { head.path.to_string() };
        let mut object = serializer.serialize_map(None)?;
        match value {
            Value::Opaque(opaque) => object.serialize_entry("$opaque", &Base64(opaque.bytes()))?,
            _ => object.serialize_entry(
                &key,
                &(value.kind() != Kind::EMPTY).then(|| self.exporter.at(value, place)),
            )?,
        }
        if matches!(value, Value::Opaque(_)) || head.path != key.as_str() || head.path.spelling().is_some() {
            object.serialize_entry("$path", &head.path)?;
        }
        if head.marker.is_some() || head.version != 0 {
            object.serialize_entry("$version", &(head.marker, head.version))?;
        }
        object.end()
    }
}

impl Serialize for At<'_, Nested> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        match &self.item.content {
            Value::Struct(properties) => {
                self.exporter.members(properties, self.place.scope(), &mut object)?
            }
            lists => object.serialize_entry(
                "$lists",
                &self.exporter.at(lists, Place::new(lists.layout(), self.place.scope())),
            )?,
        }
        object.serialize_entry("$blob", self.item.frame.json_form())?;
        object.end()
    }
}
