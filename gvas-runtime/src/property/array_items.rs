//! How an array holds its elements.
//!
//! A `Value` takes 32 bytes, so an array of a million floats would take eight times its size in the
//! file. Elements of the common small types are therefore packed: stored as a slice of that type.

use super::properties::{edit, retain_positions};
use super::{Kind, Value, ValueContext};
use crate::error::Result;
use crate::guid::Guid;
use crate::structs::Native;
use crate::wire::{Bool8, Reader, Wire, Writer};
use std::borrow::Cow;
use std::sync::Arc;

/// Byte arrays up to this long are mostly defaults, so each shares its memory with a recent twin.
const SHORT: usize = 24;

#[derive(gvas_derive::Wire, Clone)]
#[gvas(context(count: usize, context: ValueContext), select = (context.kind(), count), transparent)]
pub(crate) enum Items {
    #[gvas(is = (Kind::Byte, ..=SHORT))]
    ShortBytes(#[gvas(with = short_bytes, pass = count)] Arc<[u8]>),
    #[gvas(is = (Kind::Byte, _))]
    Bytes(#[gvas(with = elements, pass = (count, ()))] Box<[u8]>),
    #[gvas(is = (Kind::Bool, _))]
    Bools(#[gvas(with = elements, pass = (count, ()))] Box<[Bool8]>),
    #[gvas(is = (Kind::Int, _))]
    Ints(#[gvas(with = elements, pass = (count, ()))] Box<[i32]>),
    #[gvas(is = (Kind::Int64, _))]
    Int64s(#[gvas(with = elements, pass = (count, ()))] Box<[i64]>),
    #[gvas(is = (Kind::Float, _))]
    Floats(#[gvas(with = elements, pass = (count, ()))] Box<[f32]>),
    #[gvas(is = (Kind::Double, _))]
    Doubles(#[gvas(with = elements, pass = (count, ()))] Box<[f64]>),
    #[gvas(is = (Kind::GUID, _))]
    Guids(#[gvas(with = elements, pass = (count, ()))] Box<[Guid]>),
    #[gvas(other)]
    Values(#[gvas(with = elements, pass = (count, context))] Vec<Value>),
}

impl Items {
    /// Packs the values if they are all of one type that can be packed.
    pub fn pack(values: Vec<Value>) -> Self {
        fn all<T: Packable>(values: &[Value]) -> Option<Box<[T]>> {
            values.iter().map(T::of_value).collect()
        }
        let packed = match values.first().map(Value::kind) {
            Some(Kind::Byte) => all(&values).map(Self::Bytes),
            Some(Kind::Bool) => all(&values).map(Self::Bools),
            Some(Kind::Int) => all(&values).map(Self::Ints),
            Some(Kind::Int64) => all(&values).map(Self::Int64s),
            Some(Kind::Float) => all(&values).map(Self::Floats),
            Some(Kind::Double) => all(&values).map(Self::Doubles),
            Some(Kind::GUID) => all(&values).map(Self::Guids),
            _ => None,
        };
        packed.unwrap_or(Self::Values(values))
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::ShortBytes(items) => items.len(),
            Self::Bytes(items) => items.len(),
            Self::Bools(items) => items.len(),
            Self::Ints(items) => items.len(),
            Self::Int64s(items) => items.len(),
            Self::Floats(items) => items.len(),
            Self::Doubles(items) => items.len(),
            Self::Guids(items) => items.len(),
            Self::Values(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<Cow<'_, Value>> {
        Some(Cow::Owned(match self {
            Self::ShortBytes(items) => items.get(position)?.to_value(),
            Self::Bytes(items) => items.get(position)?.to_value(),
            Self::Bools(items) => items.get(position)?.to_value(),
            Self::Ints(items) => items.get(position)?.to_value(),
            Self::Int64s(items) => items.get(position)?.to_value(),
            Self::Floats(items) => items.get(position)?.to_value(),
            Self::Doubles(items) => items.get(position)?.to_value(),
            Self::Guids(items) => items.get(position)?.to_value(),
            Self::Values(values) => return values.get(position).map(Cow::Borrowed),
        }))
    }

    /// The packed elements, to change them. Bytes that were shared are copied first.
    pub fn packed_mut(&mut self) -> Option<&mut dyn Packed> {
        match self {
            Self::ShortBytes(shared) => {
                *self = Self::Bytes(shared[..].into());
                self.packed_mut()
            }
            Self::Bytes(items) => Some(items),
            Self::Bools(items) => Some(items),
            Self::Ints(items) => Some(items),
            Self::Int64s(items) => Some(items),
            Self::Floats(items) => Some(items),
            Self::Doubles(items) => Some(items),
            Self::Guids(items) => Some(items),
            Self::Values(_) => None,
        }
    }
}

/// Packed elements of any one type. A value of another type is not taken, and gives `false`.
pub(crate) trait Packed {
    fn try_push(&mut self, value: &Value) -> bool;
    fn try_set(&mut self, position: usize, value: &Value) -> bool;
    fn remove(&mut self, position: usize) -> Option<Value>;
    fn retain_positions(&mut self, keep: &dyn Fn(usize) -> bool);
    fn rotate_from(&mut self, start: usize, by: usize);
}

impl<T: Packable> Packed for Box<[T]> {
    fn try_push(&mut self, value: &Value) -> bool {
        let Some(item) = T::of_value(value) else { return false };
        edit(self, |items| items.push(item));
        true
    }

    fn rotate_from(&mut self, start: usize, by: usize) {
        self[start..].rotate_right(by);
    }

    fn try_set(&mut self, position: usize, value: &Value) -> bool {
        let Some(item) = T::of_value(value) else { return false };
        self[position] = item;
        true
    }

    fn remove(&mut self, position: usize) -> Option<Value> {
        (position < self.len()).then(|| edit(self, |items| items.remove(position)).to_value())
    }

    fn retain_positions(&mut self, keep: &dyn Fn(usize) -> bool) {
        edit(self, |items| retain_positions(items, keep));
    }
}

trait Packable: Copy {
    fn to_value(self) -> Value;
    fn of_value(value: &Value) -> Option<Self>;
}

macro_rules! packable {
    ($($ty:ty => $variant:ident),+) => {$(
        impl Packable for $ty {
            fn to_value(self) -> Value {
                Value::$variant(self)
            }

            fn of_value(value: &Value) -> Option<Self> {
                if let Value::$variant(item) = value { Some(*item) } else { None }
            }
        }
    )+};
}

packable!(u8 => Byte, Bool8 => Bool, i32 => Int, i64 => Int64, f32 => Float, f64 => Double);

impl Packable for Guid {
    fn to_value(self) -> Value {
        Value::Native(Native::Guid(self))
    }

    fn of_value(value: &Value) -> Option<Self> {
        value.as_guid()
    }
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
        reader.memory.blobs.share(bytes, || Ok(bytes.into()))
    }

    pub fn write(bytes: &[u8], writer: &mut Writer<'_>, _: usize) -> Result<()> {
        u8::write_many(bytes, writer, ())
    }
}
