//! The Quarry: a whole save for each checkpoint, each in an archive. The first is taken as the save itself.

use gvas_runtime::container::Archive;
use gvas_runtime::pack::Payload;
use gvas_runtime::{FString, Fields, Header, Pack, Wire};

use crate::games::common::ObjectData;

pub fn pack() -> Pack {
    Pack::new("The Quarry").wrapper::<Checkpoints>(|file| file.starts_with(b"\x73\x26\x60\x53"))
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\x73\x26\x60\x53\x01\0\0\0")]
pub struct Checkpoints {
    json: FString,
    #[gvas(magic = b"\0\0\0\0")]
    first: Checkpoint<Payload>,
    #[gvas(rest, leaving = 32)]
    later: Vec<Checkpoint<LaterSave>>,
    /// Hex digits that look like a digest. No known one matches, so they are kept, and an edit gives a warning.
    digits: [u8; 32],
}

#[derive(Wire, Fields)]
pub struct Checkpoint<S> {
    level: FString,
    act: FString,
    #[gvas(slot(packed_size: u32, size: u32), sized_by = packed_size - 4, decodes_to = size)]
    #[gvas(coded = Archive::V1.one_block())]
    save: S,
    #[gvas(magic = b"\0\0\0\0")]
    end: (),
}

#[derive(Wire, Fields)]
pub struct LaterSave {
    #[gvas(governs)]
    header: Header,
    class: FString,
    properties: ObjectData,
}
