//! What users stored with the last release opens whole. `tests/released/README.md` says how each file was made.

use crate::common::Folder;
use gvas_codec::games::{ALL, trailers};
use gvas_codec::palworld::world::World;
use gvas_codec::palworld::{Generation, HOST};
use gvas_codec::{saves_in, workspace};
use gvas_runtime::Save;
use std::fs;

fn stored(name: &str) -> Vec<u8> {
    fs::read(workspace("tests/released").join(name)).unwrap()
}

fn copy_of(name: &str) -> Folder {
    let (source, folder) = (workspace("tests/released").join(name), Folder::new());
    for entry in
        walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        folder.write(
            entry.path().strip_prefix(&source).unwrap().to_str().unwrap(),
            &fs::read(entry.path()).unwrap(),
        );
    }
    folder
}

fn payload(file: &[u8]) -> Vec<u8> {
    Save::from_bytes(file).unwrap().to_payload().unwrap()
}

/// The save that `from-json` makes of a stored document, after one replacement in its text.
fn imported(name: &str, old: &str, new: &str) -> Vec<u8> {
    let text = String::from_utf8(stored(&format!("json/{name}.json"))).unwrap();
    assert!(text.contains(old), "{name} lacks {old}");
    let folder = Folder::new();
    folder.write("a.json", text.replacen(old, new, 1).as_bytes());
    folder.run("from-json a.json -o a.sav --force").ok();
    folder.read("a.sav")
}

#[test]
fn json_of_both_forms_gives_its_save() {
    let mut documents = [0, 0];
    for save in saves_in(&workspace("tests/released/json")) {
        for (count, form) in documents.iter_mut().zip(["plain", "decoded"]) {
            if save.with_extension(format!("{form}.json")).exists() {
                let name = format!("{}.{form}", save.file_stem().unwrap().to_str().unwrap());
                assert!(payload(&imported(&name, "", "")) == payload(&fs::read(&save).unwrap()), "{name}");
                *count += 1;
            }
        }
    }
    assert_eq!(documents, [9, 14]);
}

#[test]
fn an_edit_of_form_2_reaches_the_file_with_its_sizes_and_checksums() {
    // This game and those after it had no pack in that release.
    for game in ALL.iter().take_while(|game| game.name != "ark-profile") {
        let file = imported(&format!("{}.decoded", game.name), "\"axe\"", "\"battleaxe\"");
        assert_eq!((game.open)(&file), (game.content)("battleaxe"), "{}", game.name);
    }
    let file =
        imported("palworld-current.decoded", "\"created_game_ticks\": 77", "\"created_game_ticks\": 78");
    let save = Save::from_bytes(&file).unwrap();
    assert_eq!(
        save.get("worldSaveData.MapObjectSaveData[0].Model.RawData.created_game_ticks").unwrap().as_i64(),
        Some(78)
    );
}

#[test]
fn an_edit_of_form_1_gets_the_checksum_that_the_form_has_as_bytes() {
    let file = imported("atomic-heart.plain", "\"Slot\"", "\"Second slot\"");
    assert_eq!(file, trailers::seal_atomic_heart("Second slot", &trailers::atomic_heart_world("axe")));
}

#[test]
fn a_patch_gives_the_save_that_it_was_made_from() {
    let (world, player) =
        (stored("json/palworld-current.sav"), fs::read(workspace("fixtures/player-ue5.sav")).unwrap());
    for (name, before) in [("tails", &world), ("records", &world), ("plain", &player)] {
        let folder = Folder::with(before);
        folder.write("patch.json", &stored(&format!("patches/{name}.json")));
        folder.run("patch a.sav patch.json").ok();
        assert!(payload(&folder.read("a.sav")) == payload(&stored(&format!("patches/{name}.sav"))), "{name}");
    }
}

#[test]
fn backups_are_listed_put_back_and_numbered_on() {
    let folder = copy_of("backups");
    assert_eq!(folder.run("restore Slot.sav --list").ok().lines().count(), 2);
    folder.run("restore Slot.sav").fails(0, &["backup: Slot.sav.bak3"]);
    assert_eq!(folder.run("get Slot.sav Gold").ok(), "1\n");
    assert_eq!(folder.read("Slot.sav.bak3"), stored("backups/Slot.sav"));
}

#[test]
fn an_unfinished_journal_is_undone() {
    let before = World {
        generation: Generation::Early,
        ann: HOST,
        bob: [0xB0B, 0, 0, 0],
        is_without_ann: false,
        pals_under: HOST,
    };
    let folder = copy_of("journal");
    folder.write("other/a.sav", &stored("backups/Slot.sav"));
    folder.run("set other/a.sav Gold 1").ok();
    fs::remove_dir_all(folder.path("other")).unwrap();
    folder.run("palworld players .").fails(2, &["interrupted"]);
    folder.run("restore .").fails(0, &["was undone"]);
    assert_eq!(saves_in(&folder.path("")).len(), before.files().len());
    for (name, bytes) in before.files() {
        assert!(folder.read(&name) == bytes, "{name}");
    }
}

#[test]
fn a_gvas_toml_generates_the_same_module_and_a_profile_is_read() {
    let folder = copy_of("config");
    let module = || String::from_utf8(folder.read("saves.rs.txt")).unwrap();
    let of_the_release = module();
    let config = String::from_utf8(folder.read("gvas.toml")).unwrap();
    folder.write("gvas.toml", config.replace("../../../fixtures/", "").as_bytes());
    for name in ["player-ue4.sav", "player-ue5.sav"] {
        folder.write(name, &fs::read(workspace("fixtures").join(name)).unwrap());
    }
    folder.run("schema generate gvas.toml").ok();
    // The root now states its class, which can move its other attributes to lines of their own.
    let without_attributes = |module: &str| {
        Vec::from_iter(module.lines().filter(|line| !line.starts_with("#[gvas(")).map(str::to_owned))
    };
    assert_eq!(without_attributes(&module()), without_attributes(&of_the_release));
    assert!(module().contains("class = "));

    let save = Save::new(gvas_runtime::version::EngineRelease::V5_4, "/Script/MoonFarm.Slot");
    folder.write("a.sav", &save.to_bytes().unwrap());
    assert!(folder.run("info a.sav --profile profile.toml").ok().contains("moon-farm"));
}
