//! What the jobs read of a world, in every generation of the game. The engine omits defaults, so nothing is required.
//!
//! A field binds by its name, so one struct here reads each of the pack's layouts that has such a field.

use gvas_runtime::typed::{Decoded, Map, Set};
use gvas_runtime::{Guid, Tagged};

#[derive(Tagged)]
#[gvas(read_only, class = "/Script/Pal.PalWorldSaveGame")]
pub struct LevelFile {
    pub world_save_data: Level,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Level {
    #[gvas(name = "CharacterSaveParameterMap", default)]
    pub characters: Map<Handle, Holder<Character>>,
    #[gvas(name = "GroupSaveDataMap", default)]
    pub groups: Map<Guid, Holder<Group>>,
    #[gvas(name = "GuildExtraSaveDataMap", default)]
    pub guild_extras: Map<Guid, GuildExtra>,
    #[gvas(name = "CharacterContainerSaveData", default)]
    pub character_containers: Map<Id, CharacterContainer>,
    #[gvas(name = "ItemContainerSaveData", default)]
    pub item_containers: Map<Id, ItemContainer>,
    #[gvas(name = "DynamicItemSaveData", default)]
    pub dynamic_items: Vec<DynamicItem>,
    #[gvas(name = "BaseCampSaveData", default)]
    pub bases: Map<Guid, BaseCamp>,
    #[gvas(name = "InvaderSaveData", default)]
    pub invaders: Map<Guid, Unread>,
    #[gvas(name = "MapObjectSaveData", default)]
    pub objects: Vec<MapObject>,
    #[gvas(name = "WorkSaveData", default)]
    pub works: Vec<Work>,
    /// The pals that are in a Dimensional Pal Storage, and so are not among the characters.
    #[gvas(name = "InLockerCharacterInstanceIDArray", default)]
    pub locker: Set<Handle>,
    #[gvas(name = "GameTimeSaveData", default)]
    pub clock: Clock,
}

/// A struct of which only the `RawData` matters.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Holder<T: Default + PartialEq> {
    #[gvas(default)]
    pub raw_data: Decoded<T>,
}

/// A struct of which nothing matters.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Unread {}

#[derive(Tagged, Default, Clone, Copy, PartialEq)]
#[gvas(read_only)]
pub struct Id {
    #[gvas(default)]
    pub id: Guid,
}

