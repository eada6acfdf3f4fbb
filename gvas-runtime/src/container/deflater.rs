//! Compresses data with each of the methods.

use super::compression::{Compression, FULL_WINDOW};
use super::oodle;
use crate::cores;
use crate::error::{Error, ErrorKind, Result};
use flate2::{Compress, Compression as Level, FlushCompress, Status};

/// More data than this is compressed in pieces of this size, on all cores. Each cut costs about a kilobyte.
pub(super) const PIECE: usize = 1 << 20;

/// One encoder for many streams, for the reason that an [`Inflater`](super::Inflater) is one decoder.
#[derive(Default)]
pub(crate) struct Deflater {
    zlib: Option<Compress>,
    gzip: Option<Compress>,
}

impl Deflater {
    pub fn pack(&mut self, codec: Compression, data: &[u8]) -> Result<Vec<u8>> {
        let level = Level::default();
        match codec {
            Compression::Stored => Ok(data.to_vec()),
            Compression::Zlib if data.len() > PIECE => deflate_in_pieces(data),
            Compression::Zlib => run(self.zlib.get_or_insert_with(|| Compress::new(level, true)), data),
            Compression::Gzip => {
                run(self.gzip.get_or_insert_with(|| Compress::new_gzip(level, FULL_WINDOW)), data)
            }
            Compression::Lz4 => Ok(lz4_flex::block::compress(data)),
            Compression::Oodle => Ok(oodle::store(data, oodle::KRAKEN)),
        }
    }
}

/// A zlib stream with a window of another size than the usual one.
pub(super) fn deflate(data: &[u8], window_bits: u8) -> Result<Vec<u8>> {
    run(&mut Compress::new_with_window_bits(Level::default(), true, window_bits), data)
}

/// One ordinary zlib stream. Each piece ends on a whole byte and refers to no other, so they can be put end to end.
fn deflate_in_pieces(data: &[u8]) -> Result<Vec<u8>> {
    const ZLIB_HEADER: [u8; 2] = [0x78, 0x9C];
    const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
    // On a world, this level packs as tightly as the default of zlib itself, and is a quarter quicker than the next.
    const LEVEL: Level = Level::new(5);
    let pieces = cores::map(data.chunks(PIECE), |piece| {
        run_until(&mut Compress::new(LEVEL, false), piece, FlushCompress::Sync)
    });
    let mut stream = ZLIB_HEADER.to_vec();
    for piece in pieces {
        stream.extend(piece?);
    }
    stream.extend(EMPTY_LAST_BLOCK);
    stream.extend(zlib_rs::adler32::adler32(1, data).to_be_bytes());
    Ok(stream)
}

fn run(encoder: &mut Compress, data: &[u8]) -> Result<Vec<u8>> {
    run_until(encoder, data, FlushCompress::Finish)
}

fn run_until(encoder: &mut Compress, data: &[u8], end: FlushCompress) -> Result<Vec<u8>> {
    const FRAMING: usize = 64;
    encoder.reset();
    let mut stream = Vec::new();
    loop {
        stream.reserve(data.len() / 8 + FRAMING);
        let rest = &data[encoder.total_in() as usize..];
        let status = encoder
            .compress_vec(rest, &mut stream, end)
            .map_err(|error| Error::new(ErrorKind::Malformed, format!("compressing failed: {error}")))?;
        // A flush is over once the encoder leaves room unused.
        let is_flushed = end == FlushCompress::Sync && stream.len() < stream.capacity();
        if status == Status::StreamEnd || is_flushed {
            return Ok(stream);
        }
    }
}
