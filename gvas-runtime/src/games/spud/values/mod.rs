//! The values of an object: a table of offsets, and then the values with no tags, in the order of their class's definition.
//!
//! This part is written by hand. Before version 7 the values of an inner object follow inline, nothing tells one from a
//! number, and it overwrites its owner's offsets. So a reading is known to be right only once it gives the stored offsets.

mod read;
mod write;

pub use write::leaves_of;

use super::classes::{Class, Classes};
use super::versions::{Dragonwilds, Plugin};
use gvas_runtime::version::Ue5;
use gvas_runtime::{FString, Fields, Properties, Property, Value, Versions, Wire};

/// The number of each type that has a fixed form.
pub const TYPES: &[(u16, &str)] = &[
    (0, "ByteProperty"),
    (1, "UInt16Property"),
    (NUMBER_OR_OBJECT, "UInt32Property"),
    (3, "UInt64Property"),
    (4, "Int8Property"),
    (5, "Int16Property"),
    (6, "IntProperty"),
    (7, "Int64Property"),
    (8, "FloatProperty"),
    (9, "DoubleProperty"),
    (20, "StructProperty(Vector)"),
    (21, "StructProperty(Rotator)"),
    (POSE, "StructProperty(Transform3d)"),
    (23, "StructProperty(Guid)"),
    (30, "StrProperty"),
    (31, "NameProperty"),
    (32, "TextProperty"),
];

const NUMBER_OR_OBJECT: u16 = 2;
const POSE: u16 = 22;
const OBJECT: u16 = 40;
/// A container as the engine stores it, with neither its type nor its size.
const RECORD: u16 = 64;
/// It is added to the type of the elements.
const ARRAY_OF: u16 = 0x1000;
const NO_CLASS: u32 = u32::MAX;

/// `CINF` has no types, and an empty string looks like a number. In Dragonwilds, the names that start so have known types.
const INFO_TYPES: &[(&str, &[&str])] = &[
    ("StrProperty", &["WorldName", "WorldMapName", "SessionPasswd", "WorldOwnerId", "LastSavedBy"]),
    ("UInt32Property", &["GUID_"]),
    ("FloatProperty", &["Difficulty."]),
];

/// An empty set looks like an empty map. In Dragonwilds, these records have had these types wherever they were not empty.
const RECORD_TYPES: &[(&str, &str)] = &[
    ("ExhaustedSpawnPointIds", "SetProperty(StructProperty(Guid))"),
    ("RespawnTimerSpawnPointIds", "MapProperty(StructProperty(Guid), StructProperty)"),
    ("CustomDifficultySettings", "MapProperty(StructProperty, FloatProperty)"),
    ("GroupTagToEventStartMap", "MapProperty(StructProperty, StructProperty)"),
];

/// An inner object, and an object that does not state its class, has the class as its first member. No other member has this type.
const CLASS_TYPE: &str = "ObjectProperty";

/// The members of an object. Plain structs and inner objects are structs among them.
#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes, owner: Owner<'_>))]
pub struct Values(#[gvas(with = of_an_object, pass = (classes, owner))] pub Properties);

/// `CINF`: what a game shows of a save before it loads it.
#[derive(Wire, Fields)]
pub struct InfoValues(#[gvas(with = of_the_info)] Properties);

mod of_an_object {
    pub(super) use super::read::object as read;
    pub(super) use super::write::object as write;
}

mod of_the_info {
    pub(super) use super::read::info as read;
    pub(super) use super::write::info as write;
}

/// What is known of the object that has the values.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    OfClass(&'a Class),
    Named(&'a FString),
}

/// What stands before the values.
#[derive(Wire)]
pub struct ValuesHead {
    offsets: Vec<u32>,
    #[gvas(since = Plugin::Initial, until = Plugin::OffsetsInTheChunk, magic = b"PROP", droppable)]
    chunk_size: u32,
    size: u32,
}

/// In the plugin, an inner object may be an asset, which has these in place of values.
#[derive(Wire)]
pub struct Asset {
    package: FString,
    asset: FString,
}

fn has_inner_offsets(versions: &Versions) -> bool {
    versions.supports(Dragonwilds::EngineVersions) || versions.supports(Plugin::ClassOfNamedObjects)
}

fn kind_of_objects(versions: &Versions) -> u16 {
    if versions.supports(Dragonwilds::EngineVersions) { OBJECT } else { NUMBER_OR_OBJECT }
}

/// The type of a value, or of an array, that has a fixed form.
fn type_of(kind: u16, versions: &Versions) -> Option<String> {
    let single = match kind & !ARRAY_OF {
        POSE if !versions.supports(Ue5::LargeWorldCoordinates) => "StructProperty(Transform3f)",
        single => TYPES.iter().find(|(known, _)| *known == single)?.1,
    };
    Some(if kind & ARRAY_OF == 0 { single.to_owned() } else { format!("ArrayProperty({single})") })
}

/// The number of the type that a member has.
pub fn kind_of(member: &Property, versions: &Versions) -> u16 {
    if class_and_members(member.value()).is_some() {
        return kind_of_objects(versions);
    }
    let ty = Some(member.tag().property_type().to_string()).filter(|_| !member.tag().is_inferred());
    let mut kinds = TYPES.iter().flat_map(|(kind, _)| [*kind, ARRAY_OF + kind]);
    kinds.find(|kind| type_of(*kind, versions) == ty).unwrap_or(RECORD)
}

/// The class of an inner object, and its other members.
pub fn class_and_members(value: &Value) -> Option<(&FString, &[Property])> {
    split_off_the_class(value.as_properties()?)
}

pub fn split_off_the_class(members: &Properties) -> Option<(&FString, &[Property])> {
    let (first, others) = members.iter().as_slice().split_first()?;
    if let Value::Object(class) = first.value() { Some((class, others)) } else { None }
}

/// Notes where the member at a position of its own definition starts. A later note replaces an earlier one.
fn note_an_offset(offsets: &mut Vec<u32>, position: usize, offset: usize) {
    offsets.resize(offsets.len().max(position + 1), 0);
    offsets[position] = offset as u32;
}
