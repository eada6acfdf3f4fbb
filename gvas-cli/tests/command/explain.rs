//! `gvas explain`. `tests/tools/explain.rs` of the workspace tests the lines themselves.

use crate::common::Folder;
use gvas_codec::bytes::*;
use serde_json::{Value, json};

#[test]
fn json_has_one_object_for_each_line_and_says_where_offsets_count() {
    let inner = list(&[int("Level", 9)]);
    let file = save(&[byte_array("Pet", &zlib(&inner))]);
    let printed = Folder::with(&file).run("explain a.sav Pet.Level --json").ok();
    let lines = Vec::from_iter(printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    // The stream is followed by the end of the list and the trailer. The tag of `Level` has 10 + 16 + 9 bytes.
    let within = format!("the stream at {:#x}", file.len() - 4 - 9 - zlib(&inner).len());
    let line = |offset, length, what| json!({"offset": offset, "length": length, "path": "Pet.Level", "what": what, "within": within});
    assert_eq!(lines, [line(0, 35, "tag of Int"), line(35, 4, "Int 9")]);
}

#[test]
fn text_from_the_file_stays_text_and_a_wrong_path_is_an_answer() {
    let folder = Folder::with(&save(&[text("Na\x1Bme", "\x1B[2J")]));
    for line in ["explain a.sav", "explain a.sav --json"] {
        assert!(!folder.run(line).ok().contains('\x1B'));
    }
    folder.run("explain a.sav Gold").fails(1, &["Gold"]);
    folder.run("explain missing.sav").fails(2, &["missing.sav"]);
}

#[test]
fn a_file_that_does_not_open_is_shown_with_the_reason() {
    let ran = Folder::with(b"0123456789").run("explain a.sav");
    assert!(ran.stderr.contains("does not open"), "{}", ran.stderr);
    assert_eq!(
        ran.ok(),
        "000000     10  30 31 32 33 34 35 36 37  01234567  not known\n000008         38 39                    89\n"
    );
}
