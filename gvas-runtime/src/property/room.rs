//! Where a list is put while it is read, so that each is allocated once, at its final size.
//!
//! Where the last two lists at a place were short and equally long, the next is read straight into
//! room of that length. Any other gathers in a spare vector, and is copied out.

use super::{Guess, Property};
use std::cell::{Cell, OnceCell, RefCell};

/// Places share a record beyond this many, which only makes forecasts worse.
const PLACES: usize = 2048;
const MOST_SPARES: usize = 16;
/// A longer list is faster copied in one go than written piecemeal to memory that is not in the cache.
const SHORT: usize = 8;
/// A longer list is better shrunk where it lies than held twice.
const LONG: usize = 1024;
const STEADY: u8 = 0x80;

#[derive(Default)]
pub(super) struct Room {
    /// The last length at each place, if it was short, and `STEADY` if it was a repeat.
    lengths: OnceCell<Box<[Cell<u8>; PLACES]>>,
    spares: RefCell<Vec<Vec<Property>>>,
}

impl Room {
    #[inline(always)]
    pub fn open(&self, place: Guess) -> Vec<Property> {
        match self.length(place).get().checked_sub(STEADY) {
            Some(length) => Vec::with_capacity(length.into()),
            None => self.spares.borrow_mut().pop().unwrap_or_default(),
        }
    }

    #[inline(always)]
    pub fn close(&self, place: Guess, list: Vec<Property>) -> Box<[Property]> {
        let last = self.length(place);
        if list.len() == list.capacity() && usize::from(last.get()) == list.len() + usize::from(STEADY) {
            return list.into();
        }
        self.copy_out(last, list)
    }

    #[inline(never)]
    fn copy_out(&self, last: &Cell<u8>, mut list: Vec<Property>) -> Box<[Property]> {
        last.set(match list.len() {
            length @ ..=SHORT if usize::from(last.get() & !STEADY) == length => length as u8 | STEADY,
            length @ ..=SHORT => length as u8,
            _ => 0,
        });
        if list.len() > LONG {
            return list.into();
        }
        let (exact, mut spares) = (list.split_off(0), self.spares.borrow_mut());
        if spares.len() < MOST_SPARES {
            spares.push(list);
        }
        exact.into()
    }

    #[inline(always)]
    fn length(&self, place: Guess) -> &Cell<u8> {
        &self.lengths.get_or_init(|| Box::new([const { Cell::new(0) }; PLACES]))[place.index() % PLACES]
    }
}
