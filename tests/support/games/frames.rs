//! The wrappers of Persona 3 Reload, Bus Simulator 21, Days Gone and The Quarry, and what all wrappers are made of.

use crate::bytes::{archive, ints, size, string, zlib};
use std::io::Read;

/// The `u32` at an offset.
pub fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// zlib's CRC-32, a bit at a time.
pub fn crc32(bytes: &[u8]) -> [u8; 4] {
    let shift = |crc: u32, _: u8| if crc & 1 == 1 { (crc >> 1) ^ 0xEDB8_8320 } else { crc >> 1 };
    let crc = bytes.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    (!crc).to_le_bytes()
}

/// What a zlib stream holds.
pub fn inflate(stream: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::ZlibDecoder::new(stream).read_to_end(&mut plain).unwrap();
    plain
}

/// What a chunked archive holds, of zlib chunks or stored Oodle blocks. Each size in its headers is asserted.
pub fn unarchive(mut rest: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while !rest.is_empty() {
        assert_eq!(rest[..4], *b"\xC1\x83\x2A\x9E");
        let totals_at = if word(rest, 4) == 0 { 16 } else { 17 };
        let plain_total = word(rest, totals_at + 8);
        let chunks = plain_total.div_ceil(word(rest, 8));
        let chunks_at = totals_at + 16 + 16 * chunks;
        let mut at = chunks_at;
        let plain_before = plain.len();
        for row in (0..chunks).map(|chunk| totals_at + 16 + 16 * chunk) {
            let stream = &rest[at..at + word(rest, row)];
            let chunk = if stream[0] == 0xCC { stream[2..].to_vec() } else { inflate(stream) };
            assert_eq!(chunk.len(), word(rest, row + 8));
            plain.extend(chunk);
            at += stream.len();
        }
        assert_eq!((at - chunks_at, plain.len() - plain_before), (word(rest, totals_at), plain_total));
        rest = &rest[at..];
    }
    plain
}

/// A chunked archive of one stored Oodle block.
pub fn oodle_archive(plain: &[u8]) -> Vec<u8> {
    let sizes = ints(&[plain.len() as i32 + 2, 0, plain.len() as i32, 0]);
    [&b"\xC1\x83\x2A\x9E"[..], &ints(&[0, 0x2_0000, 0]), &sizes, &sizes, b"\xCC\x06", plain].concat()
}

/// What follows a size that counts all the rest.
pub fn after_its_size(bytes: &[u8]) -> Vec<u8> {
    assert_eq!(word(bytes, 0), bytes.len() - 4);
    bytes[4..].to_vec()
}

/// A size, and then these bytes.
pub fn sized(bytes: &[u8]) -> Vec<u8> {
    [&size(bytes), bytes].concat()
}

const PERSONA_KEY: &[u8; 31] = b"ae5zeitaix1joowooNgie3fahP5Ohph";

fn swap_bits(byte: u8) -> u8 {
    let sources = [4, 5, 2, 3, 0, 1, 6, 7];
    sources.iter().enumerate().map(|(bit, source)| ((byte >> source) & 1) << bit).sum()
}

/// A file of Persona 3 Reload.
pub fn scramble(plain: &[u8]) -> Vec<u8> {
    (0..plain.len()).map(|at| swap_bits(plain[at]) ^ PERSONA_KEY[at % 31]).collect()
}

/// Undoes [`scramble`].
pub fn unscramble(file: &[u8]) -> Vec<u8> {
    (0..file.len()).map(|at| swap_bits(file[at] ^ PERSONA_KEY[at % 31])).collect()
}

/// A stored file of Bus Simulator 21.
pub fn seal_stored_bus(list: &[u8]) -> Vec<u8> {
    [&b"\xDF\xB7\x07\xF8"[..], &[0; 9], &sized(list), &crc32(list)].concat()
}

/// A compressed one.
pub fn seal_compressed_bus(list: &[u8]) -> Vec<u8> {
    let packed = zlib(list);
    [&b"\x2C\x35\x82\x20\0"[..], &ints(&[1, 1]), &size(list), &sized(&packed), &crc32(&packed)].concat()
}

/// The list in either.
pub fn open_bus(file: &[u8]) -> Vec<u8> {
    let is_compressed = file[5] == 1;
    let (front, checksum) = file.split_at(file.len() - 4);
    let stored = after_its_size(&front[if is_compressed { 17 } else { 13 }..]);
    assert_eq!(checksum, crc32(&stored));
    let list = if is_compressed { inflate(&stored) } else { stored };
    assert_eq!(word(file, 13), list.len());
    list
}

/// A file of Days Gone.
pub fn seal_days_gone(save: &[u8]) -> Vec<u8> {
    [&b"pmOc"[..], &size(save), &oodle_archive(save)].concat()
}

/// The save in it.
pub fn open_days_gone(file: &[u8]) -> Vec<u8> {
    let save = unarchive(&file[8..]);
    assert_eq!(word(file, 4), save.len());
    save
}

/// A file of The Quarry.
pub fn seal_quarry(saves: &[&[u8]]) -> Vec<u8> {
    let checkpoint = |save: &&[u8]| {
        let packed = archive(save);
        let sizes = ints(&[packed.len() as i32 + 4, save.len() as i32]);
        [string("Lodge"), string("Act_1"), sizes, packed, ints(&[0])].concat()
    };
    let front = [&b"\x73\x26\x60\x53"[..], &ints(&[1]), &string("{}"), &ints(&[0])].concat();
    [front, saves.iter().flat_map(checkpoint).collect(), b"0123456789ABCDEF".repeat(2)].concat()
}

/// Each save in it.
pub fn open_quarry(file: &[u8]) -> Vec<Vec<u8>> {
    let after_a_string = |at: usize| at + 4 + word(file, at);
    let mut at = after_a_string(8) + 4;
    let mut saves = Vec::new();
    while at < file.len() - 32 {
        let sizes_at = after_a_string(after_a_string(at));
        let end = sizes_at + 4 + word(file, sizes_at);
        let save = unarchive(&file[sizes_at + 8..end]);
        assert_eq!((word(file, sizes_at + 4), word(file, end)), (save.len(), 0));
        saves.push(save);
        at = end + 4;
    }
    assert_eq!(at, file.len() - 32);
    saves
}
