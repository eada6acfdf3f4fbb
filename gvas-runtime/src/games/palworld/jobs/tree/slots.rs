//! Filling and emptying the slots of a container.

use super::super::model::records::Section;
use super::super::model::structs::Handle;
use super::references::clear_handle;
use super::{array_at, set_or_add, set_those_present, struct_at};
use gvas_runtime::property::{Array, Tag};
use gvas_runtime::{Error, ErrorKind, Guid, Properties, Property, Result, Value};

const SLOTS: &str = "Slots";

/// Any slot of the world, from which a new one is made. A new slot needs the versions that its kind has in this world.
pub struct SlotPattern(Option<(Tag, Value)>);

/// What goes into a slot of an item container.
pub struct Stack<'a> {
    pub item: &'a str,
    pub count: i32,
    pub dynamic_id: Guid,
}

impl SlotPattern {
    pub fn of(sections: &Properties, containers: Section) -> Self {
        let map = sections.property(containers.name).and_then(|section| section.value().as_map());
        let mut lists = map
            .into_iter()
            .flat_map(|map| map.values())
            .filter_map(|one| one.as_properties()?.property(SLOTS));
        Self(lists.find_map(|list| {
            let slot = list.value().as_array()?.iter().find(|slot| is_understood(slot))?;
            Some((list.tag().clone(), slot.into_owned()))
        }))
    }

    /// Makes the free slot at an index name a pal.
    pub fn put_a_pal(&self, container: &mut Properties, index: i32, pal: Handle) -> Result<()> {
        self.fill(container, index, |slot| {
            set_those_present(
                slot,
                [
                    ("RawData.player_id", pal.player.into()),
                    ("RawData.instance_id", pal.instance.into()),
                    ("RawData.permitted_tribe", 0_u8.into()),
                ],
            )
        })
    }

    /// Fills the free slot at an index with fresh items.
    pub fn put_items(&self, container: &mut Properties, index: i32, stack: &Stack<'_>) -> Result<()> {
        self.fill(container, index, |slot| {
            set_those_present(
                slot,
                [
                    ("ItemId.StaticId", stack.item.into()),
                    ("ItemId.DynamicId.CreatedWorldId", Guid::ZERO.into()),
                    ("ItemId.DynamicId.LocalIdInCreatedWorld", stack.dynamic_id.into()),
                    ("StackCount", stack.count.into()),
                    ("RawData.item_id", stack.item.into()),
                    ("RawData.created_world_id", Guid::ZERO.into()),
                    ("RawData.local_id", stack.dynamic_id.into()),
                    ("RawData.count", stack.count.into()),
                    ("RawData.permission.types_a", Array::new().into()),
                    ("RawData.permission.types_b", Array::new().into()),
                    ("RawData.permission.item_ids", Array::new().into()),
                    ("RawData.spoilage", 0.0_f32.into()),
                ],
            )
        })
    }

    fn fill(
        &self,
        container: &mut Properties,
        index: i32,
        fill: impl FnOnce(&mut Properties) -> Result<()>,
    ) -> Result<()> {
        let position = match is_numbered(container) {
            true => self.make_a_slot(container, index)?,
            false => index as usize,
        };
        fill(struct_at(container, &format!("{SLOTS}[{position}]"))?)
    }

    /// Returns the position of the slot with an index, which is added if it is not listed.
    fn make_a_slot(&self, container: &mut Properties, index: i32) -> Result<usize> {
        let Some((tag, mut slot)) = self.0.clone() else {
            let message = "no container of this world has a slot from which a new one could be made";
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        // The engine omits the slots of an empty container.
        if container.property(SLOTS).is_none() {
            container.push(Property::with_tag(tag, Array::new()));
        }
        let slots = array_at(container, SLOTS)?;
        if let Some(position) = slots.iter().position(|slot| index_of(&slot) == index) {
            return Ok(position);
        }
        if let Some(members) = slot.as_properties_mut() {
            match members.try_get("RawData.slot_index")? {
                Some(_) => set_those_present(
                    members,
                    [("RawData.slot_index", index.into()), ("SlotIndex", index.into())],
                )?,
                None => set_or_add(members, "SlotIndex", index)?,
            }
        }
        let position = slots.iter().take_while(|slot| index_of(slot) < index).count();
        slots.insert(position, slot);
        Ok(position)
    }
}

/// Bytes that no layout explains may be about the item or the pal in that slot, so they must not be copied.
fn is_understood(slot: &Value) -> bool {
    slot.get("RawData").and_then(Value::as_properties).is_some_and(|fields| fields.property("tail").is_none())
}

/// Whether a container lists only the slots that are in use, each with its index.
fn is_numbered(container: &Properties) -> bool {
    container.property("SlotNum").is_some()
}

fn index_of(slot: &Value) -> i32 {
    let stated = slot.get("RawData").and_then(|fields| fields.get("slot_index")).or(slot.get("SlotIndex"));
    stated.and_then(Value::as_i64).unwrap_or(0) as i32
}

/// Empties the slot at an index, if it names this pal.
pub fn take_out(container: &mut Properties, index: i32, pal: Guid) -> Result<()> {
    if is_numbered(container) {
        let pal_in = |slot: &Value| slot.get("RawData")?.get("instance_id")?.as_guid();
        array_at(container, SLOTS)?.retain(|slot| index_of(slot) != index || pal_in(slot) != Some(pal));
    } else {
        clear_handle(struct_at(container, &format!("{SLOTS}[{index}].RawData"))?);
    }
    Ok(())
}

/// Tells a pal which slot it is in, if it says so at all.
pub fn tell_the_pal(pal: &mut Properties, container: Guid, index: i32) -> Result<()> {
    let parameters = struct_at(pal, "RawData.SaveParameter")?;
    if parameters.property("SlotId").is_none() {
        return Ok(());
    }
    parameters.set("SlotId.ContainerId.ID", container)?;
    let slot = struct_at(parameters, "SlotId")?;
    if index != 0 || slot.property("SlotIndex").is_some() {
        set_or_add(slot, "SlotIndex", index)?;
    }
    Ok(())
}
