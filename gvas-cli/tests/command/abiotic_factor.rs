//! The jobs of an admin of Abiotic Factor.

use crate::common::Folder;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Property, Save};

#[test]
fn replace_takes_the_fields_of_a_string_only_in_a_game_that_has_a_separator() {
    let texts = ["11}|!|{Ann 11", "110}|!|{11", "by 11,", "a11"];
    for (class, replaced, account) in [
        (
            "AbioticFactor.World",
            ["22}|!|{Ann 11", "110}|!|{22", "by 11,", "a11"],
            "3 replaced\n  2 left as a part",
        ),
        ("Other.World", texts, "1 replaced\n  3 left as a part of a longer string, the first at T0"),
    ] {
        let mut save = Save::new(EngineRelease::V5_4, format!("/Script/{class}"));
        for (number, text) in texts.into_iter().chain(["11"]).enumerate() {
            save.properties_mut().push(Property::new(format!("T{number}"), text).unwrap());
        }
        let folder = Folder::with(&save.to_bytes().unwrap());
        let printed = folder.run("replace a.sav --text 11 22 --force").ok();
        assert!(printed.contains(account), "{printed}");
        assert_eq!([0, 1, 2, 3].map(|number| folder.get(&format!("T{number} --text"))), replaced);
    }
}

#[test]
#[cfg(unix)]
fn the_recipes_of_the_docs_run() {
    let Some(game) = gvas_codec::corpus().map(|corpus| corpus.join("abiotic-factor")) else { return };
    let folder = Folder::new();
    let store = std::fs::read_dir(game.join("game-pass")).unwrap().map(|entry| entry.unwrap().path());
    let store = store.filter(|path| path.is_dir()).min().unwrap();
    for (from, to) in [(game.join("dedicated-server/Cascade"), "Cascade"), (store, "made-up")] {
        for file in
            walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap).filter(|one| one.path().is_file())
        {
            let name = file.path().strip_prefix(&from).unwrap().display();
            folder.write(&format!("{to}/{name}"), &std::fs::read(file.path()).unwrap());
        }
    }
    // The store among the real saves has a made-up package, so its world goes into one of the game's.
    folder.run("gamepass to-steam made-up -o First").ok();
    folder.run("gamepass from-steam First --world TestWorld -o STORE").ok();
    folder.run_the_recipes_of("docs/abiotic-factor.md").ok();

    let get = |file: &str, path: &str| folder.run(&format!("get {file} {path} --text")).ok();
    assert_eq!(folder.run("find Cascade 76561190000000011").code, 1);
    assert_eq!(
        get("Cascade/PlayerData/Player_76561190000000099.sav", "SaveIdentifier").trim(),
        "76561190000000099"
    );
    assert_eq!(
        get("TestWorld/PlayerData/Player_76561190000000001.sav", "SaveIdentifier").trim(),
        "76561190000000001"
    );

    folder.run("gamepass to-steam STORE --world Cascade -o Back").ok();
    let player = "Back/PlayerData/Player_2500000000000001.sav";
    assert_eq!(get(player, "SaveIdentifier").trim(), "2500000000000001");
    assert_eq!(get(player, "CharacterSaveData.Inventory[2].ItemDataTable.RowName").trim(), "scrap_metal");
    assert_eq!(get(player, "CharacterSaveData.Inventory[2].ChangeableData.CurrentStack").trim(), "20");
}

#[test]
fn a_real_players_bed_moves_with_them() {
    let Some(world) = gvas_codec::corpus().map(|corpus| corpus.join("abiotic-factor/steam/Worlds/Westwing"))
    else {
        return;
    };
    let folder = Folder::with(&std::fs::read(world.join("WorldSave_Facility.sav")).unwrap());
    assert_eq!(
        folder.run("replace a.sav --text 76561190000000013 76561190000000099").ok(),
        "a.sav: 2 replaced\n"
    );
    let texts = folder.get("DeployedObjectMap[*].value.CustomTextDisplay");
    assert!(texts.contains("76561190000000099}|!|{x") && !texts.contains("76561190000000013"), "{texts}");
}
