//! `diff --json` and `patch`.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::corpus;
use std::fs;

/// A map whose keys are structs, so that a path can name an entry only by its position.
fn pals(entries: &[(i32, i32)]) -> Vec<u8> {
    let entry = |(id, level): &(i32, i32)| [list(&[guid("Id", *id)]), list(&[int("Level", *level)])].concat();
    map("Pals", "Struct", "Struct", &Vec::from_iter(entries.iter().map(entry)))
}

fn items(elements: &[(&str, i32)]) -> Vec<u8> {
    let item = |(id, count): &(&str, i32)| list(&[text("Id", id), int("Count", *count)]);
    structs("Items", "Item", &Vec::from_iter(elements.iter().map(item)))
}

/// A folder with `target` as `a.sav`, and in `p.json` what leads from `old` to `new`.
fn prepared(old: &[Vec<u8>], new: &[Vec<u8>], target: &[Vec<u8>]) -> Folder {
    let folder = Folder::with(&save(target));
    folder.write("old.sav", &save(old));
    folder.write("new.sav", &save(new));
    folder.run("diff old.sav new.sav --json -o p.json").fails(1, &[]);
    folder
}

#[track_caller]
fn assert_patched(folder: &Folder, expected: &[Vec<u8>]) {
    folder.run("patch a.sav p.json").ok();
    folder.write("expected.sav", &save(expected));
    assert!(folder.read("a.sav") == save(expected), "{}", folder.run("diff expected.sav a.sav").stdout);
}

#[track_caller]
fn assert_refused(folder: &Folder, causes: &[&str]) {
    let before = (folder.read("a.sav"), folder.names(""));
    folder.run("patch a.sav p.json").fails(2, &[causes, &["a.sav was not changed", "p.json"]].concat());
    assert_eq!((folder.read("a.sav"), folder.names("")), before);
}

#[test]
fn entries_that_have_shifted_are_found_by_their_keys() {
    let folder = prepared(
        &[pals(&[(1, 5), (2, 5), (3, 5)])],
        &[pals(&[(2, 6), (3, 5), (4, 1)])],
        &[pals(&[(9, 5), (3, 5), (8, 5), (2, 5), (1, 5)])],
    );
    assert_patched(&folder, &[pals(&[(9, 5), (3, 5), (8, 5), (2, 6), (4, 1)])]);
}

#[test]
fn elements_that_have_shifted_are_found_by_their_ids() {
    let folder = prepared(
        &[items(&[("axe", 1), ("rope", 1), ("map", 1)])],
        &[items(&[("axe", 2), ("rope", 1)])],
        &[items(&[("map", 1), ("cup", 1), ("rope", 1), ("axe", 1)])],
    );
    assert_patched(&folder, &[items(&[("cup", 1), ("rope", 1), ("axe", 2)])]);
}

#[test]
fn an_id_may_lie_deep_inside_a_byte_array_that_has_not_changed() {
    let chests = |all: &[(i32, i32, i32)]| {
        let chest = |(id, state, wear): &(i32, i32, i32)| {
            let model = byte_array("Model", &list(&[guid("Group", 99), guid("Id", *id)]));
            list(&[text("Kind", "chest"), model, int("State", *state), int("Wear", *wear)])
        };
        [structs("Chests", "Chest", &Vec::from_iter(all.iter().map(chest)))]
    };
    let [old, new] = [0, 1].map(|state| chests(&[(1, 0, 0), (2, state, 0), (3, 0, 0)]));
    assert_patched(&prepared(&old, &new, &chests(&[(2, 0, 7), (3, 0, 7)])), &chests(&[(2, 1, 7), (3, 0, 7)]));
    assert_refused(
        &prepared(&old, &new, &chests(&[(1, 0, 0), (3, 0, 0)])),
        &["nothing here has the id Model.Id="],
    );
}

#[test]
fn an_element_without_an_id_is_found_by_its_content_and_else_is_called_a_guess() {
    let slots = |all: &[(i32, i32)]| {
        let slot =
            |(size, count): &(i32, i32)| list(&[int("Row", 1), int("Size", *size), int("Count", *count)]);
        [structs("Slots", "Slot", &Vec::from_iter(all.iter().map(slot)))]
    };
    let [old, new] = [0, 5].map(|count| slots(&[(1, 0), (2, count), (3, 0)]));
    let shifted = prepared(&old, &new, &slots(&[(2, 0), (3, 0)]));
    assert!(!shifted.run("patch a.sav p.json --dry-run").stderr.contains("guess"));
    assert_patched(&shifted, &slots(&[(2, 5), (3, 0)]));

    let changed = prepared(&old, &new, &slots(&[(1, 0), (9, 0)]));
    changed.run("patch a.sav p.json --dry-run").fails(0, &["Slots[1].Count", "this place is a guess"]);
    assert_patched(&changed, &slots(&[(1, 0), (9, 5)]));

    let [old, new] = [0, 5].map(|count| slots(&[(1, 0), (1, count), (1, 0)]));
    assert!(!prepared(&old, &new, &old).run("patch a.sav p.json").stderr.contains("guess"));
    prepared(&old, &new, &slots(&[(1, 0), (1, 0)])).run("patch a.sav p.json").fails(0, &["is a guess"]);
}

