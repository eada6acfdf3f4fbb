//! Whether the records of one world suit another. It is not known whether the game loads a pal of another generation.

use super::super::super::pack::versions::RawDataVersion;
use super::super::World;
use gvas_runtime::version::Axis;
use gvas_runtime::{CustomVersion, ErrorKind, Result, Save, Warning, WarningKind};
use std::collections::HashMap;

/// Any record shows the generation. A world that has been pruned may have only some kinds.
const FIRST_RECORDS: [&str; 4] = [
    "GroupSaveDataMap[0].value",
    "CharacterSaveParameterMap[0].value",
    "ItemContainerSaveData[0].value",
    "MapObjectSaveData[0].Model",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Generation {
    /// No record states its versions.
    Early,
    Middle,
    /// The records have reserved words.
    Current,
}

impl Generation {
    fn of(level: &Save) -> Result<Self> {
        let mut generation = Self::Early;
        for record in FIRST_RECORDS {
            for table in level.properties().matches(&format!("worldSaveData.{record}.CustomVersionData"))? {
                let bytes = table.value().as_array().and_then(|array| array.as_bytes()).unwrap_or_default();
                let is_current = bytes.windows(16).any(|window| window == RawDataVersion::GUID.to_bytes());
                generation = generation.max(if is_current { Self::Current } else { Self::Middle });
            }
        }
        Ok(generation)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Early => "early",
            Self::Middle => "middle",
            Self::Current => "current",
        }
    }
}

/// Returns a warning if the worlds are of one generation, and yet of different versions of the game.
pub fn require_the_same(source: &World, target: &World) -> Result<Option<Warning>> {
    let (from, to) = (&source.file.save, &target.file.save);
    if let Some(difference) = difference_between(from, to)? {
        let message = format!("{difference}; load and save both worlds with one version of the game first");
        return Err(target.folder.error(ErrorKind::Unsupported, message));
    }
    let reason =
        "different versions of the game saved the two worlds; load the result with the later one, or a newer";
    Ok((from.versions() != to.versions()).then(|| Warning::of_the_save(WarningKind::Conversion, reason)))
}

fn difference_between(from: &Save, to: &Save) -> Result<Option<String>> {
    let [theirs, ours] = [Generation::of(from)?.name(), Generation::of(to)?.name()];
    if theirs != ours {
        return Ok(Some(format!(
            "the player's world is of the {theirs} generation, and this one of the {ours}"
        )));
    }
    let differs_in = |axis| from.versions().number(axis) != to.versions().number(axis);
    if differs_in(Axis::Ue4Object) || differs_in(Axis::Ue5Object) {
        return Ok(Some("different versions of the engine saved the two worlds".to_owned()));
    }
    let (theirs, ours) = (types_in_characters(from), types_in_characters(to));
    let differing = theirs.iter().filter(|(name, kind)| ours.get(*name).is_some_and(|own| own != *kind));
    let difference = |(name, kind): (&String, _)| {
        format!("a character's {name} is {kind} in the player's world, and {} in this one", ours[name])
    };
    Ok(differing.min().map(difference))
}

/// The type of each integer among a character's parameters. The game has changed some within a generation.
fn types_in_characters(level: &Save) -> HashMap<String, &'static str> {
    let mut types = HashMap::new();
    let sections = level.properties().property("worldSaveData").map(|world| world.value());
    let characters = sections.and_then(|world| world.get("CharacterSaveParameterMap")?.as_map());
    let all = characters.into_iter().flat_map(|map| map.values());
    for member in all.filter_map(|one| one.get("RawData")?.get("SaveParameter")?.as_properties()).flatten() {
        if !types.contains_key(member.name()) && member.value().as_i64().is_some() {
            types.insert(member.name().to_owned(), member.value().kind_name());
        }
    }
    types
}
