//! Arrays, sets, maps, optionals and boxes.

use super::view::NEEDS_A_PACK;
use super::{Map, Place, Reading, Set, Tagged, Writing};
use crate::error::{Error, ErrorKind, Result};
use crate::property::declaration::Declaration;
use crate::property::{self, Array, Entry, PropertyType, Value, count_duplicates, require_distinct};
use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::convert::identity as same;
use std::hash::{BuildHasher, Hash};

pub(super) fn read_each<T: Tagged>(
    array: &Array,
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<Vec<T>> {
    let mut elements = Vec::with_capacity(array.len());
    for (at, element) in array.iter().enumerate() {
        elements.push(T::from_value(&element, place, reading).map_err(|error| error.in_element(at))?);
    }
    Ok(elements)
}

pub(super) fn write_each<'a, T: Tagged + 'a>(
    elements: impl IntoIterator<Item = &'a T>,
    place: Place<'_>,
    writing: &mut Writing<'_>,
) -> Result<Array> {
    let elements = elements.into_iter();
    let mut values = Vec::with_capacity(elements.size_hint().0);
    for (at, element) in elements.enumerate() {
        values.push(element.to_value(place, writing).map_err(|error| error.in_element(at))?);
    }
    Ok(values.into())
}

fn container(name: &str, parameters: &[Option<PropertyType>]) -> Option<PropertyType> {
    Some(PropertyType::new(name, parameters.iter().cloned().collect::<Option<Vec<_>>>()?))
}

/// A container of layouts is opaque as a whole until a pack has decoded it.
fn mismatch<C: Tagged>(expected: &str, found: &Value, place: Place<'_>) -> Error {
    let error = place.mismatch(expected, found);
    let needs_a_pack = matches!(found, Value::Opaque(_)) && !C::declaration().is_empty();
    if needs_a_pack { error.with_hint(NEEDS_A_PACK) } else { error }
}

impl<T: Tagged> Tagged for Vec<T> {
    const TAKES_PARTS: bool = T::IS_A_STRUCT;

    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        if let Some(unread) = reading.unread.take().filter(|_| Self::TAKES_PARTS) {
            let (mut elements, place) = (Self::new(), place.inner());
            unread.each_element(&mut |_, element| {
                T::from_value(element, place, reading).map(|one| elements.push(one))
            })?;
            return Ok(elements);
        }
        match value {
            Value::Array(array) => T::from_elements(array, place.inner(), reading),
            Value::Nested(nested) => T::from_elements(
                &Array::from_bytes(nested.to_bytes(reading.versions)?),
                place.inner(),
                reading,
            ),
            other => Err(mismatch::<Self>("Array", other, place)),
        }
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        T::to_elements(self, place.inner(), writing).map(Value::Array)
    }

    fn new_type() -> Option<PropertyType> {
        container("ArrayProperty", &[T::new_type()])
    }

    fn declaration() -> Declaration {
        Declaration::of_container([T::declaration()])
    }
}

/// An `OptionalProperty`. The outermost `Option` of a field says whether the property is there at all.
impl<T: Tagged> Tagged for Option<T> {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let Value::Optional(inner) = value else { return Err(place.mismatch("Optional", value)) };
        inner.as_ref().map(|inner| T::from_value(inner, place.inner(), reading)).transpose()
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        let inner = self.as_ref().map(|inner| inner.to_value(place.inner(), writing)).transpose()?;
        Ok(Value::Optional(inner.map(Box::new)))
    }

    fn new_type() -> Option<PropertyType> {
        container("OptionalProperty", &[T::new_type()])
    }

    fn declaration() -> Declaration {
        T::declaration()
    }
}

impl<T: Tagged> Tagged for Box<T> {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        T::from_value(value, place, reading).map(Box::new)
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        T::to_value(self, place, writing)
    }

    fn new_type() -> Option<PropertyType> {
        T::new_type()
    }

    fn declaration() -> Declaration {
        T::declaration()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Kept,
    /// The collection has an order of its own, and cannot hold a duplicate.
    Lost,
}

fn note_keys<V: Borrow<Value>>(
    keys: impl Iterator<Item = V>,
    order: Order,
    reading: &mut Reading<'_>,
) -> Result<()> {
    if order == Order::Kept {
        if let duplicates @ 1.. = count_duplicates(keys) {
            reading.notes().duplicates = duplicates;
        }
        return Ok(());
    }
    for (position, key) in keys.enumerate() {
        if reading.notes().order.insert(key.borrow().identity(), position).is_some() {
            return require_distinct([key.borrow(); 2], 0).map_err(|error| {
                error.with_hint("read it as a `typed::Set` or `typed::Map`").in_element(position)
            });
        }
    }
    Ok(())
}

