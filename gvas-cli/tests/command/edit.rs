//! `set`, `remove` and `edit`, and what protects a file while it is replaced.

use gvas_codec::world::world;
use gvas_codec::{corpus, table, workspace};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Save, Value};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn scratch(save: &Save) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("world.sav");
    fs::write(&file, save.to_bytes().unwrap()).unwrap();
    (folder, file)
}

fn value(file: &Path, path: &str) -> Value {
    Save::open(file).unwrap().get(path).unwrap().into_owned()
}

#[test]
fn set_keeps_types_and_backs_up() {
    let (folder, file) = scratch(&world(EngineRelease::V4_27, 3));
    let original = fs::read(&file).unwrap();
    assert_eq!(
        gvas!("set", file, "gold", "-5", "Creatures[1].NickName", "123").ok(),
        "Gold: 120 -> -5\nCreatures[1].NickName: \"Creature 1\" -> \"123\"\n"
    );
    gvas!("set", file, "Creatures[0].Health", "5", "Creatures[0].Location.y", "2.5").ok();
    assert_eq!(
        ["Gold", "Creatures[1].NickName", "Creatures[0].Health", "Creatures[0].Location.y"]
            .map(|path| value(&file, path)),
        [Value::Int(-5), "123".into(), Value::Float(5.0), Value::Double(2.5)]
    );
    assert_eq!(fs::read(folder.path().join("world.sav.bak")).unwrap(), original);
    assert_eq!(value(&folder.path().join("world.sav.bak2"), "Creatures[0].Health"), Value::Float(100.0));
}

#[test]
fn a_mistake_changes_nothing() {
    let (folder, file) = scratch(&world(EngineRelease::V5_4, 3));
    let original = fs::read(&file).unwrap();
    gvas!("set", file, "Gold", "1", "Creatures[0].Level", "3000000000")
        .fails(2, &["Creatures[0].Level", "2147483647"]);
    gvas!("set", file, "Gold", "1.5").fails(2, &["whole number"]);
    gvas!("set", file, "Gold", "lots").fails(2, &["Int", "lots"]);
    gvas!("set", file, "Creatures[0].Health", "1e39").fails(2, &["32-bit float"]);
    gvas!("set", file, "Glod", "1").fails(1, &["Gold", "--type"]);
    gvas!("set", file, "Homes[0].key", "HILL").fails(2, &["duplicate"]);
    gvas!("set", file, "Creatures[Mood=Calm].Level", "1").fails(2, &["3 elements", "--all"]);
    gvas!("remove", file, "Creatures[Mood=Calm]").fails(2, &["--all"]);
    gvas!("set", file, "Unheard", "1").fails(1, &["--like", "--type"]);
    let missing = gvas!("set", "no such file.sav", "Gold", "1");
    assert_eq!(missing.stderr.matches("os error").count(), 1, "{}", missing.stderr);
    gvas!("set", file, "Gold", "1", "--dry-run").ok();
    assert_eq!((fs::read(&file).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (original, 1));
}

#[test]
fn set_adds_what_is_missing() {
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        let mut save = world(release, 3);
        save.properties_mut().remove("Creatures[1].Level").unwrap();
        save.properties_mut().remove("Creatures[1].Items").unwrap();
        let (_folder, file) = scratch(&save);
        assert!(gvas!("set", file, "Creatures[*].Level", "9").ok().ends_with("2 changed, 1 skipped\n"));
        assert_eq!(gvas!("set", file, "Creatures[1].level", "4").ok(), "Creatures[1].Level: (absent) -> 4\n");
        gvas!(
            "set",
            file,
            "Creatures[1].Items[+]",
            r#"{"Count": 2.0, "ItemId": "gem"}"#,
            "Homes[\"Dune\"].Level",
            "6"
        )
        .ok();
        gvas!("set", file, "Luck", "0.5", "Gold", "500", "--type", "float").ok();
        gvas!("set", file, "none", "1", "--type", "Int").fails(2, &["other than `None`"]);
        let paths =
            ["Creatures[1].Level", "Creatures[1].Items[0].ItemId", "Homes[\"Dune\"].Level", "Luck", "Gold"];
        assert_eq!(
            paths.map(|path| value(&file, path)),
            [4.into(), Value::Name("gem".into()), 6.into(), 0.5_f32.into(), Value::Int(500)]
        );
        assert_eq!(
            gvas!("remove", file, "Creatures[Level=9]", "--all").ok(),
            "removed Creatures[0]\nremoved Creatures[2]\n"
        );
        assert_eq!(value(&file, "Creatures[*].Level"), Value::Int(4));
    }
}

#[test]
fn a_set_refuses_a_second_copy() {
    let (_folder, file) = scratch(&Save::open(workspace("tests/cases/set-of-names.sav")).unwrap());
    gvas!("set", file, "Fruit[+]", "apple").fails(2, &["duplicate"]);
    gvas!("set", file, "Fruit[1]", "Apple").fails(2, &["duplicate"]);
    gvas!("set", file, "Fruit", r#"["Fig", "Fig"]"#).fails(2, &["duplicate"]);
    gvas!("set", file, "Fruit[+]", "Fig").ok();
    assert_eq!(gvas!("get", file, "Fruit").ok(), "[\"Apple\",\"Banana\",\"Fig\"]\n");
}

#[test]
fn uesave_reads_a_longer_string_set_deep_inside() {
    const LONGER: &str = "a much longer name than the one that was there";
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        let (_folder, file) = scratch(&world(release, 3));
        gvas!("set", file, "Homes[\"Hill\"].Items[1].ItemId", LONGER).ok();
        let theirs = serde_json::to_value(
            uesave::Save::read(&mut fs::File::open(&file).unwrap()).unwrap().root.properties,
        )
        .unwrap();
        let items = &theirs["Homes_0"][1]["value"]["Items_0"];
        assert_eq!((&items[1]["ItemId_0"], &items[2]["Count_0"]), (&LONGER.into(), &3.into()), "{items}");
    }
}

