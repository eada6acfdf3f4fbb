//! `ArrayProperty`.

use super::{Items, Kind, Value, ValueContext, fast};
use crate::error::Result;
use crate::wire::support::{read_length, write_length};
use crate::wire::{Reader, Wire, Writer};
use std::borrow::Cow;
use std::fmt;

/// The elements of an array. Numbers, bools and GUIDs are stored packed, so an element is handed
/// out as a `Cow`, and changed through [`update`](Self::update).
///
/// ```
/// use gvas_runtime::property::{Array, Value};
///
/// let mut scores: Array = [3, 5].into_iter().collect();
/// scores.push(8);
/// scores.update(0, |score| *score = Value::Int(4));
/// assert_eq!(scores.iter().filter_map(|score| score.as_i64()).sum::<i64>(), 17);
/// ```
#[derive(Clone)]
pub struct Array(pub(crate) Items);

impl Array {
    /// An empty array.
    pub fn new() -> Self {
        Self::default()
    }

    /// An array of bytes.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(Items::Bytes(bytes.into().into()))
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at a position.
    #[inline]
    pub fn get(&self, position: usize) -> Option<Cow<'_, Value>> {
        self.0.get(position)
    }

    /// Adds an element at the end. One of the wrong type is refused on writing.
    pub fn push(&mut self, value: impl Into<Value>) {
        let value = value.into();
        if self.0.packed_mut().is_some_and(|packed| packed.try_push(&value)) {
            return;
        }
        match &mut self.0 {
            Items::Values(values) if !values.is_empty() => values.push(value),
            _ => *self = std::mem::take(self).into_iter().chain([value]).collect(),
        }
    }

    /// Takes out the element at a position.
    pub fn remove(&mut self, position: usize) -> Option<Value> {
        match &mut self.0 {
            Items::Values(values) => (position < values.len()).then(|| values.remove(position)),
            items => items.packed_mut()?.remove(position),
        }
    }

    /// Adds an element before the one at a position, or at the end if there is none.
    pub fn insert(&mut self, position: usize, value: impl Into<Value>) {
        let start = position.min(self.len());
        self.push(value);
        self.rotate_from(start, 1);
    }

    /// Keeps only the elements that `keep` accepts. It is asked about each once, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(&Value) -> bool) {
        let stays = Vec::from_iter(self.iter().map(|element| keep(&element)));
        self.retain_positions(&|position| stays[position]);
    }

    /// Runs `change` on the element at a position.
    pub fn update<R>(&mut self, position: usize, change: impl FnOnce(&mut Value) -> R) -> Option<R> {
        if let Items::Values(values) = &mut self.0 {
            return values.get_mut(position).map(change);
        }
        let mut value = self.get(position)?.into_owned();
        let outcome = change(&mut value);
        if !self.0.packed_mut()?.try_set(position, &value) {
            let mut values = std::mem::take(self).into_vec();
            values[position] = value;
            *self = values.into();
        }
        Some(outcome)
    }

    /// The elements in order.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        self.into_iter()
    }

    /// The bytes of a byte array, or of any empty one.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match &self.0 {
            Items::Bytes(bytes) => Some(bytes),
            Items::ShortBytes(bytes) => Some(bytes),
            _ => self.is_empty().then_some(&[]),
        }
    }

    /// The elements, unpacked.
    pub fn into_vec(self) -> Vec<Value> {
        if let Items::Values(values) = self.0 { values } else { self.iter().map(Cow::into_owned).collect() }
    }

    /// Keeps the elements at the positions that `keep` accepts.
    pub(crate) fn retain_positions(&mut self, keep: &dyn Fn(usize) -> bool) {
        match &mut self.0 {
            Items::Values(values) => super::retain_positions(values, keep),
            items => items.packed_mut().into_iter().for_each(|packed| packed.retain_positions(keep)),
        }
    }

    /// Moves the last `by` elements to the position `start`.
    pub(crate) fn rotate_from(&mut self, start: usize, by: usize) {
        match self.0.packed_mut() {
            Some(packed) => packed.rotate_from(start, by),
            None => self.unpacked_mut()[start..].rotate_right(by),
        }
    }

    /// The elements that are not packed, which are the only ones that can hold others.
    pub(crate) fn unpacked(&self) -> &[Value] {
        if let Items::Values(values) = &self.0 { values } else { &[] }
    }

    pub(crate) fn unpacked_mut(&mut self) -> &mut [Value] {
        if let Items::Values(values) = &mut self.0 { values } else { &mut [] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read_elements(
        reader: &mut Reader<'_>,
        count: usize,
        context: ValueContext,
    ) -> Result<Self> {
        if count == 0 {
            return Ok(Self::new());
        }
        fast::read_elements(reader, count, context.inner()).map(Self)
    }

    pub(super) fn write_elements(&self, writer: &mut Writer<'_>, context: ValueContext) -> Result<()> {
        match (&self.0, context.inner().kind()) {
            (Items::Values(values), _) => Value::write_many(values, writer, context.inner()),
            // Unlike one that was read, an array that was built may be short and yet not shared.
            (Items::Bytes(bytes), Kind::Byte) => u8::write_many(bytes, writer, ()),
            (_, kind) if self.get(0).is_some_and(|first| first.kind() == kind) => {
                self.0.write(writer, (self.len(), context.inner()))
            }
            // Empty, which suits any type, or of the wrong type, which this reports.
            _ => Value::write_many(&self.clone().into_vec(), writer, context.inner()),
        }
    }
}

impl Wire<ValueContext> for Array {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, context: ValueContext) -> Result<Self> {
        let count = read_length::<i32>(reader)?;
        let array = Self::read_elements(reader, count, context)?;
        reader.memory.has_met_a_byte_array |= count > 0 && array.as_bytes().is_some();
        Ok(array)
    }

    fn write(&self, writer: &mut Writer<'_>, context: ValueContext) -> Result<()> {
        write_length::<i32>(writer, self.len())?;
        self.write_elements(writer, context)
    }
}

impl From<Vec<Value>> for Array {
    fn from(values: Vec<Value>) -> Self {
        Self(Items::pack(values))
    }
}

impl Default for Array {
    fn default() -> Self {
        Self(Items::Values(Vec::new()))
    }
}

impl<T: Into<Value>> FromIterator<T> for Array {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        elements.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

impl<T: Into<Value>> Extend<T> for Array {
    fn extend<I: IntoIterator<Item = T>>(&mut self, more: I) {
        let more = more.into_iter().map(Into::into);
        match &mut self.0 {
            Items::Values(values) if !values.is_empty() => values.extend(more),
            _ => *self = std::mem::take(self).into_iter().chain(more).collect(),
        }
    }
}

impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        match (self.as_bytes(), other.as_bytes()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}
