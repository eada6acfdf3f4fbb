//! The fields of a native struct, to and from JSON.

use super::export::scalar;
use super::import::Importer;
use crate::guid::Guid;
use crate::property::unfold::scalar_value;
use crate::structs::{Field, Parts};
use crate::wire::exact::Exact;
use crate::wire::{Bool8, Bool32, FString};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::any::Any;
use std::cell::RefCell;
use std::fmt;

pub(super) struct FieldOut<'a>(RefCell<&'a mut dyn Field>);

impl<'a> FieldOut<'a> {
    pub fn new(field: &'a mut dyn Field) -> Self {
        Self(RefCell::new(field))
    }
}

impl Serialize for FieldOut<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.borrow_mut().parts() {
            Parts::Scalar(any) => match (any.downcast_ref::<Bool32>().copied(), scalar_value(any)) {
                (None, Some(value)) => scalar(&value, serializer),
                (wide_bool, _) => wide_bool.serialize(serializer),
            },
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
pub(super) struct FieldIn<'a>(pub &'a mut dyn Field, pub &'a Importer<'a>);

impl<'de> DeserializeSeed<'de> for FieldIn<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.resize(0);
        match self.0.parts() {
            Parts::Scalar(any) => read_scalar(any, deserializer),
            Parts::Listed(_) => deserializer.deserialize_seq(self),
            _ => deserializer.deserialize_map(self),
        }
    }
}

fn read_scalar<'de, D: Deserializer<'de>>(any: &mut dyn Any, deserializer: D) -> Result<(), D::Error> {
    macro_rules! one_of {
        ($($exact:ty)+; $($plain:ty)+) => {
            $(if let Some(field) = any.downcast_mut::<$exact>() {
                return Exact::deserialize(deserializer).map(|Exact::<$exact>(value)| *field = value);
            })+
            $(if let Some(field) = any.downcast_mut::<$plain>() {
                return <$plain>::deserialize(deserializer).map(|value| *field = value);
            })+
        };
    }
    one_of!(f64 f32 i64 i32 u8 u32 u64; Guid FString Bool8 Bool32);
    Err(de::Error::custom("this field has no JSON form"))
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
