//! Gets as much of the stream as possible out of a damaged wrapper.

use super::repair::without_final_zeros;
use crate::container::envelope::{self, EnvelopeFormat};
use crate::container::kept_sizes::{self, Extent, KeptSize, WIDTH};
use crate::container::layouts::BlockHeader;
use crate::container::{Layer, Wrapper, oodle, starts_an_archive, step_over_block, unwrap_leniently};
use crate::error::{Error, ErrorKind};
use crate::limits::Limits;
use crate::save::Codec;
use crate::version::{EngineRelease, Versions};
use crate::wire::inflating::allowed;
use crate::wire::{Reader, Wire};
use std::borrow::Cow;

/// No block of a real save is compressed to less than this part of its size.
const MOST_GROWTH: usize = 1040;

pub struct Stream<'a> {
    pub wrapper: Wrapper,
    pub payload: Cow<'a, [u8]>,
    /// What is wrong with the wrapper.
    pub error: Option<Error>,
}

pub fn recover<'a>(whole: &'a [u8], codec: &Codec, limits: &Limits) -> Stream<'a> {
    let (mut wrapper, mut payload, mut error) = unwrap_leniently(whole, codec.envelopes, limits);
    // A tail of zeros would inflate to plausible nonsense.
    let file = without_final_zeros(whole);
    if error.is_some() && file.len() < whole.len() {
        let (shorter, bytes, cause) = unwrap_leniently(file, codec.envelopes, limits);
        wrapper = shorter;
        payload = bytes;
        error = cause.or(error);
    }
    let versions = Versions::for_release(EngineRelease::V4_0);
    let reader = &mut Reader::new(file, &versions).with_limits(*limits);
    match wrapper.layer {
        Layer::Envelope(ref envelope) if error.is_some() && envelope.stream() == envelope::Stream::Oodle => {
            payload = whole_oodle_blocks(reader, codec.envelopes).map_or(payload, Cow::Owned);
        }
        Layer::Chunked { .. } => {
            if error.is_some() {
                recognize_declared_sizes(&mut wrapper, file, &versions);
            }
            if let Some(blocks) = error.as_ref().and_then(|_| around_bad_blocks(reader, wrapper.prefix.len()))
            {
                payload = blocks.into();
                wrapper.lengths = 0;
            }
            // An archive that is cut between two blocks shows it only by the length in front.
            let save_at = [0, 4, 8]
                .into_iter()
                .find(|&at| payload.get(at..).is_some_and(|rest| rest.starts_with(b"GVAS")));
            if let Some(at @ 1..) = save_at {
                payload.to_mut().drain(..at);
                wrapper.lengths += at as u8 / 4;
                error.get_or_insert(Error::new(ErrorKind::Truncated, "the archive is shorter than it says"));
            }
        }
        _ => {}
    }
    Stream { wrapper, payload, error }
}

/// What a cut archive inflates to is not the size that a game's header holds, but its first block declares that.
fn recognize_declared_sizes(wrapper: &mut Wrapper, file: &[u8], versions: &Versions) {
    let mut reader = Reader::new(file.get(wrapper.prefix.len()..).unwrap_or_default(), versions);
    if let Ok(BlockHeader { total, .. }) = BlockHeader::read(&mut reader, ()) {
        let declared = [(Extent::Payload, total.unpacked as usize)];
        let lengths = WIDTH * usize::from(wrapper.lengths);
        let sizes = kept_sizes::find(&wrapper.prefix, &declared, |_| [(Extent::Payload, 0)]);
        wrapper.prefix_sizes = sizes.into_iter().map(|size| KeptSize { plus: lengths, ..size }).collect();
    }
}

pub fn warning(error: &Error) -> String {
    match error.kind() {
        ErrorKind::Truncated => format!("the wrapper is cut: {error}"),
        _ => format!("the wrapper is damaged, so values that look whole may be wrong: {error}"),
    }
}

fn whole_oodle_blocks(reader: &mut Reader<'_>, formats: &[EnvelopeFormat]) -> Option<Vec<u8>> {
    let (_, sizes) = envelope::read_header(formats, reader).ok()??;
    let size = allowed(sizes.payload.into(), 0, reader.limits()).ok()?;
    Some(oodle::decompress_start(reader.rest(), size))
}

/// Blocks are compressed apart, so zeros can stand in for a damaged one. `None` if no good block
/// follows a bad one.
fn around_bad_blocks(reader: &mut Reader<'_>, prefix: usize) -> Option<Vec<u8>> {
    reader.take(prefix).ok()?;
    let mut output = Vec::new();
    let mut has_gap = false;
    while starts_an_archive(reader.rest()) {
        let start = reader.rest();
        let room = reader.limits().inflated_bytes.saturating_sub(output.len());
        let declared = step_over_block(reader).filter(|_| starts_an_archive(reader.rest()));
        let block = if declared.is_some() { &start[..start.len() - reader.rest().len()] } else { start };
        let (wrapper, bytes, error) =
            unwrap_leniently(block, &[], &Limits { inflated_bytes: room, ..*reader.limits() });
        if let (Some(size), Some(_)) = (declared, error) {
            let size =
                Some(size).filter(|&size| size <= room.min(block.len().saturating_mul(MOST_GROWTH)))?;
            // The first block holds the header, and what can be had of it is worth more than zeros.
            if output.is_empty() {
                return None;
            }
            output.resize(output.len() + size, 0);
            has_gap = true;
            continue;
        }
        output.extend(std::iter::repeat_n(0, 4 * usize::from(wrapper.lengths)).chain(bytes.iter().copied()));
        if declared.is_none() {
            break;
        }
    }
    has_gap.then_some(output)
}
