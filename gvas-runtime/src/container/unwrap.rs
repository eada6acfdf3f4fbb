//! Takes a wrapper off.

use super::codec::{Codec, allowed};
use super::layouts::{
    AstroneerHeader, BravelyDefaultHeader, Packing, PalworldHeader, SubnauticaHeader, XboxPrefix,
};
use super::{Layer, Original, Wrapper, chunked, starts_an_archive};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::{EngineRelease, Versions};
use crate::wire::support::peek;
use crate::wire::{Reader, Wire};
use std::borrow::Cow;
use std::sync::Arc;

/// How far into a file a game's own header may reach.
const LONGEST_PREFIX: usize = 64 << 10;

/// Detects a wrapper and returns it with the bare stream, which need not be a save. Bytes with no
/// known wrapper come back as they are.
pub fn unwrap<'a>(file: &'a [u8], limits: &Limits) -> Result<(Wrapper, Cow<'a, [u8]>)> {
    match unwrap_leniently(file, limits) {
        (_, _, Some(error)) => Err(error),
        (mut wrapper, payload, None) => {
            if wrapper.layer != Layer::None || !wrapper.prefix.is_empty() {
                wrapper.original =
                    Some(Arc::new(Original { file: file.to_vec(), payload_size: payload.len() }));
            }
            Ok((wrapper, payload))
        }
    }
}

/// As much of the stream as can be had, and what stopped the rest.
pub(crate) fn unwrap_leniently<'a>(
    file: &'a [u8],
    limits: &Limits,
) -> (Wrapper, Cow<'a, [u8]>, Option<Error>) {
    let mut wrapper = Wrapper::default();
    if file.starts_with(b"GVAS") {
        return (wrapper, Cow::Borrowed(file), None);
    }
    let versions = header_versions();
    let mut reader = Reader::new(file, &versions).with_limits(*limits);
    let mut output = Vec::new();
    let (mut payload, error) = match unpack(&mut reader, &mut wrapper, &mut output) {
        Ok(true) => {
            wrapper.suffix = reader.rest().to_vec();
            (Cow::Owned(output), None)
        }
        Ok(false) => (Cow::Borrowed(&file[reader.position()..]), None),
        Err(error) => (Cow::Owned(output), Some(error.at(reader.position()))),
    };
    let may_have_lengths =
        matches!(wrapper.layer, Layer::Chunked { .. }) || payload.get(4..).is_some_and(starts_a_save);
    // A cut stream is shorter than its length says.
    let is_length = |rest: &[u8]| {
        rest.len() >= 4
            && (peek::<u32>(rest) as usize == rest.len() - 4
                || (error.is_some() && starts_a_save(&rest[4..])))
    };
    while may_have_lengths && wrapper.lengths < 2 && is_length(&payload[4 * usize::from(wrapper.lengths)..]) {
        wrapper.lengths += 1;
    }
    match (&mut payload, 4 * usize::from(wrapper.lengths)) {
        (Cow::Borrowed(bytes), skipped) => *bytes = &bytes[skipped..],
        (Cow::Owned(bytes), skipped) => drop(bytes.drain(..skipped)),
    }
    if !payload.starts_with(b"GVAS") && follows_a_magic(payload.get(4..).unwrap_or_default()) {
        wrapper.magic = payload.first_chunk().copied();
        payload.to_mut()[..4].copy_from_slice(b"GVAS");
    }
    (wrapper, payload, error)
}

/// No wrapper's header has a gate, so any versions do.
pub(super) fn header_versions() -> Versions {
    Versions::for_release(EngineRelease::V4_0)
}

fn starts_a_save(bytes: &[u8]) -> bool {
    bytes.strip_prefix(b"GVAS").is_some_and(follows_a_magic)
}

/// A save-game version, a UE4 version, then either a UE5 version or an engine's major version.
fn follows_a_magic(bytes: &[u8]) -> bool {
    let word = |at: usize| peek::<u32>(bytes.get(at..).unwrap_or_default());
    (1..100).contains(&word(0))
        && (400..1000).contains(&word(4))
        && ((1000..2000).contains(&word(8)) || matches!(word(8) & 0xFFFF, 4 | 5))
}

