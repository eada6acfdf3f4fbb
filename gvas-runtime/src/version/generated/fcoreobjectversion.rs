// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The custom version `FCoreObjectVersion`.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(guid = "375EC13C-06E448FB-B50084F0-262A717E", releases = [
    (super::EngineRelease::V4_12, 1),
    (super::EngineRelease::V4_15, 2),
    (super::EngineRelease::V4_22, 3),
    (super::EngineRelease::V4_25, 4),
])]
pub enum FCoreObjectVersion {
    /// `BeforeCustomVersionWasAdded`.
    BeforeCustomVersionWasAdded = 0,
    /// `MaterialInputNativeSerialize`, since 4.12.
    MaterialInputNativeSerialize = 1,
    /// `EnumProperties`, since 4.15.
    EnumProperties = 2,
    /// `SkeletalMaterialEditorDataStripping`, since 4.22.
    SkeletalMaterialEditorDataStripping = 3,
    /// `FProperties`, since 4.25.
    FProperties = 4,
}
