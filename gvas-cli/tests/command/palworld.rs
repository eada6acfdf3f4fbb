//! Data inside the byte arrays of real saves.

use gvas_codec::{corpus, saves_in};
use gvas_runtime::{Codec, Guid, Next, Save, Value};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const CHARACTERS: &str = "worldSaveData.CharacterSaveParameterMap";
const PARAMETERS: &str = "value.RawData.SaveParameter";
const HOST: &str = "00000000000000000000000000000001";
const NEW_ID: &str = "8C2F1930000000000000000000000000";
/// A world of each generation, and its host's file.
const WORLDS: [(&str, &str); 2] = [
    ("palworld/early/Level.sav", "palworld/early/00000000000000000000000000000001.sav"),
    (
        "palworld/current/v1_stats/Level.sav",
        "palworld/current/v1_stats/Players/00000000000000000000000000000001.sav",
    ),
];

fn open(file: &Path) -> Save {
    Save::open(file).unwrap()
}

#[test]
fn every_blob_of_the_six_kinds_decodes_and_encodes_exactly() {
    const KINDS: [&str; 7] = [
        "CharacterSaveParameterMap[*].value",
        "GroupSaveDataMap[*].value",
        "ItemContainerSaveData[*].value",
        "ItemContainerSaveData[*].value.Slots[*]",
        "CharacterContainerSaveData[*].value.Slots[*]",
        "MapObjectSaveData[*].Model",
        "WorkSaveData[*].WorkAssignMap[*].value",
    ];
    let Some(corpus) = corpus() else { return };
    let mut decoded = [0; KINDS.len()];
    for file in
        saves_in(&corpus.join("palworld")).iter().filter(|file| !file.to_string_lossy().contains("_dps"))
    {
        let save = open(file);
        for (kind, decoded) in KINDS.iter().zip(&mut decoded) {
            for blob in save
                .properties()
                .select(&format!("worldSaveData.{kind}.RawData").parse().unwrap())
                .unwrap_or_default()
            {
                if blob.value().as_array().is_some_and(|bytes| bytes.is_empty()) {
                    continue;
                }
                let record = blob
                    .value()
                    .as_properties()
                    .unwrap_or_else(|| panic!("{}: {}", file.display(), blob.path()));
                // A record has a `tail` only if it ends in bytes that its layout does not know.
                assert!(record.get("tail").is_err(), "{}: {}", file.display(), blob.path());
                *decoded += 1;
            }
        }
        assert!(save.to_bytes().unwrap() == fs::read(file).unwrap());
    }
    assert!(decoded.iter().all(|&count| count >= 15), "{decoded:?}");
}

#[test]
fn a_codec_leaves_under_one_percent_of_the_raw_data() {
    let Some(corpus) = corpus() else { return };
    let bytes_of_blobs = |save: &Save| {
        let mut total = 0;
        save.properties().visit(|place, value| {
            let blob = value.as_array().filter(|_| place.tag().is_some_and(|tag| tag.name() == "RawData"));
            total += blob.map_or(0, |bytes| bytes.len());
            Next::Enter
        });
        total
    };
    let mut worlds = saves_in(&corpus.join("palworld"));
    worlds.retain(|file| {
        ["Level.sav", "-name.sav", "twice.sav"].iter().any(|end| file.to_string_lossy().ends_with(end))
    });
    assert_eq!(worlds.len(), 6);
    for file in worlds {
        let plain = gvas_codec::undecoded(&fs::read(&file).unwrap());
        let decoded = Codec::built_in().open(&file).unwrap();
        let [left, all] = [decoded.undecoded_bytes() + bytes_of_blobs(&decoded), bytes_of_blobs(&plain)];
        println!("{}: {left} of {all}", file.display());
        assert!(left * 100 < all && decoded.misfits().is_empty());
        assert!(decoded.to_payload().unwrap() == plain.to_payload().unwrap());
    }
}

#[test]
fn list_each_players_name_and_level() {
    let Some(corpus) = corpus() else { return };
    let players = format!("{CHARACTERS}[{PARAMETERS}.IsPlayer=true].{PARAMETERS}");
    // The small file beside each world names its host independently.
    for ((world, _), meta) in
        WORLDS.iter().zip(["palworld/early/LevelMeta.sav", "palworld/current/v1_stats/LevelMeta.sav"])
    {
        for (member, in_meta) in
            [("NickName", "SaveData.HostPlayerName"), ("Level", "SaveData.HostPlayerLevel")]
        {
            let listed = gvas!("get", corpus.join(world), format!("{players}.{member}")).ok();
            assert_eq!(listed.lines().next(), gvas!("get", corpus.join(meta), in_meta).ok().lines().next());
        }
    }
}

