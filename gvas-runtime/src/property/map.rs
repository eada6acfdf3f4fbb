//! `MapProperty`.

use super::identity::{duplicate, position_of, require_distinct};
use super::{Array, Slot, Value};
use crate::Wire;
use crate::error::{Error, Result};
use std::borrow::Cow;

/// A map, stored as its difference from the class default. Order is kept, and so are duplicate keys
/// that a file holds; adding one is refused. As in the engine, text is compared without case.
///
/// ```
/// use gvas_runtime::property::{Map, Value};
///
/// let mut prices = Map::new();
/// prices.insert("axe", 12)?;
/// assert_eq!(prices.get(&"Axe".into()), Some(&Value::Int(12)));
/// assert!(prices.insert("axe", 15).is_err());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Wire, Clone, Debug, PartialEq)]
#[gvas(context(slot: Slot<'_>))]
pub struct Map {
    /// In place of the removed keys, -1 says that the whole default is replaced.
    #[gvas(peek(count: i32), when = count == -1)]
    pub(crate) replace_mark: Option<i32>,
    #[gvas(when = replace_mark.is_none(), pass = slot)]
    pub(crate) removed: Option<Array>,
    #[gvas(with = entries, pass = slot, transparent)]
    pub(crate) entries: Vec<Entry>,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[gvas(context(slot: Slot<'_>))]
pub(crate) struct Entry {
    #[gvas(pass = slot.inner())]
    pub key: Value,
    #[gvas(pass = slot.map_value())]
    pub value: Value,
}

/// Most maps hold lists, and a constant form lets the compiler make a decoder for just those.
mod entries {
    use super::*;
    use crate::property::{Form, Kind};
    use crate::wire::{Reader, Writer, support::read_length};

    #[inline]
    pub fn read(reader: &mut Reader<'_>, slot: Slot<'_>) -> Result<Vec<Entry>> {
        let count = read_length::<i32>(reader)?;
        let of_lists = |key| Slot { form: Form::map_of_lists(key), ..slot };
        match slot.form.0 {
            _ if count == 0 || cfg!(debug_assertions) => read_any(reader, count, slot),
            [_, Kind::List, Kind::List, _] => Entry::read_many(reader, count, of_lists(Kind::List)),
            [_, Kind::GUID, Kind::List, _] => Entry::read_many(reader, count, of_lists(Kind::GUID)),
            _ => read_any(reader, count, slot),
        }
    }

    #[inline(never)]
    fn read_any(reader: &mut Reader<'_>, count: usize, slot: Slot<'_>) -> Result<Vec<Entry>> {
        Entry::read_many(reader, count, slot)
    }

    #[inline]
    pub fn write(entries: &Vec<Entry>, writer: &mut Writer<'_>, slot: Slot<'_>) -> Result<()> {
        entries.write(writer, slot)
    }
}

impl Map {
    /// An empty map.
    pub fn new() -> Self {
        Self { replace_mark: None, removed: Some(Array::new()), entries: Vec::new() }
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The keys and values in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.entries.iter().map(|entry| (&entry.key, &entry.value))
    }

    /// The keys in order, with their values to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Value, &mut Value)> {
        self.entries.iter_mut().map(|entry| (&entry.key, &mut entry.value))
    }

    /// The keys of the class default that this map drops.
    pub fn removed(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        self.removed.iter().flat_map(Array::iter)
    }

    /// The value under a key.
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.position(key).map(|position| &self.entries[position].value)
    }

    /// The value under a key, to change it.
    pub fn get_mut(&mut self, key: &Value) -> Option<&mut Value> {
        self.position(key).map(|position| &mut self.entries[position].value)
    }

    /// Adds an entry at the end, unless its key is already there.
    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Result<()> {
        let key = key.into();
        if self.position(&key).is_some() {
            return Err(duplicate(&key));
        }
        self.entries.push(Entry { key, value: value.into() });
        Ok(())
    }

    /// Takes an entry out, and returns its value.
    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        self.position(key).map(|position| self.entries.remove(position).value)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|entry| &entry.key)
    }

    fn position(&self, key: &Value) -> Option<usize> {
        position_of(key, self.keys())
    }
}

impl Default for Map {
    fn default() -> Self {
        Self::new()
    }
}

/// Refuses duplicate keys, and is much faster than inserting one by one.
impl TryFrom<Vec<(Value, Value)>> for Map {
    type Error = Error;

    fn try_from(entries: Vec<(Value, Value)>) -> Result<Self> {
        require_distinct(entries.iter().map(|(key, _)| key), 0)?;
        Ok(Self {
            entries: entries.into_iter().map(|(key, value)| Entry { key, value }).collect(),
            ..Self::new()
        })
    }
}
