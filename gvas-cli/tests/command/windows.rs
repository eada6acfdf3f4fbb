//! What goes wrong on Windows. `many_files.rs` has the patterns that its shells do not expand.

use crate::common::Folder;
use gvas_codec::bytes::*;

fn gold(amount: i32) -> Vec<u8> {
    save(&[int("Gold", amount)])
}

/// A save that names Zoë, in UTF-16 as the engine writes it.
fn named() -> Vec<u8> {
    save(&[tag("Name", "Str", &[], &[&ints(&[-4])[..], b"Z\0o\0\xEB\0\0\0"].concat())])
}

#[test]
fn json_in_a_pipe_is_ascii_on_windows_and_reads_back() {
    let folder = Folder::with(&named());
    folder.write("b.sav", &save(&[]));
    folder.write("Zoë.sav", &named());
    let spelling = if cfg!(windows) { r"Zo\u00eb" } else { "Zoë" };
    for line in ["to-json a.sav", "get a.sav Name", "diff a.sav b.sav --json", "info Zoë.sav --json"] {
        let json = folder.run(line).stdout;
        assert!(json.contains(spelling) && json.is_ascii() == cfg!(windows), "{line}: {json}");
    }
    folder.write("a.json", folder.run("to-json a.sav").ok().as_bytes());
    folder.run("from-json a.json -o back.sav").ok();
    assert_eq!(folder.read("back.sav"), named());
}

#[test]
fn json_in_a_file_of_our_own_is_utf8() {
    let folder = Folder::with(&named());
    folder.run("get a.sav Name -o name.json").ok();
    assert_eq!(folder.read("name.json"), "\"Zoë\"\n".as_bytes());
}

#[test]
fn a_key_needs_no_double_quotes_which_windows_shells_swallow() {
    let folder =
        Folder::with(&save(&[map("Doors", "Str", "Int", &[[string("Lab_2"), ints(&[4])].concat()])]));
    assert_eq!(folder.get("Doors['Lab_2']"), "4");
    folder.run("get a.sav Doors['Lab_2]").fails(2, &["Doors"]);
}

#[test]
fn a_dropped_save_is_described_and_left_as_it_is() {
    let folder = Folder::with(&gold(1));
    let text = folder.run("a.sav").ok();
    for part in ["verdict", "/Script/Test.Save", "gvas show \"a.sav\""] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!((folder.read("a.sav"), folder.names("").len()), (gold(1), 1));

    folder.write("photo.png", b"\x89PNG");
    folder.run("photo.png").fails(2, &["photo.png"]);
    folder.run("shwo").fails(2, &["show"]);
}

#[test]
fn a_path_of_more_than_260_characters_is_written_and_restored() {
    let name = format!("{}a.sav", "a-folder-with-a-long-name/".repeat(12));
    let folder = Folder::new();
    folder.write(&name, &gold(1));
    folder.run(&format!("set {name} Gold 2")).ok();
    assert_eq!([folder.read(&name), folder.read(&format!("{name}.bak"))], [gold(2), gold(1)]);
    folder.run(&format!("restore {name}")).ok();
    assert_eq!(folder.read(&name), gold(1));
}

#[test]
fn a_read_only_save_is_replaced_only_by_force_and_stays_read_only() {
    let folder = Folder::with(&gold(1));
    folder.write("b.sav", &gold(1));
    let permissions = || std::fs::metadata(folder.path("b.sav")).unwrap().permissions();
    let mut read_only = permissions();
    read_only.set_readonly(true);
    std::fs::set_permissions(folder.path("b.sav"), read_only).unwrap();
    for (files, amount) in [("b.sav", 2), ("*.sav", 3)] {
        folder.run(&format!("set {files} Gold {amount}")).fails(2, &["b.sav", "read-only", "--force"]);
        assert_eq!([folder.read("a.sav"), folder.read("b.sav")], [gold(1), gold(amount - 1)]);
        folder.run(&format!("set {files} Gold {amount} --force")).ok();
        assert_eq!((folder.read("b.sav"), permissions().readonly()), (gold(amount), true));
    }
}

#[cfg(windows)]
mod on_windows {
    use super::*;
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    /// Opens a file as a virus scanner does: others may read it, but not rename or delete it.
    fn hold(folder: &Folder, name: &str) -> File {
        const FILE_SHARE_READ: u32 = 1;
        File::options().read(true).share_mode(FILE_SHARE_READ).open(folder.path(name)).unwrap()
    }

    #[test]
    fn an_editor_may_be_a_script_on_the_path() {
        let folder = Folder::with(&gold(1));
        folder.write("b.sav", &gold(2));
        folder.run("to-json b.sav -o edited.json").ok();
        folder.write("bin/code.cmd", b"@copy /y edited.json %2\r\n");
        let edit = |editor: &str| {
            crate::common::run(
                folder.command("edit a.sav").env("VISUAL", editor).env("PATH", folder.path("bin")),
            )
        };
        edit("missing --wait").fails(2, &["cannot run the editor `missing --wait`"]);
        edit("code --wait").ok();
        assert_eq!(folder.read("a.sav"), gold(2));
    }

    #[test]
    fn a_write_waits_for_a_file_that_is_held_for_a_moment() {
        let folder = Folder::with(&gold(1));
        let held = hold(&folder, "a.sav");
        let mut edit = folder.command("set a.sav Gold 2").spawn().unwrap();
        // The backup gets its name just before the first attempt to replace the save.
        while !folder.path("a.sav.bak").exists() {
            assert!(edit.try_wait().unwrap().is_none(), "the command gave up");
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(Duration::from_millis(100));
        drop(held);
        assert!(edit.wait().unwrap().success());
        assert_eq!([folder.read("a.sav"), folder.read("a.sav.bak")], [gold(2), gold(1)]);
    }

    #[test]
    fn a_file_that_stays_held_leaves_no_backup_and_no_other_file_changed() {
        let folder = Folder::with(&gold(1));
        folder.write("b.sav", &gold(1));
        let _held = hold(&folder, "b.sav");
        for files in ["b.sav", "*.sav"] {
            folder.run(&format!("set {files} Gold 2")).fails(2, &["b.sav", "virus scanner"]);
            assert_eq!(folder.names(""), ["a.sav", "b.sav"]);
            assert_eq!([folder.read("a.sav"), folder.read("b.sav")], [gold(1), gold(1)]);
        }
    }
}
