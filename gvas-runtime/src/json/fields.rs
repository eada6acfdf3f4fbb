//! The fields of a native struct, to and from JSON.

use super::export::serialize_leaf;
use super::import::Importer;
use crate::save::nested::Bytes;
use crate::structs::{HasParts, Leaf, Parts};
use crate::wire::exact;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::RefCell;
use std::fmt;

pub(super) struct FieldOut<'a>(RefCell<&'a mut dyn HasParts>);

impl<'a> FieldOut<'a> {
    pub fn new(field: &'a mut dyn HasParts) -> Self {
        Self(RefCell::new(field))
    }
}

impl Serialize for FieldOut<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.borrow_mut().parts() {
            // As a value it would be narrowed to one byte.
            Parts::Leaf(Leaf::Bool32(wide_bool)) => wide_bool.serialize(serializer),
            Parts::Leaf(leaf) => serialize_leaf(&leaf.take(), serializer),
            Parts::Listed(items) => serializer.collect_seq(items.into_iter().map(FieldOut::new)),
            Parts::Named(fields) => {
                let mut object = serializer.serialize_map(None)?;
                for (name, field) in fields {
                    if !field.is_optional() || !matches!(field.parts(), Parts::Absent) {
                        object.serialize_entry(name, &FieldOut::new(field))?;
                    }
                }
                object.end()
            }
            Parts::Absent => serializer.serialize_none(),
        }
    }
}

/// Fills a field that has its default value.
pub(super) struct FieldIn<'a>(pub &'a mut dyn HasParts, pub &'a Importer<'a>);

impl<'de> DeserializeSeed<'de> for FieldIn<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.resize(0);
        match self.0.parts() {
            Parts::Leaf(leaf) => read_leaf(leaf, deserializer),
            Parts::Listed(_) => deserializer.deserialize_seq(self),
            _ => deserializer.deserialize_map(self),
        }
    }
}

fn read_leaf<'de, D: Deserializer<'de>>(leaf: Leaf<'_>, deserializer: D) -> Result<(), D::Error> {
    match leaf {
        Leaf::Bool8(field) => *field = Deserialize::deserialize(deserializer)?,
        Leaf::Bool32(field) => *field = Deserialize::deserialize(deserializer)?,
        Leaf::U8(field) => *field = exact::deserialize(deserializer)?,
        Leaf::I32(field) => *field = exact::deserialize(deserializer)?,
        Leaf::U32(field) => *field = exact::deserialize(deserializer)?,
        Leaf::I64(field) => *field = exact::deserialize(deserializer)?,
        Leaf::U64(field) => *field = exact::deserialize(deserializer)?,
        Leaf::F32(field) => *field = exact::deserialize(deserializer)?,
        Leaf::F64(field) => *field = exact::deserialize(deserializer)?,
        Leaf::String(field) => *field = Deserialize::deserialize(deserializer)?,
        Leaf::Guid(field) => *field = Deserialize::deserialize(deserializer)?,
        Leaf::Bytes(field) => *field = Bytes::deserialize(deserializer)?.0,
    }
    Ok(())
}

impl<'de> Visitor<'de> for FieldIn<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the fields of a native struct, as `gvas get` prints them")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let Self(field, importer) = self;
        let mut count = 0;
        while let Some(element) = field.element(count) {
            if importer
                .within(elements.next_element_seed(FieldIn(element, importer)), |error| {
                    error.in_element(count)
                })?
                .is_none()
            {
                return if field.resize(count) {
                    Ok(())
                } else {
                    Err(de::Error::custom(format_args!("expected more than {count} elements")))
                };
            }
            count += 1;
        }
        match elements.next_element::<de::IgnoredAny>()? {
            Some(_) => Err(de::Error::custom(format_args!("expected {count} elements, found more"))),
            None => Ok(()),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let Self(field, importer) = self;
        let Parts::Named(mut unread) = field.parts() else {
            return Err(de::Error::custom("expected no object here"));
        };
        while let Some(key) = object.next_key::<super::import::Key<'de>>()? {
            let Some(position) = unread.iter().position(|(name, _)| name.eq_ignore_ascii_case(&key.0)) else {
                let names: Vec<_> = unread.iter().map(|(name, _)| *name).collect();
                return Err(de::Error::custom(format_args!(
                    "unknown or repeated key {:?}; the fields still missing are {names:?}",
                    key.0
                )));
            };
            let (name, field) = unread.remove(position);
            importer
                .within(object.next_value_seed(FieldIn(field, importer)), |error| error.in_field(name))?;
        }
        unread
            .iter()
            .find(|(_, field)| !field.is_optional())
            .map_or(Ok(()), |(name, _)| Err(de::Error::missing_field(name)))
    }
}
