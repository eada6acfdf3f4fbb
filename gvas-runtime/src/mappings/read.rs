//! Inflates a `.usmap` file within its limits, and reads the content.

use super::layouts::{Content, File, Packing, UsmapVersion};
use crate::container::oodle;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::{EngineRelease, VersionTable, Versions};
use crate::wire::{self, Reader, Wire};

/// The largest real file that we know inflates to 2.3 MB.
pub(super) const MOST_BYTES: usize = 64 << 20;
/// The same file has 55,000 names.
const MOST_ELEMENTS: usize = 1 << 20;
/// The engine's deepest type is an optional map of enums.
const DEEPEST: usize = 16;

pub(super) fn content(file: &[u8]) -> Result<Content> {
    require_a_known_start(file)?;
    let outer = Versions::for_release(EngineRelease::V5_4);
    let File { version, packing, inflated_size, packed, .. } = wire::from_bytes(file, &outer)?;
    let inflated = inflate(packing, packed, inflated_size as usize)?;

    let versions = version.over(&outer);
    let mut reader = Reader::new(&inflated, &versions).with_limits(limits());
    let content = reader.window(inflated.len(), |reader| Content::read(reader, ()));
    content.map_err(|error| error.with_hint("the offset counts from the start of the inflated mappings"))
}

pub(super) fn limits() -> Limits {
    Limits { depth: DEEPEST, elements: MOST_ELEMENTS, ..Limits::default() }
}

fn require_a_known_start(file: &[u8]) -> Result<()> {
    const LATEST: u8 = UsmapVersion::EnumValues as u8;
    match file {
        _ if file.len() > MOST_BYTES => Err(too_large()),
        [0xC4, 0x30, version, ..] if *version > LATEST => {
            let message = format!("this release reads mappings up to version {LATEST}, not {version}");
            Err(Error::new(ErrorKind::Unsupported, message).at(2))
        }
        [0xC4, 0x30, ..] => Ok(()),
        _ => Err(Error::new(
            ErrorKind::Malformed,
            "this is not a .usmap file, which starts with the bytes C4 30",
        )),
    }
}

fn too_large() -> Error {
    Error::new(ErrorKind::Limit, format!("mappings may have at most {} MiB, packed or not", MOST_BYTES >> 20))
}

fn inflate(packing: Packing, packed: Vec<u8>, size: usize) -> Result<Vec<u8>> {
    if size > MOST_BYTES {
        return Err(too_large());
    }
    let mut inflated = Vec::new();
    match packing {
        Packing::Plain => inflated = packed,
        Packing::Oodle => oodle::decompress(&packed, size, &mut inflated)?,
        Packing::Brotli | Packing::Zstandard => inflate_stream(packing, &packed, size, &mut inflated)?,
    }
    if inflated.len() != size {
        let message =
            format!("the mappings are damaged: they do not inflate to the {size} bytes that they state");
        return Err(Error::new(ErrorKind::Malformed, message));
    }
    Ok(inflated)
}

/// Stops one byte after `size`, which is enough to tell that the stream is too long.
#[cfg(feature = "mappings")]
fn inflate_stream(packing: Packing, packed: &[u8], size: usize, inflated: &mut Vec<u8>) -> Result<()> {
    use std::io::Read;
    const BUFFER: usize = 1 << 16;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Malformed, format!("the {packing:?} stream is damaged: {cause}"))
    };
    let stream: Box<dyn Read> = match packing {
        Packing::Brotli => Box::new(brotli_decompressor::Decompressor::new(packed, BUFFER)),
        _ => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?),
    };
    stream.take(size as u64 + 1).read_to_end(inflated).map(drop).map_err(|cause| damaged(&cause))
}

#[cfg(not(feature = "mappings"))]
fn inflate_stream(packing: Packing, _: &[u8], _: usize, _: &mut Vec<u8>) -> Result<()> {
    let message =
        format!("the data is compressed with {packing:?}; turn on the `mappings` feature of gvas-runtime");
    Err(Error::new(ErrorKind::Unsupported, message))
}
