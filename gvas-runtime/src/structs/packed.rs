//! Vectors that the engine packs into a few bits for each component.

use gvas_derive::{HasParts, Wire};

/// `FPackedNormal`: a byte for each component.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackedNormal {
    /// The X component.
    pub x: u8,
    /// The Y component.
    pub y: u8,
    /// The Z component.
    pub z: u8,
    /// The W component.
    pub w: u8,
}

/// `FPackedRGB10A2N`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackedRgb10A2 {
    /// Ten bits for each of X, Y and Z, and two for W.
    pub packed: i32,
}

/// `FPackedRGBA16N`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackedRgba16 {
    /// Sixteen bits for each of X and Y.
    pub xy: i32,
    /// Sixteen bits for each of Z and W.
    pub zw: i32,
}
