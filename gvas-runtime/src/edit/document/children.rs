//! Taking children out of a struct or a container, putting them back, and changing their order.

use crate::error::{Error, ErrorKind, Result};
use crate::path::Hop;
use crate::property::{Array, Entry, Property, Value, edit};

/// A child that is in no tree.
#[derive(Clone)]
pub(super) enum Taken {
    Member(Property),
    Element(Value),
    Entry(Entry),
}

/// One of the lists of children that a value has.
pub(super) enum Children<'a> {
    Members(&'a mut Box<[Property]>),
    Elements(&'a mut Array),
    Entries(&'a mut Vec<Entry>),
}

impl<'a> Children<'a> {
    /// The list that `hop` leads into.
    pub fn of(parent: &'a mut Value, hop: Hop) -> Result<Self> {
        let children = match (parent, hop) {
            (Value::Struct(members), Hop::Member(_)) => Some(Self::Members(&mut members.items)),
            (Value::Array(array), Hop::Element(_)) => Some(Self::Elements(array)),
            (Value::Set(set), Hop::Element(_)) => Some(Self::Elements(&mut set.elements)),
            (Value::Map(map), Hop::Element(_)) => Some(Self::Entries(&mut map.entries)),
            (container, Hop::Removed(_)) => container.contents_mut().into_removed().map(Self::Elements),
            _ => None,
        };
        children.ok_or_else(not_removable)
    }

    /// `positions` ascend, and are all there.
    pub fn take(self, positions: &[usize]) -> Vec<Taken> {
        match (self, positions) {
            (Self::Members(members), _) => edit(members, |members| take_from(members, positions))
                .into_iter()
                .map(Taken::Member)
                .collect(),
            (Self::Entries(entries), _) => {
                take_from(entries, positions).into_iter().map(Taken::Entry).collect()
            }
            (Self::Elements(array), [only]) => array.remove(*only).map(Taken::Element).into_iter().collect(),
            (Self::Elements(array), _) => unpacked(array, |elements| take_from(elements, positions))
                .into_iter()
                .map(Taken::Element)
                .collect(),
        }
    }

    /// The reverse of [`take`](Self::take).
    pub fn put_back(self, positions: &[usize], taken: Vec<Taken>) {
        let mut members = Vec::new();
        let mut elements = Vec::new();
        let mut entries = Vec::new();
        for child in taken {
            match child {
                Taken::Member(member) => members.push(member),
                Taken::Element(element) => elements.push(element),
                Taken::Entry(entry) => entries.push(entry),
            }
        }
        match self {
            Self::Members(list) => edit(list, |list| put_into(list, positions, members)),
            Self::Elements(array) => unpacked(array, |list| put_into(list, positions, elements)),
            Self::Entries(list) => put_into(list, positions, entries),
        }
    }
}

pub(super) fn not_removable() -> Error {
    Error::new(ErrorKind::Refused, "only a property, an element or a whole entry can be removed")
}

pub(super) fn unpacked<R>(array: &mut Array, change: impl FnOnce(&mut Vec<Value>) -> R) -> R {
    let mut elements = std::mem::take(array).into_vec();
    let outcome = change(&mut elements);
    *array = elements.into();
    outcome
}

pub(super) fn take_from<T>(items: &mut Vec<T>, positions: &[usize]) -> Vec<T> {
    if let [only] = positions {
        return vec![items.remove(*only)];
    }
    let mut wanted = positions.iter().copied().peekable();
    let mut all = 0..;
    items
        .extract_if(.., |_| all.next().is_some_and(|position| wanted.next_if_eq(&position).is_some()))
        .collect()
}

pub(super) fn put_into<T>(items: &mut Vec<T>, positions: &[usize], taken: Vec<T>) {
    let mut kept = std::mem::take(items).into_iter();
    for (position, item) in positions.iter().zip(taken) {
        items.extend(kept.by_ref().take(position - items.len()));
        items.push(item);
    }
    items.extend(kept);
}

/// Puts at each position the item that `sources` names there. It names each once.
pub(super) fn reorder<T>(items: &mut Vec<T>, sources: &[usize]) {
    let mut old: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(sources.iter().filter_map(|source| old[*source].take()));
}
