//! A profile, a tribe or a cluster file.

use super::object::{Head, Object};
use super::values::Reference;
use crate::games::common::is_a_name;
use gvas_runtime::version::{Ue4, Ue5};
use gvas_runtime::wire::Name;
use gvas_runtime::{CustomVersion, FString, Fields, Guid, Wire};

/// The game has no names for these versions, and no GUID.
#[derive(CustomVersion)]
#[gvas(guid = "a2c00000-00000000-00000000-00000001", name = "ARK profile version", complete)]
pub enum ProfileVersion {
    Evolved = 1,
    #[gvas(unverified)]
    Two = 2,
    #[gvas(unverified)]
    TwelveMoreBytes = 3,
    NoMask = 4,
    Ascended = 5,
    EngineVersions = 7,
}

/// Only an old `PlayerLocalData` has a mask, and its size tells it from a count of objects.
pub const MASK_SIZE: i32 = 1 << 20;

#[derive(Wire, Fields)]
#[gvas(references = Reference)]
pub struct Profile {
    #[gvas(version = ProfileVersion)]
    version: i32,
    #[gvas(since = ProfileVersion::EngineVersions, version = Ue4)]
    ue4_version: Option<i32>,
    #[gvas(since = ProfileVersion::EngineVersions, version = Ue5)]
    ue5_version: Option<i32>,
    #[gvas(until = ProfileVersion::NoMask, peek(next: i32), when = next == MASK_SIZE)]
    mask: Option<Vec<u8>>,
    #[gvas(since = ProfileVersion::TwelveMoreBytes, until = ProfileVersion::NoMask)]
    unknown: Option<[u8; 12]>,
    #[gvas(pass = &starts)]
    heads: Vec<Head<Name>>,
    #[gvas(parallel_to = heads, pass = (), located_by = starts)]
    objects: Vec<Object>,
}

/// What such a file is known by: it reaches to the class of the first object.
#[derive(Wire)]
pub struct ProfileStart {
    version: i32,
    #[gvas(when = *version >= ProfileVersion::EngineVersions as i32)]
    engine_versions: Option<[i32; 2]>,
    #[gvas(peek(next: i32), when = next == MASK_SIZE)]
    mask: Option<Vec<u8>>,
    #[gvas(when = *version == ProfileVersion::TwelveMoreBytes as i32)]
    unknown: Option<[u8; 12]>,
    #[gvas(assert = (1..MASK_SIZE).contains(count))]
    count: i32,
    id: Guid,
    #[gvas(assert = is_a_name(class))]
    class: FString,
    #[gvas(repr = u32)]
    is_item: bool,
}