#[test]
fn set_the_level_of_a_pal_chosen_by_nickname() {
    let Some(corpus) = corpus() else { return };
    for (world, _) in WORLDS {
        let folder = TempDir::new().unwrap();
        let (named, raised) = (folder.path().join("named.sav"), folder.path().join("raised.sav"));
        let pal = format!("{CHARACTERS}[1].{PARAMETERS}");
        gvas!("set", corpus.join(world), format!("{pal}.NickName"), "Rex", "-o", named).ok();
        gvas!(
            "set",
            named,
            format!("{CHARACTERS}[{PARAMETERS}.NickName=Rex].{PARAMETERS}.Level"),
            "47",
            "-o",
            raised
        )
        .ok();
        let (before, after) = (open(&named), open(&raised));
        let changes = before.properties().diff(after.properties());
        assert_eq!(
            changes.iter().map(|change| change.path().to_string()).collect::<Vec<_>>(),
            [format!("{pal}.Level")]
        );
        assert_eq!(changes[0].after().unwrap().value().as_i64(), Some(47));
    }
}

#[test]
fn replace_reaches_inside_the_blobs() {
    let Some(corpus) = corpus() else { return };
    let (host, new): (Guid, Guid) = (HOST.parse().unwrap(), NEW_ID.parse().unwrap());
    for (world, player) in WORLDS {
        let folder = TempDir::new().unwrap();
        let files = [(world, "Level.sav"), (player, "Player.sav")].map(|(source, name)| {
            fs::write(folder.path().join(name), fs::read(corpus.join(source)).unwrap()).unwrap();
            folder.path().join(name)
        });
        let before = open(&files[0]);
        let taken = before.get(&format!("{CHARACTERS}[1].key.InstanceId")).unwrap().as_guid().unwrap();
        gvas!("replace", folder.path(), "--guid", NEW_ID, taken.to_string()).fails(2, &["already in use"]);
        gvas!("replace", folder.path(), "--guid", HOST, NEW_ID).fails(2, &["gvas palworld move"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

        assert!(
            gvas!("replace", folder.path(), "--guid", HOST, NEW_ID, "--force").ok().contains("Level.sav: ")
        );
        let after = open(&files[0]);
        let changes = before.properties().diff(after.properties());
        assert!(
            after.find_guid(host).is_empty() && after.find_guid(new).len() == before.find_guid(host).len()
        );
        assert!(changes.iter().any(|change| change.path().to_string().ends_with("RawData.admin_id")));
        let version_data = |save: &Save| {
            let mut all = Vec::new();
            save.properties()
                .find("CustomVersionData", |found| {
                    all.push(found.into_value().into_owned());
                    Ok::<_, ()>(())
                })
                .unwrap();
            all
        };
        assert!(version_data(&before) == version_data(&after));
        assert_eq!(*open(&files[1]).get("SaveData.PlayerUId").unwrap(), Value::from(new));
    }
}

#[test]
fn find_reaches_the_properties_nested_in_the_last_caretaker() {
    let Some(corpus) = corpus() else { return };
    let file = corpus.join("the-last-caretaker/tlc.sav");
    let path = gvas!("find", file, "TotalRecycled").ok().lines().next().unwrap().to_owned();
    assert!(path.ends_with("ByteData.TotalRecycled"), "{path}");
    assert_eq!(gvas!("get", file, path).ok(), "21\n");
}

#[test]
#[cfg_attr(windows, ignore = "it needs the sqlite3 command, which Wine lacks")]
fn the_hogwarts_legacy_database_comes_out_and_goes_back_in() {
    let Some(corpus) = corpus() else { return };
    let (folder, file) = (TempDir::new().unwrap(), corpus.join("hogwarts-legacy/HogwartsLegacy_Slot.sav"));
    let at = |name: &str| folder.path().join(name);
    let extract = |save: &Path, database: &str| {
        gvas!("get", save, "RawDatabaseImage", "--raw", "-o", at("packed")).ok();
        gvas!("unwrap", at("packed"), "-o", at(database)).ok();
    };
    let sqlite = |database: &str, sql: &str| {
        crate::common::run(std::process::Command::new("sqlite3").arg(at(database)).arg(sql)).ok()
    };
    assert!(gvas!("show", file, "RawDatabaseImage").ok().contains("compressed archive"));
    extract(&file, "first.db");
    sqlite("first.db", "CREATE TABLE Added (Number); INSERT INTO Added VALUES (42)");
    gvas!("wrap", at("first.db"), "--like", at("packed"), "-o", at("repacked")).ok();
    gvas!("set", file, "RawDatabaseImage", "--from-file", at("repacked"), "-o", at("out.sav")).ok();
    extract(&at("out.sav"), "second.db");
    assert_eq!(sqlite("second.db", "PRAGMA quick_check; SELECT Number FROM Added"), "ok\n42\n");
}
