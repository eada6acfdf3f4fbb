//! The outer chunks.

use super::new_classes;
use super::objects::Objects;
use super::values::InfoValues;
use super::versions::{Dragonwilds, Plugin};
use gvas_runtime::property::Text;
use gvas_runtime::version::{Ue4, Ue5};
use gvas_runtime::wire::OtherChunk;
use gvas_runtime::{FString, Fields, Wire};

#[derive(Wire, Fields)]
pub struct PluginFile {
    #[gvas(chunk = b"SAVE", flatten)]
    content: PluginContent,
}

/// The version is the first field of `INFO`. It stands outside that struct, because it governs all the chunks.
#[derive(Wire, Fields)]
pub struct PluginContent {
    #[gvas(magic = b"INFO", slot(size: u32), version = Plugin)]
    system_version: u16,
    #[gvas(sized_by = size - 2)]
    info: Info,
    #[gvas(flatten)]
    world: World,
}

#[derive(Wire, Fields)]
pub struct DragonwildsFile {
    #[gvas(chunk = b"SAVE", flatten)]
    content: DragonwildsContent,
}

#[derive(Wire, Fields)]
pub struct DragonwildsContent {
    #[gvas(magic = b"INFO", slot(size: u32), version = Dragonwilds)]
    system_version: u16,
    #[gvas(sized_by = size - 2)]
    info: Info,
    #[gvas(flatten)]
    world: World,
}

#[derive(Wire, Fields)]
pub struct Info {
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue4)]
    ue4_version: Option<i32>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue5)]
    ue5_version: Option<i32>,
    title: Text,
    saved_at: FString,
    #[gvas(chunk = b"SHOT", rest)]
    screenshot: Option<Vec<u8>>,
    #[gvas(chunk = b"CINF")]
    values: Option<InfoValues>,
    #[gvas(other_chunks)]
    other_chunks: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields)]
pub struct World {
    #[gvas(chunk = b"GLOB")]
    global: Global,
    #[gvas(chunk = b"LVLS", rest)]
    levels: Vec<LevelChunk>,
    #[gvas(other_chunks)]
    other_chunks: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields)]
pub struct Global {
    current_level: FString,
    #[gvas(with = new_classes, flatten)]
    objects: Objects,
}

#[derive(Wire, Fields)]
pub struct LevelChunk {
    #[gvas(chunk = b"LEVL", flatten)]
    level: Level,
    #[gvas(other_chunks)]
    chunks_beside: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields)]
pub struct Level {
    name: FString,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue4)]
    ue4_version: Option<i32>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue5)]
    ue5_version: Option<i32>,
    #[gvas(with = new_classes, flatten)]
    objects: Objects,
}
