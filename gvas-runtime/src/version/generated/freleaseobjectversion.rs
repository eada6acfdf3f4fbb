// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FReleaseObjectVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "9C54D522-A8264FBE-94210746-61B482D0", releases = [
    (super::EngineRelease::V4_14, 4),
    (super::EngineRelease::V4_15, 7),
    (super::EngineRelease::V4_16, 9),
    (super::EngineRelease::V4_17, 10),
    (super::EngineRelease::V4_18, 11),
    (super::EngineRelease::V4_19, 13),
    (super::EngineRelease::V4_20, 17),
    (super::EngineRelease::V4_21, 20),
    (super::EngineRelease::V4_23, 23),
    (super::EngineRelease::V4_24, 28),
    (super::EngineRelease::V4_25, 30),
    (super::EngineRelease::V4_26, 38),
    (super::EngineRelease::V4_27, 43),
    (super::EngineRelease::V5_0, 44),
])]
pub enum FReleaseObjectVersion {
    /// `FFieldPathOwnerSerialization`, since 4.25.
    FFieldPathOwnerSerialization = 30,
}
