//! JSON into sets, maps and instanced structs.

use super::import::{Importer, Key, ValueIn};
use crate::catalog::Place;
use crate::error::{Error, ErrorKind};
use crate::property::head::MapHead;
use crate::property::{
    Array, Entry, InstanceHead, InstancedStruct, Kind, Map, Set, Value, ValueLayout, require_distinct,
};
use crate::structs::Empty;
use crate::wire::exact::Exact;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

fn read_all<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de> + Copy>(
    importer: &Importer<'_>,
    mut elements: A,
    seed: S,
) -> Result<Vec<S::Value>, A::Error> {
    let mut all = Vec::new();
    while let Some(element) =
        importer.within(elements.next_element_seed(seed), |error| error.in_element(all.len()))?
    {
        if all.len() == importer.limits.elements {
            return Err(importer.fail(Error::new(
                ErrorKind::Limit,
                format!("the elements exceed the limit of {}", all.len()),
            )));
        }
        all.push(element);
    }
    all.shrink_to_fit();
    Ok(all)
}

macro_rules! seed {
    ($(#[$doc:meta])* $name:ident: $method:ident -> $value:ty, $expected:literal, $($visit:tt)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) struct $name<'a>(pub &'a Importer<'a>, pub Place);

        impl<'de> DeserializeSeed<'de> for $name<'_> {
            type Value = $value;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<$value, D::Error> {
                deserializer.$method(self)
            }
        }

        impl<'de> Visitor<'de> for $name<'_> {
            type Value = $value;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str($expected)
            }

            $($visit)+
        }
    };
}

seed! {
    /// The elements or keys of the container at a place.
    Elements: deserialize_seq -> Vec<Value>, "an array",

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<Vec<Value>, A::Error> {
        read_all(self.0, elements, ValueIn(self.0, self.1.inner()))
    }
}

seed! {
    /// `null` where a map replaces its default.
    Removed: deserialize_option -> Option<Array>, "an array",

    fn visit_none<E>(self) -> Result<Option<Array>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<Array>, D::Error> {
        Elements(self.0, self.1).deserialize(deserializer).map(|keys| Some(keys.into()))
    }
}

seed! {
    EntryIn: deserialize_map -> Entry, "an object with `key` and `value`",

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Entry, A::Error> {
        let mut key = None;
        let mut value = None;
        while let Some(Key(name)) = object.next_key()? {
            let (side, place) = match &*name {
                "key" if key.is_none() => (&mut key, self.1.inner()),
                "value" if value.is_none() => (&mut value, self.1.map_value()),
                _ => return Err(de::Error::custom(format_args!("unknown or repeated key {name:?}; an entry has `key` and `value`"))),
            };
            *side = Some(self.0.within(object.next_value_seed(ValueIn(self.0, place)), |error| error.in_field(&name))?);
        }
        Ok(Entry { key: key.ok_or_else(|| de::Error::missing_field("key"))?, value: value.ok_or_else(|| de::Error::missing_field("value"))? })
    }
}

seed! {
    /// The contents of a set or a map, not yet checked for duplicates.
    Contents: deserialize_seq -> Value, "an array",

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<Value, A::Error> {
        Ok(match self.1.layout.kind() {
            Kind::Map => Map { entries: read_all(self.0, elements, EntryIn(self.0, self.1))?, ..Map::new() }.into(),
            _ => Set { elements: Elements(self.0, self.1).visit_seq(elements)?.into(), ..Set::new() }.into(),
        })
    }
}

seed! {
    /// A set or a map.
    Keyed: deserialize_any -> Value, "an array (of objects with `key` and `value`, for a map)",

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<Value, A::Error> {
        self.finish(Contents(self.0, self.1).visit_seq(elements)?, Some(Array::new()), 0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut contents = None;
        let mut removed = Some(Array::new());
        let mut duplicates = Exact(0_u32);
        while let Some(Key(key)) = object.next_key()? {
            match &*key {
                "$elements" | "$entries" if contents.is_none() => contents = Some(object.next_value_seed(Contents(self.0, self.1))?),
                "$removed" => removed = object.next_value_seed(Removed(self.0, self.1))?,
                "$duplicates" => duplicates = object.next_value()?,
                _ => return Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
            }
        }
        self.finish(contents.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))?, removed, duplicates.0 as usize)
    }
}

impl Keyed<'_> {
    fn finish<E: de::Error>(
        self,
        mut contents: Value,
        removed: Option<Array>,
        tolerated: usize,
    ) -> Result<Value, E> {
        let distinct = match &mut contents {
            Value::Map(map) => {
                map.head = MapHead::removing(removed);
                require_distinct(map.keys(), tolerated)
            }
            Value::Set(set) => {
                set.head.removed = removed.unwrap_or_default();
                require_distinct(set.iter(), tolerated)
            }
            _ => Ok(()),
        };
        distinct.map(|()| contents).map_err(|error| self.0.fail(error))
    }
}

pub(super) struct InstanceIn<'a>(pub &'a Importer<'a>);

impl<'de> Visitor<'de> for InstanceIn<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object whose one key is a struct's path")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut head = InstanceHead::default();
        let mut exact_path = None;
        let mut value = None;
        while let Some(Key(key)) = object.next_key()? {
            match &*key {
                "$path" => exact_path = Some(object.next_value()?),
                "$version" => (head.marker, head.version) = object.next_value()?,
                "$opaque" if value.is_none() => value = Some(self.0.opaque(object.next_value()?).into()),
                path if value.is_none() && !path.starts_with('$') => {
                    head.path = path.into();
                    let place = Place::new(
                        ValueLayout::of(head.kind()).inside(Kind::Optional),
                        self.0.catalog.scope_of(path),
                    );
                    value = Some(match object.next_value_seed(ValueIn(self.0, place))? {
                        Value::Optional(Some(instance)) => *instance,
                        _ => Empty {}.into(),
                    });
                }
                _ => return Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
            }
        }
        let value = value.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))?;
        Ok(InstancedStruct { head: InstanceHead { path: exact_path.unwrap_or(head.path), ..head }, value }
            .into())
    }
}
