//! The wrappers by name.

use super::chunked::USUAL_CHUNK_SIZE;
use super::envelope::EnvelopeFormat;
use super::layouts::Method;
use super::{Compression, Layer, Wrapper};

impl Wrapper {
    /// One wrapper for each name, with the usual settings, and zeros in fields of unknown meaning.
    pub(crate) fn all(formats: &[EnvelopeFormat]) -> Vec<Self> {
        let chunked = |method, codec| Self {
            layer: Layer::Chunked { method, codec, chunk_size: USUAL_CHUNK_SIZE, chunks_per_block: 1 },
            lengths: 1,
            ..Self::default()
        };
        let of_the_engine = [
            Self::default(),
            chunked(None, Compression::Zlib),
            chunked(Some(Method::Zlib), Compression::Zlib),
            chunked(Some(Method::Oodle), Compression::Oodle),
            Self { layer: Layer::Zlib, has_plain_header: true, ..Self::default() },
        ];
        let envelopes = formats.iter().flat_map(|format| (format.usual)());
        let of_games = envelopes.map(|envelope| Self { layer: Layer::Envelope(envelope), ..Self::default() });
        of_the_engine.into_iter().chain(of_games).collect()
    }

    /// The name of this kind of wrapper, as [`Codec::wrapper`](crate::Codec::wrapper) and `gvas wrap --as` take it.
    /// The wrapper of a [`Pack`](crate::Pack) is called `pack`, and can only be copied from a file.
    pub fn name(&self) -> &'static str {
        match &self.layer {
            Layer::None if self.own.is_some() => "pack",
            Layer::None => "none",
            Layer::Chunked { method: None, .. } => "chunked-v1",
            Layer::Chunked { codec: Compression::Oodle, .. } => "chunked-oodle",
            Layer::Chunked { .. } => "chunked",
            Layer::Zlib => "zlib-body",
            Layer::Envelope(envelope) => envelope.name(),
        }
    }

    /// Whether the file is the payload and nothing else.
    pub fn is_bare(&self) -> bool {
        self.layer.is_none()
            && self.own.is_none()
            && self.prefix.is_empty()
            && self.lengths == 0
            && self.magic.is_none()
    }
}
