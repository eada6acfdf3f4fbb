//! `gvas gamepass`.

use gvas_runtime::gamepass::Store;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Property, Save};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.is_file())
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap()))
        .collect()
}

fn write_world(folder: &Path, day: i32) {
    fs::create_dir_all(folder.join("PlayerData")).unwrap();
    for (name, class) in
        [("WorldSave_MetaData", "WorldMetadataSave"), ("PlayerData/Player_1", "CharacterSave")]
    {
        let mut save = Save::new(
            EngineRelease::V5_4,
            format!("/Game/Blueprints/Saves/Abiotic_{class}.Abiotic_{class}_C"),
        );
        save.properties_mut()
            .extend([Property::new("SaveVersion", 3), Property::new("Day", day)].map(Result::unwrap));
        fs::write(folder.join(format!("{name}.sav")), save.to_bytes().unwrap()).unwrap();
    }
    fs::write(folder.join("SandboxSettings.ini"), "[SandboxSettings]\r\n").unwrap();
}

fn days(store: &Path) -> Vec<i64> {
    Store::open(store)
        .unwrap()
        .saves()
        .unwrap()
        .iter()
        .map(|(_, save)| save.get("Day").unwrap().as_i64().unwrap())
        .collect()
}

#[test]
fn a_world_goes_into_a_new_store_then_replaces_itself() {
    let folder = tempfile::tempdir().unwrap();
    let [world, store, back] = ["Home", "store", "back"].map(|name| folder.path().join(name));
    write_world(&world, 1);
    gvas!("gamepass", "from-steam", world, "-o", store, "--force", "--dry-run").ok();
    assert!(!store.exists());
    gvas!("gamepass", "from-steam", world, "-o", store, "--force").fails(0, &["stored blocks"]);
    assert!(gvas!("gamepass", "list", store).ok().contains("  Profile/Worlds/Home/PlayerData/Player_1: "));

    write_world(&world, 2);
    fs::remove_dir_all(world.join("PlayerData")).unwrap();
    let before = files_in(&store);
    gvas!("gamepass", "from-steam", world, "-o", store, "--force", "--dry-run").ok();
    assert_eq!(files_in(&store), before);
    gvas!("gamepass", "from-steam", world, "-o", store, "--force")
        .fails(0, &["Player_1 is not in the new world", "backup: "]);
    assert_eq!((days(&store), files_in(&store).len()), (vec![2], 3));
    assert_eq!(files_in(&folder.path().join("store.bak")), before);
    gvas!("gamepass", "from-steam", world, "-o", store, "--force", "--no-backup").ok();
    assert!(!folder.path().join("store.bak2").exists());

    gvas!("gamepass", "to-steam", store, "-o", back, "--dry-run").ok();
    assert!(!back.exists());
    gvas!("gamepass", "to-steam", store, "-o", back).fails(0, &["borrowed"]);
    assert_eq!(fs::read(back.join("SandboxSettings.ini")).unwrap(), b"[SandboxSettings]\r\n");
    fs::write(back.join("WorldSave_MetaData.sav"), "mine").unwrap();
    gvas!("gamepass", "to-steam", store, "-o", back).ok();
    assert_eq!(fs::read(back.join("WorldSave_MetaData.sav.bak")).unwrap(), b"mine");
    gvas!("check", "--strict", back).ok();
}

#[test]
fn bad_input_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [world, store] = ["Home", "store"].map(|name| folder.path().join(name));
    write_world(&world, 1);
    gvas!("gamepass", "from-steam", world, "-o", world, "--force").fails(2, &["containers.index"]);
    gvas!("gamepass", "from-steam", world.join("PlayerData"), "-o", store).fails(2, &["no WorldSave_"]);
    gvas!("gamepass", "from-steam", world, "-o", store, "--world", "..").fails(2, &["could lead outside"]);
    fs::write(
        world.join("WorldSave_Lab.sav"),
        Save::new(EngineRelease::V5_4, "/Script/Other.Slot").to_bytes().unwrap(),
    )
    .unwrap();
    gvas!("gamepass", "from-steam", world, "-o", store, "--force")
        .fails(2, &["WorldSave_Lab.sav", "not an Abiotic Factor save"]);
    assert!(!store.exists());
}

#[test]
fn the_corpus_store_becomes_three_steam_saves() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let folder = tempfile::tempdir().unwrap();
    let store = corpus.join("abiotic-factor/game-pass/0009000000000001_0000000000000000000000000000ABCD");
    gvas!("gamepass", "to-steam", store, "-o", folder.path()).fails(0, &["borrowed"]);
    assert!(gvas!("check", "--strict", folder.path()).ok().ends_with("3 of 3 saves are exact\n"));
    let player = Save::open(folder.path().join("PlayerData/Player_2500000000000001.sav")).unwrap();
    assert_eq!((player.game_save_version(), player.census().properties), (Some(1), 1332));
}

#[test]
fn the_dedicated_servers_world_comes_back_identical() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (world, store, back) = (
        corpus.join("abiotic-factor/dedicated-server/Cascade"),
        folder.path().join("store"),
        folder.path().join("back"),
    );
    assert_eq!(gvas!("gamepass", "from-steam", world, "-o", store).ok(), "Cascade-WC: 18 members\n");
    gvas!("gamepass", "to-steam", store, "-o", back).ok();
    // Not only the bodies: this world is of the build whose header is built in.
    assert!(files_in(&back) == files_in(&world));
}

#[test]
fn a_store_in_the_place_of_a_save_points_to_gamepass() {
    let folder = crate::common::Folder::new();
    write_world(&folder.path("World"), 1);
    folder.run("gamepass from-steam World -o store --force").ok();
    for line in ["info store", "check store", "info store/containers.index"] {
        folder.run(line).fails(2, &["this is a Game Pass store", "gvas gamepass list \"store\""]);
    }
}
