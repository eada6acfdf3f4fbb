//! What every version enum can say about itself.

use super::EngineRelease;
use crate::error::{Error, ErrorKind};
use crate::guid::Guid;
use std::fmt;
use std::str::FromStr;

/// Which of a file's numbers a version belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// The version of the save-game header.
    SaveGame,
    /// The UE4 object version.
    Ue4Object,
    /// The UE5 object version.
    Ue5Object,
    /// The engine's major and minor version.
    Engine,
    /// The entry of the header's custom-version table that has this GUID.
    Custom(Guid),
    /// The changelist of the engine build, without its licensee bit.
    Changelist,
}

/// An enum whose variants are points on one [`Axis`]. `#[derive(CustomVersion)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a version, so nothing can be gated on it",
    label = "name a variant of a version enum",
    note = "add `#[derive(CustomVersion)]` to the enum"
)]
pub trait Version: Sized {
    /// The axis that the variants lie on.
    const AXIS: Axis;
    /// The friendly name.
    const NAME: &'static str;
    /// Each variant's number and name, in increasing order.
    const MEMBERS: &'static [(i32, &'static str)];
    /// Each engine release at which the number changed, in increasing order.
    const RELEASES: &'static [(EngineRelease, i32)];

    /// Each number from which on the game runs on another engine release, in increasing order.
    const ENGINES: &'static [(i32, EngineRelease)] = &[];
    /// Whether the last variant is the newest version that is known.
    const IS_COMPLETE: bool = false;
    /// The number of each variant whose layout no real file has confirmed.
    const UNVERIFIED: &'static [i32] = &[];

    /// The number that a file holds for this variant.
    fn number(&self) -> i32;

    /// The variant with exactly this number.
    fn from_number(number: i32) -> Option<Self>;

    /// The number that an engine release writes; `None` if it predates this version.
    fn at_release(release: EngineRelease) -> Option<i32> {
        number_at(Self::RELEASES, release)
    }
}

/// A [`Version`] that the header lists under a GUID.
pub trait CustomVersion: Version {
    /// The key in the header's custom-version table.
    const GUID: Guid;
}

/// The version of the save-game header.
#[derive(gvas_derive::CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[gvas(__axis = SaveGame, releases = [(EngineRelease::V4_0, 1), (EngineRelease::V4_12, 2), (EngineRelease::V5_0, 3)])]
#[non_exhaustive]
pub enum SaveGameVersion {
    /// The first header.
    Initial = 1,
    /// The header has a custom-version table.
    AddedCustomVersions = 2,
    /// The header has a UE5 object version.
    AddedUe5Version = 3,
}

/// One of the engine's custom versions, without its type.
pub(super) struct Stream {
    pub guid: Guid,
    releases: &'static [(EngineRelease, i32)],
}

impl Stream {
    pub const fn of<V: CustomVersion>() -> Self {
        Self { guid: V::GUID, releases: V::RELEASES }
    }

    pub fn at_release(&self, release: EngineRelease) -> Option<i32> {
        number_at(self.releases, release)
    }
}

fn number_at(releases: &[(EngineRelease, i32)], release: EngineRelease) -> Option<i32> {
    releases.iter().rev().find(|(since, _)| *since <= release).map(|(_, number)| *number)
}

/// `5.4`.
impl fmt::Display for EngineRelease {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.number() / 100, self.number() % 100)
    }
}

/// Reads `5.4`.
impl FromStr for EngineRelease {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = || Self::MEMBERS.iter().filter_map(|(number, _)| Self::from_number(*number));
        known().find(|release| release.to_string() == text).ok_or_else(|| {
            let latest = known().next_back().unwrap_or(Self::V4_0);
            Error::new(
                ErrorKind::Syntax,
                format!("expected an engine release from 4.0 to {latest}, found {text:?}"),
            )
        })
    }
}
