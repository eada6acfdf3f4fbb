//! `check`, `get`, `show`, `find`, `diff`, `wrap` and `unwrap`.

use gvas_codec::world::world;
use gvas_codec::{corpus, table, workspace};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Property, Save};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

fn written(folder: &TempDir, name: &str, save: &Save) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, save.to_bytes().unwrap()).unwrap();
    path
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_case_holds() {
    for case in table(&workspace("tests/cases/CASES.tsv")) {
        let file = workspace("tests/cases").join(case.get("file"));
        let checked = gvas!("check", "--json", file);
        let line = parsed(&checked.stdout);
        if case.get("expected") == "error" {
            assert!(line["error"].is_string() && line["ok"] == false);
            checked.fails(2, &[case.get("file")]);
            continue;
        }
        assert!(
            line["ok"] == true && line["opaque_bytes"].as_u64() <= case.get("opaque_at_most").parse().ok(),
            "{line}"
        );
        assert_eq!(
            parsed(&gvas!("get", file, case.get("path")).ok()),
            parsed(case.get("expected")),
            "{}",
            case.get("file")
        );
    }
}

#[test]
fn every_real_save_is_exact_and_gives_its_integer() {
    let Some(corpus) = corpus() else { return };
    let lines: Vec<_> = gvas!("check", "--json", "--no-decode", corpus).ok().lines().map(parsed).collect();
    let decoded = gvas!("check", corpus).ok();
    assert!(decoded.ends_with(&format!("{0} of {0} saves are exact\n", lines.len())));
    let manifest = table(&corpus.join("MANIFEST.tsv"));
    assert_eq!(lines.len(), manifest.len());
    for row in manifest {
        let file = corpus.join(row.get("path"));
        let line = lines
            .iter()
            .find(|line| line["path"].as_str().is_some_and(|path| file == std::path::Path::new(path)))
            .unwrap();
        assert_eq!(
            (&line["ok"], line["payload_bytes"].to_string()),
            (&Value::Bool(true), row.get("payload_bytes").to_owned())
        );
        assert!(line["opaque_bytes"].as_u64() <= row.get("undecoded").parse().ok(), "{line}");
        if !row.get("int_path").is_empty() {
            assert_eq!(gvas!("get", file, row.get("int_path")).ok().trim(), row.get("int_value"));
        }
    }
}

#[test]
fn a_folder_is_checked_in_order_and_one_bad_file_stops_nothing() {
    let folder = TempDir::new().unwrap();
    for name in ["a.sav", "c.SAV", "d.txt"] {
        written(&folder, name, &world(EngineRelease::V4_27, 2));
    }
    fs::write(folder.path().join("b.sav"), [0; 40]).unwrap();
    let ran = gvas!("check", "--json", folder.path());
    assert_eq!(
        ran.stdout.lines().map(|line| parsed(line)["ok"] == true).collect::<Vec<_>>(),
        [true, false, true]
    );
    ran.fails(2, &["b.sav", "all zeros"]);
}

#[test]
fn get_takes_the_whole_path_syntax() {
    let folder = TempDir::new().unwrap();
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        let file = written(&folder, "world.sav", &world(release, 3));
        let get = |path: &str| gvas!("get", file, path, "--paths").ok();
        assert_eq!(get("creatures[2].items[1].COUNT"), "Creatures[2].Items[1].Count\t3\n");
        assert_eq!(get("Homes[1].value.Level"), "Homes[\"Hill\"].Level\t1\n");
        assert_eq!(get("Homes[\"hill\"].Location.X"), "Homes[\"Hill\"].Location.x\t1.0\n");
        assert_eq!(get("Homes[*].key"), "Homes[0].key\t\"Cave\"\nHomes[1].key\t\"Hill\"\n");
        assert_eq!(
            get("Creatures[NickName=Creature 1].Items[ItemId=ore]"),
            "Creatures[1].Items[2]\t{\"ItemId\":\"ore\",\"Count\":3}\n"
        );
        gvas!("get", file, "Creatures[1].Levle").fails(1, &["Creatures[1]", "nearest are Level"]);
        gvas!("get", file, "Creatures[3]").fails(1, &["3 elements"]);
        gvas!("get", file, "Creatures[").fails(2, &["bad path"]);
    }
}

#[test]
fn every_path_that_find_prints_gets_one_value() {
    for name in [
        "fixtures/every-type-ue4.sav",
        "tests/cases/static-array-out-of-order.sav",
        "tests/cases/odd-strings.sav",
    ] {
        let file = workspace(name);
        for path in gvas!("find", file, "").ok().lines() {
            let printed = gvas!("get", file, path, "--paths").ok();
            assert_eq!(
                printed.lines().map(|line| line.split('\t').next().unwrap()).collect::<Vec<_>>(),
                [path]
            );
        }
        gvas!("find", file, "no such text").fails(1, &["no name or value"]);
    }
}

#[test]
fn text_from_a_save_cannot_act_on_the_terminal() {
    let (folder, mut save) =
        (TempDir::new().unwrap(), Save::new(EngineRelease::V5_4, "/Script/\u{1b}[2J.Slot"));
    let empty = written(&folder, "empty.sav", &save);
    save.properties_mut().push(Property::new("Evil\u{1b}[31m\n", "\u{9b}2J\u{202e}\u{7}").unwrap());
    let file = written(&folder, "evil.sav", &save);
    let runs = [
        gvas!("info", file),
        gvas!("show", file),
        gvas!("find", file, "evil", "--values"),
        gvas!("get", file, "Evl"),
        gvas!("diff", empty, file),
        gvas!("to-json", file),
    ];
    for text in runs.map(|ran| ran.stdout + &ran.stderr) {
        assert!(
            text.contains("\\u001b") && !text.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7}']),
            "{text:?}"
        );
    }
}

