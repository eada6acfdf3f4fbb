//! Where a list is put while it is read, so that each is allocated once, at its final size.
//!
//! A list does not say how long it is. Where the last two lists at a place were short and equally
//! long, the next is read straight into a vector of that length. Any other list gathers in a spare
//! vector, and is copied out.

use super::Prediction;
use crate::property::Property;

/// Beyond this many, places share a record, which only makes forecasts worse.
const PLACES: usize = 2048;
const MOST_SPARES: usize = 16;
/// A longer list is faster copied in one go than written piecemeal to memory that is not in the cache.
const SHORT: usize = 8;
/// A longer list is better shrunk where it lies than held twice.
const LONG: usize = 1024;

#[derive(Default)]
pub(super) struct ListBuffers {
    last_lengths: Option<Box<[LastLength; PLACES]>>,
    spares: Vec<Vec<Property>>,
}

/// The length of the last list at a place, or 0 if that was not short. The top bit is set if the
/// list before it was as long.
#[derive(Clone, Copy, Default)]
struct LastLength(u8);

impl LastLength {
    const REPEATED: u8 = 0x80;

    /// The length that the next list is expected to have.
    #[inline(always)]
    fn forecast(self) -> Option<usize> {
        self.0.checked_sub(Self::REPEATED).map(usize::from)
    }

    fn followed_by(self, length: usize) -> Self {
        match length {
            ..=SHORT if usize::from(self.0 & !Self::REPEATED) == length => {
                Self(length as u8 | Self::REPEATED)
            }
            ..=SHORT => Self(length as u8),
            _ => Self(0),
        }
    }
}

impl ListBuffers {
    /// An empty vector for the list that starts at a place.
    #[inline(always)]
    pub fn open(&mut self, place: Prediction) -> Vec<Property> {
        match self.last_length(place).forecast() {
            Some(length) => Vec::with_capacity(length),
            None => self.spares.pop().unwrap_or_default(),
        }
    }

    /// The finished list, with no room to spare.
    #[inline(always)]
    pub fn close(&mut self, place: Prediction, list: Vec<Property>) -> Box<[Property]> {
        if list.len() == list.capacity() && self.last_length(place).forecast() == Some(list.len()) {
            return list.into();
        }
        self.copy_out(place, list)
    }

    #[inline(never)]
    fn copy_out(&mut self, place: Prediction, mut list: Vec<Property>) -> Box<[Property]> {
        let last_length = self.last_length(place);
        *last_length = last_length.followed_by(list.len());
        if list.len() > LONG {
            return list.into();
        }
        let exact = list.split_off(0);
        if self.spares.len() < MOST_SPARES {
            self.spares.push(list);
        }
        exact.into()
    }

    #[inline(always)]
    fn last_length(&mut self, place: Prediction) -> &mut LastLength {
        &mut self.last_lengths.get_or_insert_with(no_lengths)[place.index() % PLACES]
    }
}

#[cold]
#[inline(never)]
fn no_lengths() -> Box<[LastLength; PLACES]> {
    Box::new([LastLength::default(); PLACES])
}
