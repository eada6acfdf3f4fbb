//! Takes out of a world the entries that belong to a deleted player, and those that only point at them.

use super::model::Level;
use super::plan::Tally;
use super::possessions::Possessions;
use super::references::{clear_handle, guid_in, instance_in};
use crate::error::Result;
use crate::guid::Guid;
use crate::path::{Hop, remove_children};
use crate::property::walk::PackedElements;
use crate::property::{Properties, Value};
use crate::save::Save;
use std::collections::BTreeSet;

/// Removes the containers and the dynamic items. `level` must still describe their order.
pub(super) fn containers_and_items(
    save: &mut Save,
    level: &Level,
    own: &Possessions,
    removed: &mut Tally,
) -> Result<()> {
    let sections: [(&str, Vec<bool>); 3] = [
        (
            "CharacterContainerSaveData",
            level
                .character_container_save_data
                .iter()
                .map(|(key, _)| own.character_containers.contains(&key.id))
                .collect(),
        ),
        (
            "ItemContainerSaveData",
            level
                .item_container_save_data
                .iter()
                .map(|(key, _)| own.item_containers.contains(&key.id))
                .collect(),
        ),
        (
            "DynamicItemSaveData",
            level
                .dynamic_item_save_data
                .iter()
                .map(|item| own.dynamic_items.contains(&item.local_id()))
                .collect(),
        ),
    ];
    for (name, goes) in sections.iter().filter(|(_, goes)| goes.contains(&true)) {
        removed.add(name, remove_from(save.get_mut(&format!("worldSaveData.{name}"))?, goes)?);
    }
    Ok(())
}

/// Removes each element or entry for which `goes` is true, and returns how many that was.
fn remove_from(container: &mut Value, goes: &[bool]) -> Result<usize> {
    let positions = (0..goes.len()).filter(|position| goes[*position]);
    let children: BTreeSet<_> = positions.map(Hop::Element).collect();
    if !children.is_empty() {
        remove_children(container, &children)?;
    }
    Ok(children.len())
}

/// Removes the characters, and every element or entry that stands for one of them or for the player.
pub(super) struct Pruner<'a> {
    /// `None` if only characters go.
    pub player: Option<Guid>,
    pub own: &'a Possessions,
    pub removed: &'a mut Tally,
}

impl Pruner<'_> {
    pub fn list(&mut self, members: &mut Properties) -> Result<()> {
        // What is left after the removals has a fixed place, such as a slot of an early box.
        if self.is_a_lost_handle(members) {
            clear_handle(members);
        }
        for member in members.iter_mut() {
            // A pal that stays is someone else's, so nothing in it is removed.
            if member.tag.name() != "SaveParameter" {
                self.value(member.tag.name(), &mut member.value)?;
            }
        }
        Ok(())
    }

    fn value(&mut self, name: &str, value: &mut Value) -> Result<()> {
        let goes: Vec<_> = match value {
            Value::Struct(members) => return self.list(members),
            Value::Array(array) if array.as_bytes().is_some() => return Ok(()),
            Value::Array(array) => {
                array.iter().map(|element| self.is_lost(&element) || self.is_a_lost_slot(&element)).collect()
            }
            Value::Set(set) => set.iter().map(|element| self.is_lost(&element)).collect(),
            Value::Map(map) => {
                map.iter().map(|(key, value)| self.is_lost(key) || self.holds_a_lost_handle(value)).collect()
            }
            _ => Vec::new(),
        };
        self.removed.add(name, remove_from(value, &goes)?);
        value.contents_mut().try_for_each(PackedElements::Skip, |child| self.value(name, child.value))
    }

    /// Whether a value is the player's id, a row about the player, or the handle of a character that goes.
    fn is_lost(&self, value: &Value) -> bool {
        let Some(members) = value.as_properties() else {
            return self.player.is_some() && value.as_guid() == self.player;
        };
        match instance_in(members) {
            Some(instance) => self.own.characters.contains(&instance),
            None => self.player.is_some() && guid_in(members, &["player_id"]) == self.player,
        }
    }

    fn is_a_lost_handle(&self, members: &Properties) -> bool {
        instance_in(members).is_some_and(|instance| self.own.characters.contains(&instance))
    }

    fn holds_a_lost_handle(&self, value: &Value) -> bool {
        let mut members = value.as_properties().into_iter().flatten();
        let raw_data =
            members.find(|member| member.name() == "RawData").and_then(|member| member.value.as_properties());
        raw_data.is_some_and(|fields| self.is_a_lost_handle(fields))
    }

    /// A slot that states its index is listed only while it is in use.
    fn is_a_lost_slot(&self, value: &Value) -> bool {
        self.holds_a_lost_handle(value)
            && value.as_properties().into_iter().flatten().any(|member| member.name() == "SlotIndex")
    }
}
