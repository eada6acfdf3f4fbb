// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FInstancedStructCustomVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "E21E1CAA-AF47425E-89BF6AD4-4C44A8BB", releases = [
    (super::EngineRelease::V5_3, 0),
])]
pub enum FInstancedStructCustomVersion {
    /// `CustomVersionAdded`, since 5.3.
    CustomVersionAdded = 0,
}
