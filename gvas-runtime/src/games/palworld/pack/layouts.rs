//! Characters, containers, groups, models and work assignments.
//!
//! Each ends in `tail`, which keeps whatever a newer game adds there, so that the fields before it stay in reach.

use super::parts::Zeros;
use super::versions::{GuildVersion, ObjectVersion, RawDataVersion, SlotVersion};
use gvas_runtime::pack::Tail;
use gvas_runtime::version::Ue5;
use gvas_runtime::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Properties, Wire};

/// A player's character, or a pal.
#[derive(Wire, Fields)]
pub struct Character {
    #[gvas(flatten)]
    properties: Properties,
    object_trailer: u32,
    group_id: Guid,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct Permission {
    types_a: Vec<u8>,
    types_b: Vec<u8>,
    item_ids: Vec<FString>,
}

#[derive(Wire, Fields)]
pub struct ItemContainer {
    permission: Permission,
    #[gvas(trailing)]
    filters_switched_off: Option<Vec<FString>>,
    tail: Tail<Zeros>,
}

/// In early saves the item is in sibling properties instead.
#[derive(Wire, Fields)]
pub struct ItemSlot {
    #[gvas(since = SlotVersion::HoldsItem)]
    slot_index: Option<i32>,
    #[gvas(since = SlotVersion::HoldsItem)]
    count: Option<i32>,
    #[gvas(since = SlotVersion::HoldsItem)]
    item_id: Option<FString>,
    #[gvas(since = SlotVersion::HoldsItem)]
    created_world_id: Option<Guid>,
    #[gvas(since = SlotVersion::HoldsItem)]
    local_id: Option<Guid>,
    permission: Permission,
    spoilage: f32,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct CharacterSlot {
    player_id: Guid,
    instance_id: Guid,
    permitted_tribe: u8,
    #[gvas(since = RawDataVersion::Reserved)]
    unknown: Option<u8>,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct MapObject {
    #[gvas(flatten)]
    head: ModelHead,
    restriction: u8,
    stage_id: Guid,
    is_stage_valid: Bool32,
    created_game_ticks: i64,
    #[gvas(trailing)]
    created_real_ticks: Option<i64>,
    #[gvas(since = ObjectVersion::Extended)]
    unknown: Option<u32>,
    zeros: Zeros,
}

/// A model that [`MapObject`] does not fit.
#[derive(Wire, Fields)]
pub struct OtherModel {
    #[gvas(flatten)]
    head: ModelHead,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct ModelHead {
    instance_id: Guid,
    concrete_model_id: Guid,
    base_camp_id: Guid,
    group_id: Guid,
    hit_points: i32,
    max_hit_points: i32,
    transform: Transform,
    repair_work_id: Guid,
    spawner_id: Guid,
    owner_id: Guid,
    builder_id: Guid,
}

#[derive(Wire, Fields)]
pub struct WorkAssignment {
    id: Guid,
    location_index: i32,
    assign_type: u8,
    player_id: Guid,
    instance_id: Guid,
    state: u8,
    fixed: Bool32,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct GroupMember {
    player_id: Guid,
    instance_id: Guid,
}

/// A neutral group, and the start of one whose type is not known or whose layout does not fit.
#[derive(Wire, Fields)]
pub struct Group {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct Organization {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    zeros: Zeros,
    organization_type: u8,
    base_ids: Vec<Guid>,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct Guild {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    organization_type: u8,
    #[gvas(since = RawDataVersion::Reserved)]
    reserved: Option<u32>,
    base_ids: Vec<Guid>,
    #[gvas(since = RawDataVersion::Reserved)]
    unknown: Option<i32>,
    base_level: i32,
    base_point_ids: Vec<Guid>,
    guild_name: FString,
    #[gvas(since = RawDataVersion::Reserved)]
    last_renamer_id: Option<Guid>,
    #[gvas(since = RawDataVersion::Reserved)]
    markers: Option<Vec<Marker>>,
    #[gvas(since = GuildVersion::Roles)]
    chest_roles: Option<Vec<u8>>,
    #[gvas(since = GuildVersion::Roles)]
    unknown_2: Option<i32>,
    admin_id: Guid,
    players: Vec<Player>,
    #[gvas(since = GuildVersion::Roles)]
    roles: Option<Vec<Role>>,
    pub tail: Tail<Zeros>,
}

/// A guild with a version of its own, from before the blobs had reserved words.
#[derive(Wire, Fields)]
pub struct MiddleGuild {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    organization_type: u8,
    base_ids: Vec<Guid>,
    base_level: i32,
    base_point_ids: Vec<Guid>,
    guild_name: FString,
    last_renamer_id: Guid,
    admin_id: Guid,
    players: Vec<Player>,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct IndependentGuild {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    organization_type: u8,
    #[gvas(until = RawDataVersion::Reserved)]
    base_ids: Option<Vec<Guid>>,
    base_level: i32,
    base_point_ids: Vec<Guid>,
    guild_name: FString,
    player_id: Guid,
    second_name: FString,
    last_online: i64,
    player_name: FString,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct Player {
    player_id: Guid,
    last_online: i64,
    name: FString,
    #[gvas(since = GuildVersion::Roles)]
    role: Option<u8>,
}

#[derive(Wire, Fields)]
pub struct Marker {
    id: Guid,
    position: Vector,
    icon: i32,
    owner_id: Guid,
}

#[derive(Wire, Fields)]
pub struct Role {
    role: u8,
    permissions: Vec<u8>,
}

#[derive(Wire, Fields)]
pub struct Transform {
    rotation: Quat,
    translation: Vector,
    scale: Vector,
}

#[derive(Wire, Fields)]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Quat {
    x: f64,
    y: f64,
    z: f64,
    w: f64,
}

#[derive(Wire, Fields)]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
pub struct Vector {
    x: f64,
    y: f64,
    z: f64,
}
