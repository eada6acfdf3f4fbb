//! A folder or a pattern in the place of a file. No shell is involved, as on Windows.

use crate::common::Folder;
use gvas_codec::bytes::*;
use std::path::MAIN_SEPARATOR;

fn player(name: &str, gold: i32) -> Vec<u8> {
    save(&[text("Name", name), int("Gold", gold)])
}

/// Two saves, and two files that are none.
fn players() -> Folder {
    let folder = Folder::new();
    folder.write("p/a.sav", &player("Ada", 1));
    folder.write("p/b.SAV", &player("Bob", 2));
    folder.write("p/a.sav.bak", &player("Old", 0));
    folder.write("p/notes.txt", b"text");
    folder
}

fn printed(folder: &Folder, line: &str) -> String {
    folder.run(line).ok().replace(MAIN_SEPARATOR, "/")
}

#[test]
fn each_line_starts_with_its_file() {
    let folder = players();
    for files in ["p", "p/*.sav", "p/*", "?/?.sav"] {
        assert_eq!(printed(&folder, &format!("get {files} Gold")), "p/a.sav\t1\np/b.SAV\t2\n", "{files}");
    }
    assert_eq!(printed(&folder, "get p/a*.sav Gold"), "p/a.sav\t1\n");
    assert_eq!(printed(&folder, "find p bob --values"), "p/b.SAV\tName\t\"Bob\"\n");
}

#[test]
fn a_table_of_many_files_has_one_head() {
    let folder = Folder::new();
    for (file, level) in [("a.sav", 3), ("b.sav", 4)] {
        folder.write(file, &save(&[structure("Stats", "Stats", &list(&[int("Level", level)]))]));
    }
    assert_eq!(printed(&folder, "get *.sav Stats --fields Level --csv"), "file,Level\na.sav,3\nb.sav,4\n");
}

#[test]
fn a_pattern_works_wherever_paths_do() {
    let folder = players();
    for command in ["check", "info"] {
        let lines = folder.run(&format!("{command} p/*.sav --json")).ok();
        assert!(lines.lines().count() == 2 && lines.contains("b.SAV"), "{lines}");
        folder.run(&format!("{command} p/*.save")).fails(2, &["*.save", "no file matches this pattern"]);
    }
    folder.run("show p/*.sav").fails(2, &["this takes one file, and no pattern"]);
}

#[test]
fn brackets_in_the_name_of_a_folder_are_no_pattern() {
    let folder = Folder::new();
    folder.write("[old]/a.sav", &player("Ada", 1));
    assert_eq!(printed(&folder, "get [old]/*.sav Gold"), "[old]/a.sav\t1\n");
}

#[test]
fn a_file_that_fails_does_not_stop_the_reading_of_the_others() {
    let folder = players();
    folder.run("get p Silver").fails(1, &["2 of 2 files have no match"]);
    folder.run("find p Zed").fails(1, &["2 of 2 files have no match"]);
    folder.run("get p Gold --raw").fails(2, &["--raw takes one file"]);

    folder.write("p/aa.sav", b"junk");
    let ran = folder.run("get p Gold");
    assert_eq!(ran.stdout.lines().count(), 2);
    ran.fails(2, &["aa.sav"]);
}

#[test]
fn one_edit_changes_every_file_and_backs_each_up() {
    let folder = players();
    assert_eq!(printed(&folder, "set p Gold 7"), "p/a.sav\tGold: 1 -> 7\np/b.SAV\tGold: 2 -> 7\n");
    assert_eq!([folder.read("p/a.sav"), folder.read("p/b.SAV")], [player("Ada", 7), player("Bob", 7)]);
    assert_eq!(
        [folder.read("p/a.sav.bak2"), folder.read("p/b.SAV.bak")],
        [player("Ada", 1), player("Bob", 2)]
    );

    folder.run("remove p/*.sav Name --no-backup").ok();
    assert_eq!([folder.read("p/a.sav"), folder.read("p/b.SAV")], [(); 2].map(|()| save(&[int("Gold", 7)])));
    assert_eq!(folder.names("p").iter().filter(|name| *name != ".gvas-jobs").count(), 6);
}

#[test]
fn if_one_file_cannot_take_the_edit_none_is_written() {
    let unsuited = [(b"junk".to_vec(), 2), (save(&[text("Gold", "x"), int("Name", 1)]), 2), (save(&[]), 1)];
    for (last, code) in unsuited {
        let folder = players();
        folder.write("p/z.sav", &last);
        let before = folder.names("p");
        folder.run("set p Name Zed").fails(code, &["no file was written", "z.sav"]);
        assert_eq!((folder.names("p"), folder.read("p/a.sav")), (before, player("Ada", 1)));
    }
}

#[test]
fn a_dry_run_and_a_single_output_write_nothing() {
    let folder = players();
    let before = folder.names("p");
    assert_eq!(folder.run("set p Gold 7 --dry-run").ok().lines().count(), 2);
    folder.run("set p Gold 7 -o p/out.sav").fails(2, &["-o takes the result of one file"]);
    folder.run("remove p/*.save Gold").fails(2, &["no file matches this pattern"]);
    assert_eq!((folder.names("p"), folder.read("p/a.sav")), (before, player("Ada", 1)));
}
