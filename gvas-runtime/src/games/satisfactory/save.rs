//! A `.sav` file: its header, and the levels in its archive.

use super::object::{Head, Object};
use super::values::Reference;
use super::versions::{FileVersion, HeaderVersion, SaveVersion, VersionData, archive_at, editor_version_at};
use gvas_runtime::structs::DateTime;
use gvas_runtime::version::FEditorObjectVersion;
use gvas_runtime::wire::{ObjectRef, md5};
use gvas_runtime::{FString, Fields, Wire};

#[derive(Wire, Fields)]
#[gvas(references = Reference)]
pub struct SaveFile {
    #[gvas(version = HeaderVersion)]
    header_version: i32,
    #[gvas(version = FileVersion, version = SaveVersion)]
    save_version: i32,
    build: i32,
    #[gvas(since = HeaderVersion::AddedSaveName)]
    save_name: Option<FString>,
    map_name: FString,
    map_options: FString,
    session_name: FString,
    seconds_played: i32,
    saved_at: DateTime,
    visibility: u8,
    #[gvas(since = HeaderVersion::UE425EngineUpdate, default = editor_version_at(*build), version = FEditorObjectVersion)]
    editor_version: i32,
    #[gvas(since = HeaderVersion::AddedModdingParams)]
    mod_metadata: Option<FString>,
    #[gvas(since = HeaderVersion::AddedModdingParams, repr = u32)]
    is_modded: Option<bool>,
    #[gvas(since = HeaderVersion::AddedSaveIdentifier)]
    save_identifier: Option<FString>,
    #[gvas(since = HeaderVersion::AddedWorldPartitionSupport, repr = u32)]
    is_partitioned: Option<bool>,
    #[gvas(since = HeaderVersion::AddedSaveModificationChecksum, repr = u32)]
    has_hash: Option<bool>,
    #[gvas(slot(hash: [u8; 16] if *has_hash == Some(true)))]
    #[gvas(since = HeaderVersion::AddedIsCreativeModeEnabled, repr = u32)]
    is_creative: Option<bool>,
    /// Other editors copy the old hash, and the game seems to load their files.
    #[gvas(coded = archive_at(*save_version), checksum = md5, checksum_in = hash, may_be_stale, flatten)]
    archive: Inflated,
}

#[derive(Wire, Fields)]
pub struct Inflated {
    #[gvas(slot(size: i64), i32_until = FileVersion::SwitchTo64BitSaveArchive, sized_by = size, flatten)]
    world: World,
}

#[derive(Wire, Fields)]
pub struct World {
    #[gvas(since = FileVersion::SerializeDataPackageVersionAndCustomVersions, governs)]
    version_data: Option<VersionData>,
    #[gvas(since = FileVersion::IntroducedWorldPartition)]
    grids: Option<Vec<Grid>>,
    /// The count is of the streamed levels. The persistent one follows them, and is the only one of an older save.
    #[gvas(slot(streamed: i32 since FileVersion::AddedSublevelStreaming), counted_by = streamed + 1)]
    #[gvas(pass = true, pass_last = false)]
    levels: Vec<Level>,
    /// These are of no known level. One editor leaves the list out.
    #[gvas(trailing)]
    destroyed: Option<Vec<ObjectRef>>,
}

#[derive(Wire, Fields)]
pub struct Grid {
    name: FString,
    cell_size: i32,
    hash: u32,
    cells: Vec<GridCell>,
}

#[derive(Wire, Fields)]
pub struct GridCell {
    name: FString,
    hash: u32,
}

#[derive(Wire, Fields)]
#[gvas(context(is_streamed: bool))]
pub struct Level {
    #[gvas(when = is_streamed)]
    name: Option<FString>,
    #[gvas(slot(table_size: i64 since FileVersion::AddedSublevelStreaming), i32_until = FileVersion::SwitchTo64BitSaveArchive)]
    #[gvas(within = table_size, governed_later)]
    heads: Vec<Head>,
    /// It is usually the same as `destroyed`.
    #[gvas(since = FileVersion::AddedSublevelStreaming, trailing, pass = is_streamed)]
    #[gvas(within = table_size, governed_later)]
    destroyed_in_table: Option<Destroyed>,
    #[gvas(slot(data_size: i64 since FileVersion::AddedSublevelStreaming), i32_until = FileVersion::SwitchTo64BitSaveArchive)]
    #[gvas(within = data_size, governed_later, parallel_to = heads)]
    objects: Vec<Object>,
    #[gvas(since = FileVersion::SerializePerStreamableLevelTOCVersion, when = is_streamed, version = SaveVersion)]
    save_version: Option<i32>,
    #[gvas(since = FileVersion::AddedSublevelStreaming, pass = is_streamed)]
    destroyed: Option<Destroyed>,
    #[gvas(since = FileVersion::SerializeDataPackageVersionAndCustomVersions, when = is_streamed, flag = u32, governs)]
    version_data: Option<VersionData>,
}

#[derive(Wire, Fields)]
#[gvas(context(is_streamed: bool), select = is_streamed)]
pub enum Destroyed {
    #[gvas(is = false, since = FileVersion::IntroducedWorldPartition)]
    ByLevel(Vec<DestroyedInLevel>),
    #[gvas(other)]
    Actors(Vec<ObjectRef>),
}

#[derive(Wire, Fields)]
pub struct DestroyedInLevel {
    level: FString,
    actors: Vec<ObjectRef>,
}
