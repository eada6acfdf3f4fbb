//! Finds references that lead nowhere. It knows paths, and shares no rule with the jobs.

use gvas_runtime::{Guid, Next, Save, Value};
use std::collections::{BTreeMap, HashSet};

pub const CHARACTERS: &str = "CharacterSaveParameterMap[*]";

pub fn values(level: &Save, path: &str) -> Vec<Value> {
    let found = level.properties().select(&format!("worldSaveData.{path}").parse().unwrap());
    found.unwrap_or_default().iter().map(|found| found.value().clone()).collect()
}

pub fn ids(level: &Save, path: &str) -> Vec<Guid> {
    values(level, path).iter().map(|value| value.as_guid().unwrap()).collect()
}

/// What the ids of the world's players, characters, containers and dynamic items are.
pub fn defined(level: &Save) -> HashSet<Guid> {
    [
        "CharacterSaveParameterMap[value.RawData.SaveParameter.IsPlayer=true].key.PlayerUId",
        "CharacterSaveParameterMap[*].key.InstanceId",
        "CharacterContainerSaveData[*].key.ID",
        "ItemContainerSaveData[*].key.ID",
        "DynamicItemSaveData[*].RawData.local_id",
    ]
    .iter()
    .flat_map(|path| ids(level, path))
    .collect()
}

/// Each place where one of these ids stands, without the positions in its path, and how often.
pub fn places_of(level: &Save, gone: &HashSet<Guid>) -> BTreeMap<String, usize> {
    let mut places = BTreeMap::new();
    level.properties().visit(|location, value| {
        if value.as_guid().is_some_and(|id| gone.contains(&id)) {
            let around = std::iter::successors(Some(location), |location| location.parent());
            let names: Vec<_> = around.filter_map(|location| Some(location.tag()?.name())).collect();
            *places.entry(format!("{} in {}", names[0], names[names.len() - 2])).or_default() += 1;
        }
        Next::Enter
    });
    places
}
