//! What games put around a GVAS stream: compression, and headers of their own.

mod chunked;
mod codings;
pub(crate) mod compression;
mod deflater;
mod detect;
pub(crate) mod envelope;
mod inflater;
pub(crate) mod kept_sizes;
pub(crate) mod layouts;
mod likeness;
mod names;
pub(crate) mod oodle;
mod own;
pub(crate) mod plain_header;
mod unwrap;
mod wide;
mod wrap;

pub use codings::{Archive, Zlib};
pub use detect::recognize;
pub use wrap::Encoded;

pub(crate) use chunked::{size_of_the_archive, starts_an_archive, step_over_block};
pub(crate) use deflater::Deflater;
pub(crate) use detect::{compressed_stream_in, stream_codec};
pub(crate) use inflater::Inflater;
pub(crate) use likeness::{GUIDE, no_pack_reads, not_a_save};
pub(crate) use own::OwnWrapper;
pub(crate) use unwrap::header_versions;
pub(crate) use unwrap::{unwrap, unwrap_leniently, unwrap_with};

use crate::digest::Digest;
use crate::error::Error;
use crate::wire::carried::{Carried, ForCompression};
use compression::Compression;
use envelope::Envelope;
use kept_sizes::KeptSize;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// What all the compressed blobs of one save are inflated and deflated with.
#[derive(Default)]
pub(crate) struct Coders {
    pub inflater: Inflater,
    pub deflater: Deflater,
}

impl Carried for ForCompression {
    type State = Coders;
}

/// A wrapper as it was found, with all that is needed to put it back.
///
/// ```
/// use gvas_runtime::{Codec, Limits};
///
/// let codec = Codec::built_in();
/// let file = codec.wrapper("plz1")?.wrap(b"GVAS...")?.bytes;
/// let (wrapper, payload) = codec.unwrap(&file, &Limits::default())?;
/// assert_eq!((wrapper.name(), &*payload), ("plz1", &b"GVAS..."[..]));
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
    /// Why the wrapper of a pack that recognized the file did not fit.
    pub(crate) misfit: Option<Error>,
}

pub(crate) struct Original {
    pub file: Vec<u8>,
    /// That of the payload. It shows most changes without inflating the file again.
    pub digest: Digest,
    /// The envelopes that the file was read with.
    pub formats: Vec<envelope::EnvelopeFormat>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Layer {
    #[default]
    None,
    Chunked {
        method: Option<layouts::Method>,
        codec: Compression,
        chunk_size: u32,
        chunks_per_block: u32,
    },
    /// One zlib stream, with no header of its own.
    Zlib,
    Envelope(Arc<dyn Envelope>),
}

impl Layer {
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }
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
