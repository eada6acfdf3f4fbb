//! Compares values bit for bit. `==` cannot, since a NaN differs from itself and `-0.0` equals `0.0`.

use crate::guid::Guid;
use crate::wire::{Bool8, Bool32, FString};

/// A value that can be turned into bytes which no other value of its type gives. Unlike its bytes
/// in a save, these depend on no version. Structs and enums derive it.
pub(crate) trait Fingerprint {
    /// Appends the bytes.
    fn fingerprint(&self, bytes: &mut Vec<u8>);
}

pub(crate) fn have_the_same_bits<T: Fingerprint>(one: &T, other: &T) -> bool {
    let bytes_of = |value: &T| {
        let mut bytes = Vec::new();
        value.fingerprint(&mut bytes);
        bytes
    };
    bytes_of(one) == bytes_of(other)
}

macro_rules! numbers {
    ($($number:ty)+) => {$(
        impl Fingerprint for $number {
            fn fingerprint(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )+};
}

numbers!(i8 u8 i32 u32 i64 u64 i128 usize f32 f64);

impl Fingerprint for Bool8 {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.0.fingerprint(bytes);
    }
}

impl Fingerprint for Bool32 {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.0.fingerprint(bytes);
    }
}

impl Fingerprint for Guid {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_bytes());
    }
}

impl Fingerprint for FString {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.utf8().fingerprint(bytes);
        self.spelling().map(|spelling| spelling.width as u8).fingerprint(bytes);
        self.spelling().map_or(&[][..], |spelling| spelling.bytes).fingerprint(bytes);
    }
}

impl<T: Fingerprint> Fingerprint for [T] {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.len().fingerprint(bytes);
        self.iter().for_each(|item| item.fingerprint(bytes));
    }
}

impl<T: Fingerprint> Fingerprint for Vec<T> {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.as_slice().fingerprint(bytes);
    }
}

impl<T: Fingerprint, const N: usize> Fingerprint for [T; N] {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.as_slice().fingerprint(bytes);
    }
}

impl<T: Fingerprint> Fingerprint for Option<T> {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.as_slice().fingerprint(bytes);
    }
}

impl<T: Fingerprint> Fingerprint for Box<T> {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        T::fingerprint(self, bytes);
    }
}
