//! Bools, which Unreal writes as one byte or four.

use super::primitive::Integer;
use super::support::{Repr, write_length};
use super::{Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use std::fmt;

impl<I: Integer> Wire<Repr<I>> for bool {
    const MIN_SIZE: usize = size_of::<I>();

    #[inline]
    fn read(reader: &mut Reader<'_>, _: Repr<I>) -> Result<Self> {
        match I::read(reader, ())?.into() {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(not_a_bool(other).at(reader.position() - size_of::<I>())),
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, _: Repr<I>) -> Result<()> {
        write_length::<I>(writer, usize::from(*self))
    }
}

#[cold]
fn not_a_bool(found: i128) -> Error {
    Error::new(ErrorKind::Malformed, format!("expected 0 or 1, found {found}"))
}

macro_rules! raw_bool {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(gvas_derive::Wire, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub $raw);

        impl $name {
            /// Any number but zero is true.
            pub fn get(self) -> bool {
                self.0 != 0
            }
        }

        impl From<bool> for $name {
            fn from(value: bool) -> Self {
                Self(value.into())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                if self.0 <= 1 { self.get().fmt(out) } else { write!(out, "true ({})", self.0) }
            }
        }
    };
}

raw_bool! {
    /// A one-byte bool that keeps the number it was read with.
    Bool8(u8)
}

raw_bool! {
    /// A four-byte bool that keeps the number it was read with.
    Bool32(u32)
}
