//! Inflates zlib and gzip streams.

use super::compression::{Compression, FULL_WINDOW};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::inflating::wrong_size;
use flate2::{Decompress, FlushDecompress, Status};

/// A gzip header with no optional fields starts so, and is ten bytes long.
const PLAIN_GZIP: [u8; 4] = [0x1F, 0x8B, 0x08, 0];
const PLAIN_GZIP_HEADER: usize = 10;

/// One decoder for many streams.
///
/// A decoder takes 46 KB of aligned memory, which glibc cannot hand out again once other allocations lie
/// around it. So a new one for each of a save's blobs would leave that much behind every time.
#[derive(Default)]
pub(crate) struct Inflater(Option<Decompress>);

impl Inflater {
    /// Appends a zlib or gzip stream of at most `most` bytes, and returns how much of `input` it took.
    pub fn inflate(
        &mut self,
        codec: Compression,
        input: &[u8],
        most: usize,
        output: &mut Vec<u8>,
    ) -> Result<usize> {
        match (codec, input.get(PLAIN_GZIP_HEADER..)) {
            // A gzip decoder cannot be used again, but one for the bare stream inside can.
            (Compression::Gzip, Some(stream)) if input.starts_with(&PLAIN_GZIP) => {
                let start = output.len();
                let used = run(self.decoder(false), stream, most, output)?;
                let inflated = &output[start..];
                let footer = [Digest::of(inflated).crc, inflated.len() as u32].map(u32::to_le_bytes).concat();
                match stream[used..].get(..footer.len()) {
                    Some(found) if found == footer => Ok(PLAIN_GZIP_HEADER + used + footer.len()),
                    Some(_) => Err(Error::new(ErrorKind::Malformed, "the gzip stream fails its checksum")),
                    None => Err(Error::new(ErrorKind::Truncated, "the gzip stream is truncated")),
                }
            }
            (Compression::Gzip, _) => run(&mut Decompress::new_gzip(FULL_WINDOW), input, most, output),
            _ => run(self.decoder(true), input, most, output),
        }
    }

    /// Whether a zlib stream is whole, and inflates to exactly the size of `output`.
    pub fn fills(&mut self, input: &[u8], output: &mut [u8]) -> bool {
        let decoder = self.decoder(true);
        let status = decoder.decompress(input, output, FlushDecompress::Finish);
        status.is_ok_and(|status| status == Status::StreamEnd) && decoder.total_out() == output.len() as u64
    }

    fn decoder(&mut self, has_zlib_header: bool) -> &mut Decompress {
        let decoder = self.0.get_or_insert_with(|| Decompress::new(true));
        decoder.reset(has_zlib_header);
        decoder
    }
}

/// The buffer grows with the data, because a declared size is only a claim.
fn run(stream: &mut Decompress, input: &[u8], most: usize, output: &mut Vec<u8>) -> Result<usize> {
    const STEP: usize = 256 << 10;
    let start = output.len();
    // One byte of room past the end shows a stream that is longer than declared.
    let room = most.saturating_add(1);
    loop {
        let read = stream.total_in() as usize;
        let written = stream.total_out() as usize;
        let step = (room - written).min(STEP).min(written + input.len().saturating_mul(8) + 64);
        output
            .try_reserve(step)
            .map_err(|_| Error::new(ErrorKind::Limit, "there is not enough memory for the inflated data"))?;
        output.resize(start + written + step, 0);
        let status = stream.decompress(&input[read..], &mut output[start + written..], FlushDecompress::None);
        output.truncate(start + stream.total_out() as usize);
        match status {
            Err(error) => {
                return Err(Error::new(
                    ErrorKind::Malformed,
                    format!("the zlib stream is damaged or fails its checksum: {error}"),
                ));
            }
            Ok(_) if output.len() - start > most => return Err(wrong_size(most, "more")),
            Ok(Status::StreamEnd) => return Ok(stream.total_in() as usize),
            Ok(_) if (read, written) == (stream.total_in() as usize, stream.total_out() as usize) => {
                return Err(Error::new(ErrorKind::Truncated, "the zlib stream is truncated"));
            }
            Ok(_) => {}
        }
    }
}
