//! Listing the players without reading the whole world, most of which is items and objects.

use super::files::Folder;
use super::model::{Character, Clock, Guild, Handle, Holder, Level};
use super::players::{self, Player};
use crate::error::Result;
use crate::file::{self, journal};
use crate::guid::Guid;
use crate::limits::Limits;
use crate::save::{Codec, Front};
use crate::typed::Map;
use gvas_derive::Tagged;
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

/// The part of a world that a list needs.
#[derive(Tagged)]
#[gvas(read_only)]
struct Excerpt {
    world_save_data: People,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct People {
    #[gvas(default)]
    character_save_parameter_map: Map<Handle, Holder<Character>>,
    #[gvas(default)]
    group_save_data_map: Map<Guid, Holder<Guild>>,
    #[gvas(default)]
    game_time_save_data: Clock,
}

fn people_in(level: &[u8], codec: &Codec) -> Result<Level> {
    let codec = Codec { keeps_byte_arrays: false, ..codec.clone() };
    let (wrapper, payload) = codec.unwrap(level, &Limits::default())?;
    Level::require_a_world(&Front::read_start(&payload)?.0.class_name)?;
    let People { character_save_parameter_map, group_save_data_map, game_time_save_data } =
        codec.typed_payload::<Excerpt>(wrapper, &payload)?.world_save_data;
    Ok(Level { character_save_parameter_map, group_save_data_map, game_time_save_data, ..Level::default() })
}
