//! Unreal's chunked compressed archive.

use super::compression::Compression;
use super::deflater::{Deflater, PIECE};
use super::layouts::{BLOCK_VERSION_2, BlockHeader, Method, Sizes};
use super::wide::inflate_on_all_cores;
use super::{Inflater, Layer};
use crate::cores;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::inflating::allowed;
use crate::wire::{Reader, Wire, Writer};

pub(super) const TAG: [u8; 4] = [0xC1, 0x83, 0x2A, 0x9E];
pub(super) const USUAL_CHUNK_SIZE: u32 = 0x2_0000;

/// An asset file starts with the same tag, but never with these versions.
pub(crate) fn starts_an_archive(bytes: &[u8]) -> bool {
    matches!(bytes.strip_prefix(&TAG), Some([0, 0, 0, 0, ..] | [0x22, 0x22, 0x22, 0x22, ..]))
}

/// Inflates every block at the reader's position. `layer` is set as soon as the first is known.
pub(super) fn unpack(
    reader: &mut Reader<'_>,
    inflater: &mut Inflater,
    layer: &mut Layer,
    output: &mut Vec<u8>,
) -> Result<()> {
    let mut chunks = Vec::new();
    let listed = list_chunks(reader, layer, output.len(), &mut chunks);
    if let Some(inflated) =
        (listed.is_ok() && output.is_empty()).then(|| inflate_on_all_cores(&chunks)).flatten()
    {
        *output = inflated;
        return Ok(());
    }
    // A cut or damaged chunk is still inflated as far as it goes, for salvage.
    for Chunk { codec, stream, start, size } in chunks {
        codec.unpack(inflater, stream, size, output).map_err(|error| error.at(start))?;
    }
    listed
}

/// One compressed stream of an archive.
pub(super) struct Chunk<'a> {
    pub codec: Compression,
    pub stream: &'a [u8],
    /// The offset of the stream.
    start: usize,
    /// The size that it claims to inflate to.
    pub size: usize,
}

impl Chunk<'_> {
    /// Whether this inflates to exactly `data`. `scratch` lets many chunks share one buffer.
    pub fn holds(&self, data: &[u8], inflater: &mut Inflater, scratch: &mut Vec<u8>) -> bool {
        scratch.clear();
        self.codec.unpack(inflater, self.stream, self.size, scratch).is_ok() && scratch == data
    }

    /// Whether this is a zlib stream with the size and the checksum of `data`. That rules most others out without inflating them.
    fn may_hold(&self, data: &[u8]) -> bool {
        let checksum = || zlib_rs::adler32::adler32(1, data).to_be_bytes();
        self.codec == Compression::Zlib && self.size == data.len() && self.stream.ends_with(&checksum())
    }
}

/// Steps over every block. After an error, `found` has the chunks up to there.
pub(super) fn list_chunks<'a>(
    reader: &mut Reader<'a>,
    layer: &mut Layer,
    mut inflated: usize,
    found: &mut Vec<Chunk<'a>>,
) -> Result<()> {
    let mut blocks = 0;
    while starts_an_archive(reader.rest()) {
        blocks += 1;
        let BlockHeader { chunk_size, method, total, .. } = BlockHeader::read(reader, ())?;
        let chunk_size = match u32::try_from(chunk_size) {
            Ok(size) if size.to_le_bytes() == TAG => USUAL_CHUNK_SIZE,
            Ok(size @ 1..) => size,
            _ => {
                return Err(
                    reader.error(ErrorKind::Malformed, format!("{chunk_size} is not a valid chunk size"))
                );
            }
        };
        let size = allowed(total.unpacked, inflated, reader.limits())?;
        inflated += size;
        let count = size.div_ceil(chunk_size as usize);
        let chunks = Sizes::read_many(reader, count, ())?;
        let sum = |size: fn(&Sizes) -> u64| chunks.iter().map(size).fold(0, u64::saturating_add);
        if (sum(|chunk| chunk.packed), sum(|chunk| chunk.unpacked)) != (total.packed, total.unpacked) {
            return Err(
                reader.error(ErrorKind::Malformed, "a block's chunks do not add up to its declared sizes")
            );
        }
        let codec = codec(method.as_ref(), reader.rest())?;
        if layer.is_none() {
            *layer = Layer::Chunked { method, codec, chunk_size, chunks_per_block: count.max(1) as u32 };
        }
        for chunk in chunks {
            let packed = usize::try_from(chunk.packed).unwrap_or(usize::MAX);
            let stream = reader.rest().get(..packed).unwrap_or(reader.rest());
            found.push(Chunk { codec, stream, start: reader.position(), size: chunk.unpacked as usize });
            reader.take(packed)?;
        }
    }
    // A game that puts all its chunks in one block may never look for a second.
    if let (1, Layer::Chunked { chunks_per_block: chunks @ 2.., .. }) = (blocks, layer) {
        *chunks = u32::MAX;
    }
    Ok(())
}

