//! Says what bytes look like when they are not a save.

use super::starts_an_archive;
use crate::error::{Error, ErrorKind};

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
    (b"\x11\0\0\0ABF_SAVE_VERSION\0", "an Abiotic Factor Game Pass bundle"),
    (b"\xC1\x83\x2A\x9E", "an Unreal asset"),
    (b"\x9E\x2A\x83\xC1", "a big-endian console archive"),
    (b"SAVG", "a big-endian console save"),
];

/// Names the format that bytes start with, such as "an SQLite database", if it is a known one.
pub fn recognize(bytes: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, name)| *name);
    starts_an_archive(bytes).then_some("a chunked compressed archive").or(known)
}

pub(crate) fn not_a_save(bytes: &[u8]) -> Error {
    let sample = &bytes[..bytes.len().min(4096)];
    let is_text = sample.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    let likeness = match recognize(bytes) {
        _ if bytes.is_empty() => "the file is empty".to_owned(),
        _ if bytes.iter().all(|&byte| byte == 0) => {
            "the file is all zeros, as a crash during saving leaves it".to_owned()
        }
        Some(name) => format!("it looks like {name}"),
        None if is_text => "it looks like text".to_owned(),
        None if looks_random(sample) => "its bytes look random, so it is probably encrypted".to_owned(),
        None => format!("it starts with \"{}\"", sample[..sample.len().min(12)].escape_ascii()),
    };
    Error::new(ErrorKind::NotASave, format!("not a GVAS save: {likeness}"))
}

/// Two random bytes are equal once in 256 times; in structured data, far more often.
fn looks_random(sample: &[u8]) -> bool {
    let mut counts = [0_usize; 256];
    sample.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let equal_pairs: usize = counts.iter().map(|count| count * count.saturating_sub(1)).sum();
    sample.len() >= 64 && equal_pairs * 128 < sample.len() * (sample.len() - 1)
}
