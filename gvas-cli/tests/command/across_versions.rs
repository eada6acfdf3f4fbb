//! What `copy` and `patch` write into a save of another engine version. `tests/tools/pairs` has the random cases.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::games::indexed::{astroneer_world, open_astroneer, seal_astroneer};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Property, Save, Value};

/// A save of UE 5.1.
fn newer(properties: &[Vec<u8>]) -> Vec<u8> {
    let engine = [&[5, 0, 1, 0, 1, 0][..], &ints(&[0]), &string("UE")].concat();
    [
        b"GVAS".to_vec(),
        ints(&[3, 522, 1008]),
        engine,
        ints(&[3, 0]),
        string("/Script/Test.Save"),
        body(properties),
    ]
    .concat()
}

fn icon(parts: &[&str]) -> Vec<u8> {
    tag(
        "Icon",
        "SoftObject",
        &[],
        &[parts.iter().flat_map(|part| string(part)).collect(), ints(&[0])].concat(),
    )
}

fn marks(vectors: &[Vec<u8>]) -> Vec<u8> {
    let entries = (1..).zip(vectors).map(|(key, vector)| [&ints(&[key]), &vector[..]].concat());
    map("Marks", "Int", "Struct", &Vec::from_iter(entries))
}

#[test]
fn a_copy_splits_a_soft_path_and_widens_the_vectors_of_a_map() {
    let folder = Folder::with(&newer(&[icon(&["/Game/C", "D"])]));
    folder.write("old.sav", &save(&[icon(&["/Game/A.B"]), marks(&[floats(&[1.0, 2.0, 3.0])])]));
    folder.run("copy old.sav Icon a.sav").ok();
    folder.run("copy old.sav Marks a.sav").fails(0, &["a guess"]);
    assert_eq!(folder.read("a.sav"), newer(&[icon(&["/Game/A", "B"]), marks(&[doubles(&[1.0, 2.0, 3.0])])]));
}

#[test]
fn a_patch_widens_the_vector_that_it_adds_to_a_map() {
    let folder = Folder::with(&newer(&[marks(&[])]));
    folder.write("old.sav", &save(&[marks(&[])]));
    folder.write("new.sav", &save(&[marks(&[floats(&[1.0, 2.0, 3.0])])]));
    folder.run("diff old.sav new.sav --json -o p.json").fails(1, &[]);
    folder.run("patch a.sav p.json").ok();
    assert_eq!(folder.read("a.sav"), newer(&[marks(&[doubles(&[1.0, 2.0, 3.0])])]));
}

#[test]
fn opaque_bytes_go_only_into_a_save_of_their_own_versions() {
    let own = [structure("Own", "GameStruct", &[1, 2, 3, 4, 5, 6, 7])];
    let folder = Folder::with(&newer(&[]));
    folder.write("from.sav", &save(&own));
    folder.write("same.sav", &save(&[]));
    folder.run("copy from.sav Own a.sav --force").fails(2, &["Own", "other versions"]);
    folder.run("copy from.sav Own same.sav").ok();
    assert_eq!([folder.read("a.sav"), folder.read("same.sav")], [newer(&[]), save(&own)]);
}

#[test]
fn bytes_that_may_index_a_table_of_names_go_only_under_that_table() {
    let world = astroneer_world("camp", "Rover");
    let folder = Folder::with(&seal_astroneer(&world));
    folder.write("same.sav", &seal_astroneer(&astroneer_world("harbour", "Rover")));
    let mut other = world.clone();
    let at = other.windows(9).position(|bytes| bytes == b"Variables").unwrap();
    other[at] = b'X';
    folder.write("other.sav", &seal_astroneer(&other));

    folder.run("copy a.sav trailer.objects[1] other.sav").fails(2, &["table of names"]);
    folder.run("copy a.sav trailer.objects[1] same.sav").ok();
    assert_eq!(open_astroneer(&folder.read("same.sav")), world);
}

#[test]
fn a_member_takes_the_type_that_the_other_save_has_for_it() {
    let pals = |levels: &[Vec<u8>]| {
        [structs(
            "Pals",
            "Pal",
            &Vec::from_iter(levels.iter().map(|level| list(std::slice::from_ref(level)))),
        )]
    };
    let byte = |level| tag("Level", "Byte", &string("None"), &[level]);
    let folder = Folder::with(&save(&pals(&[byte(1)])));
    folder.write("early.sav", &save(&pals(&[int("Level", 20), int("Level", 300)])));
    folder.run("copy early.sav Pals[1] a.sav Pals[+]").fails(2, &["Level", "300"]);
    folder.run("copy early.sav Pals[0] a.sav Pals[+]").ok();
    assert_eq!(folder.read("a.sav"), save(&pals(&[byte(1), byte(20)])));
}

#[test]
fn a_copy_does_not_bring_a_type_that_the_older_engine_lacks() {
    let mut newest = Save::new(EngineRelease::V5_6, "/Script/Test.Save");
    newest.properties_mut().push(Property::new("Note", Value::Utf8Str("hello".into())).unwrap());
    let folder = Folder::with(&save(&[int("Gold", 1)]));
    folder.write("new.sav", &newest.to_bytes().unwrap());
    folder.run("copy new.sav Note a.sav").fails(2, &["Utf8StrProperty", "only since"]);

    folder.write("a.sav", &save(&[text("Note", "old")]));
    folder.run("copy new.sav Note a.sav").ok();
    assert_eq!(folder.read("a.sav"), save(&[text("Note", "hello")]));
}
