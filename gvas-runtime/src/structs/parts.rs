//! Lets paths and JSON reach the fields of a derived struct by name.

use super::Fingerprint;
use crate::guid::Guid;
use crate::wire::{Bool8, Bool32, FString};

/// A value that can be taken apart into fields, elements or one leaf. Structs derive it.
pub(crate) trait HasParts: Fingerprint {
    fn parts(&mut self) -> Parts<'_>;

    /// Sets the length of a `Vec`, or the presence of an `Option`. False if this is neither.
    fn resize(&mut self, _length: usize) -> bool {
        false
    }

    fn is_optional(&self) -> bool {
        false
    }

    /// The element at a position. A `Vec` grows to reach it.
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    fn element(&mut self, position: usize) -> Option<&mut dyn HasParts> {
        if let Parts::Listed(items) = self.parts() { items.into_iter().nth(position) } else { None }
    }

    /// The parts of a `Vec` of this type, so that bytes can be one leaf instead of many.
    #[allow(clippy::ptr_arg, reason = "the leaf of a byte array must be able to change its length")]
    fn parts_of_many(items: &mut Vec<Self>) -> Parts<'_>
    where
        Self: Sized,
    {
        listed(items)
    }
}

pub(crate) enum Parts<'a> {
    Leaf(Leaf<'a>),
    Named(Vec<(&'static str, &'a mut dyn HasParts)>),
    Listed(Vec<&'a mut dyn HasParts>),
    Absent,
}

/// A field that has no parts.
pub(crate) enum Leaf<'a> {
    Bool8(&'a mut Bool8),
    Bool32(&'a mut Bool32),
    U8(&'a mut u8),
    I32(&'a mut i32),
    U32(&'a mut u32),
    I64(&'a mut i64),
    U64(&'a mut u64),
    F32(&'a mut f32),
    F64(&'a mut f64),
    String(&'a mut FString),
    Guid(&'a mut Guid),
    Bytes(&'a mut Vec<u8>),
}

fn listed<T: HasParts>(items: &mut [T]) -> Parts<'_> {
    Parts::Listed(items.iter_mut().map(|item| item as _).collect())
}

macro_rules! leaves {
    ($($ty:ty => $leaf:ident),+) => {$(
        impl HasParts for $ty {
            fn parts(&mut self) -> Parts<'_> {
                Parts::Leaf(Leaf::$leaf(self))
            }
        }
    )+};
}

leaves!(Bool8 => Bool8, Bool32 => Bool32, FString => String, Guid => Guid);
leaves!(i32 => I32, u32 => U32, i64 => I64, u64 => U64, f32 => F32, f64 => F64);

impl HasParts for u8 {
    fn parts(&mut self) -> Parts<'_> {
        Parts::Leaf(Leaf::U8(self))
    }

    fn parts_of_many(bytes: &mut Vec<Self>) -> Parts<'_> {
        Parts::Leaf(Leaf::Bytes(bytes))
    }
}

impl<T: HasParts + Default> HasParts for Vec<T> {
    fn parts(&mut self) -> Parts<'_> {
        T::parts_of_many(self)
    }

    fn resize(&mut self, length: usize) -> bool {
        self.resize_with(length, T::default);
        true
    }

    fn element(&mut self, position: usize) -> Option<&mut dyn HasParts> {
        self.resize_with(self.len().max(position + 1), T::default);
        Some(&mut self[position])
    }
}

impl<T: HasParts, const N: usize> HasParts for [T; N] {
    fn parts(&mut self) -> Parts<'_> {
        listed(self)
    }
}

impl<T: HasParts> HasParts for Box<T> {
    fn parts(&mut self) -> Parts<'_> {
        T::parts(self)
    }

    fn resize(&mut self, length: usize) -> bool {
        T::resize(self, length)
    }

    fn element(&mut self, position: usize) -> Option<&mut dyn HasParts> {
        T::element(self, position)
    }
}

/// `resize` makes it present first; only then does it reach the value inside.
impl<T: HasParts + Default> HasParts for Option<T> {
    fn parts(&mut self) -> Parts<'_> {
        self.as_mut().map_or(Parts::Absent, T::parts)
    }

    fn resize(&mut self, length: usize) -> bool {
        self.get_or_insert_default().resize(length)
    }

    fn element(&mut self, position: usize) -> Option<&mut dyn HasParts> {
        self.as_mut()?.element(position)
    }

    fn is_optional(&self) -> bool {
        true
    }
}