/// A character. A pal's has a default for its player, whoever owns the pal.
#[derive(Tagged, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[gvas(read_only)]
pub struct Handle {
    #[gvas(name = "PlayerUId", alias = "player_id", default)]
    pub player: Guid,
    #[gvas(name = "InstanceId", alias = "instance_id", default)]
    pub instance: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Clock {
    #[gvas(name = "RealDateTimeTicks")]
    pub now: Option<i64>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Character {
    #[gvas(name = "SaveParameter", default)]
    pub parameters: Parameters,
    #[gvas(default)]
    pub group_id: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Parameters {
    #[gvas(default)]
    pub is_player: bool,
    #[gvas(name = "CharacterID")]
    pub species: Option<String>,
    pub nick_name: Option<String>,
    #[gvas(convert)]
    pub level: Option<i32>,
    #[gvas(name = "OwnerPlayerUId", default)]
    pub owner: Guid,
    #[gvas(default)]
    pub slot_id: SlotId,
    #[gvas(default)]
    pub item_container_id: Id,
    #[gvas(default)]
    pub equip_item_container_id: Id,
    #[gvas(name = "MapObjectConcreteInstanceIdAssignedToExpedition", default)]
    pub expedition: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct SlotId {
    #[gvas(default)]
    pub container_id: Id,
    #[gvas(default)]
    pub slot_index: i32,
}

/// Any group. Only a guild has a `guild_name`.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Group {
    /// In a guild this is the admin's id as text.
    #[gvas(default)]
    pub name: String,
    pub guild_name: Option<String>,
    pub admin_id: Option<Guid>,
    #[gvas(default)]
    pub players: Vec<GuildPlayer>,
    #[gvas(default)]
    pub members: Vec<Handle>,
    #[gvas(default)]
    pub base_level: i32,
    #[gvas(default)]
    pub base_ids: Vec<Guid>,
    /// The pal box of each base.
    #[gvas(default)]
    pub base_point_ids: Vec<Guid>,
    #[gvas(default)]
    pub player_id: Guid,
    #[gvas(default)]
    pub last_online: i64,
    #[gvas(default)]
    pub player_name: String,
}

#[derive(Tagged, Default, Clone, PartialEq)]
#[gvas(read_only)]
pub struct GuildPlayer {
    #[gvas(default)]
    pub player_id: Guid,
    #[gvas(default)]
    pub last_online: i64,
    #[gvas(default)]
    pub name: String,
    pub role: Option<u8>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct GuildExtra {
    #[gvas(name = "GuildItemStorage", default)]
    pub chest: Holder<Part>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct CharacterContainer {
    /// Whether its slots only point at pals that are kept elsewhere.
    #[gvas(name = "bReferenceSlot", default)]
    pub only_refers: bool,
    #[gvas(default)]
    pub slots: Vec<CharacterSlot>,
    /// The capacity. An early world has none, and lists its empty slots too.
    pub slot_num: Option<i32>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct CharacterSlot {
    #[gvas(default)]
    pub slot_index: i32,
    #[gvas(default)]
    pub raw_data: Decoded<Handle>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ItemContainer {
    #[gvas(default)]
    pub belong_info: BelongInfo,
    #[gvas(default)]
    pub slots: Vec<ItemSlot>,
    /// The capacity, as in a [`CharacterContainer`].
    pub slot_num: Option<i32>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct BelongInfo {
    #[gvas(default)]
    pub group_id: Guid,
}

/// An early save has the item in properties, and a later one in the bytes.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ItemSlot {
    pub slot_index: Option<i32>,
    #[gvas(default)]
    pub item_id: ItemId,
    #[gvas(default)]
    pub stack_count: i32,
    #[gvas(default)]
    pub raw_data: Decoded<Item>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ItemId {
    #[gvas(default)]
    pub static_id: String,
    #[gvas(default)]
    pub dynamic_id: DynamicId,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct DynamicId {
    #[gvas(default)]
    pub local_id_in_created_world: Guid,
}

/// The bytes of a slot or of a dynamic item.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Item {
    pub slot_index: Option<i32>,
    pub count: Option<i32>,
    pub item_id: Option<String>,
    pub local_id: Option<Guid>,
    pub durability: Option<f32>,
    /// What hatches from an egg.
    pub character_id: Option<String>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct DynamicItem {
    #[gvas(default)]
    pub id: DynamicId,
    #[gvas(default)]
    pub raw_data: Decoded<Item>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct BaseCamp {
    #[gvas(default)]
    pub worker_director: Holder<Part>,
    #[gvas(default)]
    pub work_collection: Holder<Part>,
    #[gvas(default)]
    pub raw_data: Decoded<Camp>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Camp {
    #[gvas(default)]
    pub group_id: Guid,
    #[gvas(default)]
    pub pal_box_model_id: Guid,
    #[gvas(default)]
    pub transform: Transform,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Transform {
    #[gvas(default)]
    pub translation: Vector,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Vector {
    #[gvas(default)]
    pub x: f64,
    #[gvas(default)]
    pub y: f64,
    #[gvas(default)]
    pub z: f64,
}

/// Any part of a guild, a base or a map object, as far as it names other records. Each part has few of these fields.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Part {
    #[gvas(default)]
    pub character_container_id: Guid,
    #[gvas(default)]
    pub item_container_id: Guid,
    #[gvas(default)]
    pub item_container_ids: Vec<Guid>,
    /// The state of an item that lies on the ground.
    #[gvas(default)]
    pub local_id: Guid,
    #[gvas(default)]
    pub work_ids: Vec<Guid>,
    /// The pals of an expedition, or of a breeding farm.
    #[gvas(alias = "workers", default)]
    pub team: Vec<Handle>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct MapObject {
    #[gvas(default)]
    pub model: ObjectModel,
    #[gvas(default)]
    pub concrete_model: ConcreteModel,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ObjectModel {
    #[gvas(default)]
    pub raw_data: Decoded<ObjectHead>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ObjectHead {
    #[gvas(default)]
    pub instance_id: Guid,
    #[gvas(default)]
    pub concrete_model_id: Guid,
    #[gvas(default)]
    pub base_camp_id: Guid,
    #[gvas(default)]
    pub group_id: Guid,
    /// It is set for what the game has put there itself.
    #[gvas(default)]
    pub spawner_id: Guid,
    #[gvas(default)]
    pub builder_id: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct ConcreteModel {
    #[gvas(default)]
    pub module_map: Map<String, Holder<Part>>,
    #[gvas(default)]
    pub raw_data: Decoded<Part>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Work {
    #[gvas(name = "WorkAssignMap", default)]
    pub workers: Map<i32, Holder<Handle>>,
    #[gvas(default)]
    pub raw_data: Decoded<WorkHead>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct WorkHead {
    #[gvas(default)]
    pub id: Guid,
    #[gvas(default)]
    pub base_camp_id: Guid,
    #[gvas(default)]
    pub model_id: Guid,
}

#[derive(Tagged)]
#[gvas(read_only, class = "/Script/Pal.PalWorldPlayerSaveGame")]
pub struct PlayerSave {
    pub save_data: PlayerData,
}

#[derive(Tagged, Default, Clone, PartialEq)]
#[gvas(read_only)]
pub struct PlayerData {
    #[gvas(name = "IndividualId", default)]
    pub character: Handle,
    #[gvas(name = "OtomoCharacterContainerId", default)]
    pub party: Id,
    #[gvas(name = "PalStorageContainerId", default)]
    pub pal_box: Id,
    #[gvas(name = "InventoryInfo", default)]
    pub inventory: Inventory,
}

#[derive(Tagged, Default, Clone, PartialEq)]
#[gvas(read_only)]
pub struct Inventory {
    #[gvas(name = "CommonContainerId", default)]
    pub bag: Id,
    #[gvas(default)]
    pub drop_slot_container_id: Id,
    #[gvas(default)]
    pub essential_container_id: Id,
    #[gvas(default)]
    pub weapon_load_out_container_id: Id,
    #[gvas(default)]
    pub player_equip_armor_container_id: Id,
    #[gvas(default)]
    pub food_equip_container_id: Id,
}

/// A player's Dimensional Pal Storage.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct Storage {
    #[gvas(name = "SaveParameterArray", default)]
    pub slots: Vec<StoredPal>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub struct StoredPal {
    #[gvas(name = "InstanceId", default)]
    pub handle: Handle,
    #[gvas(name = "SaveParameter", default)]
    pub parameters: Parameters,
}
