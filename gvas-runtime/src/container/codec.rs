//! The compression methods.

use super::{Inflater, oodle};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use flate2::{Compress, Compression};
use std::io::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Codec {
    Stored,
    Zlib,
    Gzip,
    Lz4,
    Oodle,
}

pub(super) const FULL_WINDOW: u8 = 15;
/// Neither deflate nor LZ4 can expand its input more than this.
const MOST_GROWTH: usize = 1040;

/// A size that a header claims, if the limits allow it on top of what is inflated already.
pub(crate) fn allowed(claimed: u64, so_far: usize, limits: &Limits) -> Result<usize> {
    let limit = limits.inflated_bytes;
    usize::try_from(claimed).ok().filter(|size| size.saturating_add(so_far) <= limit).ok_or_else(|| {
        Error::new(
            ErrorKind::Limit,
            format!("the declared size of {claimed} bytes exceeds the limit of {limit} inflated bytes"),
        )
    })
}

pub(crate) fn wrong_size(declared: usize, found: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Malformed,
        format!("the declared size is {declared} bytes, but the data inflates to {found}"),
    )
}

impl Codec {
    /// Appends exactly `size` bytes, and returns how much of `input` that took. After an error,
    /// `output` holds what could be recovered.
    pub fn unpack(
        self,
        inflater: &mut Inflater,
        input: &[u8],
        size: usize,
        output: &mut Vec<u8>,
    ) -> Result<usize> {
        let start = output.len();
        let used = match self {
            Self::Stored => {
                output.extend_from_slice(&input[..size.min(input.len())]);
                size
            }
            Self::Zlib | Self::Gzip => inflater.inflate(self, input, size, output)?,
            Self::Lz4 => {
                let block =
                    lz4_flex::block::decompress(input, size.min(input.len().saturating_mul(MOST_GROWTH)));
                output.extend(block.map_err(|error| {
                    Error::new(ErrorKind::Malformed, format!("the LZ4 stream is damaged: {error}"))
                })?);
                input.len()
            }
            Self::Oodle => oodle::decompress(input, size, output).map(|()| input.len())?,
        };
        match output.len() - start {
            found if found == size => Ok(used),
            found if self == Self::Stored => Err(Error::new(
                ErrorKind::Truncated,
                format!("the data is truncated: the declared size is {size} bytes, and {found} are left"),
            )),
            found => Err(wrong_size(size, found)),
        }
    }

    pub fn pack(self, data: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Stored => Ok(data.to_vec()),
            Self::Zlib => deflate(data, FULL_WINDOW),
            Self::Gzip => finish(Compress::new_gzip(Compression::default(), FULL_WINDOW), data),
            Self::Lz4 => Ok(lz4_flex::block::compress(data)),
            Self::Oodle => Ok(oodle::store(data, oodle::KRAKEN)),
        }
    }
}

pub(super) fn deflate(data: &[u8], window_bits: u8) -> Result<Vec<u8>> {
    finish(Compress::new_with_window_bits(Compression::default(), true, window_bits), data)
}

fn finish(compressor: Compress, data: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::ZlibEncoder::new_with_compress(Vec::new(), compressor);
    encoder.write_all(data)?;
    Ok(encoder.finish()?)
}
