//! The hand-made cases, and the real saves.

use gvas_codec::{corpus, table, workspace};
use gvas_runtime::{Limits, ReadOptions, Save};
use std::fs;

/// Reads a file, and checks that both the stream and the whole file come back identical.
#[track_caller]
fn exact(file: &[u8], name: &str, opaque_at_most: &str) -> Save {
    let (wrapper, payload) = gvas_codec::unwrap(file, &Limits::default()).expect(name);
    let save =
        gvas_runtime::Codec::built_in().from_payload(wrapper, &payload, &ReadOptions::default()).expect(name);
    assert!(save.to_payload().expect(name) == *payload, "{name}: the stream differs");
    assert!(save.to_bytes().expect(name) == file, "{name}: the file differs");
    // The tables count nothing that lies inside a byte array.
    let outside = gvas_codec::undecoded(file).census().opaque_bytes;
    assert!(outside <= opaque_at_most.parse().unwrap(), "{name}: {outside} opaque bytes");
    let opaque = save.census().opaque_bytes;
    assert_eq!(save.diagnostics().iter().map(|one| one.size).sum::<usize>(), opaque, "{name}");
    save
}

#[test]
fn every_case_holds() {
    let cases = table(&workspace("tests/cases/CASES.tsv"));
    assert!(cases.len() >= 35);
    for case in cases {
        let (name, expected) = (case.get("file"), case.get("expected"));
        let file = fs::read(workspace("tests/cases").join(name)).unwrap();
        if expected == "error" {
            assert!(Save::from_bytes(&file).is_err(), "{name}");
            continue;
        }
        let save = exact(&file, name, case.get("opaque_at_most"));
        let value = save.get(case.get("path")).expect(name);
        let found = (value.as_str().map(|text| format!("\"{text}\"")))
            .or(value.as_i64().map(|number| number.to_string()))
            .or(value.as_f64().map(|number| number.to_string()));
        assert_eq!(found.as_deref(), Some(expected), "{name}");

        let mut options = ReadOptions::default();
        options.strict = true;
        assert_eq!(Save::from_bytes_with(&file, &options).is_ok(), save.diagnostics().is_empty(), "{name}");
    }
}

#[test]
fn every_real_save_matches_the_manifest() {
    let Some(corpus) = corpus() else { return };
    let rows = table(&corpus.join("MANIFEST.tsv"));
    assert!(rows.len() >= 90);
    for row in rows {
        let name = row.get("path");
        let save = exact(&fs::read(corpus.join(name)).unwrap(), name, row.get("undecoded"));
        if !matches!(row.get("int_path"), "" | "-") {
            let found = save.get(row.get("int_path")).expect(name).as_i64();
            assert_eq!(found, Some(row.get("int_value").parse().unwrap()), "{name}");
        }
    }
}
