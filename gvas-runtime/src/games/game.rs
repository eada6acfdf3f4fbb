//! The games that have commands of their own.

use super::{abiotic, palworld};
use crate::save::Save;
use std::fmt;

/// The game that wrote a save, if it is one that has commands of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Any other game.
    Standard,
    /// Palworld.
    Palworld,
    /// Abiotic Factor.
    AbioticFactor,
}

impl Save {
    /// The game that wrote this save, going by the packs that apply to it.
    pub fn game(&self) -> Game {
        let of_a_pack = |name| match name {
            abiotic::pack::NAME => Some(Game::AbioticFactor),
            palworld::pack::NAME => Some(Game::Palworld),
            _ => None,
        };
        self.packs().find_map(of_a_pack).unwrap_or(Game::Standard)
    }
}

/// The variant's name.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Standard => "Standard",
            Self::Palworld => "Palworld",
            Self::AbioticFactor => "AbioticFactor",
        })
    }
}
