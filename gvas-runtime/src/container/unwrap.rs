//! Takes a wrapper off.

use super::envelope::{EnvelopeFormat, Stream};
use super::kept_sizes::{self, Extent, REACH, WIDTH};
use super::plain_header::{CompressedBody, compressed_body};
use super::{Inflater, Layer, Original, Wrapper, chunked, starts_an_archive};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::property::looks_like_tag;
use crate::version::{EngineRelease, Versions};
use crate::wire::Reader;
use crate::wire::support::peek;
use std::borrow::Cow;
use std::sync::Arc;

/// How far into a file a game's own header may reach.
const LONGEST_PREFIX: usize = 64 << 10;

/// Detects a wrapper and returns it with the bare stream, which need not be a save. Bytes with no
/// known wrapper come back as they are.
pub(crate) fn unwrap<'a>(
    file: &'a [u8],
    formats: &[EnvelopeFormat],
    limits: &Limits,
) -> Result<(Wrapper, Cow<'a, [u8]>)> {
    match unwrap_leniently(file, formats, limits) {
        (_, _, Some(error)) => Err(error),
        (mut wrapper, payload, None) => {
            if !wrapper.layer.is_none() || !wrapper.prefix.is_empty() {
                wrapper.original = Some(Arc::new(Original {
                    file: file.to_vec(),
                    digest: Digest::of(&payload),
                    formats: formats.to_vec(),
                }));
            }
            Ok((wrapper, payload))
        }
    }
}

/// As much of the stream as can be had, and what stopped the rest.
pub(crate) fn unwrap_leniently<'a>(
    file: &'a [u8],
    formats: &[EnvelopeFormat],
    limits: &Limits,
) -> (Wrapper, Cow<'a, [u8]>, Option<Error>) {
    unwrap_with(file, formats, limits, &mut Inflater::default())
}

/// The same for one of many small archives.
pub(crate) fn unwrap_with<'a>(
    file: &'a [u8],
    formats: &[EnvelopeFormat],
    limits: &Limits,
    inflater: &mut Inflater,
) -> (Wrapper, Cow<'a, [u8]>, Option<Error>) {
    if file.starts_with(b"GVAS") {
        return unwrap_body(file, limits);
    }
    let mut wrapper = Wrapper::default();
    let versions = header_versions();
    let mut reader = Reader::new(file, &versions).with_limits(*limits);
    let mut output = Vec::new();
    let (mut payload, error) = match unpack(&mut reader, formats, inflater, &mut wrapper, &mut output) {
        Ok(true) => {
            wrapper.suffix = reader.rest().to_vec();
            (Cow::Owned(output), None)
        }
        Ok(false) => (Cow::Borrowed(&file[reader.position()..]), None),
        Err(error) => (Cow::Owned(output), Some(error.at(reader.position()))),
    };
    if matches!(wrapper.layer, Layer::Chunked { .. }) || payload.get(4..).is_some_and(starts_a_save) {
        wrapper.lengths = take_lengths(&mut payload, error.is_some());
    }
    if !payload.starts_with(b"GVAS") && follows_a_magic(payload.get(4..).unwrap_or_default()) {
        wrapper.magic = payload.first_chunk().copied();
        payload.to_mut()[..4].copy_from_slice(b"GVAS");
    }
    find_sizes(&mut wrapper, 0, file.len(), payload.len());
    (wrapper, payload, error)
}

/// The same for a file that starts as a save, where only the body can be wrapped.
fn unwrap_body<'a>(file: &'a [u8], limits: &Limits) -> (Wrapper, Cow<'a, [u8]>, Option<Error>) {
    let Some(CompressedBody { mut wrapper, header_size, inflated, outcome }) = compressed_body(file, limits)
    else {
        return (Wrapper::default(), Cow::Borrowed(file), None);
    };
    let mut payload = Cow::Owned(inflated);
    wrapper.lengths = take_lengths(&mut payload, false);
    find_sizes(&mut wrapper, header_size, file.len(), payload.len());
    payload.to_mut().splice(..0, file[..header_size].iter().copied());
    (wrapper, payload, outcome.err())
}