#[test]
fn setting_an_integer_changes_only_its_four_bytes() {
    let Some(corpus) = corpus() else { return };
    let folder = TempDir::new().unwrap();
    let payload = |file: &Path| {
        gvas_codec::unwrap(&fs::read(file).unwrap(), &Default::default()).unwrap().1.into_owned()
    };
    for row in table(&corpus.join("MANIFEST.tsv")).iter().filter(|row| !row.get("int_path").is_empty()) {
        let (file, output) = (corpus.join(row.get("path")), folder.path().join("out.sav"));
        let new = !row.get("int_value").parse::<i32>().unwrap();
        gvas!("set", file, row.get("int_path"), new.to_string(), "-o", output, "--no-backup").ok();
        let (mut expected, after) = (payload(&file), payload(&output));
        let first = expected.iter().zip(&after).position(|(old, new)| old != new).unwrap();
        expected[first..first + 4].copy_from_slice(&new.to_le_bytes());
        assert!(expected == after, "{}", row.get("path"));
    }
}

#[test]
fn one_set_feeds_and_pays_an_abiotic_factor_player() {
    const HUNGER: &str = "CharacterSaveData.CurrentSurvivalStats.Hunger";
    const MONEY: &str = "CharacterSaveData.CurrentMoney";
    let Some(corpus) = corpus() else { return };
    let other =
        corpus.join("abiotic-factor/dedicated-server/Cascade/PlayerData/Player_76561190000000011.sav");
    let mut save = Save::open(&other).unwrap();
    save.properties_mut().remove(HUNGER).unwrap();
    for like in [&["--like", other.to_str().unwrap()][..], &[]] {
        let (_folder, file) = scratch(&save);
        crate::common::run(
            crate::common::command().arg("set").arg(&file).args([MONEY, "5000", HUNGER, "80"]).args(like),
        )
        .ok();
        assert_eq!((value(&file, MONEY), value(&file, HUNGER)), (Value::Int(5000), Value::Double(80.0)));
        assert!(
            gvas!("get", file, "CharacterSaveData.CurrentSurvivalStats")
                .ok()
                .contains("\"Hunger_2_A6C5CC6E41993323B119FA9E0B3894CA\":80.0")
        );
    }
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;
    use std::process::Command;

    /// A limit on file size kills the process in mid-write; with the signal ignored, the write fails
    /// as it does on a full disk.
    #[test]
    fn a_kill_or_a_full_disk_leaves_the_original_whole() {
        for (trap, code) in [("", -1), ("trap '' XFSZ;", 2)] {
            let (folder, file) = scratch(&world(EngineRelease::V5_4, 100));
            let original = fs::read(&file).unwrap();
            let script = format!("{trap} ulimit -c 0; ulimit -f 16; exec \"$0\" set \"$1\" Gold 1");
            let ran = crate::common::run(
                Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_gvas")]).arg(&file),
            );
            assert_eq!((ran.code, fs::read(&file).unwrap() == original), (code, true), "{}", ran.stderr);
            assert_eq!(
                folder.path().join("world.sav.tmp").exists(),
                trap.is_empty(),
                "only a kill leaves the partial file"
            );
        }
    }

    fn edit(file: &Path, script: &str) -> crate::common::Ran {
        let editor = format!("sh -c '{script}' editor");
        crate::common::run(
            crate::common::command()
                .arg("edit")
                .arg(file)
                .env("VISUAL", editor)
                .env("SAVE", file)
                .env("TMPDIR", file.parent().unwrap()),
        )
    }

    const CHANGE_GOLD: &str = r#"sed "s/\"Gold\": 120/\"Gold\": NEW/" "$1" > "$1.new" && mv "$1.new" "$1""#;

    #[test]
    fn edit_applies_a_change_and_keeps_a_mistake() {
        let (folder, file) = scratch(&world(EngineRelease::V5_4, 1));
        edit(&file, &CHANGE_GOLD.replace("NEW", "true")).fails(2, &["line", "Gold", "your edit is kept"]);
        let kept = fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .find(|path| *path != file)
            .unwrap();
        assert!(fs::read_to_string(kept).unwrap().contains("\"Gold\": true"));
        assert_eq!(edit(&file, &CHANGE_GOLD.replace("NEW", "7")).ok(), "Gold: 120 -> 7\n");
        assert_eq!(value(&file, "Gold"), Value::Int(7));
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_not_replaced() {
        let (_folder, file) = scratch(&world(EngineRelease::V5_4, 1));
        edit(&file, &format!("{}; printf game >> \"$SAVE\"", CHANGE_GOLD.replace("NEW", "7")))
            .fails(2, &["changed on disk"]);
        assert!(fs::read(&file).unwrap().ends_with(b"game"));
    }
}
