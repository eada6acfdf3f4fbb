//! Remnant: From the Ashes, and Remnant II. Neither has a GVAS header, and both write names as indexes.
//!
//! Gates on UE5 tell the two apart. Worlds of Remnant II are declared from a description, and no file has confirmed them.

pub(crate) mod block;
pub(crate) mod persistence;

use crate::games::common::word_at;
use block::Block;
use gvas_runtime::container::Archive;
use gvas_runtime::pack::Payload;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::{Coding, crc32};
use gvas_runtime::{FString, Fields, Pack, Result, Wire};

pub fn pack() -> Pack {
    Pack::new("Remnant")
        .wrapper::<Compressed>(|file| {
            file.get(HEAD..).is_some_and(starts_an_archive) && has_version(file, SECOND_GAME)
        })
        .file::<File>(
            |file| has_its_size(file) && has_version(file, 1..SECOND_GAME.start),
            EngineRelease::V4_22,
        )
        .file::<File>(|file| has_its_size(file) && has_version(file, SECOND_GAME), EngineRelease::V5_2)
        .structure::<persistence::PersistenceBlob>("PersistenceBlob")
        .keeps_positions("objects")
        // Each entry of a world's `index` has the id of the actor at its own position.
        .keeps_positions("actors")
}

/// The checksum, the size and the version, which Remnant II leaves uncompressed.
const HEAD: usize = 12;

/// Files of the first game have version 5, and those of the second 9.
const SECOND_GAME: std::ops::Range<usize> = 8..32;

fn has_its_size(file: &[u8]) -> bool {
    word_at(file, 4) == Some(file.len())
}

fn has_version(file: &[u8], versions: std::ops::Range<usize>) -> bool {
    word_at(file, 8).is_some_and(|version| versions.contains(&version))
}

fn starts_an_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xC1\x83\x2A\x9E\x22\x22\x22\x22")
}

#[derive(Wire, Fields)]
pub struct File {
    #[gvas(checksum_before = crc32, flatten)]
    content: Content,
}

#[derive(Wire, Fields)]
pub struct Content {
    #[gvas(slot(size: u32))]
    version: i32,
    build: i32,
    ue4_version: i32,
    #[gvas(since = EngineRelease::V5_0)]
    ue5_version: Option<i32>,
    #[gvas(since = EngineRelease::V5_0)]
    class_package: Option<FString>,
    class: FString,
    #[gvas(ends_at = size, pass = class_package.is_some(), flatten)]
    block: Block,
}

/// Remnant II on disk. Its size, its checksum and its offsets are those of the inflated file.
#[derive(Wire, Fields)]
pub struct Compressed {
    #[gvas(coded = ArchiveAfterTheHead)]
    file: Payload,
}

struct ArchiveAfterTheHead;

const ARCHIVE: Archive = Archive::V2.prefixed();

impl Coding for ArchiveAfterTheHead {
    fn decode(&self, stored: &[u8], most: usize) -> Result<Vec<u8>> {
        let (head, archive) = stored.split_at(HEAD.min(stored.len()));
        Ok([head, &ARCHIVE.decode(archive, most)?].concat())
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        let (head, rest) = plain.split_at(HEAD.min(plain.len()));
        Ok([head, &ARCHIVE.encode(rest)?].concat())
    }
}
