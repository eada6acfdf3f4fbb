//! Jobs on several files: all of them or none, and `restore` of a folder.

use crate::common::Folder;
use gvas_codec::bytes::*;

fn gold(amount: i32) -> Vec<u8> {
    save(&[int("Gold", amount)])
}

fn two_saves() -> Folder {
    let folder = Folder::new();
    folder.write("w/a.sav", &gold(1));
    folder.write("w/deep/b.sav", &gold(2));
    folder
}

fn contents(folder: &Folder) -> [Vec<u8>; 2] {
    ["w/a.sav", "w/deep/b.sav"].map(|name| folder.read(name))
}

#[test]
fn restore_undoes_the_last_job_and_can_be_undone() {
    let folder = two_saves();
    folder.run("restore w").fails(2, &["no job"]);
    folder.run("restore w --list").fails(1, &["no job"]);
    folder.run("set w Gold 5").ok();
    folder.run("set w Gold 6").ok();
    let listed = folder.run("restore w --list").ok();
    assert_eq!(Vec::from_iter(listed.lines().map(|line| &line[..2])), ["2\t", "2\t", "1\t", "1\t"]);

    folder.run("restore w --dry-run").ok();
    assert_eq!(contents(&folder), [gold(6), gold(6)]);
    folder.run("restore w").ok();
    assert_eq!(contents(&folder), [gold(5), gold(5)]);
    folder.run("restore w").ok();
    assert_eq!(contents(&folder), [gold(6), gold(6)]);
}

#[test]
fn restore_does_not_take_back_a_later_write_unless_forced() {
    let folder = two_saves();
    folder.run("set w Gold 5").ok();
    folder.write("w/deep/b.sav", &gold(77));
    folder.run("restore w").fails(2, &["b.sav", "written since", "--force"]);
    assert_eq!(contents(&folder), [gold(5), gold(77)]);

    folder.run("restore w --force").ok();
    assert_eq!(contents(&folder), [gold(1), gold(2)]);
    assert_eq!(folder.read("w/deep/b.sav.bak2"), gold(77));
}

#[test]
fn restore_changes_nothing_if_a_backup_is_gone() {
    let folder = two_saves();
    folder.run("set w Gold 5").ok();
    std::fs::remove_file(folder.path("w/deep/b.sav.bak")).unwrap();
    folder.run("restore w").fails(2, &["b.sav.bak", "is gone"]);
    assert_eq!(contents(&folder), [gold(5), gold(5)]);
}

#[test]
fn restore_does_not_pass_over_a_job_without_backups() {
    let folder = two_saves();
    folder.run("set w/deep Gold 5").ok();
    folder.write("w/deep/c.sav", &save(&[text("Name", "Ada")]));
    folder.run("replace w/deep --text Ada Rex --no-backup").ok();
    folder.run("restore w/deep").fails(2, &["the last job kept none"]);
    assert_eq!(contents(&folder), [gold(1), gold(5)]);
}

/// What a kill before the second rename of `set w Gold 5` leaves.
fn interrupted() -> Folder {
    let folder = two_saves();
    folder.run("set w Gold 5").ok();
    std::fs::rename(folder.path("w/.gvas-jobs/1"), folder.path("w/gvas-unfinished-2")).unwrap();
    folder.write("w/deep/b.sav", &gold(2));
    folder
}

#[test]
fn an_interrupted_job_is_not_undone_from_a_damaged_copy_or_by_a_mere_read() {
    let folder = interrupted();
    folder.run("set w/a.sav Gold 7 -o out.sav").fails(0, &["a job was interrupted"]);
    folder.run("restore w --dry-run").fails(0, &["would be undone"]);
    folder.write("w/a.sav.bak", &gold(1)[..20]);
    folder.run("restore w").fails(2, &["a.sav.bak", "gone or has changed", "gvas-unfinished-2"]);
    assert_eq!(contents(&folder), [gold(5), gold(2)]);
}

#[test]
fn an_interrupted_job_is_undone_by_the_next_write() {
    for (next, expected) in [("restore w", [1, 2]), ("set w/deep/b.sav Gold 9", [1, 9])] {
        let folder = interrupted();
        folder.run(next).fails(0, &["interrupted job was undone"]);
        assert_eq!(contents(&folder), expected.map(gold));
        assert_eq!(folder.names("w"), [".gvas-jobs", "a.sav", "deep"]);
    }
}

#[test]
fn a_whole_string_is_replaced_in_all_files_or_none() {
    let player = |id: &str| save(&[text("Owner", id), text("Note", "id 7656")]);
    let folder = Folder::new();
    folder.write("w/a.sav", &player("7656"));
    folder.write("w/b.sav", &save(&[text("Owner", "7656"), byte_array("Noise", b"\xA77656")]));
    folder.write("w/c.sav", &player("42"));
    folder.run("replace w --text 7656 42").fails(2, &["c.sav", "already in use at Owner", "--force"]);
    assert_eq!(folder.read("w/a.sav"), player("7656"));

    let report = folder.run("replace w --text 7656 76561190000000002").ok();
    assert!(report.contains("1 left in undecoded bytes at Noise"), "{report}");
    assert_eq!([folder.read("w/a.sav"), folder.read("w/c.sav")], [player("76561190000000002"), player("42")]);
    folder.run("replace w --text 7656 1").fails(1, &["no string is"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_printed_is_no_failure() {
    for line in ["set w Gold 5", "set w/a.sav Gold 5"] {
        let folder = two_saves();
        let full = std::fs::File::create("/dev/full").unwrap();
        crate::common::run(folder.command(line).stdout(full)).fails(0, &["could not be printed"]);
        assert_eq!(folder.read("w/a.sav"), gold(5));
    }
}
