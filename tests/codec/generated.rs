//! Committed files that code writes must match that code.

#[path = "../../examples/rebuild_fixtures/saves.rs"]
pub mod fixtures;

use gvas_codec::{saves_in, workspace};
use gvas_runtime::__private::lock_text;
use gvas_runtime::Save;
use std::fs;
use std::path::Path;

#[test]
fn the_layout_lock_is_current() {
    let (locked, current) = (fs::read_to_string(workspace("schema/layouts.lock")).unwrap(), lock_text());
    let difference = locked.lines().zip(current.lines()).find(|(old, new)| old != new);
    assert!(locked == current, "schema/layouts.lock is stale; run `cargo regenerate`\n{difference:#?}");
}

#[test]
fn every_derived_layout_is_in_the_lock() {
    let lock = lock_text();
    let mut locked: Vec<_> = lock.lines().filter_map(|line| line.split(' ').next()).collect();
    let declared = derived_types(&workspace("gvas-runtime/src"));
    assert!(["Header", "Vector", "History"].iter().all(|name| declared.iter().any(|one| one == name)));
    // Two modules may use one name, so each line of the lock answers for one type.
    let is_missing =
        |name: &&String| locked.iter().position(|one| one == name).map(|at| locked.remove(at)).is_none();
    let missing: Vec<_> = declared.iter().filter(is_missing).collect();
    assert!(missing.is_empty(), "add {missing:?} to gvas-runtime/src/layouts.rs and run `cargo regenerate`");
}

/// The types below a path that derive `Wire`, directly or through `record!` or `layouts!`.
fn derived_types(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| derived_types(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    let source = fs::read_to_string(path).unwrap();
    let (mut names, mut has_derive, mut in_macro) = (Vec::new(), false, false);
    for line in source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines() {
        in_macro = matches!(line, "record! {" | "layouts! {") || (in_macro && line != "}");
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '$');
        match line.trim_start() {
            text if text.starts_with("#[derive(") => has_derive |= words.any(|word| word == "Wire"),
            text if text.starts_with(['/', '#']) => {}
            _ => {
                let Some(name) = words.skip_while(|word| !matches!(*word, "struct" | "enum")).nth(1) else {
                    continue;
                };
                if (std::mem::take(&mut has_derive) || in_macro) && !name.starts_with('$') {
                    names.push(name.to_owned());
                }
            }
        }
    }
    names
}

/// Payloads are compared, since another release of the compressor may choose other bytes.
#[test]
fn the_fixtures_are_current_and_fully_decoded() {
    let built = fixtures::all().unwrap();
    assert_eq!(saves_in(&workspace("fixtures")).len(), built.len());
    for (name, save) in built {
        let stored = Save::open(workspace("fixtures").join(name)).unwrap();
        let is_current = stored.to_payload().unwrap() == save.to_payload().unwrap()
            && stored.wrapper().kind() == save.wrapper().kind();
        assert!(is_current, "fixtures/{name} is stale; run `cargo run --example rebuild_fixtures`");
        assert_eq!(stored.properties(), save.properties(), "{name}");
        assert_eq!(stored.census().opaque_bytes, 0, "{name}");
    }
}
