//! `ArrayProperty`.

use super::properties::edit;
use super::{Form, Kind, Slot, Value};
use crate::error::Result;
use crate::guid::Guid;
use crate::structs::Native;
use crate::wire::support::{read_length, write_length};
use crate::wire::{Bool8, Reader, Wire, Writer};
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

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

/// Byte arrays up to this long are mostly defaults, so each shares its memory with a recent twin.
const SHORT: usize = 24;

macro_rules! packed {
    ($item:ident: $($variant:ident($ty:ty) for $kind:pat, $($value:ident)::+ ($($inside:tt)+);)+) => {
        #[derive(gvas_derive::Wire, Clone)]
        #[gvas(context(count: usize, slot: Slot<'_>), select = (slot.kind(), count))]
        pub(crate) enum Items {
            #[gvas(is = (Kind::Byte, ..=SHORT))]
            ShortBytes(#[gvas(with = short_bytes, pass = count)] Arc<[u8]>),
            $(#[gvas(is = ($kind, _))] $variant(#[gvas(with = elements, pass = (count, ()))] Box<[$ty]>),)+
            #[gvas(other)]
            Values(#[gvas(with = elements, pass = (count, slot))] Vec<Value>),
        }

        impl Array {
            /// How many elements there are.
            pub fn len(&self) -> usize {
                match &self.0 {
                    $(Items::$variant(items) => items.len(),)+
                    Items::ShortBytes(bytes) => bytes.len(),
                    Items::Values(values) => values.len(),
                }
            }

            /// The element at a position.
            #[inline]
            pub fn get(&self, position: usize) -> Option<Cow<'_, Value>> {
                match &self.0 {
                    $(Items::$variant(items) => items.get(position).map(|&$item| Cow::Owned($($value)::+($($inside)+))),)+
                    Items::ShortBytes(bytes) => bytes.get(position).map(|&byte| Cow::Owned(Value::Byte(byte))),
                    Items::Values(values) => values.get(position).map(Cow::Borrowed),
                }
            }

            /// Adds an element at the end. One of the wrong type is refused on writing.
            pub fn push(&mut self, value: impl Into<Value>) {
                match (self.unshared(), value.into()) {
                    $((Items::$variant(items), $($value)::+($($inside)+)) => edit(items, |items| items.push($item)),)+
                    (Items::Values(values), value) if !values.is_empty() => values.push(value),
                    (_, value) => *self = std::mem::take(self).into_vec().into_iter().chain([value]).collect(),
                }
            }

            /// Takes out the element at a position.
            pub fn remove(&mut self, position: usize) -> Option<Value> {
                let removed = self.get(position)?.into_owned();
                match &mut self.0 {
                    $(Items::$variant(items) => edit(items, |items| drop(items.drain(position..=position))),)+
                    Items::ShortBytes(bytes) => *bytes = [&bytes[..position], &bytes[position + 1..]].concat().into(),
                    Items::Values(values) => drop(values.remove(position)),
                }
                Some(removed)
            }

            /// Runs `change` on the element at a position.
            pub fn update<R>(&mut self, position: usize, change: impl FnOnce(&mut Value) -> R) -> Option<R> {
                if let Items::Values(values) = &mut self.0 {
                    return values.get_mut(position).map(change);
                }
                let mut value = self.get(position)?.into_owned();
                let outcome = change(&mut value);
                match (self.unshared(), value) {
                    $((Items::$variant(items), $($value)::+($($inside)+)) => items[position] = $item,)+
                    (_, value) => {
                        let mut values = std::mem::take(self).into_vec();
                        values[position] = value;
                        *self = values.into();
                    }
                }
                Some(outcome)
            }
        }

        impl From<Vec<Value>> for Array {
            fn from(values: Vec<Value>) -> Self {
                $(if let Some($kind) = values.first().map(Value::kind) {
                    let unwrap = |value: &Value| if let $($value)::+($($inside)+) = *value { Some($item) } else { None };
                    if let Some(items) = values.iter().map(unwrap).collect() {
                        return Self(Items::$variant(items));
                    }
                })+
                Self(Items::Values(values))
            }
        }
    };
}

packed! { item:
    Bytes(u8) for Kind::Byte, Value::Byte(item);
    Bools(Bool8) for Kind::Bool, Value::Bool(item);
    Ints(i32) for Kind::Int, Value::Int(item);
    Int64s(i64) for Kind::Int64, Value::Int64(item);
    Floats(f32) for Kind::Float, Value::Float(item);
    Doubles(f64) for Kind::Double, Value::Double(item);
    Guids(Guid) for Kind::GUID, Value::Native(Native::Guid(item));
}

/// Elements whose count came earlier: an inner tag may lie between the two.
mod elements {
    use super::*;

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<S: From<Vec<T>> + AsRef<[T]>, T: Wire<C>, C: Copy>(
        reader: &mut Reader<'_>,
        (count, context): (usize, C),
    ) -> Result<S> {
        T::read_many(reader, count, context).map(S::from)
    }

    #[inline]
    pub fn write<T: Wire<C>, C: Copy>(
        items: &[T],
        writer: &mut Writer<'_>,
        (_, context): (usize, C),
    ) -> Result<()> {
        T::write_many(items, writer, context)
    }
}

mod short_bytes {
    use super::*;

    #[inline]
    pub fn read(reader: &mut Reader<'_>, count: usize) -> Result<Arc<[u8]>> {
        let bytes = reader.take(count)?;
        reader.caches.blobs.share(bytes, || Ok(bytes.into()))
    }

    pub fn write(bytes: &[u8], writer: &mut Writer<'_>, _: usize) -> Result<()> {
        u8::write_many(bytes, writer, ())
    }
}

impl Array {
    /// An empty array.
    pub fn new() -> Self {
        Self::default()
    }

    /// An array of bytes.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(Items::Bytes(bytes.into().into()))
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The elements in order.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        (0..self.len()).filter_map(|position| self.get(position))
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

    fn unshared(&mut self) -> &mut Items {
        if let Items::ShortBytes(bytes) = &self.0 {
            self.0 = Items::Bytes(bytes[..].into());
        }
        &mut self.0
    }

    /// The elements that are not packed, which are the only ones that can hold others.
    pub(crate) fn unpacked(&self) -> &[Value] {
        if let Items::Values(values) = &self.0 { values } else { &[] }
    }

    pub(crate) fn unpacked_mut(&mut self) -> &mut [Value] {
        if let Items::Values(values) = &mut self.0 { values } else { &mut [] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read_elements(reader: &mut Reader<'_>, count: usize, slot: Slot<'_>) -> Result<Self> {
        match slot.inner().kind() {
            _ if count == 0 => Ok(Self::new()),
            Kind::Byte => Items::read(reader, (count, Slot { form: Form::of(Kind::Byte), ..slot })).map(Self),
            _ => Self::read_some(reader, count, slot),
        }
    }

    #[inline(never)]
    fn read_some(reader: &mut Reader<'_>, count: usize, slot: Slot<'_>) -> Result<Self> {
        slot.form.inner().specialize(
            #[inline(always)]
            |form| Items::read(reader, (count, Slot { form, ..slot })).map(Self),
        )
    }

    pub(super) fn write_elements(&self, writer: &mut Writer<'_>, slot: Slot<'_>) -> Result<()> {
        match (&self.0, slot.inner().kind()) {
            (Items::Values(values), _) => Value::write_many(values, writer, slot.inner()),
            // Unlike one that was read, an array that was built may be short and yet not shared.
            (Items::Bytes(bytes), Kind::Byte) => u8::write_many(bytes, writer, ()),
            (_, kind) if self.get(0).is_some_and(|first| first.kind() == kind) => {
                self.0.write(writer, (self.len(), slot.inner()))
            }
            // Empty, which suits any type, or of the wrong type, which this reports.
            _ => Value::write_many(&self.clone().into_vec(), writer, slot.inner()),
        }
    }
}

impl Wire<Slot<'_>> for Array {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, slot: Slot<'_>) -> Result<Self> {
        let count = read_length::<i32>(reader)?;
        Self::read_elements(reader, count, slot)
    }

    fn write(&self, writer: &mut Writer<'_>, slot: Slot<'_>) -> Result<()> {
        write_length::<i32>(writer, self.len())?;
        self.write_elements(writer, slot)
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
