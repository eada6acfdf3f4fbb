//! SPUD and Dragonwilds, against files that are built by hand.

use crate::common::*;
use gvas_codec::bytes::*;
use gvas_codec::games::spud::System::{self, Dragonwilds, Plugin};
use gvas_codec::games::spud::{Definition, chunk};
use gvas_runtime::{Codec, ErrorKind, Save};

const SYSTEMS: [System; 6] = [Plugin(1), Plugin(2), Plugin(3), Plugin(4), Dragonwilds(3), Dragonwilds(7)];

fn open(file: &[u8]) -> Save {
    opened(&Codec::built_in(), file)
}

fn values_of(system: System, object: &str) -> String {
    format!("levels[0].{object}.{}.", if system == Plugin(1) { "early_properties" } else { "properties" })
}

#[test]
fn values_stand_under_their_names_and_follow_an_edit_in_every_version() {
    for system in SYSTEMS {
        println!("{system:?}");
        let mut save = open(&system.world("axe"));
        let expected = [
            ("Count", "1"),
            ("Bag.class", r#""/Game/Bag.Bag_C""#),
            ("Bag.Slots", "[8,9]"),
            ("Bag.Seen", "[]"),
            ("Bag.Level", "0.5"),
            ("Stats.Own.Level", "12"),
            ("Rows[0].Hp", "30"),
        ];
        for object in ["placed[0]", "placed[1]", "spawned[0]"] {
            assert_shown(&save, &values_of(system, object), &expected);
        }
        let expected = [
            ("info.values", r#"{"WorldMapName":"Isle","SessionPasswd":"","Day":3}"#),
            ("levels[0].spawned[0].class", r#""/Game/Chest.Chest_C""#),
            ("levels[0].spawned[0].core.pose.translation.y", "5.0"),
            ("levels[0].spawned[0].core.control_rotation.roll", "18.0"),
            ("levels[0].destroyed[0].name", r#""Tree_C_2""#),
        ];
        assert_shown(&save, "", &expected);
        assert_eq!(save.undecoded_bytes(), 3);
        assert_eq!(notices_of(&save).contains("is unverified"), matches!(system, Plugin(_)));

        save.set(&format!("{}Bag.Label", values_of(system, "placed[0]")), "battleaxe").unwrap();
        assert_eq!(written(&save), system.world("battleaxe"));
    }
}

#[test]
fn a_class_and_a_type_that_the_file_does_not_state_are_called_guesses() {
    let save = open(&Dragonwilds(3).world("axe"));
    let chest = r#""/Game/Chest.Chest_C""#;
    assert_shown(
        &save,
        "levels[0].placed",
        &[("[0].properties.class", chest), ("[1].properties.guessed_class", chest)],
    );
    assert_eq!(type_of(&save, "info.values", "Day"), "Int?");
    assert_eq!(type_of(&save, "levels[0].placed[0].properties.Bag", "Seen"), "Set<Str>?");
    assert_eq!(type_of(&save, "levels[0].placed[0].properties", "Rows"), "Array<Row>");
}

#[test]
fn records_are_guessed_or_kept() {
    let (system, guid) = (Dragonwilds(7), ints(&[-5, 6, 7, 8]));
    let members =
        list(&[[string("Hp"), string("IntProperty"), ints(&[0, 4]), vec![0], ints(&[30])].concat()]);
    let of_one = |entry: &[&[u8]]| [ints(&[0, 1]), entry.concat()].concat();
    for (record, ty, undecoded) in [
        (of_one(&[&string("Hook")]), "Set<Str>?", 0),
        (of_one(&[&guid]), "Set<Guid>?", 0),
        (of_one(&[&guid, &members]), "Map<Guid, Struct>?", 0),
        (of_one(&[&members, &floats(&[3.0])]), "Map<Struct, Float>?", 0),
        (vec![1, 2, 3, 4, 5], "Struct", 5),
    ] {
        let object = chunk("LATS", &[system.placed(0, "One", &(vec![0], record))]);
        let save =
            open(&system.file(&[system.meta(&[("/Game/A.A_C", vec![(0, -1, 64)])], &["Record"]), object]));
        assert_eq!(
            (type_of(&save, "levels[0].placed[0].properties", "Record").as_str(), save.undecoded_bytes()),
            (ty, undecoded)
        );
    }
}

#[test]
fn a_record_that_is_not_understood_does_not_pick_the_class() {
    let system = Dragonwilds(3);
    let meta = system
        .meta(&[("/Game/A.A_C", vec![(0, -1, 64)]), ("/Game/B.B_C", vec![(1, -1, 30)])], &["Record", "Text"]);
    let save =
        open(&system.file(&[meta, chunk("LATS", &[system.placed(0, "Other", &(vec![0], string("words")))])]));
    assert_eq!(
        shown(&save, "levels[0].placed[0].properties"),
        r#"{"guessed_class":"/Game/B.B_C","Text":"words"}"#
    );
}

#[test]
fn a_new_class_is_appended_with_the_members_of_its_object() {
    for system in SYSTEMS {
        let mut save = open(&system.world("axe"));
        save.set("levels[0].spawned[0].class", "/Game/Safe.Safe_C").unwrap();
        assert_eq!(written(&save), system.world_with_a_new_class("/Game/Safe.Safe_C"), "{system:?}");
    }
}

#[test]
fn an_object_cannot_have_other_members_than_its_class() {
    let place = "levels[0].placed[0].properties";
    let mut save = open(&Dragonwilds(7).world("axe"));
    save.insert(&format!("{place}.Extra"), 1).unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &[place, "same members", "`Extra`"]);
    save.properties_mut().remove_all(&format!("{place}.Count")).unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &["`Count` is expected"]);
}

#[test]
fn chunks_that_are_not_known_are_kept_in_their_places() {
    let system = Dragonwilds(7);
    let file = |label| {
        let mut level = system.level(label);
        level.insert(2, chunk("WTHR", &[vec![1, 2]]));
        level.push(chunk("LAST", &[vec![3]]));
        system.file(&level)
    };
    let mut save = open(&file("axe"));
    let expected = r#"[{"id":"WTHR","before":"SATS","bytes":"AQI="},{"id":"LAST","bytes":"Aw=="}]"#;
    assert_eq!((shown(&save, "levels[0].other_chunks").as_str(), save.undecoded_bytes()), (expected, 6));
    save.set("levels[0].placed[0].properties.Bag.Label", "battleaxe").unwrap();
    assert_eq!(written(&save), file("battleaxe"));
}

/// Forty values that each could be a number or an object have 2^40 readings, and none gives these offsets.
fn with_endless_readings(objects: usize, classes: usize) -> Vec<u8> {
    let system = Dragonwilds(3);
    let mut definitions = vec![("/Game/Small.Small_C", vec![(0, -1, 6)])];
    definitions.extend(vec![("/Game/Wide.Wide_C", vec![(0, -1, 2); 40]); classes]);
    let object = system.placed(0, "Other", &(vec![1], ints(&[0; 80])));
    system.file(&[system.meta(&definitions, &["Part"]), chunk("LATS", &vec![object; objects])])
}

#[test]
fn the_readings_of_an_object_and_of_a_file_are_limited() {
    assert_eq!(open(&with_endless_readings(1, 1)).undecoded_bytes(), 4 + 4 + 4 + 320);
    let error = Save::from_bytes(&with_endless_readings(200, 200)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(error, &["64 times the input"]);
}

#[test]
fn inner_objects_stop_at_the_depth() {
    let system = Dragonwilds(3);
    let object = chunk("LATS", &[system.placed(0, "Doll_C", &(vec![0], vec![0; 40_000]))]);
    let file = system.file(&[system.meta(&[("/Game/Doll.Doll_C", vec![(0, -1, 2)])], &["Inner"]), object]);
    let read = move || Save::from_bytes(&file).unwrap_err().kind();
    // An unoptimized build has large frames.
    assert_eq!(
        std::thread::Builder::new().stack_size(16 << 20).spawn(read).unwrap().join().unwrap(),
        ErrorKind::Limit
    );
}

/// A file with one object of the first class.
fn with_one_object(
    system: System,
    classes: &[Definition<'_>],
    names: &[&str],
    values: (Vec<i32>, Vec<u8>),
) -> Vec<u8> {
    system.file(&[system.meta(classes, names), chunk("LATS", &[system.placed(0, "A_C_1", &values)])])
}

#[test]
fn a_class_cannot_make_more_values_than_its_object_has_bytes() {
    let system = Dragonwilds(7);
    let of_no_size = [("/Game/A.A_C", vec![(0, -1, 99); 3])];
    let save = open(&with_one_object(system, &of_no_size, &["Odd"], (vec![0; 3], Vec::new())));
    assert_mentions(&save.diagnostics()[0], &["more members than there are bytes"]);

    let alternating = [("/Game/A.A_C", Vec::from_iter((0..20).map(|member| (0, 1 + member % 2, 0))))];
    let names = ["Byte", "a/a/a/a/a/a/a/a", "b/b/b/b/b/b/b/b"];
    let save = open(&with_one_object(system, &alternating, &names, (Vec::from_iter(0..20), vec![7; 20])));
    assert_mentions(&save.diagnostics()[0], &["more members than there are bytes"]);
}

#[test]
fn values_that_look_alike_are_told_apart() {
    let place = "levels[0].placed[0].properties";
    let record_and_number = [("/Game/A.A_C", vec![(0, -1, 64), (1, -1, 6)])];
    let save = open(&with_one_object(
        Dragonwilds(3),
        &record_and_number,
        &["Rows", "Hp"],
        (vec![0, 4], ints(&[0, 0])),
    ));
    assert_shown(&save, place, &[(".Hp", "0")]);

    let record = [("/Game/A.A_C", vec![(0, -1, 64)])];
    let save = open(&with_one_object(
        Dragonwilds(7),
        &record,
        &["CustomDifficultySettings"],
        (vec![0], ints(&[0, 0])),
    ));
    assert_eq!(type_of(&save, place, "CustomDifficultySettings"), "Map<Struct, Float>?");
}

#[test]
fn a_name_does_not_make_a_file_of_the_plugin_one_of_the_fork() {
    let mut save = open(&Plugin(4).world("axe"));
    save.set("info.saved_at", "SPWN camp, on the day after the first").unwrap();
    assert_eq!(notices_of(&open(&written(&save))), notices_of(&save));
}

#[test]
fn a_list_keeps_chunks_that_are_not_known_and_is_not_called_damaged_for_them() {
    let (system, other) = (Dragonwilds(3), chunk("XTRA", &[vec![1, 2]]));
    let mut level = system.level("axe");
    level[3] = chunk("DATS", &[chunk("KILL", &[string("Tree")]), other.clone()]);
    let save = open(&system.file(&level));
    assert_eq!(shown(&save, "levels[0].destroyed[0].chunks_beside"), r#"[{"id":"XTRA","bytes":"AQI="}]"#);

    level[2] = chunk("SATS", &[other]);
    let error = Save::from_bytes(&system.file(&level)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_mentions(error, &["`SPWN`", "only `XTRA`"]);
}
