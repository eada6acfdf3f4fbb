//! Values that depend on others: a length or a checksum beside a byte array, and a position in an array.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::games::frames::crc32;
use gvas_codec::games::indexed::{astroneer_world, seal_astroneer};

fn measured(bytes: &[u8]) -> Vec<u8> {
    save(&[
        int("DataSize", bytes.len() as i32),
        byte_array("Data", bytes),
        tag("Sum", "UInt32", &[], &crc32(bytes)),
    ])
}

#[test]
fn a_length_and_a_crc_beside_a_byte_array_follow_it() {
    let bytes = b"abcd".repeat(100);
    let folder = Folder::with(&measured(&bytes));
    folder.run("set a.sav Data[+] 1").fails(0, &["DataSize", "401"]);
    assert_eq!(folder.read("a.sav"), measured(&[&bytes[..], &[1]].concat()));

    folder.write("new.bin", b"other bytes");
    folder.run("set a.sav Data --from-file new.bin").ok();
    assert_eq!(folder.read("a.sav"), measured(b"other bytes"));
}

#[test]
fn they_follow_an_edit_inside_the_array_and_an_edit_of_the_json_form() {
    let file = |place| measured(&list(&[text("Place", place)]));
    let folder = Folder::with(&file("camp"));
    folder.write("a.json", folder.run("to-json a.sav").ok().replace("camp", "harbour").as_bytes());
    folder.run("from-json a.json -o b.sav").ok();
    folder.run("set a.sav Data.Place harbour").ok();
    assert_eq!([folder.read("a.sav"), folder.read("b.sav")], [file("harbour"), file("harbour")]);
}

#[test]
fn a_number_that_may_equal_the_length_by_chance_is_not_changed_and_needs_force() {
    let file = |bytes: &[u8]| save(&[int("Gold", 40), byte_array("Data", bytes)]);
    let folder = Folder::with(&file(&[7; 40]));
    folder.run("set a.sav Data[+] 7").fails(2, &["Gold", "41", "--force"]);
    folder.run("set a.sav Data[+] 7 --force").ok();
    assert_eq!(folder.read("a.sav"), file(&[7; 41]));
}

#[test]
fn an_element_that_others_name_by_position_stays_in_its_place() {
    let file = seal_astroneer(&astroneer_world("camp", "Rover"));
    let folder = Folder::with(&file);
    for element in ["actors[0]", "objects[0]"] {
        folder.run(&format!("remove a.sav trailer.{element}")).fails(2, &["position", "--force"]);
    }
    assert_eq!(folder.read("a.sav"), file);
    folder.run("remove a.sav trailer.objects[1].data.Items[0]").ok();
}

#[test]
fn elements_that_are_swapped_and_changed_at_once_have_moved_too() {
    let folder = Folder::with(&seal_astroneer(&astroneer_world("camp", "Rover")));
    folder.run("set a.sav trailer.objects[0].name Box trailer.objects[1].name Rover").ok();
    let mut objects: Vec<serde_json::Value> = serde_json::from_str(&folder.get("trailer.objects")).unwrap();
    objects.iter_mut().for_each(|object| object["flags"] = 9.into());
    let mut set = |swaps: bool| {
        objects.swap(0, if swaps { 2 } else { 0 });
        folder.write("objects.json", &serde_json::to_vec(&objects).unwrap());
        folder.run("set a.sav trailer.objects --json-file objects.json --dry-run")
    };
    set(false).ok();
    set(true).fails(2, &["position", "--force"]);
}
