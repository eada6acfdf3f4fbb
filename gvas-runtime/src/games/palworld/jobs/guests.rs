//! Puts a pal that is in a deleted player's party or box back into its owner's box.

use super::model::{CharacterContainer, Level};
use crate::error::{Error, Result};
use crate::guid::Guid;
use crate::property::{Property, Value, edit};
use crate::save::Save;
use std::collections::{HashMap, HashSet};

/// One pal's move. Each number is a position in the world as it was read.
pub(super) struct ReturningGuest {
    character: usize,
    old_container: usize,
    old_slot: usize,
    new_container: usize,
    new_container_id: Guid,
    new_index: usize,
    /// Whether the container lists only the slots that are in use, each with its index.
    is_numbered: bool,
}

/// Finds the free slots, and hands each out once.
pub(super) struct FreeSlots<'a> {
    level: &'a Level,
    /// Each pal's container and slot.
    slots: HashMap<Guid, (usize, usize)>,
    left: HashMap<usize, Box<dyn Iterator<Item = usize>>>,
}

impl<'a> FreeSlots<'a> {
    pub fn of(level: &'a Level) -> Self {
        let mut slots = HashMap::new();
        for (position, (_, container)) in level.character_container_save_data.iter().enumerate() {
            let pals = container
                .slots
                .iter()
                .enumerate()
                .filter_map(|(at, slot)| Some((slot.raw_data.0?.instance, (position, at))));
            slots.extend(pals);
        }
        Self { level, slots, left: HashMap::new() }
    }

    /// The move of a pal into the largest container that `is_its_owners` accepts, which is the box. `None` if that is full.
    pub fn take(
        &mut self,
        character: usize,
        pal: Guid,
        is_its_owners: impl Fn(Guid) -> bool,
    ) -> Option<ReturningGuest> {
        let (old_container, old_slot) = *self.slots.get(&pal)?;
        let all = self.level.character_container_save_data.iter().enumerate();
        let own = all.filter(|(_, (key, _))| is_its_owners(key.id));
        let (new_container, (key, container)) =
            own.max_by_key(|(_, (_, container))| capacity_of(container))?;
        let new_index = self.left.entry(new_container).or_insert_with(|| free_indexes(container)).next()?;
        let is_numbered = container.slot_num.is_some();
        Some(ReturningGuest {
            character,
            old_container,
            old_slot,
            new_container,
            new_container_id: key.id,
            new_index,
            is_numbered,
        })
    }
}

fn capacity_of(container: &CharacterContainer) -> usize {
    container.slot_num.map_or(container.slots.len(), |count| count.try_into().unwrap_or(0))
}

fn free_indexes(container: &CharacterContainer) -> Box<dyn Iterator<Item = usize>> {
    let slots = container.slots.iter();
    let used: HashSet<_> = match container.slot_num {
        Some(_) => slots.map(|slot| slot.slot_index as usize).collect(),
        None => slots
            .enumerate()
            .filter(|(_, slot)| slot.raw_data.0.is_none_or(|pal| pal.instance != Guid::ZERO))
            .map(|(at, _)| at)
            .collect(),
    };
    Box::new((0..capacity_of(container)).filter(move |index| !used.contains(index)))
}

impl ReturningGuest {
    /// Copies the slot into the box, and tells the pal. The old container is about to be removed.
    pub fn go_home(&self, save: &mut Save) -> Result<()> {
        let container = |position| format!("worldSaveData.CharacterContainerSaveData[{position}].value");
        let old = save.get(&container(self.old_container))?;
        let old_slots = old
            .as_properties()
            .and_then(|members| members.property("Slots"))
            .ok_or_else(|| not_a("container"))?;
        let (tag, index) = (old_slots.tag.clone(), self.new_index as i32);
        let mut slot =
            save.get(&format!("{}.Slots[{}]", container(self.old_container), self.old_slot))?.into_owned();

        let members = save
            .get_mut(&container(self.new_container))?
            .as_properties_mut()
            .ok_or_else(|| not_a("container"))?;
        // The engine omits the slots of an empty container.
        if members.property("Slots").is_none() {
            members.push(Property { tag, value: Value::Array(Default::default()) });
        }
        let slots = members["Slots"].as_array_mut().ok_or_else(|| not_a("container"))?;
        let mut all = std::mem::take(slots).into_vec();
        if self.is_numbered {
            set_index(&mut slot, index, 0)?;
            let index_of = |slot: &Value| slot.get("SlotIndex").and_then(Value::as_i64).unwrap_or(0);
            all.insert(all.partition_point(|slot| index_of(slot) < index.into()), slot);
        } else {
            all[self.new_index] = slot;
        }
        *slots = all.into();

        let place = format!(
            "worldSaveData.CharacterSaveParameterMap[{}].value.RawData.SaveParameter.SlotId",
            self.character
        );
        save.set(&format!("{place}.ContainerId.ID"), self.new_container_id)?;
        set_index(save.get_mut(&place)?, index, usize::MAX)
    }
}

/// The engine omits an index of zero. A new one goes to `position` among the members, or to their end.
fn set_index(holder: &mut Value, index: i32, position: usize) -> Result<()> {
    let members = holder.as_properties_mut().ok_or_else(|| not_a("slot"))?;
    match members.property_mut("SlotIndex") {
        Some(known) => known.value = Value::Int(index),
        None => {
            let new = Property::new("SlotIndex", index)?;
            edit(&mut members.items, |members| members.insert(position.min(members.len()), new));
        }
    }
    Ok(())
}

fn not_a(what: &str) -> Error {
    Error::mismatch(format_args!("a {what} of pals"), "something else")
}
