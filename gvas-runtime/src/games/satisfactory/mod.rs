//! Satisfactory, from Update 3 to 1.2: saves, blueprints and their configs. None has a GVAS header.

pub(crate) mod blueprint;
pub(crate) mod extra;
pub(crate) mod object;
pub(crate) mod save;
pub(crate) mod values;
pub(crate) mod versions;

use crate::games::common::{NetId, word_at};
use blueprint::{Blueprint, Config};
use gvas_runtime::version::EngineRelease::{V4_26, V5_2, V5_6};
use gvas_runtime::wire::{self, Reader};
use gvas_runtime::{FString, Pack, Versions, Wire};
use save::SaveFile;
use std::ops::Range;
use values::{
    BalancerIndexing, Cell, ClientIdentityInfo, FluidBox, FrameRange, ItemProperty, PlayerInfoHandle,
    Position, TrackPosition,
};
use versions::SaveVersion;

pub fn pack() -> Pack {
    Pack::new("Satisfactory")
        .file::<SaveFile>(|file| is_a_save(file, ON_UE4), V4_26)
        .file::<SaveFile>(|file| is_a_save(file, ON_UE5), V5_2)
        .file::<SaveFile>(|file| is_a_save(file, WITH_VERSION_DATA), V5_6)
        .file::<Blueprint>(|file| is_a_blueprint(file, ON_UE4), V4_26)
        .file::<Blueprint>(|file| is_a_blueprint(file, ON_UE5), V5_2)
        .file::<Blueprint>(|file| is_a_blueprint(file, WITH_VERSION_DATA), V5_6)
        .file::<Config>(is_a_config, V5_2)
        .ending("sbp")
        .ending("sbpcfg")
        .structure::<ItemProperty>("InventoryItem")
        .structure::<FluidBox>("FluidBox")
        .structure::<TrackPosition>("RailroadTrackPosition")
        .structure::<ClientIdentityInfo>("ClientIdentityInfo")
        .structure::<PlayerInfoHandle>("PlayerInfoHandle")
        .structure::<NetId>("UniqueNetIdRepl")
        .structure_at::<Cell>("mSaveData[*].key")
        .structure_at::<Cell>("mUnresolvedSaveData[*].key")
        .structure_at::<Position>("mRemovalLocations[*]")
        // These two are from mods.
        .structure_at::<BalancerIndexing>("mIndexMapping[*].value")
        .structure::<FrameRange>("FICFrameRange")
}

// The save versions of each engine. A later one than the last that is known is tried too, within reason.
const ON_UE4: Range<usize> = SaveVersion::SaveFileIsCompressed as usize..ON_UE5.start;
const ON_UE5: Range<usize> = SaveVersion::UnrealEngine5 as usize..WITH_VERSION_DATA.start;
const WITH_VERSION_DATA: Range<usize> =
    SaveVersion::SerializeDataPackageVersionAndCustomVersions as usize..200;

const ARCHIVE_TAG: &[u8] = b"\xC1\x83\x2A\x9E";

/// No file has a magic. Each starts with the version of its header, that of the save, and the game's build.
fn starts_with(file: &[u8], header_versions: Range<usize>, save_versions: Range<usize>) -> bool {
    const BUILDS: Range<usize> = 100_000..10_000_000;
    let is_among =
        |offset, numbers: Range<usize>| word_at(file, offset).is_some_and(|number| numbers.contains(&number));
    is_among(0, header_versions) && is_among(4, save_versions) && is_among(8, BUILDS)
}

/// Whether `bytes` stand in the part of a file that its header may take. A list of mods can make that long.
fn has_in_its_header(file: &[u8], bytes: &[u8]) -> bool {
    const LONGEST_HEADER: usize = 1 << 20;
    file[..file.len().min(LONGEST_HEADER)].windows(bytes.len()).any(|found| found == bytes)
}

/// A file that was cut before its archive still names the map, or an asset of the game.
fn is_a_save(file: &[u8], save_versions: Range<usize>) -> bool {
    starts_with(file, 6..40, save_versions)
        && (has_in_its_header(file, b"Persistent_Level") || has_in_its_header(file, ARCHIVE_TAG))
}

fn is_a_blueprint(file: &[u8], save_versions: Range<usize>) -> bool {
    starts_with(file, 2..6, save_versions)
        && (has_in_its_header(file, b"/Game/FactoryGame/") || has_in_its_header(file, ARCHIVE_TAG))
}

/// A config is short, and has an icon and a colour behind its description.
fn is_a_config(file: &[u8]) -> bool {
    const LONGEST: usize = 64 << 10;
    type Start = (i32, FString, i32, [f32; 4]);
    if file.len() > LONGEST || word_at(file, 0).is_none_or(|version| version >= 20) {
        return false;
    }
    let versions = Versions::for_release(V5_2);
    let Ok((version, _, icon, colour)) = Start::read(&mut Reader::new(file, &versions), ()) else {
        return false;
    };
    let is_a_colour = colour.iter().all(|part| *part == 0.0 || (1e-6..=10.0).contains(part));
    // Zeros could be any file's, so a transparent colour counts only if all the rest fits too.
    let is_no_accident =
        || colour[3] > 0.0 || (version > 0 && wire::from_bytes::<Config>(file, &versions).is_ok());
    (-1..1_000_000).contains(&icon) && is_a_colour && is_no_accident()
}
