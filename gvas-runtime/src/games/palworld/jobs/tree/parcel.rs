//! Copies of some records, on their way into a world.

use super::super::account::Tally;
use super::super::model::Record;
use super::super::model::records::SECTIONS;
use super::super::model::structs::Level;
use super::references::change_ids;
use gvas_runtime::property::{Array, Map, Set};
use gvas_runtime::{Error, ErrorKind, Guid, Properties, Property, Result, Value};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// It has the sections of `worldSaveData`, each with only the entries that were chosen.
#[derive(Clone)]
pub struct Parcel {
    pub sections: Properties,
}

impl Parcel {
    pub fn of(sections: &Properties, level: &Level, records: &HashSet<Record>) -> Result<Self> {
        let mut copies = Properties::new();
        for section in SECTIONS {
            let ids = (section.ids)(level);
            let is_chosen =
                Vec::from_iter(ids.into_iter().map(|id| records.contains(&section.kind.with(id))));
            if let Some(property) = sections.property(section.name).filter(|_| is_chosen.contains(&true)) {
                let copy =
                    copy_of(property.value(), &is_chosen).map_err(|error| error.in_path(section.name))?;
                copies.push(Property::with_tag(property.tag().clone(), copy));
            }
        }
        Ok(Self { sections: copies })
    }

    /// Gives each id that is a key here its value, wherever it stands.
    pub fn rename(&mut self, new_ids: &HashMap<Guid, Guid>) -> Result<()> {
        change_ids(&mut self.sections, &mut |_, id| new_ids.get(&id).copied().unwrap_or(id))
    }

    /// Adds each entry to the end of its section. A section that the world lacks goes to the end of the world.
    pub fn add_to(self, sections: &mut Properties, added: &mut Tally) -> Result<()> {
        for copies in self.sections.into_vec() {
            let name = copies.name().to_owned();
            added.add(&name, length_of(copies.value()));
            match sections.property_mut(&name) {
                None => sections.push(copies),
                // The tag of an empty map or set cannot show what kind of struct it would hold.
                Some(section) if length_of(section.value()) == 0 => *section = copies,
                Some(section) => {
                    append(section.value_mut(), copies.into_value()).map_err(|error| error.in_path(&name))?
                }
            }
        }
        Ok(())
    }
}

/// Takes away each section at the end of the world that a job has emptied. The engine omits an empty section too, and so a
/// section that came with a parcel goes with it again.
pub fn drop_emptied_sections(sections: &mut Properties, level_before: &Level) {
    let is_emptied = |property: &&Property| {
        let section = SECTIONS.iter().find(|section| section.name == property.name());
        length_of(property.value()) == 0
            && section.is_some_and(|section| !(section.ids)(level_before).is_empty())
    };
    let kept = sections.len() - sections.iter().rev().take_while(is_emptied).count();
    let mut positions = 0..;
    sections.retain(|_| positions.next().is_some_and(|position| position < kept));
}

fn copy_of(section: &Value, is_chosen: &[bool]) -> Result<Value> {
    fn chosen<T>(all: impl Iterator<Item = T>, is_chosen: &[bool]) -> impl Iterator<Item = T> {
        all.zip(is_chosen).filter(|(_, is_chosen)| **is_chosen).map(|(entry, _)| entry)
    }
    Ok(match section {
        Value::Array(array) => Array::from_iter(chosen(array.iter(), is_chosen).map(Cow::into_owned)).into(),
        Value::Set(set) => {
            Set::try_from(Vec::from_iter(chosen(set.iter(), is_chosen).map(Cow::into_owned)))?.into()
        }
        Value::Map(map) => {
            let entries = chosen(map.iter(), is_chosen).map(|(key, value)| (key.clone(), value.clone()));
            Map::try_from(Vec::from_iter(entries))?.into()
        }
        _ => return Err(unlike()),
    })
}

fn append(section: &mut Value, more: Value) -> Result<()> {
    match (section, more) {
        (Value::Array(array), Value::Array(more)) => array.extend(more),
        (Value::Set(set), Value::Set(more)) => set.try_extend(more.into_iter().collect())?,
        (Value::Map(map), Value::Map(more)) => map.try_extend(more.into_iter().collect())?,
        _ => return Err(unlike()),
    }
    Ok(())
}

fn length_of(section: &Value) -> usize {
    match section {
        Value::Array(array) => array.len(),
        Value::Set(set) => set.len(),
        Value::Map(map) => map.len(),
        _ => 1,
    }
}

fn unlike() -> Error {
    Error::new(ErrorKind::Mismatch, "this section is not the kind of container that it is in other worlds")
}
