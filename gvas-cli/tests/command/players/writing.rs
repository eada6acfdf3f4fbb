//! A job changes all of its files, or none.

use super::{BOB, NEW, assert_holds, files_in, folder_of, world};
use gvas_codec::palworld::Generation::Current;
use gvas_codec::palworld::{HOST, NOBODY};
use gvas_codec::palworld::{hex, world::World};
use gvas_runtime::file::Backup;
use gvas_runtime::{Codec, palworld};

fn the_move() -> String {
    format!("palworld move W Ann {}", hex(NEW))
}

#[test]
fn a_dry_run_writes_nothing_and_a_real_one_keeps_backups() {
    for line in [the_move(), "palworld delete W Ann".to_owned()] {
        let folder = folder_of(world(Current));
        let account = folder.run(&format!("{line} --dry-run")).ok();
        assert_holds(&folder, world(Current));

        folder.write("W/backup/world/Level.sav", b"the game's own");
        assert_eq!(folder.run(&line).ok(), account);
        let after = files_in(&folder);
        for (name, old) in world(Current).files() {
            assert!(after.contains(&(format!("{name}.bak"), old.clone())) != after.contains(&(name, old)));
        }
        assert_eq!(folder.names("W"), [".gvas-jobs", "Level.sav", "Level.sav.bak", "Players", "backup"]);
        assert_eq!(folder.names("W/backup/world"), ["Level.sav"]);

        folder.run("restore W").ok();
        let mut live = files_in(&folder);
        live.retain(|(name, _)| name.ends_with(".sav") && !name.starts_with("backup"));
        let mut before = world(Current).files();
        before.sort();
        live.sort();
        assert!(live == before, "{line}");
    }
}

#[test]
fn a_damaged_file_stops_the_job() {
    let folder = folder_of(world(Current));
    let name = format!("Players/{}.sav", hex(BOB));
    folder.write(&format!("W/{name}"), b"GVAS");
    let before = files_in(&folder);
    folder.run(&the_move()).fails(2, &[&hex(BOB), "move it out"]);
    folder.run("palworld delete W Ann").fails(2, &[&hex(BOB)]);
    assert_eq!(files_in(&folder), before);
}

#[test]
fn a_file_that_the_game_writes_meanwhile_stops_the_job() {
    for name in [format!("W/Players/{}.sav", hex(HOST)), format!("W/Players/{}.sav", hex(NEW))] {
        let folder = folder_of(world(Current));
        let opened = palworld::World::open(folder.path("W"), &Codec::built_in()).unwrap();
        let plan = opened.move_player(palworld::HOST, hex(NEW).parse().unwrap()).unwrap();
        folder.write(&name, b"newer");
        let before = files_in(&folder);
        assert!(plan.commit(Backup::Keep).unwrap_err().message().contains("changed on disk"));
        assert_eq!(files_in(&folder), before);
    }
}

#[test]
fn a_failure_at_the_last_file_puts_the_others_back() {
    let folder = folder_of(world(Current));
    // A folder in the place of its lock keeps this file from being written.
    std::fs::create_dir(folder.path(&format!("W/Players/{}_dps.sav.gvas-lock", hex(NEW)))).unwrap();
    folder.run(&the_move()).fails(2, &["_dps.sav"]);
    assert_holds(&folder, world(Current));
}

#[test]
fn an_interrupted_swap_is_undone_before_the_next_job() {
    let before = world(Current);
    let after = World { ann: BOB, bob: HOST, pals_under: NOBODY, ..before };
    let folder = folder_of(before);
    for (side, world) in [("old", before), ("new", after)] {
        world
            .files()
            .iter()
            .for_each(|(name, bytes)| folder.write(&format!("W/gvas-unfinished-1/{side}/{name}"), bytes));
    }
    after.files().iter().take(2).for_each(|(name, bytes)| folder.write(&format!("W/{name}"), bytes));
    folder.run("palworld players W").fails(2, &["interrupted"]);

    let swap = format!("palworld move W {} {} --swap --no-backup", hex(HOST), hex(BOB));
    folder.write("W/Level.sav", b"the game has gone on");
    let untouched = files_in(&folder);
    folder.run(&swap).fails(2, &["written since", "gvas-unfinished-1"]);
    assert_eq!(files_in(&folder), untouched);

    folder.write("W/Level.sav", &after.files()[0].1);
    assert!(folder.run(&swap).stderr.contains("was undone"));
    assert_holds(&folder, after);
}
