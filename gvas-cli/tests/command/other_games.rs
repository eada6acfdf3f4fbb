//! The commands on the files of ARK, SPUD, Rama and Icarus, and the recipes of their page.

use crate::common::Folder;
use gvas_codec::games::{Game, ark, icarus};
use gvas_codec::{corpus, table};

#[test]
fn a_folder_and_a_pattern_find_saves_by_their_ending_or_their_bytes() {
    let folder = Folder::new();
    let file = |name| Game::named(name).file("axe");
    let saves = [
        ("1.arkprofile", "ark-profile"),
        ("2.ARKTRIBE", "ark-ascended"),
        ("76561", "ark-cluster"),
        ("Isle.ark", "ark-world"),
        ("Olympus.json", "icarus"),
    ];
    saves.iter().for_each(|(name, game)| folder.write(name, &file(game)));
    let backups =
        [("1.profilebak", "ark-profile"), ("76561.bak", "ark-cluster"), ("Olympus.json.backup", "icarus")];
    backups.iter().for_each(|(name, game)| folder.write(name, &file(game)));
    folder.write("Profile.json", b"{\"Gold\": 5}");
    folder.write("README", b"Notes");
    folder.write("Exported.json", folder.run("to-json Olympus.json").ok().as_bytes());

    for named in [".", "*"] {
        let found = folder.run(&format!("find {named} axe")).ok();
        let names = Vec::from_iter(
            found.lines().map(|line| line.split('\t').next().unwrap().trim_start_matches(['.', '/', '\\'])),
        );
        assert_eq!(names, saves.map(|(name, _)| name), "{named}");
    }
}

#[test]
fn info_says_that_a_version_is_unverified() {
    let info = |version| Folder::with(&ark::world(version, "axe", "Rover", &[])).run("info a.sav").ok();
    assert!(info(11).contains("ARK world version 11 is unverified"));
    assert!(!info(9).contains("ARK world version"));
}

#[test]
fn a_cut_layout_is_not_sent_to_salvage() {
    let file = Game::named("ark-profile").file("axe");
    Folder::with(&file[..file.len() - 90])
        .run("check a.sav")
        .fails(2, &["damaged; put a backup in its place"]);
}

#[test]
fn an_account_is_replaced_in_a_prospects_list_and_in_its_text() {
    let folder = Folder::with(&Game::named("icarus").file("axe"));
    folder.run(&format!("replace a.sav --text {} 76561190000000002", icarus::ACCOUNT)).ok();
    assert_eq!(folder.get("ProspectInfo.ClaimedAccountID"), "\"76561190000000002\"");
    assert!(
        String::from_utf8(folder.read("a.sav"))
            .unwrap()
            .contains("\"ClaimedAccountID\": \"76561190000000002\"")
    );
}

#[test]
fn find_and_get_give_the_value_of_each_real_sample() {
    let Some(samples) = corpus().map(|corpus| corpus.with_file_name("more-samples")) else { return };
    for row in table(&samples.join("MANIFEST.tsv"))
        .iter()
        .filter(|row| !row.get("path").starts_with("satisfactory/"))
    {
        let folder = Folder::with(&std::fs::read(samples.join(row.get("path"))).unwrap());
        let found = folder.run(&format!("find a.sav {} --values", row.get("name"))).ok();
        let has_the_value = |(_, value): &(&str, &str)| value.trim_matches('"') == row.get("value");
        let (path, value) = found
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .find(has_the_value)
            .unwrap_or_else(|| panic!("{}", row.get("path")));
        assert_eq!(folder.get(path), value);
    }
}

#[test]
#[cfg(unix)]
fn the_recipes_of_the_docs_run() {
    let Some(samples) = corpus().map(|corpus| corpus.with_file_name("more-samples")) else { return };
    let folder = Folder::new();
    for (name, sample) in [
        ("Player.arkprofile", "ark-evolved/Player.arkprofile"),
        ("Tribe.arktribe", "ark-evolved/Tribe.arktribe"),
        ("World.ark", "ark-evolved/World.ark"),
        ("Dragonwilds.sav", "dragonwilds/World-7.sav"),
        ("Stats.sav", "qube-2/MainStatsSaveGame.sav"),
        ("Prospect.json", "icarus/Prospect.json"),
    ] {
        folder.write(name, &std::fs::read(samples.join(sample)).unwrap());
    }
    let printed = folder.run_the_recipes_of("docs/other-games.md").ok();
    for line in [
        "TotalEngramPoints: 5019 -> 6000",
        "-> \"Night Owls\"",
        "208 CW_BuildingSM_Relic_Skull_C",
        "Dragonwilds.sav: 3 replaced",
        "SessionPasswd: \"\" -> \"hunter2\"",
        "TotalMovesTaken: 442 -> 100",
        "TotalPlayTimeClassic: 0.0 -> 90.5",
        "Prospect.json: 9 replaced",
        "ProspectInfo.Cost: 0 -> 50",
    ] {
        assert!(printed.contains(line), "{line} is not in {printed}");
    }
    assert!(String::from_utf8(folder.read("Prospect.json")).unwrap().contains("\t\t\"Cost\": 50,\n"));
}