/// Version 1 names no method, so the stream's first bytes decide.
fn codec(method: Option<&Method>, stream: &[u8]) -> Result<Compression> {
    Ok(match (method, stream) {
        (Some(Method::None), _) => Compression::Stored,
        (Some(Method::Oodle), _) => Compression::Oodle,
        (Some(Method::Lz4), _) => Compression::Lz4,
        (Some(Method::Gzip), _) | (None, [0x1F, 0x8B, ..]) => Compression::Gzip,
        (None, [first, ..]) if first & 0x0F == 0x0C => Compression::Oodle,
        (Some(Method::Zlib) | None, _) => Compression::Zlib,
        (Some(Method::Named(name)), _) => match name.to_ascii_lowercase().as_str() {
            "none" => Compression::Stored,
            "oodle" => Compression::Oodle,
            "zlib" => Compression::Zlib,
            "gzip" => Compression::Gzip,
            "lz4" => Compression::Lz4,
            _ => {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    format!("the compression method {name:?} is not supported"),
                ));
            }
        },
    })
}

/// How an archive is written.
pub(super) struct Packing<'a> {
    pub method: Option<&'a Method>,
    pub codec: Compression,
    pub chunk_size: u32,
    pub chunks_per_block: u32,
    /// The chunks that the archive had before its data was changed.
    pub earlier: &'a [Chunk<'a>],
}

pub(super) fn pack(
    writer: &mut Writer<'_>,
    deflater: &mut Deflater,
    data: &[u8],
    packing: &Packing<'_>,
) -> Result<()> {
    let Packing { method, chunk_size, chunks_per_block, .. } = *packing;
    // Each chunk starts a compressor afresh, so very many tiny ones would take minutes.
    let is_too_fine = chunk_size < 4096 && data.len() > 256 * chunk_size as usize;
    let chunk_size = if is_too_fine { USUAL_CHUNK_SIZE } else { chunk_size };
    let block_size = (chunk_size as usize).saturating_mul(chunks_per_block as usize);
    if block_size == 0 {
        return Err(Error::mismatch("a chunk size and a number of chunks above zero", 0));
    }
    let mut all_streams = pack_chunks(deflater, data, packing, chunk_size as usize)?.into_iter();
    for block in data.chunks(block_size).chain(data.is_empty().then_some(data)) {
        let chunks = || block.chunks(chunk_size as usize);
        let streams: Vec<_> = all_streams.by_ref().take(chunks().len()).collect();
        let sizes: Vec<_> = streams
            .iter()
            .zip(chunks())
            .map(|(stream, chunk)| Sizes { packed: stream.len() as u64, unpacked: chunk.len() as u64 })
            .collect();
        let total =
            Sizes { packed: sizes.iter().map(|sizes| sizes.packed).sum(), unpacked: block.len() as u64 };
        let version = if method.is_some() { BLOCK_VERSION_2 } else { 0 };
        BlockHeader { version, chunk_size: chunk_size.into(), method: method.cloned(), total }
            .write(writer, ())?;
        Sizes::write_many(&sizes, writer, ())?;
        streams.iter().for_each(|stream| writer.put(stream));
    }
    Ok(())
}

/// The stream of each chunk. One that holds what it did before is not compressed again.
fn pack_chunks(
    deflater: &mut Deflater,
    data: &[u8],
    packing: &Packing<'_>,
    chunk_size: usize,
) -> Result<Vec<Vec<u8>>> {
    let pack_each = |deflater: &mut Deflater, first: usize, chunks: &[u8]| {
        let (mut inflater, mut scratch) = (Inflater::default(), Vec::new());
        let pack_one = |(position, chunk): (usize, &[u8])| {
            let candidate = packing
                .earlier
                .get(position)
                .filter(|earlier| earlier.codec == packing.codec && earlier.may_hold(chunk));
            match candidate {
                Some(earlier) if earlier.holds(chunk, &mut inflater, &mut scratch) => {
                    Ok(earlier.stream.to_vec())
                }
                _ => deflater.pack(packing.codec, chunk),
            }
        };
        (first..).zip(chunks.chunks(chunk_size)).map(pack_one).collect::<Vec<_>>()
    };
    let chunks_in_a_piece = PIECE.div_ceil(chunk_size);
    if data.len() <= chunks_in_a_piece * chunk_size {
        return pack_each(deflater, 0, data).into_iter().collect();
    }
    let pieces = cores::map(data.chunks(chunks_in_a_piece * chunk_size).enumerate(), |(position, piece)| {
        pack_each(&mut Deflater::default(), position * chunks_in_a_piece, piece)
    });
    pieces.into_iter().flatten().collect()
}

/// Returns the size that the block inflates to.
pub(crate) fn step_over_block(reader: &mut Reader<'_>) -> Option<usize> {
    let BlockHeader { chunk_size, total, .. } = BlockHeader::read(reader, ()).ok()?;
    let chunks = usize::try_from(total.unpacked.div_ceil(chunk_size.max(1))).ok()?;
    reader.take(chunks.checked_mul(size_of::<Sizes>())?).ok()?;
    reader.take(total.packed.try_into().ok()?).ok()?;
    total.unpacked.try_into().ok()
}

/// How many bytes the whole blocks at the start take, by what they declare.
pub(crate) fn size_of_the_archive(bytes: &[u8]) -> usize {
    let versions = super::header_versions();
    let (mut reader, mut size) = (Reader::new(bytes, &versions), 0);
    while starts_an_archive(reader.rest()) && step_over_block(&mut reader).is_some() {
        size = reader.position();
    }
    size
}
