//! `MapProperty`.

use super::head::MapHead;
use super::identity::{count_duplicates, duplicate, position_of, require_distinct};
use super::{Array, Value, ValueContext};
use crate::error::{Error, Result};
use crate::wire::Wire;
use gvas_derive::Wire;
use std::borrow::Cow;
use std::fmt;
use std::ops::{Index, IndexMut};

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
#[derive(Wire, Clone, Default, PartialEq)]
#[gvas(context(context: ValueContext))]
pub struct Map {
    #[gvas(pass = context, transparent)]
    pub(crate) head: MapHead<Array>,
    #[gvas(with = entries, pass = context, transparent)]
    pub(crate) entries: Vec<Entry>,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[gvas(context(context: ValueContext))]
pub(crate) struct Entry {
    #[gvas(pass = context.inner())]
    pub key: Value,
    #[gvas(pass = context.map_value())]
    pub value: Value,
}

/// The entries are an ordinary counted sequence. This only lets the fast path read them.
mod entries {
    use super::*;
    use crate::property::fast;
    use crate::wire::{Reader, Writer, support::read_length};

    #[inline]
    pub fn read(reader: &mut Reader<'_>, context: ValueContext) -> Result<Vec<Entry>> {
        let count = read_length::<i32>(reader)?;
        fast::read_entries(reader, count, context)
    }

    #[inline]
    pub fn write(entries: &Vec<Entry>, writer: &mut Writer<'_>, context: ValueContext) -> Result<()> {
        entries.write(writer, context)
    }
}

impl Map {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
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
        self.into_iter()
    }

    /// The keys in order, with their values to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Value, &mut Value)> {
        self.into_iter()
    }

    /// The keys of the class default that this map drops.
    pub fn removed(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        self.head.removed.iter().flat_map(Array::iter)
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

    /// Adds entries at the end, much faster than one by one. If a key is already there, none is added.
    pub fn try_extend(&mut self, more: Vec<(Value, Value)>) -> Result<()> {
        require_distinct(self.keys().chain(more.iter().map(|(key, _)| key)), count_duplicates(self.keys()))?;
        self.entries.extend(more.into_iter().map(|(key, value)| Entry { key, value }));
        Ok(())
    }

    /// Keeps only the entries that `keep` accepts. It is asked about each once, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(&Value, &Value) -> bool) {
        self.entries.retain(|entry| keep(&entry.key, &entry.value));
    }

    /// The keys in order.
    pub fn keys(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|entry| &entry.key)
    }

    /// The values in order.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|entry| &entry.value)
    }

    fn position(&self, key: &Value) -> Option<usize> {
        position_of(key, self.keys())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Map")
            .field("replace_mark", &self.head.replace_mark)
            .field("removed", &self.head.removed)
            .field("entries", &self.entries)
            .finish()
    }
}

/// The value under a key.
///
/// # Panics
/// If the key is not there. [`Map::get`] gives `None` instead.
impl<K: Into<Value>> Index<K> for Map {
    type Output = Value;

    fn index(&self, key: K) -> &Value {
        let key = key.into();
        self.get(&key).unwrap_or_else(|| panic!("the map has no key {key}"))
    }
}

impl<K: Into<Value>> IndexMut<K> for Map {
    fn index_mut(&mut self, key: K) -> &mut Value {
        let key = key.into();
        self.get_mut(&key).unwrap_or_else(|| panic!("the map has no key {key}"))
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