/// The items in the order that their keys had in the file, and then the new ones in a fixed order.
fn in_file_order<'a, K: Tagged + 'a, T>(
    items: impl Iterator<Item = (&'a K, T)>,
    order: Order,
    place: Place<'_>,
    writing: &Writing<'_>,
) -> Result<Vec<(&'a K, T)>> {
    if order == Order::Kept {
        return Ok(items.collect());
    }
    let mut scratch = Writing::new(writing.versions, writing.seen, writing.notes);
    let mut ranked = Vec::new();
    for item in items {
        let identity = item.0.to_value(place.inner(), &mut scratch)?.identity();
        let position = writing.notes.and_then(|notes| notes.order.get(&identity).copied());
        ranked.push(((position.unwrap_or(usize::MAX), identity), item));
    }
    ranked.sort_by(|left, right| left.0.cmp(&right.0));
    Ok(ranked.into_iter().map(|(_, item)| item).collect())
}

fn read_set<T: Tagged>(
    value: &Value,
    order: Order,
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<Vec<T>> {
    let Value::Set(set) = value else { return Err(mismatch::<Set<T>>("Set", value, place)) };
    if !set.head.removed.is_empty() {
        reading.notes().shell = Some(property::Set { head: set.head.clone(), elements: Array::new() }.into());
    }
    note_keys(set.iter(), order, reading)?;
    T::from_elements(&set.elements, place.inner(), reading)
}

fn write_set<'a, T: Tagged + 'a>(
    elements: impl Iterator<Item = &'a T>,
    order: Order,
    place: Place<'_>,
    writing: &mut Writing<'_>,
) -> Result<Value> {
    let ordered = in_file_order(elements.map(|element| (element, ())), order, place, writing)?;
    let mut set = writing.notes.and_then(|notes| notes.shell.as_ref()?.as_set()).cloned().unwrap_or_default();
    set.elements = write_each(ordered.into_iter().map(|(element, ())| element), place.inner(), writing)?;
    require_distinct(set.iter(), writing.notes.map_or(0, |notes| notes.duplicates))?;
    Ok(set.into())
}

fn in_entry(side: &str, position: usize) -> impl FnOnce(Error) -> Error {
    move |error| error.in_field(side).in_element(position)
}

fn read_map<K: Tagged, V: Tagged>(
    value: &Value,
    order: Order,
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<Vec<(K, V)>> {
    if let Some(unread) = reading.unread.take().filter(|_| V::IS_A_STRUCT) {
        let (mut keys, mut entries) = (Vec::new(), Vec::new());
        unread.each_entry(&mut |key, value| {
            keys.extend(key);
            read_entry(&keys[entries.len()], value, place, reading, &mut entries)
        })?;
        return note_keys(keys.iter(), order, reading).map(|()| entries);
    }
    let Value::Map(map) = value else { return Err(mismatch::<Map<K, V>>("Map", value, place)) };
    if map.head.removed.as_ref().is_none_or(|removed| !removed.is_empty()) {
        reading.notes().shell = Some(property::Map { head: map.head.clone(), entries: Vec::new() }.into());
    }
    note_keys(map.keys(), order, reading)?;
    let mut entries = Vec::with_capacity(map.len());
    for (key, value) in map.iter() {
        read_entry(key, value, place, reading, &mut entries)?;
    }
    Ok(entries)
}

#[inline(never)]
fn read_entry<K: Tagged, V: Tagged>(
    key: &Value,
    value: &Value,
    map: Place<'_>,
    reading: &mut Reading<'_>,
    entries: &mut Vec<(K, V)>,
) -> Result<()> {
    let at = entries.len();
    let key = K::from_value(key, map.inner(), reading).map_err(in_entry("key", at))?;
    entries.push((key, V::from_value(value, map.map_value(), reading).map_err(in_entry("value", at))?));
    Ok(())
}

fn write_map<'a, K: Tagged + 'a, V: Tagged + 'a>(
    entries: impl Iterator<Item = (&'a K, &'a V)>,
    order: Order,
    place: Place<'_>,
    writing: &mut Writing<'_>,
) -> Result<Value> {
    let mut map = writing.notes.and_then(|notes| notes.shell.as_ref()?.as_map()).cloned().unwrap_or_default();
    let entries = in_file_order(entries, order, place, writing)?;
    map.entries.reserve_exact(entries.len());
    for (at, (key, value)) in entries.into_iter().enumerate() {
        let key = key.to_value(place.inner(), writing).map_err(in_entry("key", at))?;
        let value = value.to_value(place.map_value(), writing).map_err(in_entry("value", at))?;
        map.entries.push(Entry { key, value });
    }
    require_distinct(map.keys(), writing.notes.map_or(0, |notes| notes.duplicates))?;
    Ok(map.into())
}

/// Keys can differ only in what their Rust type leaves to `Rest`.
fn merged_keys() -> Error {
    Error::new(ErrorKind::Duplicate, "two keys are equal in Rust; read it as a `typed::Set` or `typed::Map`")
}

macro_rules! collections {
    ($(impl[$($generics:tt)+] $ty:ty: $name:literal($($side:ident),+), $read:ident, $write:ident, $order:ident, $item:expr;)+) => {$(
        impl<$($generics)+> Tagged for $ty {
            const TAKES_PARTS: bool = matches!([$($side::IS_A_STRUCT),+].as_slice(), [_key, true]);

            fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
                let items = $read::<$($side),+>(value, Order::$order, place, reading)?;
                let count = items.len();
                let collection: Self = items.into_iter().collect();
                if collection.len() == count { Ok(collection) } else { Err(merged_keys()) }
            }

            fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
                $write(self.iter().map($item), Order::$order, place, writing)
            }

            fn new_type() -> Option<PropertyType> {
                container($name, &[$($side::new_type()),+])
            }

            fn declaration() -> Declaration {
                Declaration::of_container([$($side::declaration()),+])
            }
        }
    )+};
}

collections! {
    impl[T: Tagged] Set<T>: "SetProperty"(T), read_set, write_set, Kept, same;
    impl[T: Tagged + Ord] BTreeSet<T>: "SetProperty"(T), read_set, write_set, Lost, same;
    impl[T: Tagged + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>:
        "SetProperty"(T), read_set, write_set, Lost, same;
    impl[K: Tagged, V: Tagged] Map<K, V>: "MapProperty"(K, V), read_map, write_map, Kept, |(key, value)| (key, value);
    impl[K: Tagged + Ord, V: Tagged] BTreeMap<K, V>: "MapProperty"(K, V), read_map, write_map, Lost, same;
    impl[K: Tagged + Eq + Hash, V: Tagged, S: BuildHasher + Default] HashMap<K, V, S>:
        "MapProperty"(K, V), read_map, write_map, Lost, same;
}
