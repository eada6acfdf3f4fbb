//! A save's wrapper in the JSON form. That of a pack is among the layouts instead.

use super::document::{is_default, is_empty};
use crate::container::compression::Compression;
use crate::container::envelope::{Envelope, StreamSizes, read_header};
use crate::container::kept_sizes::KeptSize;
use crate::container::layouts::Method;
use crate::container::{Layer, Wrapper, header_versions};
use crate::error::{Error, Result};
use crate::save::Codec;
use crate::save::nested::Bytes;
use crate::wire::{Reader, Writer};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrapperForm<L> {
    layer: L,
    #[serde(default, skip_serializing_if = "is_empty")]
    prefix: Bytes,
    #[serde(default, skip_serializing_if = "is_empty")]
    suffix: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    lengths: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    magic: Option<[u8; 4]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prefix_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    suffix_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    has_plain_header: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum LayerForm {
    None,
    Chunked(ChunkedForm),
    Zlib,
    /// A game's own header, with its sizes at zero.
    Header(Bytes),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChunkedForm {
    method: Option<Method>,
    codec: Compression,
    chunk_size: u32,
    chunks_per_block: u32,
}

impl LayerForm {
    pub fn of_envelope(envelope: &dyn Envelope) -> Self {
        let versions = header_versions();
        let mut writer = Writer::new(&versions);
        envelope.write_header(StreamSizes::default(), &mut writer).expect("a header can hold sizes of zero");
        Self::Header(Bytes(writer.into_bytes()))
    }

    fn resolve(self, codec: &Codec) -> Result<Layer> {
        Ok(match self {
            Self::None => Layer::None,
            Self::Chunked(ChunkedForm { method, codec, chunk_size, chunks_per_block }) => {
                Layer::Chunked { method, codec, chunk_size, chunks_per_block }
            }
            Self::Zlib => Layer::Zlib,
            Self::Header(Bytes(header)) => {
                let found = read_header(codec.envelopes, &mut Reader::new(&header, &header_versions()))?;
                let unknown = || Error::mismatch("the header of a known wrapper", "other bytes");
                Layer::Envelope(found.ok_or_else(unknown)?.0)
            }
        })
    }
}

impl WrapperForm<LayerForm> {
    pub fn of(wrapper: Wrapper) -> Self {
        let layer = match wrapper.layer {
            Layer::None => LayerForm::None,
            Layer::Chunked { method, codec, chunk_size, chunks_per_block } => {
                LayerForm::Chunked(ChunkedForm { method, codec, chunk_size, chunks_per_block })
            }
            Layer::Zlib => LayerForm::Zlib,
            Layer::Envelope(envelope) => LayerForm::of_envelope(&*envelope),
        };
        let Wrapper { prefix_sizes, suffix_sizes, has_plain_header, lengths, magic, .. } = wrapper;
        let (prefix, suffix) = (Bytes(wrapper.prefix), Bytes(wrapper.suffix));
        Self { layer, prefix, suffix, lengths, magic, prefix_sizes, suffix_sizes, has_plain_header }
    }
}

impl<L: Into<LayerForm>> WrapperForm<L> {
    pub fn resolve(self, codec: &Codec) -> Result<Wrapper> {
        let layer = self.layer.into().resolve(codec).map_err(|error| error.in_field("wrapper"))?;
        let Self { prefix_sizes, suffix_sizes, has_plain_header, lengths, magic, .. } = self;
        let (prefix, suffix) = (self.prefix.0, self.suffix.0);
        Ok(Wrapper {
            layer,
            prefix,
            suffix,
            prefix_sizes,
            suffix_sizes,
            has_plain_header,
            lengths,
            magic,
            ..Wrapper::default()
        })
    }
}
