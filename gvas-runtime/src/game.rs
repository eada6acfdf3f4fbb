//! The games that a plain read tells apart.

use crate::container::WrapperKind;
use crate::games::{abiotic, palworld};
use crate::header::Header;
use crate::pack::Identity;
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
        let save = Identity { header, class_name, wrapper: WrapperKind::None };
        if abiotic::wrote(&save) {
            Self::AbioticFactor
        } else if palworld::wrote(&save) {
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
