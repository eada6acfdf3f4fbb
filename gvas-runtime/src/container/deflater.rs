//! Compresses data with each of the methods.

use super::codec::{Codec, FULL_WINDOW};
use super::oodle;
use crate::error::{Error, ErrorKind, Result};
use flate2::{Compress, Compression, FlushCompress, Status};

/// One encoder for many streams, for the reason that an [`Inflater`](super::Inflater) is one decoder.
#[derive(Default)]
pub(crate) struct Deflater {
    zlib: Option<Compress>,
    gzip: Option<Compress>,
}

impl Deflater {
    pub fn pack(&mut self, codec: Codec, data: &[u8]) -> Result<Vec<u8>> {
        let level = Compression::default();
        match codec {
            Codec::Stored => Ok(data.to_vec()),
            Codec::Zlib => run(self.zlib.get_or_insert_with(|| Compress::new(level, true)), data),
            Codec::Gzip => run(self.gzip.get_or_insert_with(|| Compress::new_gzip(level, FULL_WINDOW)), data),
            Codec::Lz4 => Ok(lz4_flex::block::compress(data)),
            Codec::Oodle => Ok(oodle::store(data, oodle::KRAKEN)),
        }
    }
}

/// A zlib stream with a window of another size than the usual one.
pub(super) fn deflate(data: &[u8], window_bits: u8) -> Result<Vec<u8>> {
    run(&mut Compress::new_with_window_bits(Compression::default(), true, window_bits), data)
}

fn run(encoder: &mut Compress, data: &[u8]) -> Result<Vec<u8>> {
    const FRAMING: usize = 64;
    encoder.reset();
    let mut stream = Vec::new();
    loop {
        stream.reserve(data.len() / 8 + FRAMING);
        let rest = &data[encoder.total_in() as usize..];
        let status = encoder
            .compress_vec(rest, &mut stream, FlushCompress::Finish)
            .map_err(|error| Error::new(ErrorKind::Malformed, format!("compressing failed: {error}")))?;
        if status == Status::StreamEnd {
            return Ok(stream);
        }
    }
}
