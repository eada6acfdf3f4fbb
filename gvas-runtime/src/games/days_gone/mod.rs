//! Days Gone: a save in an Oodle archive.

use gvas_runtime::container::Archive;
use gvas_runtime::pack::Payload;
use gvas_runtime::{Fields, Pack, Wire};

pub fn pack() -> Pack {
    Pack::new("Days Gone").wrapper::<Compressed>(|file| file.starts_with(b"pmOc"))
}

#[derive(Wire, Fields)]
#[gvas(magic = b"pmOc")]
pub struct Compressed {
    #[gvas(slot(size: u32), decodes_to = size, coded = Archive::V1.oodle().one_block())]
    save: Payload,
}