#[test]
fn show_cuts_depth_and_long_arrays() {
    let folder = TempDir::new().unwrap();
    let file = written(&folder, "world.sav", &world(EngineRelease::V5_4, 12));
    let top = "Gold: Int = 120\nCreatures: Array<Creature> = (12 elements)\nHomes: Map<Str, Creature> = (2 entries)\n";
    assert_eq!(gvas!("show", file, "--depth", "1").ok(), top);
    assert!(
        gvas!("show", file, "Creatures", "--depth", "1")
            .ok()
            .ends_with("  [9] = (8 properties)\n  ... 2 more\n")
    );
}

#[test]
fn diff_is_short_and_matches_entries_by_key() {
    let (folder, mut save) = (TempDir::new().unwrap(), world(EngineRelease::V5_4, 30));
    let before = written(&folder, "before.sav", &save);
    assert_eq!(gvas!("diff", before, before).ok(), "");
    save.set("Gold", 95).unwrap();
    save.set("Homes[\"Hill\"].Location.z", -0.0).unwrap();
    save.properties_mut().remove("Homes[\"Cave\"]").unwrap();
    save.properties_mut().remove("Creatures[4]").unwrap();
    let ran = gvas!("diff", before, written(&folder, "after.sav", &save));
    let lines = [
        "Gold: 120 -> 95",
        "Creatures[4]: (8 properties) -> (absent)",
        "Homes[\"Hill\"].Location.z: -8.0 -> \"-0.0\"",
        "Homes[\"Cave\"]: (8 properties) -> (absent)",
    ];
    assert_eq!((ran.code, ran.stdout.lines().collect::<Vec<_>>()), (1, lines.into()));
    let odd = workspace("tests/cases/odd-numbers.sav");
    assert!(
        Save::open(&odd).unwrap().properties().diff(Save::open(&odd).unwrap().properties()).is_empty(),
        "a NaN equals itself"
    );
}

#[test]
fn every_wrapper_goes_on_and_comes_off() {
    let (folder, plain) = (TempDir::new().unwrap(), workspace("fixtures/player-ue5.sav"));
    for kind in gvas_codec::wrapper_names() {
        let (wrapped, bare) = (folder.path().join(kind), folder.path().join("bare"));
        gvas!("wrap", plain, "--as", kind, "-o", wrapped).ok();
        assert_eq!(parsed(&gvas!("info", "--json", wrapped).ok())["wrapper"], kind);
        gvas!("unwrap", wrapped, "-o", bare, "--no-backup").ok();
        assert_eq!(fs::read(bare).unwrap(), fs::read(&plain).unwrap());
    }
}

#[test]
fn a_damaged_oodle_stream_prints_no_panic() {
    let Some(corpus) = corpus() else { return };
    let (folder, whole) =
        (TempDir::new().unwrap(), fs::read(corpus.join("palworld/current/world2/Level.sav")).unwrap());
    for number in 0..400 {
        let mut damaged = whole.clone();
        damaged[14 + number * 37 % (whole.len() - 14)] ^= 0xA5;
        fs::write(folder.path().join(format!("{number}.sav")), damaged).unwrap();
    }
    let ran = gvas!("check", "--json", folder.path());
    assert!(ran.stdout.lines().count() == 400 && !ran.stderr.contains("panic"), "{}", ran.stderr);
    ran.fails(2, &["Oodle stream is damaged"]);
}

#[test]
fn every_command_has_an_example() {
    fn commands(path: &[&str]) -> usize {
        let help = crate::common::run(crate::common::command().args(path).arg("--help")).ok();
        let Some((_, list)) = help.split_once("Commands:\n") else {
            assert!(
                help.contains(&format!("gvas {}", path.join(" "))) && help.contains("Example"),
                "{path:?}"
            );
            return 1;
        };
        let names =
            list.lines().map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        names.map(|name| commands(&[path, &[name]].concat())).sum()
    }
    assert_eq!(commands(&[]), 40);
    assert!(gvas!("completions", "bash").ok().contains("from-json"));
}

#[test]
fn the_help_of_each_command_that_takes_a_path_explains_paths() {
    for command in ["get", "set", "show", "remove", "copy", "explain"] {
        let help = gvas!(command, "--help").ok();
        assert!(["[*]", "[=value]", "[Count>5]"].iter().all(|form| help.contains(form)), "{command}");
    }
}

#[test]
fn info_gives_the_verdict_first_and_lists_versions_only_on_request() {
    let folder = crate::common::Folder::with(&gvas_codec::bytes::save(&[]));
    let [short, long] = ["info a.sav", "info a.sav --all"].map(|line| folder.run(line).ok());
    assert!(short.starts_with("a.sav\n  verdict           unverified"), "{short}");
    assert!(short.ends_with("custom versions   1 (--all lists them)\n"), "{short}");
    assert!(long.lines().last().unwrap().contains("  40 "), "{long}");
}
