//! One answer to each question that the generations of the game answer in different places.

use super::structs::*;
use gvas_runtime::Guid;
use std::collections::HashSet;
use std::time::Duration;

/// The role of every admin in the saves that have roles.
pub const MASTER: u8 = 1;

impl Level {
    /// Each character that is decoded, with its key.
    pub fn decoded_characters(&self) -> impl Iterator<Item = (Handle, &Character)> {
        self.characters.iter().filter_map(|(key, character)| Some((*key, character.raw_data.0.as_ref()?)))
    }

    /// Each group that players can be in, with its id.
    pub fn guilds(&self) -> impl Iterator<Item = (Guid, &Group)> {
        let decoded = self.groups.iter().filter_map(|(id, group)| Some((*id, group.raw_data.0.as_ref()?)));
        decoded.filter(|(_, group)| group.guild_name.is_some())
    }

    /// The ids of each map object that is decoded.
    pub fn object_heads(&self) -> impl Iterator<Item = &ObjectHead> {
        self.objects.iter().filter_map(|object| object.model.raw_data.0.as_ref())
    }
}

impl Clock {
    /// How far the world's clock has gone on since some ticks of it. It is `None` if the world has no clock.
    pub fn time_since(&self, ticks: i64) -> Option<Duration> {
        const TICKS_IN_A_MICROSECOND: i64 = 10;
        let microseconds = self.now?.saturating_sub(ticks) / TICKS_IN_A_MICROSECOND;
        Some(Duration::from_micros(microseconds.try_into().unwrap_or(0)))
    }
}

impl Parameters {
    pub fn item_containers(&self) -> [Guid; 2] {
        [self.item_container_id.id, self.equip_item_container_id.id]
    }
}

impl Group {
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

/// A container of pals or of items. An early one lists all its slots, and a later one only those in use.
pub trait Container {
    fn capacity(&self) -> i32;

    /// The index of each slot that is not free. It is `None` where the bytes that hold it are not decoded.
    fn used_indexes(&self) -> Vec<Option<i32>>;

    /// The free indexes, lowest first. None is certain to be free while the index of a slot is not known.
    fn free_indexes(&self) -> impl Iterator<Item = i32> {
        let used: Option<HashSet<i32>> = self.used_indexes().into_iter().collect();
        let capacity = if used.is_some() { self.capacity() } else { 0 };
        let used = used.unwrap_or_default();
        (0..capacity).filter(move |index| !used.contains(index))
    }
}

impl CharacterContainer {
    /// Each slot's index, with the handle in it if that is decoded.
    fn indexed(&self) -> impl Iterator<Item = (i32, Option<Handle>)> {
        (0..).zip(&self.slots).map(|(position, slot)| {
            (if self.slot_num.is_some() { slot.slot_index } else { position }, slot.raw_data.0)
        })
    }

    /// Each pal that a slot names, with the slot's index.
    pub fn pals(&self) -> impl Iterator<Item = (i32, Handle)> {
        let decoded = self.indexed().filter_map(|(index, pal)| Some((index, pal?)));
        decoded.filter(|(_, pal)| pal.instance != Guid::ZERO)
    }
}

impl Container for CharacterContainer {
    fn capacity(&self) -> i32 {
        self.slot_num.unwrap_or(self.slots.len() as i32)
    }

    fn used_indexes(&self) -> Vec<Option<i32>> {
        let used = self.indexed().filter(|(_, pal)| pal.is_none_or(|pal| pal.instance != Guid::ZERO));
        used.map(|(index, _)| Some(index)).collect()
    }
}

impl Container for ItemContainer {
    fn capacity(&self) -> i32 {
        self.slot_num.unwrap_or(self.slots.len() as i32)
    }

    fn used_indexes(&self) -> Vec<Option<i32>> {
        let used = (0..).zip(&self.slots).filter(|(_, slot)| !slot.is_empty());
        used.map(|(position, slot)| if self.slot_num.is_some() { slot.index() } else { Some(position) })
            .collect()
    }
}

impl ItemSlot {
    fn field<'a, T>(&'a self, field: impl FnOnce(&'a Item) -> Option<T>) -> Option<T> {
        self.raw_data.0.as_ref().and_then(field)
    }

    fn index(&self) -> Option<i32> {
        self.field(|item| item.slot_index).or(self.slot_index)
    }

    /// The item's id, which is empty if it is not decoded.
    pub fn item(&self) -> &str {
        self.field(|item| item.item_id.as_deref()).unwrap_or(&self.item_id.static_id)
    }

    pub fn count(&self) -> i32 {
        self.field(|item| item.count).unwrap_or(self.stack_count)
    }

    pub fn dynamic_id(&self) -> Guid {
        self.field(|item| item.local_id).unwrap_or(self.item_id.dynamic_id.local_id_in_created_world)
    }

    pub fn is_empty(&self) -> bool {
        !self.item().is_empty() && self.count() == 0 && self.dynamic_id() == Guid::ZERO
    }
}

impl DynamicItem {
    pub fn local_id(&self) -> Guid {
        self.raw_data.0.as_ref().and_then(|item| item.local_id).unwrap_or(self.id.local_id_in_created_world)
    }
}

impl Inventory {
    pub fn containers(&self) -> [Guid; 6] {
        [
            self.bag,
            self.drop_slot_container_id,
            self.essential_container_id,
            self.weapon_load_out_container_id,
            self.player_equip_armor_container_id,
            self.food_equip_container_id,
        ]
        .map(|container| container.id)
    }
}

impl Storage {
    /// The pals, without the empty slots.
    pub fn into_pals(self) -> Vec<StoredPal> {
        self.slots.into_iter().filter(|slot| slot.handle.instance != Guid::ZERO).collect()
    }
}
