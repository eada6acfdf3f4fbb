//! Object paths, enum values and short blobs repeat, so each shares the allocation of a recent twin.

use super::support::peek;
use std::sync::Arc;

const BITS: u32 = 9;

pub(crate) struct Recent<T: ?Sized>(Vec<Option<Arc<T>>>);

impl<T: ?Sized> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: ?Sized + AsRef<[u8]>> Recent<T> {
    /// The recent value that has these bytes, or else the one that `make` makes of them.
    #[inline(always)]
    pub fn share<E>(&mut self, bytes: &[u8], make: impl FnOnce() -> Result<Arc<T>, E>) -> Result<Arc<T>, E> {
        let place = place(bytes);
        match self.0.get(place) {
            Some(Some(twin)) if (**twin).as_ref() == bytes => Ok(twin.clone()),
            _ => self.remember(place, make),
        }
    }

    #[inline(never)]
    fn remember<E>(&mut self, place: usize, make: impl FnOnce() -> Result<Arc<T>, E>) -> Result<Arc<T>, E> {
        if self.0.is_empty() {
            self.0.resize(1 << BITS, None);
        }
        Ok(self.0[place].insert(make()?).clone())
    }
}

/// Hashes the length, the middle and the end: paths often start alike.
#[inline(always)]
fn place(bytes: &[u8]) -> usize {
    let sample = match bytes.last_chunk() {
        Some(end) => u64::from_le_bytes(*end) ^ peek::<u64>(&bytes[bytes.len() / 2 - 4..]).rotate_left(29),
        None => peek::<u32>(bytes).into(),
    };
    ((sample ^ bytes.len() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BITS)) as usize
}
