//! The jobs on a world with several guilds. Each result is compared, byte for byte, with records that the test has changed by hand.

mod check;
mod copy;
mod delete;
mod give_and_clone;
mod lists;
mod real;
#[cfg(unix)]
mod recipes;
mod sequences;

use super::{assert_has_the_files, files_in};
use crate::common::Folder;
use gvas_codec::palworld::server::Server;
use gvas_codec::palworld::{Generation, Id};
use gvas_runtime::Guid;
use serde_json::Value;

/// The guilds `G1` and `G3`, of two players each.
fn server(generation: Generation) -> Server {
    Server::with_players(generation, 1..=4)
}

fn put(folder: &Folder, below: &str, world: &Server) {
    world.files().iter().for_each(|(name, bytes)| folder.write(&format!("{below}/{name}"), bytes));
}

/// A folder with the world in `W`.
fn folder_of(world: &Server) -> Folder {
    let folder = Folder::new();
    put(&folder, "W", world);
    folder
}

#[track_caller]
fn assert_holds(folder: &Folder, expected: &Server) {
    assert_has_the_files(folder, expected.files());
}

/// Runs a job that must succeed, and returns its account.
#[track_caller]
fn job(folder: &Folder, line: &str) -> String {
    folder.run(&format!("palworld {line} --no-backup")).ok()
}

/// Runs a job that must be refused for these causes, and must write nothing.
#[track_caller]
fn refused(folder: &Folder, line: &str, causes: &[&str]) {
    let before = files_in(folder);
    folder.run(&format!("palworld {line}")).fails(2, causes);
    assert!(files_in(folder) == before, "{line}");
}

fn rows(folder: &Folder, list: &str) -> Vec<Value> {
    let ran = folder.run(&format!("palworld {list} --json"));
    assert!(ran.code < 2, "{}", ran.stderr);
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The last `N` ids at a path of the level. A job puts a new record at the end of its section.
fn last_ids<const N: usize>(folder: &Folder, path: &str) -> [Id; N] {
    let printed = folder.run(&format!("get W/Level.sav worldSaveData.{path}")).ok();
    let ids = printed.lines().map(|line| line.trim_matches('"').parse::<Guid>().unwrap());
    let ids = Vec::from_iter(ids.map(|id| id.words().map(|word| word as i32)));
    ids[ids.len() - N..].try_into().unwrap()
}

#[test]
fn each_job_has_a_true_dry_run_and_is_undone_by_restore() {
    let mut world = server(Generation::Current);
    world.guilds[0].bases.push([9; 4]);
    let pal = gvas_codec::palworld::hex(world.characters[0].key.1);
    for line in [
        "copy S P11 W".to_owned(),
        "give W P1 Sword 2".to_owned(),
        format!("clone W {pal} --to P4"),
        "delete W --guild G3".to_owned(),
        "delete W --offline-for 20d".to_owned(),
        "check W --fix".to_owned(),
    ] {
        let folder = folder_of(&world);
        put(&folder, "S", &Server::with_players(Generation::Current, 11..=12));
        let account = folder.run(&format!("palworld {line} --dry-run")).stdout;
        assert_holds(&folder, &world);

        assert!(!account.is_empty() && folder.run(&format!("palworld {line}")).ok() == account, "{line}");
        assert!(folder.read("W/Level.sav") != world.files()[0].1, "{line}");
        folder.run("restore W").ok();
        let mut live = files_in(&folder);
        live.retain(|(name, _)| name.ends_with(".sav"));
        assert!(live == world.files(), "{line}");
    }
}
