//! What games put around a GVAS stream: compression, and headers of their own.

mod chunked;
pub(crate) mod codec;
mod detect;
mod kind;
pub(crate) mod layouts;
pub(crate) mod oodle;
mod unwrap;
mod wrap;

pub use detect::recognize;
pub use kind::WrapperKind;
pub use unwrap::unwrap;
pub use wrap::{Encoded, Warning};

pub(crate) use chunked::starts_an_archive;
pub(crate) use detect::not_a_save;
pub(crate) use unwrap::unwrap_leniently;

use codec::Codec;
use std::fmt;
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
    /// How many `i32` lengths stand in front of the payload, each giving the size of the rest.
    pub(crate) lengths: u8,
    /// What the game writes in place of `GVAS`.
    pub(crate) magic: Option<[u8; 4]>,
    /// Compressing again would give other bytes, so an unchanged payload gets its file back.
    pub(crate) original: Option<Arc<Original>>,
}

pub(crate) struct Original {
    pub file: Vec<u8>,
    pub payload_size: usize,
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
    BravelyDefault,
    Astroneer,
    Subnautica {
        version: i32,
        unknown: [u32; 2],
    },
}

impl fmt::Debug for Wrapper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Wrapper").field(&self.layer).finish()
    }
}
