// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FFortniteMainBranchObjectVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "601D1886-AC644F84-AA16D3DE-0DEAC7D6", releases = [
    (super::EngineRelease::V4_20, 12),
    (super::EngineRelease::V4_21, 17),
    (super::EngineRelease::V4_22, 25),
    (super::EngineRelease::V4_23, 27),
    (super::EngineRelease::V4_24, 31),
    (super::EngineRelease::V4_26, 43),
    (super::EngineRelease::V4_27, 47),
    (super::EngineRelease::V5_0, 59),
    (super::EngineRelease::V5_1, 80),
    (super::EngineRelease::V5_2, 83),
    (super::EngineRelease::V5_3, 111),
    (super::EngineRelease::V5_4, 134),
    (super::EngineRelease::V5_5, 170),
    (super::EngineRelease::V5_6, 207),
    (super::EngineRelease::V5_7, 225),
    (super::EngineRelease::V5_8, 268),
])]
pub enum FFortniteMainBranchObjectVersion {
    /// `FFieldPathOwnerSerialization`, since 4.26.
    FFieldPathOwnerSerialization = 33,
    /// `SoftObjectPathUtf8SubPaths`, since 5.6.
    SoftObjectPathUtf8SubPaths = 192,
    /// `SoftObjectPathTrailingNULsMaintained`, since 5.6.
    SoftObjectPathTrailingNULsMaintained = 193,
    /// `AddDevNotesToFText`, since 5.8.
    AddDevNotesToFText = 260,
}
