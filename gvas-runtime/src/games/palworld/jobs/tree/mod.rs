//! The changes that jobs make to the tree of a save. They decide nothing.
//!
//! Most work on the members of `worldSaveData`, or on a parcel, which has the same shape.

pub mod guilds;
pub mod host;
pub mod parcel;
pub mod prune;
pub mod references;
pub mod slots;

use super::model::records::{CHARACTERS, SCENERY, SECTIONS, Section};
use super::model::{Model, Record};
use gvas_runtime::property::{Array, Map};
use gvas_runtime::{Error, ErrorKind, Guid, Location, Properties, Property, Result, Value};

/// The member in which a pal names the station whose expedition it is on.
const EXPEDITION: &str = "MapObjectConcreteInstanceIdAssignedToExpedition";

fn is_scenery(location: &Location<'_>) -> bool {
    location.tag().is_some_and(|tag| SCENERY.contains(&tag.name()))
}

/// The members of a record, by the position that it has in the model. No earlier entry may have been removed since.
pub fn record_mut<'a>(
    sections: &'a mut Properties,
    model: &Model,
    record: Record,
) -> Result<&'a mut Properties> {
    let main = SECTIONS.iter().find(|section| section.kind == record.kind && section.is_the_main_one);
    let members = main.zip(model.position(record)).and_then(|(main, position)| {
        map_mut(sections, *main)?.into_iter().nth(position)?.1.as_properties_mut()
    });
    members.ok_or_else(|| Error::new(ErrorKind::NotFound, format!("{record} is missing")))
}

fn map_mut(sections: &mut Properties, section: Section) -> Option<&mut Map> {
    sections.property_mut(section.name)?.value_mut().as_map_mut()
}

/// The members of each entry of a section that is a map.
pub fn entries_mut(sections: &mut Properties, section: Section) -> impl Iterator<Item = &mut Properties> {
    map_mut(sections, section).into_iter().flatten().filter_map(|(_, entry)| entry.as_properties_mut())
}

pub fn struct_at<'a>(members: &'a mut Properties, path: &str) -> Result<&'a mut Properties> {
    members.get_mut(path)?.as_properties_mut().ok_or_else(|| not_decoded(path))
}

pub fn array_at<'a>(members: &'a mut Properties, path: &str) -> Result<&'a mut Array> {
    members.get_mut(path)?.as_array_mut().ok_or_else(|| not_decoded(path))
}

fn not_decoded(path: &str) -> Error {
    Error::new(ErrorKind::Unsupported, "this has no layout that the job knows; `gvas check` says why")
        .in_path(path)
}

/// Sets each of these values that the generation or the layout has.
pub fn set_those_present<const N: usize>(members: &mut Properties, values: [(&str, Value); N]) -> Result<()> {
    for (path, value) in values {
        if members.try_get(path)?.is_some() {
            members.set(path, value)?;
        }
    }
    Ok(())
}

/// Sets a member that the engine omits while it has its default.
pub fn set_or_add(members: &mut Properties, name: &str, value: impl Into<Value>) -> Result<()> {
    match members.property(name) {
        Some(_) => _ = members.set(name, value)?,
        None => members.push(Property::new(name, value)?),
    }
    Ok(())
}

pub fn set_the_owner(pal: &mut Properties, owner: Guid) -> Result<()> {
    set_or_add(struct_at(pal, "RawData.SaveParameter")?, "OwnerPlayerUId", owner)
}

pub fn end_the_expedition(parameters: &mut Properties) {
    parameters.retain(|member| !member.name().eq_ignore_ascii_case(EXPEDITION));
}

/// The `SaveParameter` of each character that is decoded.
pub fn parameters_mut(sections: &mut Properties) -> impl Iterator<Item = &mut Properties> {
    entries_mut(sections, CHARACTERS)
        .filter_map(|character| struct_at(character, "RawData.SaveParameter").ok())
}
