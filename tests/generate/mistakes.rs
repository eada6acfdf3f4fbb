//! A mistake in `gvas.toml` is reported with its line.

use crate::game::*;

#[test]
fn each_mistake_has_its_line() {
    let folder = Folder::of_the_game();
    let replaced = [
        ("format = 1", "format = 2", 1, "reads gvas.toml format 1, not 2"),
        ("format = 1", "format = 1\nclasses = ['Sav']", 2, "the nearest is `Save`"),
        ("saves = [\"early\"]", "save = ['early']", 5, "unknown field `save`"),
        ("saves = [\"early\"]", "saves = ['late']", 5, "`late` does not exist"),
        ("\"early.usmap\"", "'none.usmap'", 6, "`none.usmap` does not exist"),
        ("\"Release\"", "'early'", 9, "an earlier version has the name"),
        ("\"Early\"", "'Early'\nchangelist = 1", 4, "is the oldest version"),
    ];
    let appended = [
        ("engine = '9.9'", 12, "expected an engine release"),
        ("changelist = 1", 9, "is in a save of an earlier version too"),
        ("changelist = 2", 9, "is not reached by every save"),
        ("custom_version = { guid = 'x', number = 1 }", 12, "32 hex digits"),
        ("[[versions]]\nname = 'Late'", 13, "needs `saves`, `mappings` or both"),
        ("[types.Pets]", 12, "the nearest is `Pet`"),
        ("[types.Pet]\nrename = 'Save'", 13, "another type has the name `Save`"),
        ("[types.Pet]\nrename = 'a b'", 13, "cannot be a name in Rust"),
        ("[types.Pet]\nfields.Levl.omit = true", 13, "the nearest is `Level`"),
        ("[types.Pet]\nfields.Level.rename = 'mood'", 13, "another field has the name `mood`"),
        ("[types.Pet]\nfields.Level.since = 'Late'", 13, "no version has the name `Late`"),
        ("[types.Pet]\nfields.Level.type = 'u8 }'", 13, "expected a Rust path or type"),
        ("[types.Pet]\nfields.Level.with = 'crate::level'", 13, "`with` needs a `type`"),
        ("[types.EMood]\nfields.Calm.omit = true", 13, "an enum has no fields"),
    ];
    let replaced = replaced.map(|(old, new, line, cause)| (VERSIONS.replace(old, new), line, cause));
    let appended = appended.map(|(more, line, cause)| (format!("{VERSIONS}{more}"), line, cause));
    for (toml, line, cause) in replaced.into_iter().chain(appended) {
        let error = folder.try_generate(&toml).unwrap_err();
        assert!(
            error.line() == Some(line) && error.message().contains(cause),
            "{error} should be {cause:?} on line {line}"
        );
        assert!(error.file().unwrap().ends_with("gvas.toml"));
    }
}

#[test]
fn a_damaged_input_is_named() {
    let folder = Folder::of_the_game();
    folder.write("release/b.sav", &folder.read("release/a.sav")[..30]);
    assert!(folder.try_generate(VERSIONS).unwrap_err().file().unwrap().ends_with("b.sav"));
}

#[test]
fn the_file_may_be_saved_as_windows_does() {
    let folder = Folder::of_the_game();
    let text = format!("\u{feff}{}", VERSIONS.replace('\n', "\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = folder.generate(VERSIONS);
    assert_eq!(folder.try_generate(text).unwrap().rust, clean);
    assert_eq!(folder.try_generate(utf16).unwrap().rust, clean);
}
