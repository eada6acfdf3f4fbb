//! Puts a wrapper back on.

use super::compression::Compression;
use super::deflater::Deflater;
use super::envelope::{self, Stream};
use super::kept_sizes::{Extent, has_unexplained_bytes, updated};
use super::plain_header::header_size;
use super::unwrap::header_versions;
use super::{Layer, Wrapper, chunked, unwrap_leniently};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::path::Warning;
use crate::warning_kind::WarningKind;
use crate::wire::Writer;
use std::borrow::Cow;
use std::collections::HashSet;

/// The bytes of a file, and what its user should know about them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoded {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Ways in which the file differs from what the game would write.
    pub warnings: Vec<Warning>,
}

impl Encoded {
    /// What a writer has written, with each of its warnings once.
    pub(crate) fn of(mut writer: Writer<'_>) -> Self {
        let mut seen = HashSet::new();
        let warnings =
            writer.warnings.drain(..).filter(|kind| seen.insert(*kind)).map(Warning::from).collect();
        Self { bytes: writer.into_bytes(), warnings }
    }
}

impl Wrapper {
    /// The file for a payload. The payload that this wrapper was read with gives the identical file;
    /// any other gets every length recomputed.
    pub fn wrap(&self, payload: &[u8]) -> Result<Encoded> {
        if let Some(own) = self.own() {
            return own.wrap(&own.view, payload);
        }
        if let Some(file) = self.original_file(payload) {
            return Ok(Encoded { bytes: file.to_vec(), warnings: Vec::new() });
        }
        self.wrap_afresh(payload, &mut Deflater::default())
    }

    /// The file for a payload that is known to have changed.
    pub(crate) fn wrap_afresh(&self, payload: &[u8], deflater: &mut Deflater) -> Result<Encoded> {
        let (header, wrapped) = payload.split_at(self.plain_part_of(payload)?);
        let versions = header_versions();
        let mut writer = Writer::new(&versions);
        let mut warnings = Vec::from_iter(self.is_oodle().then(|| WarningKind::StoredOodleBlocks.into()));
        writer.put(header);
        writer.put(&self.prefix);
        let stream_at = writer.position();
        self.pack(&self.with_lengths(wrapped)?, &mut writer, deflater)?;

        let mut bytes = writer.into_bytes();
        let measured = [(Extent::Payload, wrapped.len()), (Extent::Stream, bytes.len() - stream_at)];
        let prefix = updated(&self.prefix, &self.prefix_sizes, &measured)?;
        let suffix = updated(&self.suffix, &self.suffix_sizes, &measured)?;
        bytes[header.len()..stream_at].copy_from_slice(&prefix);
        bytes.extend(&suffix);
        if prefix != self.prefix || suffix != self.suffix {
            warnings.push(WarningKind::KeptSizeUpdated.into());
        }
        if self.has_unknown_fields() {
            warnings.push(WarningKind::UnknownFieldsKept.into());
        }
        Ok(Encoded { bytes, warnings })
    }

    /// How many bytes at the start of the payload stay outside the wrapper.
    fn plain_part_of(&self, payload: &[u8]) -> Result<usize> {
        if !self.has_plain_header {
            return Ok(0);
        }
        header_size(payload)
            .ok_or_else(|| Error::mismatch("a save, whose body this wrapper compresses", "other bytes"))
    }

    fn has_unknown_fields(&self) -> bool {
        matches!(&self.layer, Layer::Envelope(envelope) if envelope.has_unknown_fields())
            || has_unexplained_bytes(&self.prefix, &self.prefix_sizes)
            || has_unexplained_bytes(&self.suffix, &self.suffix_sizes)
    }

    /// The same as [`wrap`](Self::wrap), but a changed payload goes into the envelope that the game takes instead.
    pub(crate) fn wrap_as_the_game_accepts(&self, payload: &[u8]) -> Result<Encoded> {
        let Layer::Envelope(envelope) = &self.layer else { return self.wrap(payload) };
        let Some((other, warning)) = envelope.for_a_changed_save() else { return self.wrap(payload) };
        if let Some(file) = self.original_file(payload) {
            return Ok(Encoded { bytes: file.to_vec(), warnings: Vec::new() });
        }
        let mut encoded =
            Self { layer: Layer::Envelope(other), original: None, ..self.clone() }.wrap(payload)?;
        encoded.warnings.push(warning);
        Ok(encoded)
    }

    /// Inflating again costs less memory than keeping the payload, and is exact where a hash is not.
    fn original_file(&self, payload: &[u8]) -> Option<&[u8]> {
        let original = self.original.as_ref().filter(|original| original.digest == Digest::of(payload))?;
        let limits = Limits { inflated_bytes: usize::MAX, ..Limits::default() };
        (*unwrap_leniently(&original.file, &original.formats, &limits).1 == *payload)
            .then_some(&original.file)
    }

    fn with_lengths<'a>(&self, payload: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        let mut data = Cow::Borrowed(payload);
        if let (Some(magic), true) = (self.magic, payload.starts_with(b"GVAS")) {
            data.to_mut()[..4].copy_from_slice(&magic);
        }
        for _ in 0..self.lengths {
            data = [&size(&data)?.to_le_bytes(), &*data].concat().into();
        }
        Ok(data)
    }

    fn pack(&self, data: &[u8], writer: &mut Writer<'_>, deflater: &mut Deflater) -> Result<()> {
        match &self.layer {
            Layer::None => writer.put(data),
            Layer::Zlib => writer.put(&deflater.pack(Compression::Zlib, data)?),
            Layer::Chunked { method, codec, chunk_size, chunks_per_block } => {
                let packing = chunked::Packing {
                    method: method.as_ref(),
                    codec: *codec,
                    chunk_size: *chunk_size,
                    chunks_per_block: *chunks_per_block,
                    earlier: &[],
                };
                chunked::pack(writer, deflater, data, &packing)?;
            }
            Layer::Envelope(envelope) => envelope::pack(&**envelope, data, writer, deflater)?,
        }
        Ok(())
    }

    fn is_oodle(&self) -> bool {
        match &self.layer {
            Layer::Chunked { codec, .. } => *codec == Compression::Oodle,
            Layer::Envelope(envelope) => envelope.stream() == Stream::Oodle,
            Layer::None | Layer::Zlib => false,
        }
    }
}

pub(super) fn size(data: &[u8]) -> Result<u32> {
    u32::try_from(data.len()).map_err(|_| Error::new(ErrorKind::Limit, "a wrapper cannot hold 4 GiB or more"))
}
