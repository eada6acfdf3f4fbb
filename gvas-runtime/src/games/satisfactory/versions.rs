//! The game's versions. Only `SaveVersion` has a GUID in the files, so those of the others are our own.
//!
//! The game keeps the bytes of a level that it did not load, so one file mixes versions. `SaveVersion` is that of the
//! nearest object or level, and `FileVersion` is the same number as the file's header has it.

use gvas_runtime::container::Archive;
use gvas_runtime::version::{Axis, EngineRelease, VersionTable};
use gvas_runtime::{CustomVersion, FString, Fields, VersionEntry, Versions, Wire};

/// No file of 37 to 40 is known, so which of those brought which change follows from their names.
#[derive(CustomVersion)]
#[gvas(guid = "21043e2f-13e6-1fd6-513b-9d513636a230", name = "SaveCustomVersion", complete)]
pub enum SaveVersion {
    #[gvas(engine = EngineRelease::V4_26)]
    SaveFileIsCompressed = 21,
    AddedCachedLocationsForWire = 33,
    #[gvas(engine = EngineRelease::V5_2)]
    UnrealEngine5 = 37,
    DroneActionRefactor = 39,
    MultipleWireMeshRefactor = 40,
    RefactoredInventoryItemState = 43,
    LightweightBuildableSubsystemWritesRuntimeVersion = 48,
    SerializeObjectFlags = 49,
    #[gvas(engine = EngineRelease::V5_6)]
    SerializeDataPackageVersionAndCustomVersions = 53,
    NewPlayerInfoHandleSerializationFormat = 57,
    FixNewPlayerInfoHandleSerializationFormat = 58,
}

/// The versions that changed what lies around the objects. A blueprint has none of these changes.
#[derive(CustomVersion)]
#[gvas(guid = "5a715fac-00000000-00000000-00000001")]
pub enum FileVersion {
    AddedSublevelStreaming = 29,
    IntroducedWorldPartition = 38,
    SwitchTo64BitSaveArchive = 41,
    SerializePerStreamableLevelTOCVersion = 51,
    SerializeDataPackageVersionAndCustomVersions = 53,
}

#[derive(CustomVersion)]
#[gvas(guid = "5a715fac-00000000-00000000-00000002", name = "SaveHeaderVersion", complete)]
pub enum HeaderVersion {
    UE425EngineUpdate = 7,
    AddedModdingParams = 8,
    AddedSaveIdentifier = 10,
    AddedWorldPartitionSupport = 11,
    AddedSaveModificationChecksum = 12,
    AddedIsCreativeModeEnabled = 13,
    AddedSaveName = 14,
}

#[derive(CustomVersion)]
#[gvas(guid = "5a715fac-00000000-00000000-00000003", complete)]
pub enum LightweightVersion {
    InitialVersion = 1,
    AddedTypeSpecificData = 2,
    AddedBuiltBy = 3,
    FixedUpInvalidPatternRotations = 4,
}

#[derive(CustomVersion)]
#[gvas(guid = "5a715fac-00000000-00000000-00000004", complete)]
pub enum BlueprintHeaderVersion {
    AddedUsedRecipes = 2,
}

#[derive(CustomVersion)]
#[gvas(guid = "5a715fac-00000000-00000000-00000005", complete)]
pub enum BlueprintConfigVersion {
    AddedIconLibraryPath = 3,
    AddedLastEditedBy = 4,
    /// No file of this version is known, and neither is its name.
    Five = 5,
    RemovedFilteredProfanityName = 6,
}

/// The engine's versions, for a file, a level or an object.
#[derive(Wire, Fields)]
pub struct VersionData {
    data_version: u32,
    ue4_version: i32,
    ue5_version: i32,
    licensee_version: i32,
    engine: [u16; 3],
    changelist: u32,
    branch: FString,
    custom_versions: Vec<VersionEntry>,
}

impl VersionTable for VersionData {
    fn over(&self, outer: &Versions) -> Versions {
        let engine = outer
            .with_number(Axis::Ue4Object, self.ue4_version)
            .with_number(Axis::Ue5Object, self.ue5_version);
        self.custom_versions.over(&engine)
    }
}

/// The compression of a file with this save version.
pub fn archive_at(save_version: i32) -> Archive {
    if save_version < SaveVersion::UnrealEngine5 as i32 { Archive::V1 } else { Archive::V2 }
}

/// What stands for the engine's editor version in a header that lacks it. It decides whether a text without a history has a string.
pub fn editor_version_at(build: i32) -> i32 {
    const FIRST_BUILD_ON_UE_4_25: i32 = 140_822;
    if build < FIRST_BUILD_ON_UE_4_25 { 30 } else { 38 }
}
