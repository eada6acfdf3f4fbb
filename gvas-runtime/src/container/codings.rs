//! The engine's compressions, as codings for a field of a layout.

use super::chunked::{self, Packing, USUAL_CHUNK_SIZE};
use super::compression::Compression;
use super::layouts::Method;
use super::unwrap::header_versions;
use super::{Deflater, Inflater, Layer};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::warning_kind::WarningKind;
use crate::wire::support::write_length;
use crate::wire::{Coding, Reader, Writer};

/// One zlib stream, for `#[gvas(coded = Zlib)]`.
#[derive(Clone, Copy, Debug)]
pub struct Zlib;

/// Unreal's chunked compressed archive, for `#[gvas(coded = Archive::V2.prefixed())]`.
///
/// An archive of another version or method is refused, since the game might not load it once it is written as this one.
#[derive(Clone, Copy, Debug)]
pub struct Archive {
    names_its_method: bool,
    codec: Compression,
    chunks_per_block: u32,
    is_prefixed: bool,
}

impl Archive {
    /// The header of UE4, with zlib, and a block for each chunk.
    pub const V1: Self =
        Self { names_its_method: false, codec: Compression::Zlib, chunks_per_block: 1, is_prefixed: false };

    /// The same with the header of UE5.
    pub const V2: Self = Self { names_its_method: true, ..Self::V1 };

    /// With Oodle. Reading needs the feature `oodle`, and a changed archive is written as stored blocks.
    #[must_use]
    pub const fn oodle(self) -> Self {
        Self { codec: Compression::Oodle, ..self }
    }

    /// With all the chunks in one block.
    #[must_use]
    pub const fn one_block(self) -> Self {
        Self { chunks_per_block: u32::MAX, ..self }
    }

    /// With an `i32` at the start of the inflated data that gives the size of the rest.
    #[must_use]
    pub const fn prefixed(self) -> Self {
        Self { is_prefixed: true, ..self }
    }

    fn method(&self) -> Option<Method> {
        let method = if self.codec == Compression::Oodle { Method::Oodle } else { Method::Zlib };
        self.names_its_method.then_some(method)
    }

    fn require_the_same_kind(&self, found: &Layer) -> Result<()> {
        let describe = |method: &Option<Method>, codec: Compression| {
            format!("an archive of version {} with {codec:?}", if method.is_some() { 2 } else { 1 })
        };
        let expected = describe(&self.method(), self.codec);
        match found {
            Layer::Chunked { method, codec, .. } if describe(method, *codec) == expected => Ok(()),
            Layer::Chunked { method, codec, .. } => Err(Error::mismatch(expected, describe(method, *codec))),
            _ => Err(Error::new(ErrorKind::Malformed, format!("expected {expected}, found no archive"))),
        }
    }
}

fn require_nothing_left(left: usize) -> Result<()> {
    match left {
        0 => Ok(()),
        _ => Err(Error::new(
            ErrorKind::Malformed,
            format!("{left} bytes are not a part of the compressed data"),
        )),
    }
}

impl Coding for Zlib {
    fn decode(&self, stored: &[u8], most: usize) -> Result<Vec<u8>> {
        let mut plain = Vec::new();
        match Inflater::default().inflate(Compression::Zlib, stored, most, &mut plain) {
            Ok(used) => {
                require_nothing_left(stored.len() - used).map(|()| plain).map_err(|error| error.at(used))
            }
            Err(_) if plain.len() > most => {
                Err(Error::new(ErrorKind::Limit, format!("the data inflates past the limit of {most} bytes")))
            }
            Err(error) => Err(error),
        }
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        Deflater::default().pack(Compression::Zlib, plain)
    }
}

impl Coding for Archive {
    fn decode(&self, stored: &[u8], most: usize) -> Result<Vec<u8>> {
        const PREFIX: usize = size_of::<i32>();
        let versions = header_versions();
        let limits = Limits { inflated_bytes: most.saturating_add(PREFIX), ..Limits::default() };
        let mut reader = Reader::new(stored, &versions).with_limits(limits);
        let mut plain = Vec::new();
        let mut found = Layer::None;
        chunked::unpack(&mut reader, &mut Inflater::default(), &mut found, &mut plain)?;
        self.require_the_same_kind(&found)?;
        require_nothing_left(reader.rest().len()).map_err(|error| error.at(reader.position()))?;
        if self.is_prefixed {
            let stated = plain.first_chunk().map(|bytes| u32::from_le_bytes(*bytes) as usize);
            if stated.is_none() || stated != plain.len().checked_sub(PREFIX) {
                return Err(Error::new(
                    ErrorKind::Malformed,
                    "the archive's data does not start with its size",
                ));
            }
            plain.drain(..PREFIX);
        }
        Ok(plain)
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        self.encode_again(plain, &[])
    }

    fn encode_again(&self, plain: &[u8], earlier: &[u8]) -> Result<Vec<u8>> {
        let versions = header_versions();
        let mut chunks = Vec::new();
        if chunked::list_chunks(&mut Reader::new(earlier, &versions), &mut Layer::None, 0, &mut chunks)
            .is_err()
        {
            chunks.clear();
        }
        let mut prefixed = Writer::new(&versions);
        if self.is_prefixed {
            write_length::<i32>(&mut prefixed, plain.len())?;
            prefixed.put(plain);
        }
        let mut stored = Writer::new(&versions);
        let method = self.method();
        let packing = Packing {
            method: method.as_ref(),
            codec: self.codec,
            chunk_size: USUAL_CHUNK_SIZE,
            chunks_per_block: self.chunks_per_block,
            earlier: &chunks,
        };
        let data = if self.is_prefixed { &prefixed.output } else { plain };
        chunked::pack(&mut stored, &mut Deflater::default(), data, &packing)?;
        Ok(stored.into_bytes())
    }

    fn holds(&self, stored: &[u8], plain: &[u8]) -> bool {
        if self.is_prefixed {
            return self.decode(stored, plain.len()).is_ok_and(|decoded| decoded == plain);
        }
        let versions = header_versions();
        let limits = Limits { inflated_bytes: plain.len(), ..Limits::default() };
        let mut reader = Reader::new(stored, &versions).with_limits(limits);
        let (mut found, mut chunks) = (Layer::None, Vec::new());
        chunked::list_chunks(&mut reader, &mut found, 0, &mut chunks).is_ok()
            && self.require_the_same_kind(&found).is_ok()
            && reader.rest().is_empty()
            && super::wide::hold(&chunks, plain)
    }

    fn warning(&self) -> Option<WarningKind> {
        (self.codec == Compression::Oodle).then_some(WarningKind::StoredOodleBlocks)
    }
}
