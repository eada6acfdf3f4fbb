//! Takes records out of a world, and the entries that only point at them.

use super::super::account::Tally;
use super::super::model::records::SECTIONS;
use super::super::model::structs::Level;
use super::super::model::{Kind, Record};
use super::is_scenery;
use super::references::{clear_handle, guid_in, instance_in, nearest_name};
use gvas_runtime::{Guid, Next, Properties, Result, Value};
use std::collections::HashSet;

/// Removes the entries of the records from their sections. `level` must still describe their order.
pub fn remove_records(sections: &mut Properties, level: &Level, gone: &HashSet<Record>, removed: &mut Tally) {
    for section in SECTIONS {
        let Some(property) = sections.property_mut(section.name) else { continue };
        let mut goes = (section.ids)(level).into_iter().map(|id| gone.contains(&section.kind.with(id)));
        removed.add(section.name, remove_from(property.value_mut(), |_, _| goes.next() == Some(true)));
    }
}

/// Removes each element or entry that stands for one of the records: a member of a guild, a slot, a worker, a neighbour.
pub fn remove_mentions(sections: &mut Properties, gone: &HashSet<Record>, removed: &mut Tally) -> Result<()> {
    let gone = Gone(gone);
    sections.visit_mut(|location, value| {
        // A pal that stays is someone else's, so nothing in it is removed.
        if is_scenery(location) || location.tag().is_some_and(|tag| tag.name() == "SaveParameter") {
            return Next::Skip;
        }
        let count = match value {
            // What is left after the removals has a fixed place, such as a slot of an early box.
            Value::Struct(members) if gone.is_the_handle_of_one(members) => {
                clear_handle(members);
                0
            }
            Value::Array(array) if array.as_bytes().is_some() => 0,
            _ => remove_from(value, |element, value| match value {
                Some(value) => gone.stands_for_one(element) || gone.is_in_the_bytes_of(value),
                None => gone.stands_for_one(element) || gone.is_in_the_numbered_slot(element),
            }),
        };
        removed.add(nearest_name(location), count);
        Next::Enter
    })
}

/// Removes from an array, a set or a map, and returns how many that was. `goes` gets an element, or a key and its value.
fn remove_from(container: &mut Value, mut goes: impl FnMut(&Value, Option<&Value>) -> bool) -> usize {
    let mut count = 0;
    let mut stays = |element: &Value, value: Option<&Value>| {
        let goes = goes(element, value);
        count += usize::from(goes);
        !goes
    };
    match container {
        Value::Array(array) => array.retain(|element| stays(element, None)),
        Value::Set(set) => set.retain(|element| stays(element, None)),
        Value::Map(map) => map.retain(|key, value| stays(key, Some(value))),
        _ => {}
    }
    count
}

struct Gone<'a>(&'a HashSet<Record>);

impl Gone<'_> {
    fn has(&self, kind: Kind, id: Option<Guid>) -> bool {
        id.is_some_and(|id| self.0.contains(&kind.with(id)))
    }

    /// Whether a value is an id, a handle, or a row about a player or a map object.
    fn stands_for_one(&self, value: &Value) -> bool {
        let Value::Struct(members) = value else {
            let listed = [Kind::Player, Kind::Base, Kind::MapObject, Kind::Work];
            return listed.into_iter().any(|kind| self.has(kind, value.as_guid()));
        };
        match instance_in(members) {
            Some(instance) => self.has(Kind::Character, Some(instance)),
            None => {
                self.has(Kind::Player, guid_in(members, &["player_id"]))
                    || self.has(Kind::MapObject, guid_in(members, &["model_id"]))
            }
        }
    }

    fn is_the_handle_of_one(&self, members: &Properties) -> bool {
        self.has(Kind::Character, instance_in(members))
    }

    fn is_in_the_bytes_of(&self, value: &Value) -> bool {
        let raw_data = member_of(value, "RawData").and_then(Value::as_properties);
        raw_data.is_some_and(|fields| self.is_the_handle_of_one(fields))
    }

    /// A slot that states its index is listed only while it is in use.
    fn is_in_the_numbered_slot(&self, value: &Value) -> bool {
        member_of(value, "SlotIndex").is_some() && self.is_in_the_bytes_of(value)
    }
}

fn member_of<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    value.as_properties()?.iter().find(|member| member.name() == name).map(|member| member.value())
}
