//! Names the places in the sequence of tags.
//!
//! The tag that followed `Health` last time will very likely follow it again. So the table keeps one
//! expected tag for each place, and a [`Prediction`] is the number of such a place.

/// A tag's position in the table.
#[derive(Clone, Copy)]
pub(crate) struct TagId(pub(super) u32);

/// A place: after some tag, first in the lists inside its value, or first in its map's values.
/// The default is the start of the file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prediction(u32);

/// Each tag has one place for each combination of the two bits below.
const PLACES_FOR_EACH_TAG: u32 = 4;
const INSIDE: u32 = 1;
const IN_MAP_VALUES: u32 = 2;

impl TagId {
    /// A tag that is not in the table. Its places wrap around to those of the start of the file.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn next_sibling(self) -> Prediction {
        Prediction(self.0.wrapping_add(1).wrapping_mul(PLACES_FOR_EACH_TAG))
    }

    #[inline]
    pub fn first_child(self) -> Prediction {
        Prediction(self.next_sibling().0 | INSIDE)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Prediction {
    /// The number of places that so many tags have, with those of the start of the file.
    pub(super) fn count_for(tags: usize) -> usize {
        (tags + 1) * PLACES_FOR_EACH_TAG as usize
    }

    /// A map's keys and values are different structs, so each side has a place of its own.
    #[inline]
    pub fn of_map_values(self) -> Self {
        Self(self.0 | IN_MAP_VALUES)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}
