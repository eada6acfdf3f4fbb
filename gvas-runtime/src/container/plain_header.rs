//! A save whose header is plain, and whose body alone is compressed.

use super::compression::Compression;
use super::unwrap::header_versions;
use super::{Inflater, Layer, Wrapper, chunked, starts_an_archive, stream_codec};
use crate::error::Result;
use crate::header::Header;
use crate::limits::Limits;
use crate::property::{looks_like_tag, starts_with_a_list};
use crate::wire::inflating::allowed;
use crate::wire::{FString, Reader, Wire};

/// How many bytes of its own a game may put between the class name and the compressed body.
const LONGEST_GAP: usize = 64;
/// Two lengths and a control byte may stand before the first tag.
const LONGEST_LEAD_IN: usize = 9;

/// Where the class name ends, if the bytes start with a header.
pub(crate) fn header_size(bytes: &[u8]) -> Option<usize> {
    let versions = header_versions();
    let mut reader = Reader::new(bytes, &versions);
    Header::read(&mut reader, ()).ok()?;
    FString::read(&mut reader, ()).ok()?;
    Some(reader.position())
}

/// A body that was found under compression.
pub(super) struct CompressedBody {
    pub wrapper: Wrapper,
    pub header_size: usize,
    /// As much as could be inflated.
    pub inflated: Vec<u8>,
    pub outcome: Result<()>,
}

/// `None` unless the file has a compressed stream where its body should be, and that holds properties.
pub(super) fn compressed_body(file: &[u8], limits: &Limits) -> Option<CompressedBody> {
    let header_size = header_size(file)?;
    let body = &file[header_size..];
    (0..body.len().min(LONGEST_GAP))
        .take_while(|&at| !looks_like_tag(&body[at..]))
        .filter(|&at| starts_an_archive(&body[at..]) || stream_codec(&body[at..]) == Some(Compression::Zlib))
        .find_map(|start| body_at(file, header_size, start, limits))
}

fn body_at(file: &[u8], header_size: usize, start: usize, limits: &Limits) -> Option<CompressedBody> {
    let body = &file[header_size..];
    let versions = header_versions();
    let limits = Limits { inflated_bytes: limits.inflated_bytes.saturating_sub(header_size), ..*limits };
    let mut reader = Reader::new(file, &versions).with_limits(limits);
    reader.move_to(&body[start..]);
    let mut wrapper =
        Wrapper { prefix: body[..start].to_vec(), has_plain_header: true, ..Wrapper::default() };
    let mut inflated = Vec::new();
    let outcome =
        unpack(&mut reader, &mut wrapper.layer, &mut inflated).map_err(|error| error.at(reader.position()));
    if outcome.is_ok() {
        wrapper.suffix = reader.rest().to_vec();
    }
    let holds_properties = (0..=LONGEST_LEAD_IN).filter_map(|at| inflated.get(at..)).any(starts_with_a_list);
    // A stream that does not inflate is damaged, whatever it held. Only the usual zlib header, where a
    // number would end, is too unlikely to be chance.
    let is_the_usual_zlib = start.is_multiple_of(size_of::<u32>()) && body[start..].starts_with(b"\x78\x9C");
    let is_lost = outcome.is_err() && (is_the_usual_zlib || starts_an_archive(&body[start..]));
    (holds_properties || is_lost).then_some(CompressedBody { wrapper, header_size, inflated, outcome })
}

fn unpack(reader: &mut Reader<'_>, layer: &mut Layer, inflated: &mut Vec<u8>) -> Result<()> {
    if starts_an_archive(reader.rest()) {
        return chunked::unpack(reader, &mut Inflater::default(), layer, inflated);
    }
    *layer = Layer::Zlib;
    let outcome = Inflater::default().inflate(
        Compression::Zlib,
        reader.rest(),
        reader.limits().inflated_bytes,
        inflated,
    );
    // Nothing declares this stream's size, so only the limit can have been exceeded.
    allowed(inflated.len() as u64, 0, reader.limits())?;
    reader.take(outcome?).map(drop)
}
