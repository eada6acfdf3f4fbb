// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// The UE5 object version.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(__axis = Ue5Object, releases = [
    (super::EngineRelease::V5_0, 1004),
    (super::EngineRelease::V5_1, 1008),
    (super::EngineRelease::V5_2, 1009),
    (super::EngineRelease::V5_4, 1012),
    (super::EngineRelease::V5_5, 1013),
    (super::EngineRelease::V5_6, 1017),
    (super::EngineRelease::V5_7, 1018),
])]
pub enum Ue5 {
    /// `INITIAL_VERSION`, since 5.0.
    InitialVersion = 1000,
    /// `NAMES_REFERENCED_FROM_EXPORT_DATA`, since 5.0.
    NamesReferencedFromExportData = 1001,
    /// `PAYLOAD_TOC`, since 5.0.
    PayloadToc = 1002,
    /// `OPTIONAL_RESOURCES`, since 5.0.
    OptionalResources = 1003,
    /// `LARGE_WORLD_COORDINATES`, since 5.0.
    LargeWorldCoordinates = 1004,
    /// `REMOVE_OBJECT_EXPORT_PACKAGE_GUID`, since 5.1.
    RemoveObjectExportPackageGuid = 1005,
    /// `TRACK_OBJECT_EXPORT_IS_INHERITED`, since 5.1.
    TrackObjectExportIsInherited = 1006,
    /// `FSOFTOBJECTPATH_REMOVE_ASSET_PATH_FNAMES`, since 5.1.
    FsoftobjectpathRemoveAssetPathFnames = 1007,
    /// `ADD_SOFTOBJECTPATH_LIST`, since 5.1.
    AddSoftobjectpathList = 1008,
    /// `DATA_RESOURCES`, since 5.2.
    DataResources = 1009,
    /// `SCRIPT_SERIALIZATION_OFFSET`, since 5.4.
    ScriptSerializationOffset = 1010,
    /// `PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION`, since 5.4.
    PropertyTagExtensionAndOverridableSerialization = 1011,
    /// `PROPERTY_TAG_COMPLETE_TYPE_NAME`, since 5.4.
    PropertyTagCompleteTypeName = 1012,
    /// `ASSETREGISTRY_PACKAGEBUILDDEPENDENCIES`, since 5.5.
    AssetregistryPackagebuilddependencies = 1013,
    /// `METADATA_SERIALIZATION_OFFSET`, since 5.6.
    MetadataSerializationOffset = 1014,
    /// `VERSE_CELLS`, since 5.6.
    VerseCells = 1015,
    /// `PACKAGE_SAVED_HASH`, since 5.6.
    PackageSavedHash = 1016,
    /// `OS_SUB_OBJECT_SHADOW_SERIALIZATION`, since 5.6.
    OsSubObjectShadowSerialization = 1017,
    /// `IMPORT_TYPE_HIERARCHIES`, since 5.7.
    ImportTypeHierarchies = 1018,
}
