//! Tells struct types of one width apart by the values that they hold.
//!
//! Sixteen bytes may be a GUID or a colour, and eight a point or a date. All the elements on one side of
//! a container have the same type, so they are judged together. The result is still a guess.

use crate::property::Kind;
use crate::structs::NativeKind;
use crate::wire::Floats;
use std::ops::Range;

/// The ticks of the years 1990 to 2099.
pub(crate) const LIKELY_DATES: Range<i64> = 627_667_488_000_000_000..662_380_416_000_000_000;
const LIKELY_COORDINATES: Range<i32> = -(1 << 20)..(1 << 20) + 1;
const LIKELY_MAGNITUDES: Range<f32> = 1e-4..1e6;

/// What the elements seen so far could all be. Zeros suit every type, and count for nothing.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    /// The kind that stands for this width.
    width: Kind,
    has_a_value: bool,
    /// Games make ids that fill only their first word, and one in eight of those looks like a float.
    fills_a_later_word: bool,
    are_floats: bool,
    are_dates: bool,
    are_coordinates: bool,
}

const POINT: Kind = Kind::native(NativeKind::IntPoint);

impl Evidence {
    /// `None` if values cannot tell the types of this kind's width apart.
    pub fn about(width: Kind) -> Option<Self> {
        matches!(width, Kind::GUID | POINT).then_some(Self {
            width,
            has_a_value: false,
            fills_a_later_word: false,
            are_floats: true,
            are_dates: true,
            are_coordinates: true,
        })
    }

    pub fn add(&mut self, element: &[u8]) {
        if element.iter().all(|&byte| byte == 0) {
            return;
        }
        let (words, _) = element.as_chunks();
        let ticks = element.first_chunk().map(|bytes| i64::from_le_bytes(*bytes));
        self.has_a_value = true;
        self.fills_a_later_word |= words[1..].iter().any(|word| *word != [0; 4]);
        self.are_floats &= could_be_floats(element);
        self.are_dates &= ticks.is_some_and(|ticks| LIKELY_DATES.contains(&ticks));
        self.are_coordinates &=
            words.iter().all(|word| LIKELY_COORDINATES.contains(&i32::from_le_bytes(*word)));
    }

    /// Whether no further element can change the verdict.
    pub fn is_settled(self) -> bool {
        self.width == Kind::GUID && !self.are_floats
    }

    pub fn verdict(self) -> Kind {
        match self.width {
            width if !self.has_a_value => width,
            Kind::GUID if self.are_floats && self.fills_a_later_word => Kind::native(NativeKind::LinearColor),
            Kind::GUID => Kind::GUID,
            _ if self.are_dates => Kind::native(NativeKind::DateTime),
            _ if self.are_coordinates => POINT,
            _ if self.are_floats => Kind::Native(NativeKind::Vector2D, Floats::F32),
            // This is the engine's struct of one 64-bit number that is no date.
            _ => Kind::native(NativeKind::Timespan),
        }
    }
}

/// Whether every word is zero, or a float of a magnitude that games use.
pub(crate) fn could_be_floats(bytes: &[u8]) -> bool {
    let (words, _) = bytes.as_chunks();
    words
        .iter()
        .map(|word| f32::from_le_bytes(*word))
        .all(|float| float == 0.0 || LIKELY_MAGNITUDES.contains(&float.abs()))
}
