//! Listing the players without reading the whole world, most of which is items and objects.

use super::files::Folder;
use super::model::Level;
use super::players::{self, Player};
use crate::error::Result;
use crate::file::{self, journal};
use crate::limits::Limits;
use crate::property::{Properties, Property, Tag};
use crate::save::{Codec, Front, ReadOptions, Save};
use std::io::Cursor;
use std::path::Path;

/// The same as [`World::players`](super::World::players), but several times as fast. Damage in the rest of the world may go
/// unnoticed. `world` is a folder, or else a `Level.sav` alone, and then nobody [has a file](Player::has_a_file).
pub fn list_players(world: impl AsRef<Path>, codec: &Codec) -> Result<Vec<Player>> {
    let world = world.as_ref();
    let (level, folder) = if world.is_dir() {
        journal::require_finished(world)?;
        let folder = Folder::list(world, codec)?;
        (folder.path_of(&folder.level), Some(folder))
    } else {
        (world.to_owned(), None)
    };
    let people = people_in(&file::read(&level)?, codec).map_err(|error| error.in_file(&level))?;
    Ok(players::list(&people, folder.as_ref()))
}

/// Copies the members that a list needs into a save of their own, and decodes that.
fn people_in(level: &[u8], codec: &Codec) -> Result<Level> {
    let limits = Limits::default();
    let codec = &Codec { keeps_byte_arrays: false, ..codec.clone() };
    let (wrapper, payload) = codec.unwrap(level, &limits)?;
    let mut excerpt = Save::with_front(Front::read_start(&payload)?.0, codec);
    Level::require_a_world(&excerpt)?;
    let scanner = Codec::new().keeping_byte_arrays();
    let mut members = Properties::new();
    for name in ["CharacterSaveParameterMap", "GroupSaveDataMap", "GameTimeSaveData"] {
        let Some(matches) =
            scanner.scan(Cursor::new(&*payload), &format!("worldSaveData.{name}").parse()?, &limits)
        else {
            return Level::of(&codec.from_payload(wrapper, &payload, &ReadOptions::default())?);
        };
        for found in matches {
            let tag = found.property_type().map(|ty| Tag::new(name, ty.clone()));
            members.extend(tag.map(|tag| Property::with_tag(tag, found.into_value().into_owned())));
        }
    }
    excerpt.properties_mut().push(Property::typed(
        "worldSaveData",
        "StructProperty(PalWorldSaveData)",
        members,
    )?);
    Level::of(&codec.from_bytes(&excerpt.to_payload()?)?)
}