#[test]
fn what_was_empty_can_be_filled() {
    let made = |names: &[&str], blob: &[u8]| {
        let tags = counted(&Vec::from_iter(names.iter().map(|name| string(name))));
        [structure("Tags", "GameplayTagContainer", &tags), byte_array("Blob", blob)]
    };
    let [empty, full] = [made(&[], &[]), made(&["A.B"], &list(&[int("Level", 1)]))];
    assert_patched(&prepared(&empty, &full, &empty), &full);
    assert_patched(&prepared(&full, &empty, &full), &empty);
}

#[test]
fn a_patch_leads_from_the_old_save_to_the_new_one_byte_for_byte() {
    let numbers = |all: &[i32]| array("L", "Int", &Vec::from_iter(all.iter().map(|one| ints(&[*one]))));
    let long = |name, number: i64| tag(name, "Int64", &[], &number.to_le_bytes());
    let blob = |level| byte_array("Blob", &list(&[int("Level", level)]));
    let pet = structure("Pet", "Pet", &list(&[tag("Kind", "Name", &[], &string("cat")), long("Age", 3)]));
    let old = [int("Gone", 1), int("Wider", 2), numbers(&[1, 2, 3, 4]), blob(1), pals(&[(1, 1), (3, 1)])];
    let new = [long("Wider", 2), pet, numbers(&[0, 1, 3, 4, 5]), blob(2), pals(&[(1, 1), (2, 1), (3, 1)])];
    assert_patched(&prepared(&old, &new, &old), &new);
    assert_patched(&prepared(&new, &old, &new), &old);
}

#[test]
fn one_conflict_stops_every_change() {
    let old = [int("Gold", 120), pals(&[(1, 5)])];
    let new = [int("Gold", 95), pals(&[(1, 6)]), int("Luck", 1)];
    let refused = |target: &[Vec<u8>], causes: &[&str]| assert_refused(&prepared(&old, &new, target), causes);
    refused(&[int("Gold", 120), pals(&[(1, 7)])], &["line 2", "expects 5, and the save has 7"]);
    refused(&[int("Gold", 120), pals(&[(2, 5)])], &["line 2", "nothing here has the key"]);
    refused(&[pals(&[(1, 5)])], &["line 1", "the save has no `Gold`"]);
    refused(&new, &["3 lines do not apply"]);
}

#[test]
fn large_numbers_that_a_double_cannot_tell_apart_still_conflict() {
    let id = |number: i64| [tag("Id", "Int64", &[], &number.to_le_bytes())];
    for large in [1 << 53, 1 << 60] {
        assert_refused(&prepared(&id(large), &id(0), &id(large + 1)), &["conflict"]);
    }
}

#[test]
fn a_patch_may_be_saved_as_people_and_their_tools_do() {
    let line = r#"{"new": 95, "old": 120.0, "path": "Gold", "change": "changed"}"#;
    let utf16 = format!("\u{feff}{line}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{line}\r\n\r\n"), format!("[\n{}\n]", line.replace(", ", ",\n"))];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let folder = Folder::with(&save(&[int("Gold", 120)]));
        folder.write("p.json", &bytes);
        assert_patched(&folder, &[int("Gold", 95)]);
    }
}

