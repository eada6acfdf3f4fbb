//! The struct `PersistenceBlob`, which holds a character or a part of the world in blocks of its own.

use super::block::Block;
use gvas_runtime::structs::Transform;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::{Extent, Extents};
use gvas_runtime::{FString, Fields, Wire};

#[derive(Wire, Fields)]
pub struct PersistenceBlob {
    #[gvas(slot(size: i32), sized_by = size, flatten)]
    content: Content,
}

/// A character starts with the engine's version, and a world with a small one of its own.
#[derive(Wire, Fields)]
#[gvas(origin)]
pub struct Content {
    #[gvas(peek(version: i32), when = version >= 400)]
    character: Option<Character>,
    #[gvas(when = character.is_none())]
    world: Option<World>,
}

#[derive(Wire, Fields)]
pub struct Character {
    ue4_version: i32,
    #[gvas(since = EngineRelease::V5_0)]
    ue5_version: Option<i32>,
    #[gvas(pass = false, flatten)]
    block: Block,
    /// Remnant II may leave the end of an earlier, longer blob here.
    #[gvas(trailing, rest)]
    stale: Option<Vec<u8>>,
}

#[derive(Wire, Fields)]
pub struct World {
    version: i32,
    #[gvas(until = EngineRelease::V5_0)]
    ue4_version: Option<i32>,
    #[gvas(slot(index_at: i32, spawned_at: i32), rest, ends_at = spawned_at, extents = places)]
    actors: Vec<Actor>,
    spawned: Vec<Spawned>,
    #[gvas(starts_at = index_at, pass = &places, assert = index.len() == actors.len())]
    index: Vec<IndexEntry>,
    destroyed_ids: Vec<u64>,
}

#[derive(Wire, Fields)]
#[gvas(origin)]
pub struct Actor {
    #[gvas(flag = u32)]
    pose: Option<Transform>,
    #[gvas(pass = false, flatten)]
    block: Block,
}

#[derive(Wire, Fields)]
pub struct Spawned {
    id: u64,
    pose: Transform,
    #[gvas(since = EngineRelease::V5_0)]
    class_package: Option<FString>,
    class: FString,
}

#[derive(Wire, Fields)]
#[gvas(context(places: &Extents))]
pub struct IndexEntry {
    id: u64,
    #[gvas(pass = places)]
    actor: Extent<i32>,
}
