//! The compression methods.

use super::{Inflater, oodle};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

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
pub(crate) const MOST_GROWTH: usize = 1040;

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
            Self::Zlib | Self::Gzip => {
                // Growing a buffer copies it. The size is only a claim, so it is believed as far as is usual.
                const USUAL_GROWTH: usize = 32;
                let _ = output.try_reserve(size.min(input.len().saturating_mul(USUAL_GROWTH)) + 1);
                inflater.inflate(self, input, size, output)?
            }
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
}
