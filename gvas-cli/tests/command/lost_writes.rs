//! No write loses an edit: not to a second writer, a kill, a link, or a change of owner.

use crate::common::Folder;
use gvas_codec::bytes::*;
use std::process::Stdio;

const REPLACE: &str =
    "replace w --guid 00000001000000000000000000000000 00000002000000000000000000000000 --no-backup";

#[test]
fn of_two_edits_at_once_each_that_succeeds_is_in_the_file() {
    for _ in 0..20 {
        let folder = Folder::with(&save(&[int("A", 0), int("B", 0), byte_array("X", &[0; 200_000])]));
        let start = |name| {
            folder
                .command(&format!("set a.sav {name} 1"))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        };
        let done = ["A", "B"].map(start).map(|mut child| child.wait().unwrap().success());
        assert_ne!(done, [false; 2]);
        assert_eq!(["A", "B"].map(|name| folder.get(name) == "1"), done);
        assert!(folder.names("").iter().all(|name| name == "a.sav" || name.starts_with("a.sav.bak")));
    }
}

#[test]
fn an_export_that_differs_is_backed_up() {
    let folder = Folder::with(&save(&[int("Gold", 120)]));
    folder.run("to-json a.sav -o a.json").ok();
    folder.run("to-json a.sav -o a.json").ok();
    assert_eq!(folder.names(""), ["a.json", "a.sav"]);

    let edited = String::from_utf8(folder.read("a.json")).unwrap().replace("120", "777");
    folder.write("a.json", edited.as_bytes());
    folder.run("to-json a.sav -o a.json").fails(0, &["backup: a.json.bak"]);
    assert_eq!(folder.read("a.json.bak"), edited.as_bytes());
}

#[test]
fn the_database_recipe_serves_an_uncompressed_save_and_never_erases_one() {
    let database = b"SQLite format 3\0 and its pages";
    let folder = Folder::with(&save(&[byte_array("Db", database)]));
    folder.write("packed.bin", database);
    folder.run("unwrap packed.bin -o game.db").ok();
    assert_eq!(folder.read("game.db"), database);
    folder.run("wrap game.db --like packed.bin -o new.bin").ok();
    assert_eq!(folder.read("new.bin"), database);

    folder.write("empty.db", b"");
    folder.run("wrap empty.db --as chunked -o other.bin").fails(2, &["empty"]);
    folder.run("set a.sav Db --from-file empty.db").fails(2, &["empty", "--force"]);
    folder.write("text", b"no database");
    folder
        .run("set a.sav Db --from-file text --dry-run")
        .fails(2, &["the old bytes were an SQLite database"]);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    #[test]
    fn the_new_file_and_the_backup_have_the_old_owner_and_mode() {
        let folder = Folder::with(&save(&[int("Gold", 0)]));
        fs::set_permissions(folder.path("a.sav"), Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else this tests the mode.
        let _ = chown(folder.path("a.sav"), Some(65534), Some(65533));
        let rights =
            |name| folder.path(name).metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = rights("a.sav");
        folder.run("set a.sav Gold 1").ok();
        assert_eq!([rights("a.sav"), rights("a.sav.bak")], [before; 2]);
    }

    #[test]
    fn a_read_only_file_needs_force_and_a_hard_link_is_mentioned() {
        let folder = Folder::with(&save(&[int("Gold", 0)]));
        fs::set_permissions(folder.path("a.sav"), Permissions::from_mode(0o444)).unwrap();
        fs::hard_link(folder.path("a.sav"), folder.path("other")).unwrap();
        folder.run("set a.sav Gold 1").fails(2, &["read-only", "--force"]);
        folder.run("set a.sav Gold 1 --force").fails(0, &["hard links"]);
        assert_eq!(folder.read("a.sav"), save(&[int("Gold", 1)]));
    }

    #[test]
    fn a_linked_folder_is_followed_once_and_a_pipe_is_skipped() {
        let folder = Folder::new();
        folder.write("w/Level.sav", &save(&[guid("Id", 1)]));
        folder.write("disk/p.sav", &save(&[guid("Id", 1)]));
        for (target, link) in
            [("../disk", "w/Players"), ("../disk", "w/Same"), (".", "w/loop"), ("gone", "w/Lost")]
        {
            symlink(target, folder.path(link)).unwrap();
        }
        assert!(
            std::process::Command::new("mkfifo").arg(folder.path("w/pipe.sav")).status().unwrap().success()
        );
        assert!(folder.run("check w").ok().ends_with("2 of 2 saves are exact\n"));
        folder.run(REPLACE).fails(0, &["skipped w/Lost", "skipped w/pipe.sav"]);
        assert_eq!(folder.read("disk/p.sav"), save(&[guid("Id", 2)]));
        assert!(folder.run("to-json disk/p.sav -o /dev/stdout").ok().contains("gvas_json"));
        folder.run("to-json disk/p.sav -o w/pipe.sav").fails(2, &["not a regular file"]);
    }

    #[test]
    fn a_draft_that_is_not_in_the_save_is_kept() {
        for (line, editor) in [("edit a.sav", "true"), ("edit a.sav --dry-run", "sed -i.old s/120/777/")] {
            let folder = Folder::with(&save(&[int("Gold", 120)]));
            fs::create_dir(folder.path("drafts")).unwrap();
            let ran = crate::common::run(
                folder.command(line).env("VISUAL", editor).env("TMPDIR", folder.path("drafts")),
            );
            let draft = &folder.names("drafts")[0];
            ran.fails(0, &[draft, "gvas from-json"]);
        }
    }

    /// Other systems do not enforce this cap.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_save_that_will_not_fit_in_memory_is_refused() {
        let count = 12 << 20;
        let strings = tag(
            "L",
            "Array",
            &string("StrProperty"),
            &[ints(&[count]), vec![0; 4 * count as usize]].concat(),
        );
        let folder = Folder::with(&save(&[strings]));
        let mut capped = std::process::Command::new("sh");
        capped
            .args(["-c", "ulimit -v 300000 && exec \"$0\" check \"$1\"", env!("CARGO_BIN_EXE_gvas")])
            .arg(folder.path("a.sav"));
        crate::common::run(&mut capped).fails(2, &["not enough memory"]);
    }
}
