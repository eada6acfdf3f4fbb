//! Knows other formats, and compressed streams, by how they start.

use super::compression::Compression;
use super::{Inflater, starts_an_archive};
use crate::error::ErrorKind;

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"SQLite format 3\0", "an SQLite database"),
    (b"\x89PNG\r\n\x1A\n", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GVAS", "a GVAS save"),
    (b"\x1F\x8B\x08", "gzip-compressed data"),
    (b"\x78\x01", "zlib-compressed data"),
    (b"\x78\x5E", "zlib-compressed data"),
    (b"\x78\x9C", "zlib-compressed data"),
    (b"\x78\xDA", "zlib-compressed data"),
    (b"\x8C\x06", "Oodle-compressed data"),
    (b"\x8C\x0A", "Oodle-compressed data"),
    (b"\x28\xB5\x2F\xFD", "Zstandard-compressed data"),
    (b"\x04\x22\x4D\x18", "LZ4-compressed data"),
    (b"\xFD7zXZ\0", "xz-compressed data"),
    (b"BZh", "bzip2-compressed data"),
    (b"PK\x03\x04", "a zip archive"),
    (b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"),
    (b"Rar!\x1A\x07", "a RAR archive"),
    (b"\xC1\x83\x2A\x9E", "an Unreal asset"),
    (b"\x9E\x2A\x83\xC1", "a big-endian console archive"),
    (b"SAVG", "a big-endian console save"),
    (b"version https://git-lfs.", "a Git LFS pointer; `git lfs pull` fetches the file that it stands for"),
    (b"/annex/objects/", "a git-annex pointer; `git annex get` fetches the file that it stands for"),
];

/// Names the format that bytes start with, such as "an SQLite database", if it is a known one.
pub fn recognize(bytes: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, name)| *name);
    starts_an_archive(bytes).then_some("a chunked compressed archive").or(known)
}

/// Where the first zlib stream, gzip stream or chunked archive starts, if one does in the first 64 KiB.
pub(crate) fn compressed_stream_in(bytes: &[u8]) -> Option<usize> {
    const REACH: usize = 64 << 10;
    /// Each try inflates a little, and chance offers about one for each thousand bytes.
    const MOST_TRIES: usize = 1000;
    let may_start = |rest: &[u8]| starts_an_archive(rest) || stream_codec(rest).is_some();
    let starts = |rest: &[u8]| {
        starts_an_archive(rest) || stream_codec(rest).is_some_and(|codec| inflates(codec, rest))
    };
    (0..bytes.len().min(REACH))
        .filter(|&at| may_start(&bytes[at..]))
        .take(MOST_TRIES)
        .find(|&at| starts(&bytes[at..]))
}

/// The codec whose header the bytes start with. A zlib header is two bytes, so chance often makes one.
pub(crate) fn stream_codec(bytes: &[u8]) -> Option<Compression> {
    match *bytes {
        [0x1F, 0x8B, 0x08, ..] => Some(Compression::Gzip),
        [first, second, ..] if first & 0x8F == 0x08 && u16::from_be_bytes([first, second]) % 31 == 0 => {
            Some(Compression::Zlib)
        }
        _ => None,
    }
}

/// Chance often lets random bytes inflate to a few hundred. So a stream must reach its checksum, give far more than
/// that, or run into the end of the file after a good part of it.
fn inflates(codec: Compression, bytes: &[u8]) -> bool {
    const PROOF: usize = 32 << 10;
    const PROOF_IF_CUT: usize = 2 << 10;
    let mut sample = Vec::new();
    match Inflater::default().inflate(codec, bytes, PROOF, &mut sample) {
        Ok(_) => true,
        Err(error) if error.kind() == ErrorKind::Truncated => sample.len() > PROOF_IF_CUT,
        Err(_) => sample.len() > PROOF,
    }
}
