//! Committed files that code writes must match that code.

#[path = "../../examples/rebuild_fixtures/saves.rs"]
pub mod fixtures;

use gvas_codec::{saves_in, workspace};
use gvas_runtime::__private::lock_text;
use gvas_runtime::Save;
use std::fs;

#[test]
fn the_layout_lock_is_current() {
    let (locked, current) = (fs::read_to_string(workspace("schema/layouts.lock")).unwrap(), lock_text());
    let difference = locked.lines().zip(current.lines()).find(|(old, new)| old != new);
    assert!(locked == current, "schema/layouts.lock is stale; run `cargo regenerate`\n{difference:#?}");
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
