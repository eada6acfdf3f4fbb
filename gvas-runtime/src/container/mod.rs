//! What games put around a GVAS stream: compression, and headers of their own.

mod chunked;
pub(crate) mod codec;
mod codings;
mod deflater;
mod detect;
mod inflater;
pub(crate) mod kept_sizes;
mod kind;
pub(crate) mod layouts;
pub(crate) mod oodle;
mod own;
mod plain_header;
mod unwrap;
mod warning;
mod wrap;

pub use codings::{Archive, Zlib};
pub use detect::recognize;
pub use kind::WrapperKind;
pub use unwrap::unwrap;
pub use warning::Warning;
pub use wrap::Encoded;

pub(crate) use chunked::starts_an_archive;
pub(crate) use deflater::Deflater;
pub(crate) use detect::{compressed_stream_in, not_a_save, stream_codec};
pub(crate) use inflater::Inflater;
pub(crate) use own::OwnWrapper;
pub(crate) use unwrap::{unwrap_leniently, unwrap_with};

use crate::digest::Digest;
use codec::Codec;
use kept_sizes::KeptSize;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A wrapper as it was found, with all that is needed to put it back.
///
/// ```
/// use gvas_runtime::Limits;
/// use gvas_runtime::container::{self, Wrapper, WrapperKind};
///
/// let file = Wrapper::new(WrapperKind::PalworldZlib).wrap(b"GVAS...")?.bytes;
/// let (wrapper, payload) = container::unwrap(&file, &Limits::default())?;
/// assert_eq!((wrapper.kind(), &*payload), (WrapperKind::PalworldZlib, &b"GVAS..."[..]));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Wrapper {
    pub(crate) layer: Layer,
    /// A game's own header, of unknown meaning.
    pub(crate) prefix: Vec<u8>,
    /// Bytes after the compressed stream.
    pub(crate) suffix: Vec<u8>,
    pub(crate) prefix_sizes: Vec<KeptSize>,
    pub(crate) suffix_sizes: Vec<KeptSize>,
    /// Whether the header and the class name stand in front of all this, so that only the body is wrapped.
    pub(crate) has_plain_header: bool,
    /// How many `i32` lengths stand in front of the payload, each giving the size of the rest.
    pub(crate) lengths: u8,
    /// What the game writes in place of `GVAS`.
    pub(crate) magic: Option<[u8; 4]>,
    /// Compressing again would give other bytes, so an unchanged payload gets its file back.
    pub(crate) original: Option<Arc<Original>>,
    /// A pack's wrapper, which stands in place of all the above. It is never changed, so a panic cannot break it.
    pub(crate) own: Option<Arc<AssertUnwindSafe<OwnWrapper>>>,
}

pub(crate) struct Original {
    pub file: Vec<u8>,
    /// That of the payload. It shows most changes without inflating the file again.
    pub digest: Digest,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
pub(crate) enum Layer {
    #[default]
    None,
    Palworld {
        packing: layouts::Packing,
        xbox: Option<[u8; 4]>,
    },
    Chunked {
        method: Option<layouts::Method>,
        codec: Codec,
        chunk_size: u32,
        chunks_per_block: u32,
    },
    /// One zlib stream, with no header of its own.
    Zlib,
    BravelyDefault,
    Astroneer,
    Subnautica {
        version: i32,
        unknown: [u32; 2],
    },
}

impl Wrapper {
    /// The game's own bytes in front of the payload or its compressed stream.
    pub fn prefix(&self) -> &[u8] {
        &self.prefix
    }

    /// The bytes after the compressed stream, which are kept without being understood.
    pub fn suffix(&self) -> &[u8] {
        &self.suffix
    }
}

impl fmt::Debug for Wrapper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Wrapper").field(&self.layer).finish()
    }
}
