//! `gvas info` and `gvas matrix`.

use gvas_codec::{corpus, workspace};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Header, Properties, Property, Save};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

fn documented_profile() -> String {
    let page = fs::read_to_string(workspace("docs/profiles.md")).unwrap();
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

/// A folder with the documented profile, and a save of that game without its `Gold`.
fn moon_farm(changelist: u32, version: i32) -> (tempfile::TempDir, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (profile, file) = (folder.path().join("moon.toml"), folder.path().join("Slot1.sav"));
    fs::write(&profile, documented_profile()).unwrap();
    let mut header = Header::for_release(EngineRelease::V5_4);
    (header.engine.branch, header.engine.changelist) = ("++Moon+Main".into(), changelist);
    let mut save = Save::with_header(header, "/Script/MoonFarm.Slot");
    let farm = Properties::from_iter([Property::new("Barns", 2).unwrap()]);
    save.properties_mut().extend([
        Property::new("Version", version).unwrap(),
        Property::new("Day", 5).unwrap(),
        Property::typed("Farm", "StructProperty(Farm(/Script/MoonFarm))", farm).unwrap(),
    ]);
    fs::write(&file, save.to_bytes().unwrap()).unwrap();
    (folder, profile, file)
}

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn a_third_game_needs_only_a_profile() {
    let (_folder, profile, file) = moon_farm(2100, 3);
    let without = gvas!("info", file, "--json");
    assert_eq!((&parse(&without.stdout)["compatibility"], &*without.stderr), (&Value::Null, ""));

    let with = gvas!("info", file, "--json", "--profile", profile);
    assert!(with.stderr.contains("Barns: Unsupported") && !with.stderr.contains("Money"), "{}", with.stderr);
    let found = &parse(&with.ok())["compatibility"];
    let facts = ["profile", "kind", "build", "version", "save_version"].map(|key| found[key].clone());
    assert_eq!(json!(facts), json!(["moon-farm", "Slot", "ValidatedEngineBuild", "Known", 3]));
    assert_eq!(
        found["areas"],
        json!({"Inspection": "Supported", "Money": "Supported", "Barns": "Unsupported"})
    );
    assert_eq!(found["unknown"]["properties"], json!(["Slot.Day"]));

    let text = gvas!("info", file, "--profile", profile).ok();
    assert!(
        ["5.4.0-2100+++Moon+Main", "Known (3)", "Slot.Day", "checksum"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn the_first_profile_given_wins() {
    let (folder, profile, file) = moon_farm(2100, 3);
    let other = folder.path().join("other.toml");
    fs::write(&other, documented_profile().replace("moon-farm", "other")).unwrap();
    let found = parse(&gvas!("info", file, "--json", "--profile", other, "--profile", profile).ok());
    assert_eq!(found["compatibility"]["profile"], "other");
}

#[test]
fn a_profile_is_read_as_windows_saves_it() {
    let (_folder, profile, file) = moon_farm(2100, 3);
    let expected = gvas!("info", file, "--profile", profile).ok();
    let text = format!("\u{feff}{}", documented_profile().replace('\n', "\r\n"));
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&profile, bytes).unwrap();
        assert_eq!(gvas!("info", file, "--profile", profile).ok(), expected);
    }
    fs::write(&profile, text.replace("branches", "branch")).unwrap();
    gvas!("info", file, "--profile", profile).fails(2, &["moon.toml", "line 4", "`branch`"]);
}

#[test]
fn the_matrix_writes_nothing_and_leaves_no_cell_blank() {
    let (folder, profile, file) = moon_farm(2100, 3);
    let (folder, before) = (folder.path(), fs::read(&file).unwrap());
    let text = gvas!("matrix", folder, "--profile", profile, "--name", "a|<b>\n").ok();
    let expected = r"| Check | a\|\<b\>\\u000a |
|---|---|
| Read | proven (2100) |
| Unchanged round trip | proven (2100) |
| Edit Money | unverified (no value to change) |
| Edit Barns | proven (2100) |
| In-game reload | unverified (2026-03-14: an edited slot loaded in build 2100) |
";
    assert_eq!(text.split_once("\n\n").unwrap().1, expected);
    assert_eq!((fs::read(&file).unwrap(), fs::read_dir(folder).unwrap().count()), (before, 2));

    fs::write(folder.join("cut.SAV"), b"GVAS").unwrap();
    let ran = gvas!("matrix", folder, "--json");
    let found = parse(&ran.stdout);
    ran.fails(2, &["cut.SAV"]);
    assert_eq!(
        (&found["families"][0]["files"], &found["families"][0]["changelists"]),
        (&json!(2), &json!({"2100": 1}))
    );
    assert_eq!(found["rows"][0]["cells"][0]["status"], "failed");
}

#[test]
fn the_matrix_refuses_a_folder_without_saves() {
    let folder = tempfile::tempdir().unwrap();
    gvas!("matrix", folder.path()).fails(2, &["no save is in"]);
    gvas!("matrix", folder.path().join("absent")).fails(2, &["absent"]);
    gvas!("matrix", folder.path(), "--name", "a", "--name", "b").fails(2, &["--name"]);
}

#[test]
fn one_folder_shows_both_its_builds() {
    let Some(corpus) = corpus() else { return };
    let lines = gvas!("info", corpus.join("abiotic-factor/steam"), "--json").ok();
    let mut seen = std::collections::BTreeSet::new();
    for file in lines.lines().map(parse) {
        let is_old = Path::new(file["path"].as_str().unwrap()).iter().any(|part| part == "Worlds");
        let (build, verdict) = if is_old {
            ("ObservedEngineBuild", "Unverified")
        } else {
            ("ValidatedEngineBuild", "Supported")
        };
        let found = &file["compatibility"];
        assert!(found["build"] == build && found["verdict"] == verdict, "{}", file["path"]);
        assert_eq!(found["fingerprint"], "01F4C0325C985A5D");
        seen.insert(build);
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn documented_matrix_is_current() {
    let Some(corpus) = corpus() else { return };
    let mut command = crate::common::command();
    command.arg("matrix").current_dir(corpus.join("abiotic-factor"));
    for (folder, title) in [
        ("steam", "Steam client"),
        ("steam/Worlds", "Legacy world"),
        ("dedicated-server", "Dedicated server"),
        ("game-pass", "Game Pass"),
    ] {
        command.args([folder, "--name", title]);
    }
    let (tables, path) = (crate::common::run(&mut command).ok(), workspace("docs/compatibility.md"));
    let page = fs::read_to_string(&path).unwrap();
    let (start, end) = ("<!-- matrix -->", "<!-- /matrix -->");
    let (before, after) = (page.split_once(start).unwrap().0, page.split_once(end).unwrap().1);
    let fresh = format!("{before}{start}\n\n{tables}\n{end}{after}");
    if std::env::var_os("GVAS_REFRESH").is_some() {
        return fs::write(path, fresh).unwrap();
    }
    assert!(
        page == fresh,
        "docs/compatibility.md is stale. Refresh it with\n  \
         GVAS_REFRESH=1 cargo test -p gvas-cli --test compat documented_matrix\nto get\n{tables}"
    );
}

#[test]
fn writes_follow_the_verdict() {
    let table = [
        (2100, 3, "Day", 0, ""),
        (2100, 3, "Gold", 0, ""),
        (2100, 3, "Farm.Barns", 2, "checksum"),
        (2000, 3, "Farm.Barns", 0, "Unverified"),
        (2100, 1, "Day", 2, "version 1 is older"),
        (2100, 1, "Version", 2, "holds the save version"),
    ];
    for (changelist, version, property, code, cause) in table {
        let (_folder, profile, file) = moon_farm(changelist, version);
        let before = fs::read(&file).unwrap();
        let ran = gvas!("set", file, property, "3", "--profile", profile, "--no-backup");
        assert_eq!(ran.stderr.contains("warning"), cause == "Unverified", "{}", ran.stderr);
        ran.fails(code, &[cause]);
        if code != 0 {
            assert_eq!(fs::read(&file).unwrap(), before);
            gvas!("set", file, property, "3", "--profile", profile, "--force").fails(0, &["forced"]);
        }
        assert_eq!(Save::open(&file).unwrap().get(property).unwrap().as_i64(), Some(3));
    }
}

#[test]
fn set_adds_an_omitted_member_under_its_full_name() {
    let Some(corpus) = corpus() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (edited, money) = (folder.path().join("Player.sav"), "CharacterSaveData.CurrentMoney");
    let players = gvas_codec::saves_in(&corpus.join("abiotic-factor/dedicated-server/Cascade/PlayerData"));
    let original = Save::open(&players[0]).unwrap();
    gvas!("remove", players[0], money, "-o", edited).ok();
    let ran = gvas!(
        "set",
        edited,
        money,
        original.get(money).unwrap().as_i64().unwrap().to_string(),
        "--no-backup"
    );
    assert!(ran.code == 0 && !ran.stderr.contains("warning"), "{}", ran.stderr);
    assert!(original.properties().diff(Save::open(&edited).unwrap().properties()).is_empty());
}

#[cfg(unix)]
#[test]
fn an_editor_cannot_lift_a_refusal() {
    let (_folder, profile, file) = moon_farm(1999, 3);
    let before = fs::read(&file).unwrap();
    let editor = r#"sh -c 'edited=$(sed s/1999/2100/ "$0") && printf %s "$edited" > "$0"'"#;
    let mut command = crate::common::command();
    command.arg("edit").arg(&file).arg("--profile").arg(profile);
    command.env("VISUAL", editor).env("TMPDIR", file.parent().unwrap());
    crate::common::run(&mut command).fails(2, &["older than every known build"]);
    assert_eq!(fs::read(&file).unwrap(), before);
}
