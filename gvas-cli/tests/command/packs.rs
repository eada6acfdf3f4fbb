//! The command on the files of the built-in packs.

use crate::common::Folder;
use gvas_codec::bytes::{body, byte_array, int, ints, list, save, string, text, versions};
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
        assert!(folder.run("check a.sav").ok().contains(game.pack));
        assert_eq!(folder.run("find a.sav axe").ok().trim_end(), game.path);
        assert_eq!(folder.get(game.path), "\"axe\"");
        assert!(folder.run(&format!("show a.sav {}", game.path)).ok().contains("axe"));
        assert!(folder.run("schema infer a.sav").ok().contains("pub label: Option<String>"));

        folder.run(&format!("set a.sav {} {LONGER}", game.path)).ok();
        assert_eq!((game.open)(&folder.read("a.sav")), (game.content)(LONGER));
        let diff = folder.run("diff old.sav a.sav --json");
        assert_eq!((diff.code, json(&diff.stdout)["path"].as_str()), (1, Some(game.path)));
    }
}

#[test]
fn json_is_edited_and_read_back() {
    for game in ALL {
        let folder = Folder::with(&game.file("axe"));
        let text = folder.run("to-json a.sav").ok();
        assert_eq!(json(&text)["gvas_json"], 3, "{}", game.name);
        folder.write("a.json", text.replace("\"axe\"", &format!("{LONGER:?}")).as_bytes());
        folder.run("from-json a.json -o b.sav").ok();
        assert_eq!((game.open)(&folder.read("b.sav")), (game.content)(LONGER), "{}", game.name);
    }
}

#[test]
fn the_last_of_decode_and_no_decode_wins() {
    let folder = Folder::with(&save(&[byte_array("Blob", &list(&[int("Level", 9)]))]));
    let is_decoded = |line: &str| match json(&folder.run(line).ok()) {
        Value::String(_) => false,
        fields => {
            assert_eq!(fields["Level"], 9, "{line}");
            true
        }
    };
    for line in
        ["get a.sav Blob", "get a.sav Blob --no-decode --decode", "--no-decode get a.sav Blob --decode"]
    {
        assert!(is_decoded(line), "{line}");
    }
    for line in [
        "get a.sav Blob --no-decode",
        "get a.sav Blob --decode --no-decode",
        "--decode get a.sav Blob --no-decode",
    ] {
        assert!(!is_decoded(line), "{line}");
    }
    assert_eq!(folder.run("get a.sav Blob --raw").ok().as_bytes(), list(&[int("Level", 9)]));
}

#[test]
fn a_checksum_is_right_with_no_decode_too() {
    let folder = Folder::with(&Game::named("atomic-heart").file("axe"));
    let sealed = |name| trailers::seal_atomic_heart(name, &trailers::atomic_heart_world("axe"));
    let text = folder.run("to-json a.sav --no-decode").ok();
    folder.write("a.json", text.replace("\"Slot\"", "\"Second\"").as_bytes());
    folder.run("from-json a.json -o b.sav").ok();
    assert_eq!(folder.read("b.sav"), sealed("Second"));

    folder.run("set a.sav Name Third --no-decode").ok();
    assert_eq!(folder.read("a.sav"), sealed("Third"));
}

#[test]
fn a_wrong_checksum_is_damage_until_salvage_works_it_out() {
    let whole = Game::named("atomic-heart").file("axe");
    let mut file = whole.clone();
    *file.last_mut().unwrap() ^= 1;
    let folder = Folder::with(&file);
    for line in ["check a.sav", "check a.sav --no-decode"] {
        let ran = folder.run(line);
        assert!(ran.code == 1 && ran.stdout.starts_with("a.sav: damaged"), "{}", ran.stdout);
    }
    folder.run("set a.sav Name Other").fails(2, &["wrong checksum", "--force"]);
    folder.run("salvage a.sav -o b.sav").ok();
    assert_eq!((folder.read("a.sav"), folder.read("b.sav")), (file, whole));
}

#[test]
fn check_counts_what_is_inflated_and_what_nothing_opened() {
    let hidden = list(&[text("Name", &"x".repeat(1000))]);
    let packed = gvas_codec::wrapper("chunked").wrap(&hidden).unwrap().bytes;
    let file = save(&[byte_array("Packed", &packed), byte_array("Noise", &[0xA7; 30])]);
    let folder = Folder::with(&file);
    let report = json(&folder.run("check a.sav --json").ok());
    let counts = ["undecoded_bytes", "byte_array_bytes", "inflated_bytes"]
        .map(|name| report[name].as_u64().unwrap() as usize);
    assert_eq!(counts, [0, 30, file.len() - packed.len() + hidden.len()]);
    assert_eq!([&report["packs"], &report["misfits"]], [&json("[]"); 2]);
    assert!(folder.run("check a.sav").ok().contains("30 bytes lie in byte arrays that nothing opened"));
}

#[test]
fn check_says_which_field_does_not_fit() {
    let folder = Folder::with(&trailers::seal_input_settings(&ints(&[3, 0])));
    let report = json(&folder.run("check a.sav --json").ok());
    assert_eq!((&report["ok"], &report["undecoded_bytes"]), (&true.into(), &8.into()));
    assert!(report["misfits"][0].as_str().unwrap().contains("trailer.version"), "{report}");
    folder.run("check a.sav --strict").fails(2, &["a.sav", "trailer.version", "Enhanced Input"]);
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
