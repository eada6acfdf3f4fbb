//! One object. The file keeps its head apart from its data, and a user sees the two as one.

use gvas_runtime::pack::OrOpaque;
use gvas_runtime::structs::{Rotator, Vector};
use gvas_runtime::version::Ue5;
use gvas_runtime::wire::{Bool32, Offset, Offsets};
use gvas_runtime::{FString, Fields, Guid, Properties, Wire};

/// `N` is how its names are stored.
#[derive(Wire, Fields)]
#[gvas(context(starts: &Offsets))]
pub struct Head<N> {
    id: Guid,
    class: N,
    is_item: Bool32,
    /// Its own name, and then those of its outers.
    names: Vec<N>,
    is_from_a_data_file: Bool32,
    data_file: i32,
    #[gvas(repr = u32)]
    has_a_place: bool,
    #[gvas(when = *has_a_place)]
    position: Option<Vector>,
    #[gvas(when = *has_a_place)]
    rotation: Option<Rotator>,
    #[gvas(pass = starts)]
    data_at: Offset<i64>,
}

#[derive(Wire, Fields)]
pub struct Object {
    #[gvas(since = Ue5::PropertyTagExtensionAndOverridableSerialization, magic = b"\0")]
    control: (),
    properties: Properties,
    #[gvas(flag = u32)]
    guid: Option<Guid>,
    extra: OrOpaque<Extra>,
}

/// What a class adds after its properties. Mods rename the classes, so the bytes decide.
#[derive(Wire, Fields)]
#[gvas(first_fit)]
pub enum Extra {
    Foliage(Vec<Vec<Foliage>>),
    /// A creature, or a player's pawn, has 1.
    Mark(i32),
    /// Some pawns have zeros instead.
    LongMark([i32; 3]),
}

#[derive(Wire, Fields)]
pub struct Foliage {
    name: FString,
    properties: Properties,
    #[gvas(magic = b"\0\0\0\0")]
    end: (),
}
