//! The data that Enhanced Input and Atomic Heart put after the properties.

use super::frames::{after_its_size, oodle_archive, sized, unarchive, word};
use super::items;
use crate::bytes::{body, counted, int, ints, string, text, versions};

/// Two key profiles of version 2. The first has one mapping.
pub fn key_profiles(label: &str) -> Vec<u8> {
    let mapping =
        [["Jump", "SpaceBar", "Keyboard", "KBM"].map(string).concat(), vec![0, 0, 0, 0, 0, 3]].concat();
    let head = |id: &str, mappings: &[Vec<u8>]| {
        [string("/Script/Input.Profile"), string("Profile_0"), counted(mappings), string(id)].concat()
    };
    let profile = |label: &str| [body(&items(label)), string("ObjectEnd")].concat();
    let heads = counted(&[head("Default", &[mapping]), head("Left", &[])]);
    [ints(&[2]), heads, profile("other"), profile(label)].concat()
}

fn input_settings() -> Vec<u8> {
    [versions(), string("/Script/EnhancedInput.EnhancedInputUserSettings"), body(&[int("Slot", 1)])].concat()
}

/// The settings, with these bytes after them.
pub fn seal_input_settings(profiles: &[u8]) -> Vec<u8> {
    [&input_settings(), profiles].concat()
}

/// Those bytes again.
pub fn open_input_settings(file: &[u8]) -> Vec<u8> {
    file.strip_prefix(&input_settings()[..]).unwrap().to_vec()
}

/// No rotation, the position (1, 2, 3), and a scale of 1.
pub fn pose() -> Vec<u8> {
    [0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 3.0, 1.0, 1.0, 1.0].map(f32::to_le_bytes).concat()
}

/// An inventory of five bytes in the game's own form, an empty main level, and a sublevel with one actor that moves.
pub fn atomic_heart_world(label: &str) -> Vec<u8> {
    let object = |name: &str, data: &[u8]| {
        [string(name), string("/Game/Class"), ints(&[0]), sized(data), counted(&[string("Saved")])].concat()
    };
    let component = [object("Mesh", &body(&items(label))), pose()].concat();
    let motion = [ints(&[1]), [4.0_f32; 6].map(f32::to_le_bytes).concat()].concat();
    let actor = [object("Robot", &body(&[])), vec![1, 0], pose(), motion, counted(&[component])].concat();
    let level = |name: &str, actors: &[Vec<u8>]| [string(name), counted(actors)].concat();
    let objects = counted(&[object("Inventory", &[9; 5])]);
    [body(&[int("Day", 2)]), objects, level("Main", &[]), counted(&[level("Lab", &[actor])])].concat()
}

const SLOT_INFO: &str = "/Script/SaveExtension.SlotInfo";

fn slot_data() -> Vec<u8> {
    [string("/Script/SaveExtension.SlotData"), string("Oodle")].concat()
}

/// A file of Atomic Heart. `name` is its one property.
pub fn seal_atomic_heart(name: &str, world: &[u8]) -> Vec<u8> {
    let front = [&ints(&[1]), &versions()[4..], &string(SLOT_INFO)].concat();
    let file =
        [front, sized(&body(&[text("Name", name)])), slot_data(), sized(&oodle_archive(&sized(world)))]
            .concat();
    [&file[..], &sha1_smol::Sha1::from(&file).digest().bytes()].concat()
}

/// The world in it.
pub fn open_atomic_heart(file: &[u8]) -> Vec<u8> {
    let (file, digest) = file.split_at(file.len() - 20);
    assert_eq!(digest, sha1_smol::Sha1::from(file).digest().bytes());
    let class = string(SLOT_INFO);
    let size_at = file.windows(class.len()).position(|bytes| bytes == class).unwrap() + class.len();
    let after_the_body = &file[size_at + 4 + word(file, size_at)..];
    let packed = after_its_size(after_the_body.strip_prefix(&slot_data()[..]).unwrap());
    after_its_size(&unarchive(&packed))
}
