//! What single games add to the format.

pub(crate) mod abiotic;
pub(crate) mod palworld;

use crate::header::Header;
use std::fmt;

/// The game that wrote a save, as far as it changes how the save is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Any game that writes the engine's own format.
    Standard,
    /// Palworld.
    Palworld,
    /// Abiotic Factor.
    AbioticFactor,
}

impl Game {
    pub(crate) fn detect(header: Option<&Header>, class_name: &str) -> Self {
        if header.is_some_and(|header| header.engine.branch == abiotic::BRANCH)
            || abiotic::owns_class(class_name)
        {
            Self::AbioticFactor
        } else if class_name.starts_with("/Script/Pal.") {
            Self::Palworld
        } else {
            Self::Standard
        }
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