/// Takes off up to two numbers that each give the size of the rest, and returns how many there were.
fn take_lengths(payload: &mut Cow<'_, [u8]>, is_cut: bool) -> u8 {
    // A cut stream is shorter than its length says.
    let is_length = |rest: &[u8]| {
        rest.len() >= 4
            && (peek::<u32>(rest) as usize == rest.len() - 4 || (is_cut && starts_a_save(&rest[4..])))
    };
    let mut lengths = 0;
    while lengths < 2 && is_length(&payload[4 * usize::from(lengths)..]) {
        lengths += 1;
    }
    match (payload, 4 * usize::from(lengths)) {
        (Cow::Borrowed(bytes), skipped) => *bytes = &bytes[skipped..],
        (Cow::Owned(bytes), skipped) => drop(bytes.drain(..skipped)),
    }
    lengths
}

/// Notes the numbers in the wrapper's prefix and suffix that equal a size. The prefix starts at `start`.
fn find_sizes(wrapper: &mut Wrapper, start: usize, file_size: usize, payload_size: usize) {
    let Wrapper { prefix, suffix, lengths, .. } = &*wrapper;
    let outside = start + prefix.len() + suffix.len();
    let measured = [(Extent::Payload, payload_size), (Extent::Stream, file_size - outside)];
    let of_the_whole = [
        (Extent::Payload, 0),
        (Extent::Payload, WIDTH * usize::from(*lengths)),
        (Extent::Stream, 0),
        (Extent::Stream, outside),
    ];
    // A size in front may count from its own start or its end, up to the suffix or the end of the file.
    let of_the_rest = |at: usize| {
        let from_its_start = prefix.len() - at;
        [from_its_start - WIDTH, from_its_start]
            .map(|lead| [lead, lead + suffix.len()].map(|plus| (Extent::Stream, plus)))
    };
    let in_prefix = |at| of_the_whole.into_iter().chain(of_the_rest(at).into_iter().flatten());
    let in_suffix = |at| of_the_whole.into_iter().chain([(Extent::Stream, start + prefix.len() + at)]);

    let prefix_sizes = kept_sizes::find(prefix, &measured, in_prefix);
    if suffix.len() <= REACH {
        wrapper.suffix_sizes = kept_sizes::find(suffix, &measured, in_suffix);
    }
    wrapper.prefix_sizes = prefix_sizes;
}

/// No wrapper's header has a gate, so any versions do.
pub(crate) fn header_versions() -> Versions {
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
fn unpack(
    reader: &mut Reader<'_>,
    formats: &[EnvelopeFormat],
    inflater: &mut Inflater,
    wrapper: &mut Wrapper,
    output: &mut Vec<u8>,
) -> Result<bool> {
    let Some((envelope, sizes)) = super::envelope::read_header(formats, reader)? else {
        return unpack_after_prefix(reader, inflater, wrapper, output);
    };
    let stream = envelope.stream();
    wrapper.layer = Layer::Envelope(envelope);
    stream.unpack(reader, sizes, output).map(|()| stream != Stream::Rest)
}

fn unpack_after_prefix(
    reader: &mut Reader<'_>,
    inflater: &mut Inflater,
    wrapper: &mut Wrapper,
    output: &mut Vec<u8>,
) -> Result<bool> {
    let file = reader.rest();
    // An archive or a save inside another known format, or inside a property, is not a wrapper's payload.
    let is_foreign = !starts_an_archive(file) && super::recognize(file).is_some();
    let reach = if is_foreign || looks_like_tag(file) || follows_a_magic(file.get(4..).unwrap_or_default()) {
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
        chunked::unpack(reader, inflater, &mut wrapper.layer, output)?;
    }
    Ok(is_archive)
}
