//! `copy`.

use crate::common::Folder;
use gvas_codec::bytes::*;

fn axe() -> Vec<u8> {
    list(&[tag("Id", "Name", &[], &string("axe")), tag("Wear", "Int64", &[], &7_i64.to_le_bytes())])
}

fn item(id: &str) -> Vec<u8> {
    list(&[tag("Id", "Name", &[], &string(id))])
}

fn doors(keys: &[i32]) -> Vec<u8> {
    map("Doors", "Int", "Int", &Vec::from_iter(keys.iter().map(|key| ints(&[*key, key * 10]))))
}

/// `from.sav` beside an `a.sav` that has these properties.
fn beside(properties: &[Vec<u8>]) -> Folder {
    let folder = Folder::with(&save(properties));
    let items = structs("Items", "Item", &[item("rope"), axe()]);
    folder.write(
        "from.sav",
        &save(&[int("Gold", 7), items, doors(&[1, 2]), structure("Held", "Item", &axe())]),
    );
    folder
}

#[test]
fn a_value_brings_the_types_that_the_other_save_has_never_seen() {
    let folder = beside(&[int("Gold", 1)]);
    let source = folder.read("from.sav");
    folder.run("copy from.sav Held a.sav").ok();
    assert_eq!(folder.run("copy from.sav Gold a.sav").ok(), "Gold: 1 -> 7\n");
    assert_eq!(folder.read("a.sav"), save(&[int("Gold", 7), structure("Held", "Item", &axe())]));
    assert_eq!([folder.read("a.sav.bak"), folder.read("from.sav")], [save(&[int("Gold", 1)]), source]);
}

#[test]
fn an_element_is_appended_and_an_entry_brings_its_key() {
    let folder = beside(&[structs("Bag", "Item", &[item("map")]), doors(&[5])]);
    folder.run("copy from.sav Items[Id=axe] a.sav Bag[+]").ok();
    folder.run("copy from.sav Doors[1] a.sav Doors[+]").ok();
    assert_eq!(folder.read("a.sav"), save(&[structs("Bag", "Item", &[item("map"), axe()]), doors(&[5, 2])]));
}

#[test]
fn an_entry_goes_under_its_own_key_unless_another_place_is_named() {
    let folder = beside(&[map("Doors", "Int", "Int", &[ints(&[5, 50]), ints(&[1, 0])])]);
    folder.run("copy from.sav Doors[0] a.sav").ok();
    folder.run("copy from.sav Doors[1] a.sav -o added.sav").ok();
    assert_eq!(folder.read("added.sav"), save(&[doors(&[5, 1, 2])]));
    folder.run("copy from.sav Doors[1] a.sav Doors[0]").fails(2, &["had the key 5, which is gone"]);
    folder.run("copy from.sav Doors[1] a.sav Doors[0] --force").ok();
    assert_eq!(folder.read("a.sav"), save(&[doors(&[2, 1])]));
}

#[test]
fn a_new_property_may_get_another_name_and_go_to_another_file() {
    let folder = beside(&[]);
    folder.run("copy from.sav Gold a.sav Silver -o out.sav").ok();
    assert_eq!([folder.read("out.sav"), folder.read("a.sav")], [save(&[int("Silver", 7)]), save(&[])]);
}

#[test]
fn several_targets_need_all() {
    let folder = beside(&[structs("Bag", "Item", &[item("map"), item("map")])]);
    folder.run("copy from.sav Held a.sav Bag[Id=map]").fails(2, &["--all"]);
    folder.run("copy from.sav Held a.sav Bag[Id=map] --all").ok();
    assert_eq!(folder.read("a.sav"), save(&[structs("Bag", "Item", &[axe(), axe()])]));
}

#[test]
fn what_does_not_suit_is_refused() {
    let properties = [text("Gold", "x"), structure("Held", "Pet", &list(&[])), doors(&[2])];
    let folder = beside(&properties);
    folder.run("copy from.sav Gold a.sav").fails(2, &["a.sav", "Gold", "expected Str"]);
    folder.run("copy from.sav Held a.sav").fails(2, &["Held", "Pet", "Item"]);
    folder.run("copy from.sav Doors[1] a.sav Doors[+]").fails(2, &["Doors", "key"]);
    folder.run("copy from.sav Items[*] a.sav Held").fails(2, &["from.sav", "only one can be copied"]);
    folder.run("copy from.sav Glod a.sav").fails(1, &["from.sav", "Gold"]);
    assert_eq!((folder.read("a.sav"), folder.names("").len()), (save(&properties), 2));
}
