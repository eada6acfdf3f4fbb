//! Numbers in a game's own bytes that hold a size.
//!
//! Bytes that are not understood are kept as they are, but a length among them must follow an edit. So
//! on reading, each 32-bit number there is compared with the sizes that a game could have meant. One
//! that equals a size is taken to be that size, and is worked out again on writing.

use crate::error::{Error, Result};
use crate::wire::peek_name;
use crate::wire::support::peek;

pub(crate) const WIDTH: usize = size_of::<u32>();

/// Sizes are looked for only this near either end of some kept bytes, and after the data only in a footer
/// this short. More is content of its own, whose many numbers would equal a small size by chance.
pub(crate) const REACH: usize = 64;

/// A part of a file whose size an edit can change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Extent {
    /// What a wrapper holds, before it is compressed.
    Payload,
    /// The same as it lies in the file.
    Stream,
    /// The top-level properties.
    List,
    /// Those and all that follows them.
    Body,
}

/// The number at `at` in some kept bytes is the size of an extent, plus a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct KeptSize {
    pub at: usize,
    pub of: Extent,
    pub plus: usize,
}

/// The sizes of the extents that some kept bytes lie around.
pub(crate) type Measured<'a> = &'a [(Extent, usize)];

/// Finds the sizes in `kept`. For a place, `meanings` gives each extent and constant that a number
/// there could stand for, the likeliest first.
pub(crate) fn find<M: IntoIterator<Item = (Extent, usize)>>(
    kept: &[u8],
    measured: Measured<'_>,
    meanings: impl Fn(usize) -> M,
) -> Vec<KeptSize> {
    let mut found = Vec::new();
    let mut at = 0;
    while at + WIDTH <= kept.len() {
        let number = peek::<u32>(&kept[at..]) as usize;
        let mut candidates = meanings(at).into_iter().map(|(of, plus)| KeptSize { at, of, plus });
        let size = may_be_a_size(kept, at)
            .then(|| candidates.find(|size| size.value(measured) == Some(number)))
            .flatten();
        found.extend(size);
        at += if size.is_some() { WIDTH } else { 1 };
    }
    found
}

fn may_be_a_size(kept: &[u8], at: usize) -> bool {
    let from_the_end = kept.len() - at;
    // A zero and then a small number read as a multiple of 256, which is no number that anyone wrote.
    let is_a_whole_number = at.is_multiple_of(WIDTH) || from_the_end.is_multiple_of(WIDTH) || kept[at] != 0;
    // The length of a string belongs to that string, whatever else it equals.
    (at < REACH || from_the_end <= REACH) && is_a_whole_number && peek_name(&kept[at..]).is_none()
}

/// `kept` with each of its sizes worked out again.
pub(crate) fn updated(kept: &[u8], sizes: &[KeptSize], measured: Measured<'_>) -> Result<Vec<u8>> {
    let mut bytes = kept.to_vec();
    for size in sizes {
        let place = bytes.get_mut(size.at..).and_then(<[u8]>::first_chunk_mut);
        let value = size.value(measured).and_then(|value| u32::try_from(value).ok());
        let Some((place, value)) = place.zip(value) else {
            return Err(Error::mismatch(
                "a size that fits in the bytes that hold it",
                format_args!("one at byte {}", size.at),
            ));
        };
        *place = value.to_le_bytes();
    }
    Ok(bytes)
}

/// Whether `kept` has more than its sizes and zeros, and so may hold a checksum or another size.
pub(crate) fn has_unexplained_bytes(kept: &[u8], sizes: &[KeptSize]) -> bool {
    let is_in_a_size =
        |at: usize| sizes.iter().any(|size| at.checked_sub(size.at).is_some_and(|at| at < WIDTH));
    kept.iter().enumerate().any(|(at, &byte)| byte != 0 && !is_in_a_size(at))
}

impl KeptSize {
    fn value(self, measured: Measured<'_>) -> Option<usize> {
        measured.iter().find(|(extent, _)| *extent == self.of)?.1.checked_add(self.plus)
    }
}
