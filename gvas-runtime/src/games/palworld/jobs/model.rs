//! What the jobs read of a world, in every generation of the game. The engine omits defaults, so nothing is required.

use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::property::{PropertyType, Value};
use crate::save::Save;
use crate::typed::{Map, Place, Reading, Tagged, Writing};
use gvas_derive::Tagged;

/// A `RawData`, which is `None` if it is empty or if no layout fits it.
#[derive(Default, PartialEq)]
pub(super) struct Decoded<T>(pub Option<T>);

impl<T: Tagged> Tagged for Decoded<T> {
    fn from_value(value: &Value, _: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let fields = value.as_properties();
        fields.map(|fields| T::from_members(fields, reading)).transpose().map(Self)
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Err(Error::new(ErrorKind::Refused, "these structs are only read"))
    }

    fn new_type() -> Option<PropertyType> {
        None
    }
}

impl Level {
    pub fn of(save: &Save) -> Result<Self> {
        Self::require_a_world(save.class_name())?;
        save.typed_at("worldSaveData")
    }

    pub fn require_a_world(class_name: &str) -> Result<()> {
        if !class_name.ends_with(".PalWorldSaveGame") {
            let message = format!("expected a world, found a save of the class {class_name}");
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        Ok(())
    }

    /// The path of a field of the group at a position.
    pub fn path_in_a_group(position: usize, field: &str) -> String {
        format!("worldSaveData.GroupSaveDataMap[{position}].value.RawData.{field}")
    }

    /// Each character that is decoded, with its key.
    pub fn characters(&self) -> impl Iterator<Item = (Handle, &Parameters)> {
        let all = self.character_save_parameter_map.iter();
        all.filter_map(|(key, character)| Some((*key, &character.raw_data.0.as_ref()?.save_parameter)))
    }

    /// Each group that players can be in, with its position among all groups.
    pub fn guilds(&self) -> impl Iterator<Item = (usize, &Guild)> {
        let groups = self.group_save_data_map.iter().enumerate();
        let decoded =
            groups.filter_map(|(position, (_, group))| Some((position, group.raw_data.0.as_ref()?)));
        decoded.filter(|(_, guild)| guild.guild_name.is_some())
    }
}

impl Parameters {
    pub fn container(&self) -> Guid {
        self.slot_id.container_id.id
    }

    pub fn item_containers(&self) -> [Guid; 2] {
        [self.item_container_id.id, self.equip_item_container_id.id]
    }
}

impl Guild {
    pub fn title(&self) -> &str {
        self.guild_name.as_deref().unwrap_or_default()
    }

    /// Its players. An independent guild has just one, in fields of its own.
    pub fn roster(&self) -> Vec<GuildPlayer> {
        let only = GuildPlayer {
            player_id: self.player_id,
            last_online: self.last_online,
            name: self.player_name.clone(),
            role: None,
        };
        self.players.iter().cloned().chain([only]).filter(|player| player.player_id != Guid::ZERO).collect()
    }

    pub fn admin(&self) -> Guid {
        self.admin_id.unwrap_or(self.player_id)
    }
}

impl ItemSlot {
    /// An early save has the item in properties, and a later one in the bytes.
    pub fn dynamic_id(&self) -> Guid {
        self.raw_data
            .0
            .as_ref()
            .and_then(|item| item.local_id)
            .unwrap_or(self.item_id.dynamic_id.local_id_in_created_world)
    }
}

impl DynamicItem {
    pub fn local_id(&self) -> Guid {
        self.raw_data.0.as_ref().and_then(|item| item.local_id).unwrap_or(self.id.local_id_in_created_world)
    }
}

impl PlayerData {
    /// The party and the box.
    pub fn character_containers(&self) -> [Guid; 2] {
        [self.otomo_character_container_id.id, self.pal_storage_container_id.id]
    }

