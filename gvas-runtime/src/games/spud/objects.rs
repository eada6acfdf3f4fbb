//! The objects of a level, or those that belong to none.

use super::classes::{Class, Classes, Meta};
use super::values::{Owner, Values};
use super::versions::{Dragonwilds, Plugin};
use gvas_runtime::pack::{OrOpaque, Table};
use gvas_runtime::structs::{Box3D, Rotator, Transform, Vector};
use gvas_runtime::version::{Ue4, Ue5};
use gvas_runtime::wire::{Bool8, OtherChunk};
use gvas_runtime::{FString, Fields, Guid, Wire};

/// `GLOB` has the first two lists, and a level the other three.
#[derive(Wire, Fields, Clone)]
pub struct Objects {
    #[gvas(chunk = b"META", via = Table<Meta>)]
    pub classes: Classes,
    #[gvas(chunk = b"GOBS", rest, pass = classes)]
    pub objects: Option<Vec<NamedChunk>>,
    /// It is empty in every known file.
    #[gvas(chunk = b"GLAI", rest)]
    glai: Option<Vec<u8>>,
    #[gvas(chunk = b"LATS", rest, pass = classes)]
    pub placed: Option<Vec<NamedChunk>>,
    #[gvas(chunk = b"SATS", rest, pass = classes)]
    pub spawned: Option<Vec<SpawnedChunk>>,
    #[gvas(chunk = b"DATS", rest)]
    destroyed: Option<Vec<Destroyed>>,
    #[gvas(other_chunks)]
    other_chunks: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes))]
pub struct NamedChunk {
    #[gvas(chunk = b"NOBJ", pass = classes, flatten)]
    pub object: Named,
    #[gvas(other_chunks)]
    chunks_beside: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes))]
pub struct Named {
    #[gvas(since = any(Dragonwilds::EngineVersions, Plugin::ClassOfNamedObjects), pass = classes)]
    pub class: Option<Class>,
    name: FString,
    #[gvas(since = Dragonwilds::EngineVersions, pass = classes)]
    pub inner_classes: Option<Vec<Class>>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue4)]
    ue4_version: Option<i32>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue5)]
    ue5_version: Option<i32>,
    #[gvas(pass = (classes, class.as_ref().map_or(Owner::Named(name), Owner::OfClass)), flatten)]
    pub parts: Parts,
}

#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes))]
pub struct SpawnedChunk {
    #[gvas(chunk = b"SPWN", pass = classes, flatten)]
    pub actor: Spawned,
    #[gvas(other_chunks)]
    chunks_beside: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes))]
pub struct Spawned {
    #[gvas(pass = classes)]
    pub class: Class,
    id: Guid,
    #[gvas(since = Dragonwilds::Forked)]
    bounds: Option<Box3D>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue4)]
    ue4_version: Option<i32>,
    #[gvas(since = Dragonwilds::EngineVersions, version = Ue5)]
    ue5_version: Option<i32>,
    #[gvas(since = Dragonwilds::EngineVersions, pass = classes)]
    pub inner_classes: Option<Vec<Class>>,
    #[gvas(pass = (classes, Owner::OfClass(class)), flatten)]
    pub parts: Parts,
}

#[derive(Wire, Fields, Clone)]
pub struct Destroyed {
    #[gvas(chunk = b"KILL")]
    name: FString,
    #[gvas(other_chunks)]
    chunks_beside: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes, owner: Owner<'_>))]
pub struct Parts {
    /// Only an actor has this.
    #[gvas(chunk = b"CORA")]
    core: Option<OrOpaque<Core>>,
    /// In the first version the offsets of the values stand before their chunk.
    #[gvas(since = Plugin::Initial, until = Plugin::OffsetsInTheChunk, pass = (classes, owner))]
    pub early_properties: Option<Values>,
    #[gvas(since = any(Dragonwilds::Forked, Plugin::OffsetsInTheChunk), chunk = b"PROP", pass = (classes, owner))]
    pub properties: Option<OrOpaque<Values>>,
    #[gvas(chunk = b"CUST")]
    custom: Option<Custom>,
    #[gvas(other_chunks)]
    other_chunks: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Fields, Clone)]
pub struct Core {
    #[gvas(slot(size: i32), within = size)]
    version: u16,
    #[gvas(within = size)]
    is_hidden: Bool8,
    #[gvas(within = size)]
    pose: Transform,
    #[gvas(within = size)]
    velocity: Vector,
    #[gvas(within = size)]
    angular_velocity: Vector,
    #[gvas(within = size)]
    control_rotation: Rotator,
}

/// The game's own binary. In Dragonwilds it holds the building pieces.
#[derive(Wire, Fields, Clone)]
pub struct Custom {
    #[gvas(slot(size: i32), sized_by = size, rest)]
    bytes: Vec<u8>,
}
