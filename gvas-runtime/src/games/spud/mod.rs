//! The SPUD plugin, and the fork of it in RuneScape: Dragonwilds.
//!
//! A file is a tree of chunks. Its values have no tags: each level has a table that lists the members of each class.

pub(crate) mod classes;
pub(crate) mod file;
mod new_classes;
pub(crate) mod objects;
pub(crate) mod values;
mod versions;

use file::{DragonwildsFile, PluginFile};
use gvas_runtime::Pack;
use gvas_runtime::version::EngineRelease::{V4_27, V5_3, V5_6};
use versions::{Dragonwilds, Plugin};

pub fn dragonwilds() -> Pack {
    const SECOND_FORM: u16 = Dragonwilds::EngineVersions as u16;
    Pack::new("RuneScape: Dragonwilds")
        .file::<DragonwildsFile>(|file| is_of_the_fork(file) && version_of(file) < Some(SECOND_FORM), V5_3)
        .file::<DragonwildsFile>(|file| is_of_the_fork(file) && version_of(file) >= Some(SECOND_FORM), V5_6)
}

pub fn plugin() -> Pack {
    Pack::new("SPUD")
        .for_any_game()
        .file::<PluginFile>(|file| is_of_the_plugin(file) && has_narrow_floats(file), V4_27)
        .file::<PluginFile>(
            |file| is_of_the_plugin(file) && !has_narrow_floats(file) && !has_complete_tags(file),
            V5_3,
        )
        .file::<PluginFile>(
            |file| is_of_the_plugin(file) && !has_narrow_floats(file) && has_complete_tags(file),
            V5_6,
        )
}

fn version_of(file: &[u8]) -> Option<u16> {
    let is_a_save = file.starts_with(b"SAVE") && file.get(8..12) == Some(b"INFO");
    file.get(16..).filter(|_| is_a_save)?.first_chunk().map(|bytes| u16::from_le_bytes(*bytes))
}

/// What follows the first place where these bytes stand.
fn after<'a>(file: &'a [u8], bytes: &[u8]) -> Option<&'a [u8]> {
    file.windows(bytes.len()).position(|found| found == bytes).map(|at| &file[at + bytes.len()..])
}

/// The two share version numbers. Only the fork has a box after the size, the class and the GUID of a spawned actor.
fn is_of_the_fork(file: &[u8]) -> bool {
    const BEFORE_THE_BOX: usize = 4 + 4 + 16;
    let has_a_box =
        |actor: &[u8]| !matches!(actor.get(BEFORE_THE_BOX..BEFORE_THE_BOX + 4), Some(b"CORA" | b"PROP"));
    // The first spawned actor follows the id and the size of its list. Four letters alone can be part of any text.
    let first_actor =
        || file.windows(12).position(|head| head.starts_with(b"SATS") && head.ends_with(b"SPWN"));
    let has_the_games_info = || after(file, b"\0WorldMapName\0").is_some();
    match version_of(file) {
        Some(version) if version < Dragonwilds::Forked as u16 => false,
        Some(version) => first_actor()
            .map(|at| &file[at + 12..])
            .map_or_else(|| version > Plugin::ClassOfNamedObjects as u16 || has_the_games_info(), has_a_box),
        None => false,
    }
}

fn is_of_the_plugin(file: &[u8]) -> bool {
    version_of(file).is_some() && !is_of_the_fork(file)
}

/// The plugin does not state the engine, but an actor's core has 79 bytes in UE4, and 155 in UE5.
fn has_narrow_floats(file: &[u8]) -> bool {
    after(file, b"CORA\x53\0\0\0\x4F\0\0\0").is_some()
}

/// Since UE 5.4, such a type is followed by a count of zero parameters and a size. Before that it is followed by its size, or as
/// the type of an empty container by at least five zeros.
fn has_complete_tags(file: &[u8]) -> bool {
    let plain_types: [&[u8]; 3] = [b"IntProperty\0", b"FloatProperty\0", b"NameProperty\0"];
    plain_types
        .iter()
        .find_map(|name| after(file, name))
        .is_some_and(|rest| matches!(rest, [0, 0, 0, 0, 1..=u8::MAX, ..]))
}
