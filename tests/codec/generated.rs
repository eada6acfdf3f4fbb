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

/// A layout shows only the name of a constant, so the lock would miss a change to its value.
#[test]
fn the_lock_gives_the_value_of_each_constant_that_a_layout_names() {
    let lock = lock_text();
    let (layouts, tables) = lock.split_once("\n# Constants\n").unwrap();
    let spells_bytes = |line: &&str| line.contains("[magic") || line.contains("[chunk");
    let expressions =
        layouts.lines().filter(|line| !spells_bytes(line)).filter_map(|line| line.split_once('['));
    let words = expressions
        .flat_map(|(_, text)| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    // A gate such as `V5_0`, or one of SPUD's versions, has its number beside it.
    let words = words.filter(|word| !word.starts_with("V5_") && *word != "SPUD");
    let constants: Vec<_> = words
        .filter(|word| {
            word.len() > 3 && word.starts_with(char::is_alphabetic) && *word == word.to_uppercase()
        })
        .collect();
    assert!(constants.contains(&"HAS_GUID"));
    // These two choose how an array is held in memory, and every choice has the same bytes.
    for name in constants.into_iter().filter(|name| !["GUID", "SHORT"].contains(name)) {
        assert!(tables.contains(&format!("{name} = ")), "the lock lacks the value of {name}");
    }
    for line in ["HAS_GUID = 0x02", "IntProperty = Int", "Vector3f = Vector with f32, in /Script/CoreUObject"]
    {
        assert!(tables.lines().any(|found| found == line), "{line}");
    }
    assert!(!tables.contains("refused"));
}

/// Payloads are compared, since another release of the compressor may choose other bytes.
#[test]
fn the_fixtures_are_current_and_fully_decoded() {
    let built = fixtures::all().unwrap();
    assert_eq!(saves_in(&workspace("fixtures")).len(), built.len());
    for (name, save) in built {
        let stored = Save::open(workspace("fixtures").join(name)).unwrap();
        let is_current = stored.to_payload().unwrap() == save.to_payload().unwrap()
            && stored.wrapper().name() == save.wrapper().name();
        assert!(is_current, "fixtures/{name} is stale; run `cargo run --example rebuild_fixtures`");
        assert_eq!(stored.properties(), save.properties(), "{name}");
        assert_eq!(stored.census().opaque_bytes, 0, "{name}");
    }
}
