//! ARK: the profiles, tribes and cluster files of both games, and the worlds of Survival Evolved.
//!
//! No file has a magic or a header of the engine. The worlds of Survival Ascended are SQLite databases, and are not read.

pub(crate) mod hibernation;
pub(crate) mod object;
pub(crate) mod profile;
pub(crate) mod values;
pub(crate) mod world;

use crate::games::common::{NetId, starts_with, word_at};
use gvas_runtime::Pack;
use gvas_runtime::version::EngineRelease::{V4_7, V5_2, V5_5};
use profile::{Profile, ProfileStart};
use std::ops::Range;
use values::{EarlyNetId, TributeItem};
use world::{EarlyWorld, World, WorldStart};

pub fn evolved() -> Pack {
    for_both_games("ARK: Survival Evolved")
        .file::<Profile>(|file| is_a_profile(file, 1..5), V4_7)
        .file::<EarlyWorld>(|file| is_a_world(file, 5..6), V4_7)
        .file::<World>(|file| is_a_world(file, 6..32), V4_7)
        .ending("ark")
        .indexed("data_files", &["objects[*].data_file"])
        .structure::<EarlyNetId>("UniqueNetIdRepl")
}

pub fn ascended() -> Pack {
    for_both_games("ARK: Survival Ascended")
        .file::<Profile>(|file| is_a_profile(file, 5..7), V5_2)
        .file::<Profile>(|file| is_a_profile(file, 7..32), V5_5)
        .structure::<NetId>("UniqueNetIdRepl")
        .structure::<TributeItem>("ArkTributeInventoryItem")
}

/// A cluster file is named after an account, and has no ending. Objects refer to each other by their positions.
fn for_both_games(name: &'static str) -> Pack {
    Pack::new(name).ending("arkprofile").ending("arktribe").shared_ending("").keeps_positions("objects")
}

fn is_a_profile(file: &[u8], versions: Range<usize>) -> bool {
    word_at(file, 0).is_some_and(|version| versions.contains(&version)) && starts_with::<ProfileStart>(file)
}

/// A world's version has two bytes.
fn is_a_world(file: &[u8], versions: Range<usize>) -> bool {
    word_at(file, 0).is_some_and(|word| versions.contains(&(word & 0xFFFF)))
        && starts_with::<WorldStart>(file)
}
