//! Hands a container's children to a visitor one by one, and puts their paths into its errors.

use super::names::{Key, keys_for};
use super::value::Input;
use crate::error::{Error, Result};
use crate::property::walk::Edge;
use crate::property::{Entry, Map, Properties, Value};
use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::iter::Enumerate;
use std::{slice, vec};

/// The elements of an array or a set.
pub(super) struct Sequence<I>(Enumerate<I>);

impl<'de, I: ExactSizeIterator<Item = Cow<'de, Value>>> Sequence<I> {
    /// It is an error if the visitor leaves elements unread, as a tuple that is too short would.
    pub fn visit<V: Visitor<'de>>(elements: I, visitor: V) -> Result<V::Value> {
        let count = elements.len();
        let mut sequence = Self(elements.enumerate());
        let value = visitor.visit_seq(&mut sequence)?;
        match sequence.0.len() {
            0 => Ok(value),
            unread => Err(Error::mismatch(format_args!("{} elements", count - unread), count)),
        }
    }
}

impl<'de, I: ExactSizeIterator<Item = Cow<'de, Value>>> SeqAccess<'de> for Sequence<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((position, element)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Input::Value(element)).map(Some).map_err(|error| error.in_element(position))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

/// The members of a struct.
pub(super) struct Members<'de> {
    members: Cow<'de, Properties>,
    keys: vec::IntoIter<(usize, Key)>,
    /// The member whose key was given last.
    position: usize,
}

impl<'de> Members<'de> {
    pub fn new(members: Cow<'de, Properties>, fields: Option<&'static [&'static str]>) -> Self {
        Self { keys: keys_for(&members, fields).into_iter(), members, position: 0 }
    }
}

impl<'de> MapAccess<'de> for Members<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((position, key)) = self.keys.next() else { return Ok(None) };
        self.position = position;
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = match &self.members {
            Cow::Borrowed(members) => Cow::Borrowed(&members.items[self.position].value),
            Cow::Owned(fields) => Cow::Owned(fields.items[self.position].value.clone()),
        };
        seed.deserialize(Input::Value(value))
            .map_err(|error| self.members.items[self.position].tag.locate(error))
    }
}

/// The entries of a map.
pub(super) struct Entries<'de> {
    unread: Enumerate<slice::Iter<'de, Entry>>,
    /// The entry whose key was given last.
    current: Option<(usize, &'de Entry)>,
}

impl<'de> Entries<'de> {
    pub fn new(map: &'de Map) -> Self {
        Self { unread: map.entries.iter().enumerate(), current: None }
    }
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.unread.next();
        let Some((position, entry)) = self.current else { return Ok(None) };
        seed.deserialize(Input::Key(&entry.key))
            .map(Some)
            .map_err(|error| Edge::Key(position).locate(None, error))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (position, entry) = self.current.ok_or_else(|| Error::mismatch("a key first", "a value"))?;
        seed.deserialize(Input::borrowed(&entry.value))
            .map_err(|error| Edge::MapValue(position).locate(None, error))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.unread.len())
    }
}

/// The entries of a map as a sequence, which keeps their order and any duplicate keys.
pub(super) struct Pairs<'de>(pub Entries<'de>);

impl<'de> SeqAccess<'de> for Pairs<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((position, Entry { key, value })) = self.0.unread.next() else { return Ok(None) };
        let pair = SeqDeserializer::new([Input::Key(key), Input::borrowed(value)].into_iter());
        seed.deserialize(pair).map(Some).map_err(|error| error.in_element(position))
    }
}
