//! Bus Simulator 21: a bare property list, stored or compressed, with a CRC-32.

use crate::games::common::word_at;
use gvas_runtime::container::Zlib;
use gvas_runtime::pack::Payload;
use gvas_runtime::wire::crc32;
use gvas_runtime::{Fields, Pack, Wire};

/// Each kind of file has a magic number of its own, so a file is known by its flags and its size.
pub fn pack() -> Pack {
    Pack::new("Bus Simulator 21")
        .wrapper::<Stored>(|file| has_flags(file, b"\0\0\0\0\0\0\0\0\0") && has_its_size_at(file, 13))
        .wrapper::<Compressed>(|file| has_flags(file, b"\0\x01\0\0\0\x01\0\0\0"))
}

fn has_flags(file: &[u8], flags: &[u8]) -> bool {
    file.get(4..13) == Some(flags)
}

/// The size leaves out itself and the checksum.
fn has_its_size_at(file: &[u8], offset: usize) -> bool {
    word_at(file, offset).is_some_and(|size| size > 0 && Some(size) == file.len().checked_sub(offset + 8))
}

#[derive(Wire, Fields)]
pub struct Stored {
    file_kind: u32,
    #[gvas(magic = b"\0\0\0\0\0\0\0\0\0", slot(size: u32), sized_by = size, checksum_after = crc32)]
    list: Payload,
}

#[derive(Wire, Fields)]
pub struct Compressed {
    file_kind: u32,
    #[gvas(magic = b"\0\x01\0\0\0\x01\0\0\0", slot(size: u32, packed_size: u32))]
    #[gvas(decodes_to = size, sized_by = packed_size, coded = Zlib, checksum_after = crc32)]
    list: Payload,
}
