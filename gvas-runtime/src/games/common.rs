//! What several games have.

use gvas_runtime::{Fields, Properties, Wire};

/// An object as the engine writes it, and whatever its class adds.
#[derive(Wire, Fields)]
pub struct ObjectData {
    #[gvas(flatten)]
    properties: Properties,
    /// This says that the object has no GUID.
    #[gvas(magic = b"\0\0\0\0")]
    end_of_object: (),
    #[gvas(trailing, rest)]
    bytes_after: Option<Vec<u8>>,
}

/// The `u32` at an offset, for telling one kind of file from another.
pub fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes.get(offset..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize)
}
