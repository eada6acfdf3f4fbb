//! A game's own header in front of one compressed stream.
//!
//! The game's folder declares the header, and says how the stream is compressed. This file does the rest. Unlike the
//! wrapper of a pack, an envelope has a name for `gvas wrap --as`, and a cut one gives as much as is left of its stream.

use super::compression::Compression;
use super::deflater::{Deflater, deflate};
use super::wrap::size;
use super::{Inflater, oodle};
use crate::error::Result;
use crate::path::Warning;
use crate::wire::inflating::allowed;
use crate::wire::{Reader, Writer};
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What a header holds apart from its sizes.
pub(crate) trait Envelope: Debug + Send + Sync + RefUnwindSafe {
    /// The name that `gvas wrap --as` takes.
    fn name(&self) -> &'static str;

    fn stream(&self) -> Stream;

    fn write_header(&self, sizes: StreamSizes, writer: &mut Writer<'_>) -> Result<()>;

    /// Whether a field of unknown meaning might depend on the payload.
    fn has_unknown_fields(&self) -> bool {
        false
    }

    /// Another envelope that a changed save is written in, with what the user is told of that.
    fn for_a_changed_save(&self) -> Option<(Arc<dyn Envelope>, Warning)> {
        None
    }
}

type ReadHeader = fn(&mut Reader<'_>) -> Result<(Arc<dyn Envelope>, StreamSizes)>;

/// The envelopes of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EnvelopeFormat {
    /// Whether a file starts with such a header.
    pub recognize: fn(&[u8]) -> bool,
    pub read_header: ReadHeader,
    /// One envelope for each name, with the usual settings.
    pub usual: fn() -> Vec<Arc<dyn Envelope>>,
}

/// How the payload is stored after the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    /// The payload is the rest of the file, and the header does not state its size.
    Rest,
    Stored,
    Zlib,
    /// zlib with a window of 4 KiB.
    SmallZlib,
    ZlibTwice,
    Oodle,
}

/// The sizes that a header states. One that it does not state is zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StreamSizes {
    pub payload: u32,
    /// The size after one round of compression.
    pub packed: u32,
}

/// Reads the header of the first format that recognizes the input. `None` if no format does.
pub(crate) fn read_header(
    formats: &[EnvelopeFormat],
    reader: &mut Reader<'_>,
) -> Result<Option<(Arc<dyn Envelope>, StreamSizes)>> {
    let format = formats.iter().find(|format| (format.recognize)(reader.rest()));
    format.map(|format| (format.read_header)(reader)).transpose()
}

impl Stream {
    /// Appends the payload to `output`. After an error, `output` holds what could be recovered.
    pub(super) fn unpack(
        self,
        reader: &mut Reader<'_>,
        sizes: StreamSizes,
        output: &mut Vec<u8>,
    ) -> Result<()> {
        match self {
            Self::Rest => Ok(()),
            Self::Stored => inflate(reader, Compression::Stored, sizes.payload, output),
            Self::Zlib | Self::SmallZlib => inflate(reader, Compression::Zlib, sizes.payload, output),
            Self::Oodle => reader.window(sizes.packed as usize, |reader| {
                inflate(reader, Compression::Oodle, sizes.payload, output)
            }),
            Self::ZlibTwice => {
                let size = allowed(sizes.payload.into(), 0, reader.limits())?;
                let mut once = Vec::new();
                let outer = inflate(reader, Compression::Zlib, sizes.packed, &mut once);
                // The inner stream is inflated even if the outer one is cut, for salvage.
                outer.and(Compression::Zlib.unpack(&mut Inflater::default(), &once, size, output).map(drop))
            }
        }
    }
}

fn inflate(reader: &mut Reader<'_>, compression: Compression, size: u32, output: &mut Vec<u8>) -> Result<()> {
    let size = allowed(size.into(), 0, reader.limits())?;
    let used = compression.unpack(&mut Inflater::default(), reader.rest(), size, output)?;
    reader.take(used).map(drop)
}

/// Writes the header and the stream.
pub(super) fn pack(
    envelope: &dyn Envelope,
    payload: &[u8],
    writer: &mut Writer<'_>,
    deflater: &mut Deflater,
) -> Result<()> {
    const BITS_OF_A_SMALL_WINDOW: u8 = 12;
    let mut stream = match envelope.stream() {
        Stream::Rest | Stream::Stored => payload.to_vec(),
        Stream::Zlib | Stream::ZlibTwice => deflater.pack(Compression::Zlib, payload)?,
        Stream::SmallZlib => deflate(payload, BITS_OF_A_SMALL_WINDOW)?,
        Stream::Oodle => oodle::store(payload, oodle::MERMAID),
    };
    envelope.write_header(StreamSizes { payload: size(payload)?, packed: size(&stream)? }, writer)?;
    if envelope.stream() == Stream::ZlibTwice {
        stream = deflater.pack(Compression::Zlib, &stream)?;
    }
    writer.put(&stream);
    Ok(())
}
