//! Atomic Heart, which uses the SaveExtension plugin: the world lies after the properties, under a SHA-1.

use crate::games::common::ObjectData;
use gvas_runtime::container::Archive;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::structs::{Transform, Vector};
use gvas_runtime::wire::sha1;
use gvas_runtime::{FString, Fields, Pack, Properties, Wire};

pub fn pack() -> Pack {
    Pack::new("Atomic Heart")
        .claims_class("/Script/SaveExtension.SlotInfo")
        .preamble::<NoPreamble>(|_| true)
        .sized_body()
        .trailer::<SlotData>()
}

/// The size of the body follows the class name at once.
#[derive(Wire, Fields)]
pub struct NoPreamble {}

#[derive(Wire, Fields)]
pub struct SlotData {
    class: FString,
    #[gvas(magic = b"\x06\0\0\0Oodle\0", slot(size: i32), sized_by = size)]
    #[gvas(coded = Archive::V1.oodle().prefixed(), checksum_of_all = sha1_of_the_file, flatten)]
    world: World,
}

/// The file has the number 1 where the stream that is read has `GVAS`.
fn sha1_of_the_file(stream: &[u8]) -> [u8; 20] {
    sha1(&[b"\x01\0\0\0", stream.get(4..).unwrap_or_default()].concat())
}

#[derive(Wire, Fields)]
pub struct World {
    #[gvas(flatten)]
    properties: Properties,
    #[gvas(magic = b"\0\0\0\0")]
    objects: Vec<Object>,
    main_level: Level,
    sublevels: Vec<Level>,
}

#[derive(Wire, Fields)]
pub struct Object {
    name: FString,
    class: FString,
    second_class: FString,
    /// The player's inventory is in a binary form of the game's own.
    #[gvas(slot(size: i32), sized_by = size)]
    data: OrOpaque<ObjectData>,
    tags: Vec<FString>,
}

#[derive(Wire, Fields)]
pub struct Level {
    name: FString,
    actors: Vec<Actor>,
}

#[derive(Wire, Fields)]
pub struct Actor {
    #[gvas(flatten)]
    object: Object,
    unknown: [u8; 2],
    pose: Transform,
    #[gvas(flag = u32)]
    motion: Option<Motion>,
    components: Vec<Component>,
}

#[derive(Wire, Fields)]
pub struct Motion {
    linear: Vector,
    angular: Vector,
}

#[derive(Wire, Fields)]
pub struct Component {
    #[gvas(flatten)]
    object: Object,
    pose: Transform,
}
