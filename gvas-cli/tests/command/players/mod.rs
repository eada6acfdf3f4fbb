//! `gvas palworld`: on a world that is built by hand, on real ones, and where writing goes wrong.

mod checker;
mod corpus;
mod jobs;
mod odd_worlds;
mod server;
mod writing;

use crate::common::Folder;
use gvas_codec::palworld::world::World;
use gvas_codec::palworld::{Generation, HOST, Id};
use std::path::Path;

const BOB: Id = [0xB0B, 0, 0, 0];
const NEW: Id = [0x8C2F_1930_u32 as i32, 0, 0, 0];

/// Ann is the host.
fn world(generation: Generation) -> World {
    World { generation, ann: HOST, bob: BOB, is_without_ann: false, pals_under: HOST }
}

/// A folder with the world in `W`.
fn folder_of(world: World) -> Folder {
    let folder = Folder::new();
    world.files().iter().for_each(|(name, bytes)| folder.write(&format!("W/{name}"), bytes));
    folder
}

/// Every file below `W`, in order.
fn files_in(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let root = folder.path("W");
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    let entries = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let mut files: Vec<_> =
        entries.map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[track_caller]
fn assert_holds(folder: &Folder, expected: World) {
    assert_has_the_files(folder, expected.files());
}

#[track_caller]
fn assert_has_the_files(folder: &Folder, expected: Vec<(String, Vec<u8>)>) {
    let found = files_in(folder);
    let names = |files: &[(String, Vec<u8>)]| Vec::from_iter(files.iter().map(|(name, _)| name.clone()));
    assert_eq!(names(&found), names(&expected));
    for ((name, found), (_, expected)) in found.iter().zip(&expected) {
        folder.write("expected.sav", expected);
        assert!(found == expected, "{name}:\n{}", folder.run(&format!("diff expected.sav W/{name}")).stdout);
    }
}
