//! Game Pass stores that are built by hand: saves in parts, the names of blobs, and the way into a store.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::games::indexed::{astroneer_world, remnant_2_profile, seal_astroneer, seal_remnant_2};
use gvas_codec::palworld::file;
use gvas_runtime::gamepass::Store;

const WORLD: &str = "0123456789ABCDEF0123456789ABCDEF";
const PALWORLD: &str = "PocketpairInc.Palworld_ad4psfrxyesvt!AppPalShipping";

fn utf16(text: &str) -> Vec<u8> {
    text.bytes().flat_map(|letter| [letter, 0]).collect()
}

fn wide(text: &str) -> Vec<u8> {
    [size(text.as_bytes()), utf16(text)].concat()
}

/// A folder with `store`. Each container has its name, the name of its one blob, and that blob.
fn store(package: &str, containers: &[(&str, &str, &[u8])]) -> Folder {
    let folder = Folder::new();
    let head = [
        ints(&[14, containers.len() as i32]),
        wide(""),
        wide(package),
        ints(&[0, 0, 3]),
        wide("id"),
        vec![0; 8],
    ];
    let mut index = head.concat();
    for (number, (name, blob_name, blob)) in (1..).zip(containers) {
        let numbers = ints(&[1, number, 0, 0, 0, 0, 0, 0, 0, blob.len() as i32, 0]);
        index.extend([wide(name), wide(name), wide("e"), vec![1], numbers].concat());
        let mut padded_name = utf16(blob_name);
        padded_name.resize(128, 0);
        let home = format!("store/{number:08X}{}", "0".repeat(24));
        folder.write(&format!("{home}/container.1"), &[ints(&[4, 1]), padded_name, vec![0xAA; 32]].concat());
        folder.write(&format!("{home}/{}", "A".repeat(32)), blob);
    }
    folder.write("store/containers.index", &index);
    folder
}

fn palworld_save(class: &str, day: i32) -> Vec<u8> {
    let payload = file(class, &[int("Day", day)]);
    let stream = zlib(&payload);
    [size(&payload), size(&stream), b"PlZ1".to_vec(), stream].concat()
}

#[test]
fn a_palworld_world_in_parts_is_joined_and_never_comes_out_cut() {
    let whole = palworld_save("PalWorldSaveGame", 1);
    let [first, second] =
        [&whole[..40], &whole[40..]].map(|part| [&ints(&[0, 2])[..], b"CNK0", part].concat());
    let names = [1, 2].map(|number| format!("{WORLD}-Level-0{number}"));
    let parts = [(&*names[1], "Data", &second[..]), (&*names[0], "Data", &first[..])];

    let folder = store(PALWORLD, &parts);
    folder.run("gamepass to-steam store -o out").ok();
    assert_eq!(folder.names(&format!("out/{WORLD}")), ["Level.sav"]);
    assert_eq!(folder.read(&format!("out/{WORLD}/Level.sav")), whole);

    for alone in parts {
        let folder = store(PALWORLD, &[alone]);
        folder.run("gamepass to-steam store -o out").fails(2, &["part"]);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn an_astroneer_world_in_parts_is_joined() {
    let whole = seal_astroneer(&astroneer_world("camp", "Rover"));
    let name = "HOME$2021.01.02-03.04.05";
    let parts = [1, 2].map(|number| format!("{name}$${number}$2$1"));
    let folder =
        store("Astroneer!App", &[(&parts[0], "Data", &whole[..50]), (&parts[1], "Data", &whole[50..])]);
    folder.run("gamepass to-steam store -o out").ok();
    assert_eq!(folder.read(&format!("out/{name}.savegame")), whole);
}

#[test]
fn a_save_that_only_a_pack_opens_comes_out_and_a_lone_blob_keeps_its_name() {
    let (profile, plain) = (seal_remnant_2(&remnant_2_profile("camp")), save(&[int("Day", 1)]));
    let folder = store("Game!App", &[("profile", "Data", &profile), ("Saves", "Release/SaveUser", &plain)]);
    folder.run("gamepass to-steam store -o out").ok();
    assert_eq!(
        [folder.read("out/profile.sav"), folder.read("out/Saves/Release/SaveUser.sav")],
        [profile, plain]
    );
}

#[test]
fn a_palworld_world_takes_the_place_of_its_older_self() {
    let old = palworld_save("PalWorldSaveGame", 1);
    let [level, gone] = ["Level-01", "Players-0B"].map(|file| format!("{WORLD}-{file}"));
    let folder = store(PALWORLD, &[(&level, "Data", &old), (&gone, "Data", &old)]);
    let files = [
        ("Level.sav", palworld_save("PalWorldSaveGame", 2)),
        ("Players/0A.sav", palworld_save("PalWorldPlayerSaveGame", 3)),
    ];
    files.iter().for_each(|(name, bytes)| folder.write(&format!("{WORLD}/{name}"), bytes));

    let line = format!("gamepass from-steam {WORLD} -o store");
    folder.run(&line).fails(2, &["Players-0B is not in the new world", "--force"]);
    folder.run(&format!("{line} --force")).ok();
    let written = Store::open(folder.path("store")).unwrap();
    assert_eq!(
        Vec::from_iter(written.containers().map(|container| container.name())),
        [level, format!("{WORLD}-Players-0A")]
    );
    folder.run("gamepass to-steam store -o out").ok();
    for (name, bytes) in files {
        assert_eq!(folder.read(&format!("out/{WORLD}/{name}")), bytes);
    }
}

#[test]
fn a_name_or_a_size_that_xbox_does_not_take_is_refused() {
    let folder = store(PALWORLD, &[]);
    let index = folder.read("store/containers.index");
    let line = format!("gamepass from-steam {WORLD} -o store --force");
    folder.write(
        &format!("{WORLD}/Level.sav"),
        &file("PalWorldSaveGame", &[byte_array("Filler", &vec![7; 17 << 20])]),
    );
    folder.run(&line).fails(2, &["16"]);

    folder.write(&format!("{WORLD}/Level.sav"), &palworld_save("PalWorldSaveGame", 1));
    folder.write(&format!("{WORLD}/Level copy!.sav"), &palworld_save("PalWorldSaveGame", 1));
    folder.run(&line).fails(2, &["Level copy!", "A-Z"]);
    assert_eq!((folder.read("store/containers.index"), folder.names("store").len()), (index, 1));
}
