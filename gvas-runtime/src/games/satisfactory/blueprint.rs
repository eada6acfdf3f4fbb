//! A blueprint (`.sbp`), and the config that lies beside it (`.sbpcfg`).

use super::object::{Head, Object};
use super::values::Reference;
use super::versions::{BlueprintConfigVersion, BlueprintHeaderVersion, SaveVersion, VersionData, archive_at};
use gvas_runtime::structs::{IntVector, LinearColor};
use gvas_runtime::wire::ObjectRef;
use gvas_runtime::{FString, Fields, Wire};

#[derive(Wire, Fields)]
#[gvas(references = Reference)]
pub struct Blueprint {
    #[gvas(version = BlueprintHeaderVersion)]
    header_version: i32,
    #[gvas(version = SaveVersion)]
    save_version: i32,
    build: i32,
    dimensions: IntVector,
    cost: Vec<ItemAmount>,
    #[gvas(since = BlueprintHeaderVersion::AddedUsedRecipes)]
    recipes: Vec<ObjectRef>,
    #[gvas(since = SaveVersion::SerializeDataPackageVersionAndCustomVersions, governs)]
    version_data: Option<VersionData>,
    #[gvas(coded = archive_at(*save_version).prefixed(), flatten)]
    archive: Objects,
}

#[derive(Wire, Fields)]
pub struct ItemAmount {
    item: ObjectRef,
    amount: i32,
}

#[derive(Wire, Fields)]
pub struct Objects {
    #[gvas(slot(table_size: i32), sized_by = table_size)]
    heads: Vec<Head>,
    #[gvas(slot(data_size: i32), sized_by = data_size, parallel_to = heads)]
    objects: Vec<Object>,
}

#[derive(Wire, Fields)]
pub struct Config {
    #[gvas(version = BlueprintConfigVersion)]
    version: i32,
    description: FString,
    icon: i32,
    color: LinearColor,
    #[gvas(since = BlueprintConfigVersion::AddedIconLibraryPath)]
    icon_library_package: Option<FString>,
    #[gvas(since = BlueprintConfigVersion::AddedIconLibraryPath)]
    icon_library_asset: Option<FString>,
    #[gvas(since = BlueprintConfigVersion::AddedLastEditedBy, until = BlueprintConfigVersion::Five)]
    editors: Option<Vec<Editor>>,
    #[gvas(since = BlueprintConfigVersion::RemovedFilteredProfanityName)]
    editor_service: Option<u8>,
    /// The save version gives this index its width, and a config does not state that.
    #[gvas(since = BlueprintConfigVersion::RemovedFilteredProfanityName, trailing = 4)]
    editor_index: Option<i32>,
    #[gvas(since = BlueprintConfigVersion::RemovedFilteredProfanityName, trailing = 1)]
    editor_byte_index: Option<u8>,
}

#[derive(Wire, Fields)]
pub struct Editor {
    account_id: FString,
    display_name: FString,
    service: FString,
}