#[test]
fn what_is_no_patch_is_refused() {
    let change = |path, new| format!(r#"{{"change":"changed","path":"{path}","old":120,"new":{new}}}"#);
    for (patch, cause) in [
        ("Gold: 120 -> 95".to_owned(), "not valid JSON"),
        (r#"{"Gold": 95}"#.to_owned(), "a patch is what `gvas diff --json` prints"),
        (change("Gold", "\"much\""), "Gold"),
        (change("L[*]", "1"), "must name one value"),
        ([change("Gold", "1"), change("Gold", "2")].join("\n"), "line 1 changes this too"),
    ] {
        let folder = Folder::with(&save(&[int("Gold", 120)]));
        folder.write("p.json", patch.as_bytes());
        assert_refused(&folder, &[cause]);
    }
    Folder::new().run("patch - -").fails(2, &["but not both"]);
}

#[test]
fn the_result_may_go_elsewhere_and_a_missing_tag_is_borrowed() {
    let folder = Folder::with(&save(&[]));
    folder.write("like.sav", &save(&[int("Luck", 1)]));
    folder.write("p.json", br#"{"change":"added","path":"Luck","old":null,"new":7}"#);
    assert_refused(&folder, &["Luck"]);
    folder.run("patch a.sav p.json --like like.sav -o out.sav").ok();
    assert_eq!([folder.read("out.sav"), folder.read("a.sav")], [save(&[int("Luck", 7)]), save(&[])]);
}

#[test]
fn one_real_world_can_be_patched_into_another() {
    let Some(corpus) = corpus() else { return };
    let folder = Folder::new();
    folder.write("a.sav", &fs::read(corpus.join("palworld/early/unicode-saves/Level.sav")).unwrap());
    fs::copy(corpus.join("palworld/early/Level-tricky-unicode-player-name.sav"), folder.path("b.sav"))
        .unwrap();
    folder.run("diff a.sav b.sav --json -o p.json").fails(1, &[]);
    assert!(folder.run("patch a.sav p.json").ok().lines().count() > 1000);
    assert!(!folder.run("diff a.sav b.sav").stdout.contains(" -> "));
}

#[test]
fn an_edit_of_a_real_world_follows_its_pal_to_another_position() {
    const PALS: &str = "worldSaveData.CharacterSaveParameterMap";
    let Some(corpus) = corpus() else { return };
    let level = |position: usize| format!("{PALS}[{position}].value.RawData.SaveParameter.Level");
    let folder = Folder::new();
    fs::copy(corpus.join("palworld/current/v1_stats/Level.sav"), folder.path("old.sav")).unwrap();
    folder.run(&format!("set old.sav {} 77 -o new.sav", level(5))).ok();
    folder.run("diff old.sav new.sav --json -o p.json").fails(1, &[]);
    folder.run(&format!("remove old.sav {PALS}[2] -o a.sav")).ok();

    let report = folder.run("patch a.sav p.json").ok();
    assert!(report.starts_with(&level(4)) && report.lines().count() == 1, "{report}");
    assert_eq!(folder.get(&level(4)), "77");
    assert_eq!(folder.run("diff new.sav a.sav").stdout.lines().count(), 1);
}

#[test]
fn a_second_application_changes_nothing() {
    let (old, new) = ([items(&[("sword", 1)])], [items(&[("sword", 1), ("rope", 1)])]);
    let folder = prepared(&old, &new, &old);
    assert_patched(&folder, &new);
    assert_refused(&folder, &["already"]);

    let folder = prepared(&old, &new, &[items(&[("map", 1), ("sword", 1)])]);
    assert_patched(&folder, &[items(&[("map", 1), ("rope", 1), ("sword", 1)])]);
    assert_refused(&folder, &["already"]);
}

#[test]
fn new_types_opaque_values_and_other_suffixes_arrive_as_they_are() {
    let with_a_suffix = |number: i32, letter: &str| {
        structure("Bag", "Bag", &list(&[int(&format!("Gold_{number}_{}", letter.repeat(32)), number)]))
    };
    let old = [array("L", "Float", &[floats(&[1.0])]), with_a_suffix(2, "A")];
    let new = [
        array("L", "Double", &[doubles(&[0.1])]),
        with_a_suffix(5, "B"),
        structure("Own", "Game", &[1, 2, 3, 4, 5, 6, 7]),
    ];
    assert_patched(&prepared(&old, &new, &old), &new);
}

#[test]
fn guids_that_go_are_found_after_an_earlier_one_has_gone() {
    let unlocked = |ids: &[i32]| {
        [structs("Unlocked", "Guid", &Vec::from_iter(ids.iter().map(|id| ints(&[*id, 7, 7, 7]))))]
    };
    let folder = prepared(&unlocked(&[1, 2, 3, 8, 9]), &unlocked(&[1, 2, 3]), &unlocked(&[1, 3, 8, 9, 4]));
    assert_patched(&folder, &unlocked(&[1, 3, 4]));
}

#[test]
fn each_element_of_a_long_fixed_array_is_changed() {
    let element = |index, value| {
        [string("A"), string("IntProperty"), ints(&[4, index]), vec![0], ints(&[value])].concat()
    };
    let [old, new] = [1, 2].map(|value| Vec::from_iter((0..2000).map(|index| element(index, value + index))));
    assert_patched(&prepared(&old, &new, &old), &new);
}
