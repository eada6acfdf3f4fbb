//! Whether the records of one world suit another. It is not known whether the game loads a pal of another generation.

use super::super::super::pack::versions::RawDataVersion;
use super::super::World;
use gvas_runtime::{CustomVersion, ErrorKind, Result, Save};
use std::collections::HashMap;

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
        for section in ["GroupSaveDataMap", "CharacterSaveParameterMap"] {
            for table in
                level.properties().matches(&format!("worldSaveData.{section}[0].value.CustomVersionData"))?
            {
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

pub fn require_the_same(source: &World, target: &World) -> Result<()> {
    let (from, to) = (&source.file.save, &target.file.save);
    let (theirs, ours) = (Generation::of(from)?, Generation::of(to)?);
    let difference = if theirs != ours {
        format!(
            "the player's world is of the {} generation, and this one of the {}",
            theirs.name(),
            ours.name()
        )
    } else if from.versions() != to.versions() {
        "the two worlds were saved by different versions of the engine".to_owned()
    } else {
        let (theirs, ours) = (types_in_characters(from), types_in_characters(to));
        let differing = theirs.iter().filter(|(name, kind)| ours.get(*name).is_some_and(|own| own != *kind));
        let Some((name, kind)) = differing.min() else { return Ok(()) };
        format!("a character's {name} is {kind} in the player's world, and {} in this one", ours[name])
    };
    let message = format!("{difference}; load and save both worlds with one version of the game first");
    Err(target.folder.error(ErrorKind::Unsupported, message))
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
