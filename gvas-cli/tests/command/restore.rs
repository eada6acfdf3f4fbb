//! `restore`, and the order of backups.

use crate::common::Folder;
use gvas_codec::bytes::*;
use std::fs;

fn gold(amount: i32) -> Vec<u8> {
    save(&[int("Gold", amount)])
}

/// A save whose gold was 0, and has been set to each number up to `edits`.
fn edited(edits: i32) -> Folder {
    let folder = Folder::with(&gold(0));
    (1..=edits).for_each(|amount| drop(folder.run(&format!("set a.sav Gold {amount}")).ok()));
    folder
}

#[test]
fn the_newest_backup_comes_back_and_restoring_again_undoes_that() {
    let folder = edited(2);
    assert_eq!(folder.run("restore a.sav").ok(), "a.sav: restored from a.sav.bak2\n");
    assert_eq!(folder.read("a.sav"), gold(1));
    folder.run("restore a.sav").ok();
    assert_eq!(folder.read("a.sav"), gold(2));
    folder.run("restore a.sav a.sav.bak").ok();
    assert_eq!([folder.read("a.sav"), folder.read("a.sav.bak")], [gold(0), gold(0)]);
}

#[test]
fn a_plain_sort_of_the_names_is_by_age_and_the_list_is_newest_first() {
    let folder = edited(12);
    let backups = &folder.names("")[1..];
    assert_eq!(
        Vec::from_iter(backups.iter().map(|name| folder.read(name))),
        Vec::from_iter((0..12).map(gold))
    );

    let list = folder.run("restore a.sav --list").ok();
    let rows: Vec<Vec<_>> = list.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.iter().map(|row| row[0]).eq(backups.iter().rev()), "{list}");
    assert!(rows[0][1].ends_with('Z') && rows[0][2] == gold(0).len().to_string(), "{list}");
}

#[test]
fn a_new_backup_does_not_take_the_name_of_a_deleted_old_one() {
    let folder = edited(2);
    fs::remove_file(folder.path("a.sav.bak")).unwrap();
    folder.run("set a.sav Gold 3").ok();
    assert_eq!(folder.names(""), ["a.sav", "a.sav.bak2", "a.sav.bak3"]);
}

#[test]
fn a_tenth_backup_that_an_earlier_release_named_is_newer_than_the_ninth() {
    let folder = Folder::with(&gold(11));
    folder.write("a.sav.bak9", &gold(9));
    folder.write("a.sav.bak10", &gold(10));
    folder.run("restore a.sav").ok();
    assert_eq!(folder.read("a.sav"), gold(10));
    folder.run("restore a.sav").ok();
    assert_eq!(folder.read("a.sav"), gold(11));
}

#[test]
fn a_save_that_is_gone_or_ruined_comes_back() {
    let folder = edited(1);
    fs::remove_file(folder.path("a.sav")).unwrap();
    folder.run("restore a.sav").ok();
    assert_eq!(folder.read("a.sav"), gold(0));

    folder.write("a.sav", b"ruined");
    folder.run("restore a.sav").ok();
    assert_eq!([folder.read("a.sav"), folder.read("a.sav.bak2")], [gold(0), b"ruined".to_vec()]);
}

#[test]
fn without_a_sound_backup_nothing_changes() {
    let folder = edited(0);
    folder.run("restore a.sav").fails(2, &["a.sav: this file has no backup"]);
    folder.run("restore a.sav --list").fails(1, &["this file has no backup"]);
    folder.run("restore a.sav a.sav").fails(2, &["this is the file itself"]);
    folder.run("restore *.sav").fails(2, &["this takes one file"]);
    folder.run("restore -").fails(2, &["standard input has no backups"]);

    folder.write("a.sav.bak", b"junk");
    folder.run("restore a.sav").fails(2, &["a.sav.bak", "--force"]);
    folder.run("restore a.sav --force --dry-run").fails(0, &["dry run"]);
    assert_eq!((folder.read("a.sav"), folder.names("").len()), (gold(0), 2));
    folder.run("restore a.sav --force").ok();
    assert_eq!(folder.read("a.sav"), b"junk");
}