/// Returns whether the payload went to `output`; otherwise it is what the reader has left.
fn unpack(reader: &mut Reader<'_>, wrapper: &mut Wrapper, output: &mut Vec<u8>) -> Result<bool> {
    let file = reader.rest();
    let zlib_size = match (file.get(8..11).unwrap_or_default(), file) {
        (b"CNK" | b"PlZ" | b"PlM", _) => return unpack_palworld(reader, wrapper, output).map(|()| true),
        (_, [b'S', b'A', b'V', b'E', 1, 0, 0, 0, ..]) => {
            wrapper.layer = Layer::BravelyDefault;
            BravelyDefaultHeader::read(reader, ())?.payload_size
        }
        (_, [0xBE, 0x40, 0x37, 0x4A, ..]) => {
            wrapper.layer = Layer::Astroneer;
            AstroneerHeader::read(reader, ())?.payload_size
        }
        (_, [b'G', b'S', b'W', b'U', ..]) => {
            let SubnauticaHeader { version, unknown } = SubnauticaHeader::read(reader, ())?;
            wrapper.layer = Layer::Subnautica { version, unknown };
            return Ok(false);
        }
        _ => return unpack_after_prefix(reader, wrapper, output),
    };
    unpack_stream(reader, Codec::Zlib, zlib_size, output).map(|()| true)
}

fn unpack_stream(reader: &mut Reader<'_>, codec: Codec, size: u32, output: &mut Vec<u8>) -> Result<()> {
    let used = codec.unpack(reader.rest(), allowed(size.into(), 0, reader.limits())?, output)?;
    reader.take(used).map(drop)
}

fn unpack_after_prefix(reader: &mut Reader<'_>, wrapper: &mut Wrapper, output: &mut Vec<u8>) -> Result<bool> {
    let file = reader.rest();
    // An archive or a save inside another known format, or inside a property, is not a wrapper's payload.
    let is_foreign = !starts_an_archive(file) && super::recognize(file).is_some();
    let reach = if is_foreign || follows_a_magic(file.get(4..).unwrap_or_default()) {
        0
    } else {
        file.len().min(LONGEST_PREFIX)
    };
    let mut places = (0..reach).take_while(|&at| !file[at..].starts_with(b"ByteProperty\0"));
    let Some(start) = places.find(|&at| starts_an_archive(&file[at..]) || starts_a_save(&file[at..])) else {
        return Ok(false);
    };
    let is_archive = starts_an_archive(&file[start..]);
    let ends_in_length =
        !is_archive && start >= 4 && peek::<u32>(&file[start - 4..]) as usize == file.len() - start;
    wrapper.prefix = reader.take(start - if ends_in_length { 4 } else { 0 })?.to_vec();
    if is_archive {
        chunked::unpack(reader, &mut wrapper.layer, output)?;
    }
    Ok(is_archive)
}

fn unpack_palworld(reader: &mut Reader<'_>, wrapper: &mut Wrapper, output: &mut Vec<u8>) -> Result<()> {
    let xbox = reader.rest()[8..].starts_with(b"CNK").then(|| XboxPrefix::read(reader, ())).transpose()?;
    if let Some(XboxPrefix { chunk_count: count @ (0 | 2..), .. }) = xbox {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!("a CNK file of {count} chunks is not supported"),
        ));
    }
    let PalworldHeader { payload_size, packed_size, packing } = PalworldHeader::read(reader, ())?;
    wrapper.layer = Layer::Palworld { packing, xbox: xbox.map(|prefix| prefix.unknown) };
    match packing {
        Packing::Stored => unpack_stream(reader, Codec::Stored, payload_size, output),
        Packing::Zlib => unpack_stream(reader, Codec::Zlib, payload_size, output),
        Packing::Oodle => reader
            .window(packed_size as usize, |reader| unpack_stream(reader, Codec::Oodle, payload_size, output)),
        Packing::ZlibTwice => {
            let size = allowed(payload_size.into(), 0, reader.limits())?;
            let mut once = Vec::new();
            let outer = unpack_stream(reader, Codec::Zlib, packed_size, &mut once);
            // The inner stream is inflated even if the outer one is cut, for salvage.
            outer.and(Codec::Zlib.unpack(&once, size, output).map(drop))
        }
    }
}
