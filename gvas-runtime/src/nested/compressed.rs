//! Property lists under compression inside a byte array.

use super::lists::{Bytes, Lists, may_hold_a_length, next_tag, refuse_resize};
use crate::container::codec::Codec;
use crate::container::{self, Warning, Wrapper, starts_an_archive};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::property::Nested;
use crate::wire::Writer;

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
}

struct Opened<'a> {
    prefix: &'a [u8],
    stream: &'a [u8],
    tail: &'a [u8],
    method: Method,
    inflated: Vec<u8>,
}

enum Method {
    Stream(Codec),
    Archive(Wrapper),
}

/// The inflated data, if there is a compressed stream. Whatever it inflates is charged to `limits`.
pub(super) fn inflate(bytes: &[u8], limits: &mut Limits) -> Option<Vec<u8>> {
    open(bytes, limits).map(|opened| opened.inflated)
}

fn open<'a>(bytes: &'a [u8], limits: &mut Limits) -> Option<Opened<'a>> {
    // A stream after a tag belongs to that property, not to this array.
    let starts =
        (0..bytes.len().min(LONGEST_PREFIX)).take_while(|&at| !crate::property::looks_like_tag(&bytes[at..]));
    starts.into_iter().find_map(|start| {
        let (prefix, rest) = bytes.split_at(start);
        let (method, used, inflated) = match *rest {
            _ if starts_an_archive(rest) => {
                let (wrapper, inflated, error) = container::unwrap_leniently(rest, limits);
                limits.inflated_bytes = limits.inflated_bytes.saturating_sub(inflated.len());
                let used = rest.len() - wrapper.suffix.len();
                error.is_none().then(|| {
                    (Method::Archive(Wrapper { suffix: Vec::new(), ..wrapper }), used, inflated.into_owned())
                })?
            }
            [0x1F, 0x8B, 0x08, ..] => open_stream(Codec::Gzip, rest, limits)?,
            [first, second, ..] if first & 0x8F == 0x08 && u16::from_be_bytes([first, second]) % 31 == 0 => {
                open_stream(Codec::Zlib, rest, limits)?
            }
            _ => return None,
        };
        Some(Opened { prefix, stream: &rest[..used], tail: &rest[used..], method, inflated })
    })
}

fn open_stream(codec: Codec, stream: &[u8], limits: &mut Limits) -> Option<(Method, usize, Vec<u8>)> {
    let mut inflated = Vec::new();
    let mut outcome = codec.inflate(stream, SAMPLE.min(limits.inflated_bytes), &mut inflated);
    if inflated.len() > SAMPLE && next_tag(&inflated).is_some() {
        inflated.clear();
        outcome = codec.inflate(stream, limits.inflated_bytes, &mut inflated);
    }
    limits.inflated_bytes = limits.inflated_bytes.saturating_sub(inflated.len());
    Some((Method::Stream(codec), outcome.ok()?, inflated))
}

impl Compressed {
    pub fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        let inflated = self.lists.encode(nested, outer)?;
        let old = open(&self.original.0, &mut { *outer.limits() });
        let old = old.ok_or_else(|| {
            Error::new(ErrorKind::Malformed, "the original bytes of the nested data do not inflate")
        })?;
        if inflated == old.inflated {
            return Ok(self.original.0.clone());
        }
        let stream = match &old.method {
            Method::Stream(codec) => codec.pack(&inflated)?,
            Method::Archive(wrapper) => {
                let encoded = wrapper.wrap(&inflated)?;
                outer.has_stored_oodle |= encoded.warnings.contains(&Warning::StoredOodleBlocks);
                encoded.bytes
            }
        };
        let sizes = [(old.inflated.len(), inflated.len()), (old.stream.len(), stream.len())];
        let mut prefix = old.prefix.to_vec();
        let mut unexplained = old.prefix.to_vec();
        for (word, rest) in prefix.rchunks_exact_mut(4).zip(unexplained.rchunks_exact_mut(4)) {
            if let Some((_, new)) = sizes.iter().find(|(size, _)| *word == (*size as u32).to_le_bytes()) {
                word.copy_from_slice(&(*new as u32).to_le_bytes());
                rest.fill(0);
            }
        }
        let is_resized = sizes.iter().any(|(old, new)| old != new);
        if is_resized
            && !nested.may_resize
            && (may_hold_a_length(&unexplained) || may_hold_a_length(old.tail))
        {
            return Err(refuse_resize());
        }
        Ok([&prefix, &stream, old.tail].concat())
    }
}
