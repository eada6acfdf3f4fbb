//! The compression methods.

use super::{Inflater, oodle};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::inflating::{MOST_GROWTH, wrong_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Compression {
    Stored,
    Zlib,
    Gzip,
    Lz4,
    Oodle,
}

pub(super) const FULL_WINDOW: u8 = 15;
impl Compression {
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
