//! The command on the files of the built-in packs, and what stays bytes for scripts.

mod common;

use common::Folder;
use gvas_codec::bytes::{body, ints, string, text, versions};
use gvas_codec::games::frames::sized;
use gvas_codec::games::{ALL, Game, trailers};
use serde_json::Value;

const LONGER: &str = "battleaxe";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_command_reaches_inside() {
    for game in ALL {
        println!("{}", game.name);
        let folder = Folder::with(&game.file("axe"));
        folder.write("old.sav", &game.file("axe"));
        assert!(folder.run("check a.sav").ok().contains("exact"));
        assert!(folder.run("check a.sav --decode").ok().contains(game.pack));
        assert_eq!(folder.run("find a.sav axe").ok().trim_end(), game.path);
        assert_eq!(folder.get(game.path), "\"axe\"");
        assert!(folder.run(&format!("show a.sav {}", game.path)).ok().contains("axe"));
        assert!(folder.run("schema infer a.sav --decode").ok().contains("pub label: String"));

        folder.run(&format!("set a.sav {} {LONGER}", game.path)).ok();
        assert_eq!((game.open)(&folder.read("a.sav")), (game.content)(LONGER));
        let diff = folder.run("diff old.sav a.sav --json");
        assert_eq!((diff.code, json(&diff.stdout)["path"].as_str()), (1, Some(game.path)));
    }
}

#[test]
fn json_of_version_2_is_edited_and_read_back() {
    for game in ALL {
        let folder = Folder::with(&game.file("axe"));
        let text = folder.run("to-json a.sav --decode").ok();
        assert_eq!(json(&text)["gvas_json"], 2, "{}", game.name);
        folder.write("a.json", text.replace("\"axe\"", &format!("{LONGER:?}")).as_bytes());
        folder.run("from-json a.json -o b.sav").ok();
        assert_eq!((game.open)(&folder.read("b.sav")), (game.content)(LONGER), "{}", game.name);
    }
}

#[test]
fn without_decode_a_trailer_stays_bytes() {
    let folder = Folder::with(&Game::named("enhanced-input").file("axe"));
    let document = json(&folder.run("to-json a.sav").ok());
    assert_eq!((&document["gvas_json"], &document["properties"]), (&1.into(), &json(r#"{"Slot": 1}"#)));
    assert!(document["trailer"].as_str().unwrap().starts_with("AAAAAAIAAAA"));
    assert_eq!(json(&folder.run("check a.sav --json").ok()).get("packs"), None);
}

#[test]
fn a_file_that_needs_its_pack_is_always_decoded() {
    for name in ["persona", "remnant-world"] {
        assert_eq!(
            json(&Folder::with(&Game::named(name).file("axe")).run("to-json a.sav").ok())["gvas_json"],
            2
        );
    }
}

#[test]
fn an_edit_of_version_1_mends_a_checksum_that_it_shows_as_bytes() {
    let folder = Folder::with(&Game::named("atomic-heart").file("axe"));
    let text = folder.run("to-json a.sav").ok();
    folder.write("a.json", text.replace("\"Slot\"", "\"Second slot\"").as_bytes());
    folder.run("from-json a.json -o b.sav").fails(0, &["checksum is worked out again"]);
    assert_eq!(
        folder.read("b.sav"),
        trailers::seal_atomic_heart("Second slot", &trailers::atomic_heart_world("axe"))
    );
}

#[test]
fn check_says_which_field_does_not_fit() {
    let folder = Folder::with(&trailers::seal_input_settings(&ints(&[3, 0])));
    let report = json(&folder.run("check a.sav --decode --json").ok());
    assert_eq!((&report["ok"], &report["undecoded_bytes"]), (&true.into(), &8.into()));
    assert!(report["misfits"][0].as_str().unwrap().contains("trailer.version"), "{report}");
    folder.run("check a.sav --decode --strict").fails(2, &["a.sav", "trailer.version", "Enhanced Input"]);
}

#[test]
fn a_wrong_checksum_refuses_the_edit_and_leaves_the_file() {
    let mut file = Game::named("remnant-world").file("axe");
    file[0] ^= 1;
    let folder = Folder::with(&file);
    folder.run("set a.sav build 1").fails(2, &["a.sav", "checksum"]);
    assert_eq!((folder.read("a.sav"), folder.names("")), (file, vec!["a.sav".to_owned()]));
}

#[test]
fn a_packs_wrapper_comes_off_and_goes_back_on() {
    for name in ["persona", "bus-compressed"] {
        let game = Game::named(name);
        let folder = Folder::with(&game.file("axe"));
        folder.run("unwrap a.sav -o bare").ok();
        assert_eq!(folder.read("bare"), (game.content)("axe"));
        folder.write("bare", &(game.content)(LONGER));
        folder.run("wrap bare --like a.sav -o b.sav").ok();
        assert_eq!((game.open)(&folder.read("b.sav")), (game.content)(LONGER));
    }
}

#[test]
fn abiotic_factors_size_follows_an_edit() {
    let file = |name: &str| {
        let class = string("/Game/Blueprints/Saves/Abiotic_CharacterSave.Abiotic_CharacterSave_C");
        [versions(), class, ints(&[1]), sized(&body(&[text("Name", name)]))].concat()
    };
    let folder = Folder::with(&file("Ada"));
    assert_eq!(folder.get("preamble.version"), "1");
    folder.run("set a.sav Name Grace --force").ok();
    assert_eq!(folder.read("a.sav"), file("Grace"));
}

#[test]
fn find_and_get_give_each_samples_value() {
    let Some(samples) = gvas_codec::corpus().map(|corpus| corpus.with_file_name("samples")) else { return };
    for row in
        gvas_codec::table(&samples.join("MANIFEST.tsv")).iter().filter(|row| !row.get("name").is_empty())
    {
        let file = samples.join(row.get("path"));
        let found = gvas!("find", file, row.get("name"), "--values").ok();
        let line = found.lines().find(|line| line.trim_end_matches('"').ends_with(row.get("value")));
        let (path, _) = line
            .and_then(|line| line.split_once('\t'))
            .unwrap_or_else(|| panic!("{} is not found", row.get("path")));
        assert_eq!(gvas!("get", file, path).ok().trim_end().trim_matches('"'), row.get("value"));
    }
}
