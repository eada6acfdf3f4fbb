//! The programs in the last release's docs that need files, which a doctest does not have.

use crate::game::Folder;
use gvas_codec::bytes::*;
use gvas_codec::palworld::world::World;
use gvas_codec::palworld::{Generation, HOST};
use gvas_codec::{program, workspace};
use gvas_runtime::Save;

/// The block of a page that no doctest runs.
fn program_of(page: &str, fence: &str) -> String {
    let all = std::fs::read_to_string(workspace("tests/released/rust.md")).unwrap();
    let (_, rest) = all.split_once(&format!("## {page}\n\n```{fence}\n")).unwrap();
    rest.split("```").next().unwrap().to_owned()
}

fn run(folder: &Folder, main: &str) {
    folder.write("main.rs", main);
    program::stdout_of(program::compiled(folder.path(), "generate").current_dir(folder.path()));
}

#[test]
fn the_readmes_program_adds_gold() {
    let folder = Folder::new();
    folder.write("Slot1.sav", save(&[int("Gold", 20)]));
    run(&folder, &program_of("README.md", "rust,no_run"));
    assert_eq!(std::fs::read(folder.path().join("Slot1.sav")).unwrap(), save(&[int("Gold", 120)]));
}

#[test]
fn the_program_for_a_new_game_changes_a_world() {
    let world = World {
        generation: Generation::Current,
        ann: HOST,
        bob: [0xB, 0, 0, 0],
        is_without_ann: false,
        pals_under: HOST,
    };
    let folder = Folder::new();
    folder.write("Level.sav", &world.files()[0].1);
    folder.generate("format = 1\n[[versions]]\nname = 'Only'\nsaves = ['Level.sav']\n");
    run(&folder, &program_of("docs/new-game.md", "rust,ignore"));
    let [old, new] = [world.files()[0].1.clone(), std::fs::read(folder.path().join("Level.sav")).unwrap()]
        .map(|file| Save::from_bytes(&file).unwrap());
    assert!(!old.properties().diff(new.properties()).is_empty());
}
