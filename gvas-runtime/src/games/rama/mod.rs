//! The Rama Save System plugin, as Q.U.B.E. 2, Ranch Simulator and SpaceBourne 2 use it.
//!
//! The file is an ordinary archive, which is taken off before this pack sees it. Each record stores where it ends.

use crate::games::common::{is_a_name, starts_with, word_at};
use gvas_runtime::pack::{Members, OrOpaque, Pinned};
use gvas_runtime::structs::{Quat, Rotator, Vector};
use gvas_runtime::version::EngineRelease::{V4_27, V5_2, V5_4};
use gvas_runtime::version::{Ue4, Ue5};
use gvas_runtime::{FEngineVersion, FString, Fields, Guid, Pack, Property, Value, Wire};
use std::ops::Range;

pub fn pack() -> Pack {
    Pack::new("Rama Save System")
        .for_any_game()
        .file::<SaveFile>(|file| is_a_save(file) && !has_a_ue5_version(file, UE5_VERSIONS), V4_27)
        .file::<SaveFile>(
            |file| is_a_save(file) && has_a_ue5_version(file, UE5_VERSIONS.start..COMPLETE_TAGS),
            V5_2,
        )
        .file::<SaveFile>(
            |file| is_a_save(file) && has_a_ue5_version(file, COMPLETE_TAGS..UE5_VERSIONS.end),
            V5_4,
        )
}

pub const UE5_VERSIONS: Range<usize> = 1000..2000;
const COMPLETE_TAGS: usize = Ue5::PropertyTagCompleteTypeName as usize;

fn is_a_save(file: &[u8]) -> bool {
    word_at(file, 0) == Some(7) && starts_with::<Start>(file)
}

fn has_a_ue5_version(file: &[u8], versions: Range<usize>) -> bool {
    word_at(file, 8).is_some_and(|version| versions.contains(&version))
}

/// What a file is known by.
#[derive(Wire)]
#[gvas(magic = b"\x07\0\0\0")]
pub struct Start {
    #[gvas(assert = (400..1000).contains(ue4_version))]
    ue4_version: i32,
    #[gvas(peek(next: u32), when = UE5_VERSIONS.contains(&(next as usize)))]
    ue5_version: Option<i32>,
    #[gvas(assert = matches!(engine.major, 4 | 5) && engine.minor < 100 && is_a_name(&engine.branch))]
    engine: FEngineVersion,
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\x07\0\0\0")]
pub struct SaveFile {
    #[gvas(version = Ue4)]
    ue4_version: i32,
    #[gvas(peek(next: u32), when = UE5_VERSIONS.contains(&(next as usize)), version = Ue5)]
    ue5_version: Option<i32>,
    #[gvas(governs)]
    engine: FEngineVersion,
    streaming_levels: Vec<FString>,
    #[gvas(flag = u8)]
    object: Option<Object>,
    actors: Vec<Actor>,
}

/// The game's own object, for what belongs to no actor.
#[derive(Wire, Fields)]
pub struct Object {
    class: FString,
    #[gvas(slot(end: i64), ends_at = end, count = i64)]
    variables: Members<Variable>,
}

#[derive(Wire, Fields)]
pub struct Variable {
    name: FString,
    #[gvas(slot(end: i64), ends_at = end, named_by = name)]
    value: Property,
}

#[derive(Wire, Fields)]
pub struct Actor {
    #[gvas(slot(end: i64))]
    class_name: FString,
    class: FString,
    id: Guid,
    tags: Vec<FString>,
    level: FString,
    /// A game may have a release of the plugin that adds something here.
    #[gvas(ends_at = end)]
    data: OrOpaque<ActorData>,
    /// Data that stays bytes has ends in it, which nothing would move.
    #[gvas(when = data.known().is_none())]
    pinned_at: Option<Pinned>,
}

#[derive(Wire, Fields)]
pub struct ActorData {
    /// These are the variables of the plugin's own component.
    #[gvas(count = i64)]
    settings: Members<Variable>,
    /// Nothing marks a pawn.
    #[gvas(slot(count: i64), first_fit)]
    pawn: Option<Pawn>,
    #[gvas(counted_by = count)]
    variables: Members<Variable>,
    #[gvas(when = settings.get("RamaSave_SavePhysicsData") == Some(&Value::Byte(1)))]
    physics: Option<Physics>,
    components: Components,
}

#[derive(Wire, Fields)]
pub struct Pawn {
    #[gvas(repr = u32)]
    is_a_player: bool,
    velocity: Vector,
    control_rotation: Rotator,
    player_index: i32,
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\x01\0\0\0")]
pub struct Physics {
    #[gvas(slot(count: i32, end: i64), counted_by = count, ends_at = end)]
    bodies: Vec<Body>,
}

#[derive(Wire, Fields)]
pub struct Body {
    #[gvas(flag = u32)]
    motion: Option<Motion>,
}

#[derive(Wire, Fields)]
pub struct Motion {
    position: Vector,
    rotation: Quat,
    linear_velocity: Vector,
    angular_velocity: Vector,
}

#[derive(Wire, Fields)]
#[gvas(first_fit)]
pub enum Components {
    Together(#[gvas(count = i64)] Members<Variable>),
    /// SpaceBourne 2 has this form. Only an empty one has been seen.
    Apart(Vec<Component>),
}

#[derive(Wire, Fields)]
pub struct Component {
    name: FString,
    #[gvas(slot(end: i64), ends_at = end)]
    variables: Members<Variable>,
}