    pub fn item_containers(&self) -> [Guid; 6] {
        let all = &self.inventory_info;
        [
            all.common_container_id,
            all.drop_slot_container_id,
            all.essential_container_id,
            all.weapon_load_out_container_id,
            all.player_equip_armor_container_id,
            all.food_equip_container_id,
        ]
        .map(|container| container.id)
    }
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Level {
    #[gvas(default)]
    pub character_save_parameter_map: Map<Handle, Holder<Character>>,
    #[gvas(default)]
    pub group_save_data_map: Map<Guid, Holder<Guild>>,
    #[gvas(default)]
    pub character_container_save_data: Map<Id, CharacterContainer>,
    #[gvas(default)]
    pub item_container_save_data: Map<Id, ItemContainer>,
    #[gvas(default)]
    pub dynamic_item_save_data: Vec<DynamicItem>,
    #[gvas(default)]
    pub base_camp_save_data: Map<Guid, BaseCamp>,
    #[gvas(default)]
    pub map_object_save_data: Vec<MapObject>,
    #[gvas(default)]
    pub game_time_save_data: Clock,
}

/// A struct of which only the `RawData` matters.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Holder<T: Default + PartialEq> {
    #[gvas(default)]
    pub raw_data: Decoded<T>,
}

#[derive(Tagged, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[gvas(read_only)]
pub(super) struct Id {
    #[gvas(default)]
    pub id: Guid,
}

/// A character. A pal's has a default for its player, whoever owns the pal.
#[derive(Tagged, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[gvas(read_only)]
pub(super) struct Handle {
    #[gvas(name = "PlayerUId", alias = "player_id", default)]
    pub player: Guid,
    #[gvas(name = "InstanceId", alias = "instance_id", default)]
    pub instance: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Clock {
    pub real_date_time_ticks: Option<i64>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Character {
    #[gvas(default)]
    pub save_parameter: Parameters,
    #[gvas(default)]
    pub group_id: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Parameters {
    #[gvas(default)]
    pub is_player: bool,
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
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct SlotId {
    #[gvas(default)]
    pub container_id: Id,
}

/// Any group. Only a guild has a `guild_name`.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Guild {
    #[gvas(default)]
    pub group_id: Guid,
    #[gvas(default)]
    pub name: String,
    pub guild_name: Option<String>,
    pub admin_id: Option<Guid>,
    #[gvas(default)]
    pub players: Vec<GuildPlayer>,
    #[gvas(default)]
    pub members: Vec<Handle>,
    #[gvas(default)]
    pub base_ids: Vec<Guid>,
    #[gvas(default)]
    pub player_id: Guid,
    #[gvas(default)]
    pub last_online: i64,
    #[gvas(default)]
    pub player_name: String,
}

#[derive(Tagged, Default, Clone, PartialEq)]
#[gvas(read_only)]
pub(super) struct GuildPlayer {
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
pub(super) struct CharacterContainer {
    #[gvas(default)]
    pub slots: Vec<CharacterSlot>,
    /// The capacity. An early world has none, and lists its empty slots too.
    pub slot_num: Option<i32>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct CharacterSlot {
    #[gvas(default)]
    pub slot_index: i32,
    #[gvas(default)]
    pub raw_data: Decoded<Handle>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct ItemContainer {
    #[gvas(default)]
    pub slots: Vec<ItemSlot>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct ItemSlot {
    #[gvas(default)]
    pub item_id: ItemId,
    #[gvas(default)]
    pub raw_data: Decoded<Item>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct ItemId {
    #[gvas(default)]
    pub dynamic_id: DynamicId,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct DynamicId {
    #[gvas(default)]
    pub local_id_in_created_world: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Item {
    pub local_id: Option<Guid>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct DynamicItem {
    #[gvas(default)]
    pub id: DynamicId,
    #[gvas(default)]
    pub raw_data: Decoded<Item>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct BaseCamp {
    #[gvas(default)]
    pub worker_director: Holder<Pen>,
}

/// What keeps pals that are in no party and no box: a base, or a module of a map object.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Pen {
    #[gvas(default)]
    pub character_container_id: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct MapObject {
    #[gvas(default)]
    pub model: Holder<Model>,
    #[gvas(default)]
    pub concrete_model: ConcreteModel,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Model {
    #[gvas(default)]
    pub group_id: Guid,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct ConcreteModel {
    #[gvas(default)]
    pub module_map: Map<String, Holder<Pen>>,
}

/// The `SaveData` of a player's file.
#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct PlayerData {
    #[gvas(default)]
    pub individual_id: Handle,
    #[gvas(default)]
    pub otomo_character_container_id: Id,
    #[gvas(default)]
    pub pal_storage_container_id: Id,
    #[gvas(default)]
    pub inventory_info: Inventory,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct Inventory {
    #[gvas(default)]
    pub common_container_id: Id,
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
pub(super) struct Storage {
    #[gvas(default)]
    pub save_parameter_array: Vec<StoredPal>,
}

#[derive(Tagged, Default, PartialEq)]
#[gvas(read_only)]
pub(super) struct StoredPal {
    #[gvas(default)]
    pub instance_id: Handle,
    #[gvas(default)]
    pub save_parameter: Parameters,
}
