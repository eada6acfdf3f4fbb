//! `gvas schema import`.

use std::fs;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/import").join(name)
}

#[test]
fn prints_a_table_or_an_enum() {
    let (header, source) = (sample("MyGameVersion.h"), sample("MyGameVersion.cpp"));
    let expected = |name| fs::read_to_string(sample(name)).unwrap();
    assert_eq!(gvas!("schema", "import", header, source).ok(), expected("expected.toml"));
    assert_eq!(gvas!("schema", "import", header, source, "--rust").ok(), expected("expected.rs"));
}

#[test]
fn the_table_may_go_to_a_file_that_is_no_source() {
    let folder = crate::common::Folder::new();
    for name in ["MyGameVersion.h", "MyGameVersion.cpp"] {
        folder.write(name, &fs::read(sample(name)).unwrap());
    }
    let import =
        |output: &str| folder.run(&format!("schema import MyGameVersion.h MyGameVersion.cpp -o {output}"));
    assert_eq!(import("game.toml").ok(), "");
    assert_eq!(folder.read("game.toml"), fs::read(sample("expected.toml")).unwrap());
    import("MyGameVersion.h").fails(2, &["would replace"]);
}

#[test]
fn a_refusal_names_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let (header, source) = (folder.path().join("Bad.h"), folder.path().join("Bad.cpp"));
    fs::write(&header, "enum EBad {\n  A,\n#if WITH_EDITOR\n  B,\n#endif\n};").unwrap();
    fs::write(&source, "\nconst FGuid FMyGameVersion::GUID(Seed);").unwrap();
    gvas!("schema", "import", header).fails(2, &["Bad.h: on line 3", "#if WITH_EDITOR"]);
    gvas!("schema", "import", sample("MyGameVersion.h"), source).fails(2, &["Bad.cpp: on line 2"]);
    gvas!("schema", "import", sample("MyGameVersion.h"))
        .fails(2, &["MyGameVersion.h", "give the source file"]);
}
