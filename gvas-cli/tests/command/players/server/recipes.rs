//! The recipes of `docs/palworld.md`, on worlds that have the names and the ids of its examples.

use super::{job, put, rows};
use crate::common::Folder;
use gvas_codec::bytes::int;
use gvas_codec::palworld::Generation::Current;
use gvas_codec::palworld::server::{Part, Server};
use gvas_codec::palworld::{HOST, NOBODY, file, hex, inner};

#[test]
fn the_recipes_of_the_docs_run() {
    let (mut world, mut old_world) =
        (Server::with_players(Current, 1..=7), Server::with_players(Current, 11..=12));
    world.character(Part::Body.of(1)).name = Some("Rex".to_owned());
    old_world.character(Part::Body.of(11)).name = Some("Mia".to_owned());
    world.guilds[2].name = "Night Owls".to_owned();
    world.items(Part::Bag.of(3)).slots.push((4, "PalSphere", 99, NOBODY));
    world.dynamic_items[0].1 = "AssaultRifle_Default1";
    let folder = Folder::new();
    put(&folder, "MyWorld", &world);
    put(&folder, "OldWorld", &old_world);
    let options = inner("OptionWorldData", &[inner("Settings", &[int("DropItemMaxNum", 9)])]);
    folder.write("MyWorld/WorldOption.sav", &file("PalWorldOptionSaveGame", &[options]));
    job(&folder, &format!("move MyWorld Rex {}", hex(HOST)));
    job(&folder, "move MyWorld P7 8C2F1930000000000000000000000000");
    for (old, new) in [(Part::BoxPal.of(3), "1331AC6A"), (Part::Base.of(3), "5B11F0D2")] {
        folder.run(&format!("replace MyWorld --guid {} {new:0<32} --no-backup", hex(old))).ok();
    }

    let printed = folder.run_the_recipes_of("docs/palworld.md").ok();
    for line in
        ["(Rex) gets 50 of PalSphere", "(Rex) gets 1 of AssaultRifle", "(Night Owls) is deleted", "ExpRate"]
    {
        assert!(printed.contains(line), "{line} is not in {printed}");
    }
    let players = rows(&folder, "players MyWorld");
    let players = players
        .iter()
        .map(|row| format!("{} {} {}", &row["id"].as_str().unwrap()[..8], row["name"], row["pals"]));
    assert_eq!(
        Vec::from_iter(players),
        [
            "8C2F1930 \"Rex\" 4",
            "7A000002 \"P2\" 3",
            "7A000003 \"P3\" 3",
            "7A000004 \"P4\" 3",
            "D775665B \"Mia\" 3"
        ]
    );
    assert_eq!(
        Vec::from_iter(rows(&folder, "bases MyWorld").iter().map(|base| &base["guild"])),
        ["G1", "G7"]
    );
    folder.run("palworld check MyWorld").ok();
}
