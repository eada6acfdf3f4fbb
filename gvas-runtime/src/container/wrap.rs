//! Puts a wrapper back on.

use super::codec::Codec;
use super::deflater::{Deflater, deflate};
use super::kept_sizes::{Extent, has_unexplained_bytes, updated};
use super::layouts::{
    AstroneerHeader, BravelyDefaultHeader, Packing, PalworldHeader, SubnauticaHeader, XboxPrefix,
};
use super::plain_header::header_size;
use super::unwrap::header_versions;
use super::{Layer, Warning, Wrapper, chunked, oodle, unwrap_leniently};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::wire::{Wire, Writer};
use std::borrow::Cow;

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
        let mut warnings = Vec::new();
        for warning in writer.warnings.drain(..) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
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
        let mut warnings = Vec::new();
        writer.put(header);
        writer.put(&self.prefix);
        let stream_at = writer.position();
        self.pack(&self.with_lengths(wrapped)?, &mut writer, deflater, &mut warnings)?;

        let mut bytes = writer.into_bytes();
        let measured = [(Extent::Payload, wrapped.len()), (Extent::Stream, bytes.len() - stream_at)];
        let prefix = updated(&self.prefix, &self.prefix_sizes, &measured)?;
        let suffix = updated(&self.suffix, &self.suffix_sizes, &measured)?;
        bytes[header.len()..stream_at].copy_from_slice(&prefix);
        bytes.extend(&suffix);
        if prefix != self.prefix || suffix != self.suffix {
            warnings.push(Warning::KeptSizeUpdated);
        }
        if self.has_unknown_fields() {
            warnings.push(Warning::UnknownFieldsKept);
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
        matches!(self.layer, Layer::Subnautica { .. } | Layer::Palworld { xbox: Some(_), .. })
            || has_unexplained_bytes(&self.prefix, &self.prefix_sizes)
            || has_unexplained_bytes(&self.suffix, &self.suffix_sizes)
    }

    /// The wrapper that a changed payload is written in: zlib where the game takes it for Oodle.
    pub(crate) fn wrap_as_the_game_accepts(&self, payload: &[u8]) -> Result<Encoded> {
        match self.layer {
            Layer::Palworld { packing: Packing::Oodle, xbox } => {
                if let Some(file) = self.original_file(payload) {
                    return Ok(Encoded { bytes: file.to_vec(), warnings: Vec::new() });
                }
                let layer = Layer::Palworld { packing: Packing::Zlib, xbox };
                let mut encoded = Self { layer, original: None, ..self.clone() }.wrap(payload)?;
                encoded.warnings.push(Warning::OodleReplacedByZlib);
                Ok(encoded)
            }
            _ => self.wrap(payload),
        }
    }

    /// Inflating again costs less memory than keeping the payload, and is exact where a hash is not.
    fn original_file(&self, payload: &[u8]) -> Option<&[u8]> {
        let original = self.original.as_ref().filter(|original| original.digest == Digest::of(payload))?;
        let limits = Limits { inflated_bytes: usize::MAX, ..Limits::default() };
        (*unwrap_leniently(&original.file, &limits).1 == *payload).then_some(&original.file)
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

    fn pack(
        &self,
        data: &[u8],
        writer: &mut Writer<'_>,
        deflater: &mut Deflater,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        if matches!(
            self.layer,
            Layer::Chunked { codec: Codec::Oodle, .. } | Layer::Palworld { packing: Packing::Oodle, .. }
        ) {
            warnings.push(Warning::StoredOodleBlocks);
        }
        let payload_size = size(data)?;
        let stream: Cow<'_, [u8]> = match self.layer {
            Layer::None => data.into(),
            Layer::Zlib => deflater.pack(Codec::Zlib, data)?.into(),
            Layer::Chunked { ref method, codec, chunk_size, chunks_per_block } => {
                return chunked::pack(
                    writer,
                    deflater,
                    data,
                    method.as_ref(),
                    codec,
                    chunk_size,
                    chunks_per_block,
                );
            }
            Layer::Palworld { packing, xbox } => {
                xbox.map(|unknown| XboxPrefix { unknown, chunk_count: 1, end: [] }.write(writer, ()))
                    .transpose()?;
                let once = match packing {
                    Packing::Stored => data.to_vec(),
                    Packing::Zlib | Packing::ZlibTwice => deflater.pack(Codec::Zlib, data)?,
                    Packing::Oodle => oodle::store(data, oodle::MERMAID),
                };
                PalworldHeader { payload_size, packed_size: size(&once)?, packing }.write(writer, ())?;
                if packing == Packing::ZlibTwice { deflater.pack(Codec::Zlib, &once)? } else { once }.into()
            }
            Layer::BravelyDefault => BravelyDefaultHeader { payload_size }
                .write(writer, ())
                .and(deflater.pack(Codec::Zlib, data))?
                .into(),
            // The game's own streams have a 4 KiB window.
            Layer::Astroneer => {
                AstroneerHeader { payload_size }.write(writer, ()).and(deflate(data, 12))?.into()
            }
            Layer::Subnautica { version, unknown } => {
                SubnauticaHeader { version, unknown }.write(writer, ()).map(|()| data.into())?
            }
        };
        writer.put(&stream);
        Ok(())
    }
}

fn size(data: &[u8]) -> Result<u32> {
    u32::try_from(data.len()).map_err(|_| Error::new(ErrorKind::Limit, "a wrapper cannot hold 4 GiB or more"))
}
