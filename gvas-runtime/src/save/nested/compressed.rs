//! Property lists under compression inside a byte array.

use super::lists::{Bytes, Lists, may_hold_a_length, next_tag, refuse_resize};
use crate::container::compression::Compression;
use crate::container::kept_sizes::{self, Extent, KeptSize, WIDTH};
use crate::container::{self, Inflater, Wrapper, starts_an_archive, stream_codec};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::property::Nested;
use crate::warning_kind::WarningKind;
use crate::wire::{Reader, Writer};

/// How far into the array the stream may start.
const LONGEST_PREFIX: usize = 64;
/// How much of a zlib stream is inflated to see whether it holds properties at all.
const SAMPLE: usize = 64 << 10;

#[derive(Clone)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Compressed {
    pub lists: Lists,
    /// Compressing again would give other bytes, so unchanged content gets these back.
    pub original: Bytes,
    /// The size of what the original bytes inflated to when they were read.
    #[cfg_attr(feature = "json", serde(skip))]
    pub inflated_size: usize,
}

struct Opened<'a> {
    prefix: &'a [u8],
    stream: &'a [u8],
    tail: &'a [u8],
    method: Method,
    inflated: Vec<u8>,
}

enum Method {
    Stream(Compression),
    Archive(Wrapper),
}

/// The inflated data, if there is a compressed stream. Whatever it inflates is charged to `limits`.
pub(crate) fn inflate(bytes: &[u8], limits: &mut Limits, inflater: &mut Inflater) -> Option<Vec<u8>> {
    open(bytes, limits, inflater).map(|opened| opened.inflated)
}

fn open<'a>(bytes: &'a [u8], limits: &mut Limits, inflater: &mut Inflater) -> Option<Opened<'a>> {
    // A stream after a tag belongs to that property, not to this array.
    let starts =
        (0..bytes.len().min(LONGEST_PREFIX)).take_while(|&at| !crate::property::looks_like_tag(&bytes[at..]));
    starts.into_iter().find_map(|start| {
        let (prefix, rest) = bytes.split_at(start);
        let (method, used, inflated) = match starts_an_archive(rest) {
            true => open_archive(rest, limits, inflater)?,
            false => open_stream(stream_codec(rest)?, rest, limits, inflater)?,
        };
        Some(Opened { prefix, stream: &rest[..used], tail: &rest[used..], method, inflated })
    })
}

fn open_archive(
    archive: &[u8],
    limits: &mut Limits,
    inflater: &mut Inflater,
) -> Option<(Method, usize, Vec<u8>)> {
    let (wrapper, inflated, error) = container::unwrap_with(archive, &[], limits, inflater);
    limits.inflated_bytes = limits.inflated_bytes.saturating_sub(inflated.len());
    let used = archive.len() - wrapper.suffix.len();
    let wrapper = Wrapper { suffix: Vec::new(), suffix_sizes: Vec::new(), ..wrapper };
    error.is_none().then(|| (Method::Archive(wrapper), used, inflated.into_owned()))
}

fn open_stream(
    codec: Compression,
    stream: &[u8],
    limits: &mut Limits,
    inflater: &mut Inflater,
) -> Option<(Method, usize, Vec<u8>)> {
    let mut inflated = Vec::new();
    let mut outcome = inflater.inflate(codec, stream, SAMPLE.min(limits.inflated_bytes), &mut inflated);
    if inflated.len() > SAMPLE && next_tag(&inflated).is_some() {
        inflated.clear();
        outcome = inflater.inflate(codec, stream, limits.inflated_bytes, &mut inflated);
    }
    limits.inflated_bytes = limits.inflated_bytes.saturating_sub(inflated.len());
    Some((Method::Stream(codec), outcome.ok()?, inflated))
}

impl Compressed {
    pub fn read_again(&self, reader: &mut Reader<'_>) -> Result<()> {
        let opened = open(reader.rest(), &mut { *reader.limits() }, &mut Inflater::default());
        let Opened { prefix, stream, tail, inflated, .. } =
            opened.ok_or_else(|| reader.error(ErrorKind::Malformed, "the nested data does not inflate"))?;
        reader.take(prefix.len())?;
        reader.note("kept bytes", prefix.len());
        reader.take(stream.len())?;
        reader.over_a_stream(stream.len(), inflated, |reader| self.lists.read_again(reader))?;
        reader.take(tail.len())?;
        reader.note("kept bytes", tail.len());
        Ok(())
    }

    pub fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        let inflated = self.lists.encode(nested, outer)?;
        let old = open(&self.original.0, &mut { *outer.limits() }, &mut outer.coders().inflater);
        let old = old.ok_or_else(|| {
            Error::new(ErrorKind::Malformed, "the original bytes of the nested data do not inflate")
        })?;
        if inflated == old.inflated {
            return Ok(self.original.0.clone());
        }
        let stream = match &old.method {
            Method::Stream(codec) => outer.coders().deflater.pack(*codec, &inflated)?,
            Method::Archive(wrapper) => {
                let encoded = wrapper.wrap_afresh(&inflated, &mut outer.coders().deflater)?;
                outer.warnings.extend(
                    encoded
                        .warnings
                        .into_iter()
                        .find(|warning| warning.kind == WarningKind::StoredOodleBlocks)
                        .map(|warning| warning.kind),
                );
                encoded.bytes
            }
        };
        let measured = [(Extent::Payload, inflated.len()), (Extent::Stream, stream.len())];
        if measured != old.measured() && !nested.may_resize && old.has_unexplained_bytes() {
            return Err(refuse_resize());
        }
        Ok([&kept_sizes::updated(old.prefix, &old.sizes(), &measured)?, &stream, old.tail].concat())
    }
}

/// Whether bytes before or after a compressed stream could be a checksum, or a length that is not known.
pub(crate) fn has_bytes_around_its_stream(bytes: &[u8], inflater: &mut Inflater) -> bool {
    open(bytes, &mut Limits::default(), inflater).is_some_and(|opened| opened.has_unexplained_bytes())
}

impl Opened<'_> {
    fn measured(&self) -> [(Extent, usize); 2] {
        [(Extent::Payload, self.inflated.len()), (Extent::Stream, self.stream.len())]
    }

    /// The numbers in front of the stream that equal its size, inflated or not.
    fn sizes(&self) -> Vec<KeptSize> {
        let of_the_rest = |at: usize| (Extent::Stream, self.prefix.len() - at - WIDTH + self.tail.len());
        kept_sizes::find(self.prefix, &self.measured(), |at| {
            [(Extent::Payload, 0), (Extent::Stream, 0), of_the_rest(at)]
        })
    }

    fn has_unexplained_bytes(&self) -> bool {
        kept_sizes::has_unexplained_bytes(self.prefix, &self.sizes()) || may_hold_a_length(self.tail)
    }
}
