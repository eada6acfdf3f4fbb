//! The names in a generated module, which must survive what is added later, and its structs for classes.

use crate::game::*;
use gvas_codec::bytes::*;
use gvas_runtime::edit::{self, Input, SetOptions};
use gvas_runtime::{Save, version::EngineRelease};

const ONE_FOLDER: &str = "format = 1\nversions = [{ name = 'Only', saves = ['saves'] }]";

/// Each public type and field, the fields after the name of their struct.
fn names_in(rust: &str) -> Vec<String> {
    let mut owner = "";
    let mut names = Vec::new();
    for line in rust.lines() {
        match Vec::from_iter(line.split([' ', ':']))[..] {
            ["pub", "struct" | "enum" | "type", name, ..] => owner = name,
            ["", "", "", "", "pub", field, ..] if field != "const" => {
                names.push(format!("{owner}.{}", &line[8..]))
            }
            _ => continue,
        }
        names.push(owner.to_owned());
    }
    names
}

/// A struct with a map whose values nothing names.
fn with_slots(name: &str, member: &str) -> Vec<u8> {
    let entry = [ints(&[1]), list(&[int(member, 1)])].concat();
    structure(name, name, &list(&[map("Slots", "Int", "Struct", &[entry])]))
}

#[test]
fn a_name_comes_from_the_place_and_a_later_save_renames_nothing() {
    let folder = Folder::new();
    folder.write(
        "saves/b.sav",
        at(1, &[with_slots("Chest", "Gold"), int("Open", 1), structure("Note", "Text", &list(&[]))]),
    );
    let before = folder.generate(ONE_FOLDER);
    assert_has(&before, &["pub struct ChestSlotsValue {", "pub struct TextStruct {"]);

    let wide = list(&Vec::from_iter((0..100).map(|number| int(&format!("N{number}"), 1))));
    let colliding = [
        int("bOpen", 1),
        structure("Other", "ChestSlotsValue", &list(&[])),
        structure("Chest", "Chest", &wide),
    ];
    folder.write("saves/a.sav", at(1, &[with_slots("Bag", "Weight")]));
    folder.write("saves/c.sav", at(1, &colliding));
    let after = folder.generate(ONE_FOLDER);
    assert_has(
        &after,
        &["pub struct BagSlotsValue {", "pub struct ChestSlotsValueStruct {", "pub b_open: Option<i32>"],
    );
    let kept = names_in(&after);
    assert_eq!(Vec::from_iter(names_in(&before).into_iter().filter(|name| !kept.contains(name))), [""; 0]);
}

#[test]
fn a_version_that_names_a_struct_adds_that_name_and_keeps_the_first() {
    let folder = Folder::new();
    let entry = [ints(&[1]), list(&[int("Gold", 1)])].concat();
    folder.write("old.sav", at(1, &[map("Slots", "Int", "Struct", &[entry])]));
    let mut named = Save::new(EngineRelease::V5_4, "/Script/Test.Save");
    let mut options = SetOptions::default();
    options.property_type =
        Some("MapProperty(IntProperty, StructProperty(Purse(/Script/Test)))".parse().unwrap());
    edit::set(&mut named, &"Slots".parse().unwrap(), Input::Json("[]"), &options).unwrap();
    folder.write("new.sav", named.to_bytes().unwrap());
    let rust = folder.generate("format = 1\nversions = [{ name = 'Old', saves = ['old.sav'] }, { name = 'New', saves = ['new.sav'] }]");
    assert_has(&rust, &["pub struct SaveSlotsValue {", "pub type Purse = SaveSlotsValue;"]);
}

#[test]
fn a_gvas_toml_may_use_the_names_of_the_last_release() {
    let folder = Folder::new();
    folder.write("saves/a.sav", at(1, &[with_slots("Bag", "Weight"), with_slots("Chest", "Gold")]));
    let rust = folder.generate(&format!(
        "{ONE_FOLDER}\n[types.SlotsValue2]\nrename = 'Purse'\nfields.Gold.rename = 'coins'"
    ));
    assert_has(&rust, &["pub struct Purse {", "pub coins: Option<i32>", "pub struct BagSlotsValue {"]);
}

#[test]
fn other_files_in_a_folder_are_skipped_with_a_note() {
    let folder = Folder::new();
    folder.write("saves/Telemetry.sav", b"{\"crashes\": 0}");
    folder.write("saves/readme.txt", b"hello");
    assert!(folder.try_generate(ONE_FOLDER).unwrap_err().message().contains("no save that opens"));
    folder.write("saves/a.sav", at(1, &[int("Gold", 1)]));
    assert_has(
        &folder.try_generate(ONE_FOLDER).unwrap().notes.join("\n"),
        &["Telemetry.sav: not a GVAS save", "readme.txt, which is not"],
    );
    assert!(folder.try_generate(ONE_FOLDER.replace("'saves'", "'saves/Telemetry.sav'")).is_err());
}

const BY_CLASS: &str = r#"
use gvas_runtime::{Result, Save, file::Backup};
use saves::ActorData;

fn main() -> Result<()> {
    let mut save = Save::open("other.sav")?;
    let mut root: saves::Save = save.typed()?;
    for actor in root.actors.iter_mut().flatten() {
        match &mut actor.data {
            Some(ActorData::Door(door)) => door.angle = door.angle.map(|angle| angle + 1),
            Some(ActorData::Chest(chest)) => chest.angle = Some("wide".to_owned()),
            Some(ActorData::Other(other)) => assert_eq!(other.rest.unknown().count(), 1),
            None => {}
        }
    }
    save.set_typed(&root)?;
    save.write_file("other.sav", Backup::Skip).map(drop)
}
"#;

#[test]
fn each_class_that_is_named_beside_its_data_gets_a_struct() {
    let actor = |class: &str, member: Vec<u8>| {
        list(&[byte_array("Data", &list(&[member])), text("ActorClass", &format!("/Game/{class}.{class}_C"))])
    };
    let world = |angle, opening: &str, more: &[Vec<u8>]| {
        let actors =
            [&[actor("Door", int("Angle", angle)), actor("Chest", text("Angle", opening))], more].concat();
        at(1, &[structs("Actors", "Actor", &actors)])
    };
    let more = [actor("Lamp", int("Angle", 7)), list(&[byte_array("Data", &[])])];
    let folder = Folder::new();
    folder.write("saves/a.sav", world(1, "shut", &[]));
    folder.write("other.sav", world(89, "ajar", &more));
    assert_has(
        &folder.generate(ONE_FOLDER),
        &[
            "#[gvas(class_in = \"ActorClass\")]",
            "#[gvas(class = \"/Game/Door.Door_C\")]\n    Door(Box<Door>),",
        ],
    );
    folder.run(BY_CLASS);
    assert_eq!(folder.read("other.sav"), world(90, "wide", &more));
}

const OF_THE_FIRST_TWO: &str = r#"
use gvas_runtime::{Result, Save};

fn main() -> Result<()> {
    for (file, is_released, id) in [("early/a.sav", false, Some(7)), ("release/a.sav", true, None), ("middle.sav", true, None)] {
        let save = Save::open(file)?;
        assert_eq!(save.versions().supports(saves::GameVersion::Release), is_released);
        assert_eq!(save.typed::<saves::Save>()?.id_early, id);
    }
    let _ = (saves::GameVersion::Early, saves::Save { best: Some(saves::Pet::default()), ..Default::default() });
    Ok(())
}
"#;

#[test]
fn a_program_survives_a_version_that_is_listed_between_the_others() {
    let folder = Folder::of_the_game();
    folder.write("middle.sav", at(3, &[text("Id", "x"), int("Fame", 1)]));
    folder.write("hotfix.sav", at(1, &[int("Id", 8)]));
    let between = "name = 'Hotfix'\nsaves = ['hotfix.sav']\n[[versions]]\nname = 'Beta'\nsaves = ['middle.sav']\n[[versions]]\nname = \"Release\"";
    for toml in [VERSIONS.to_owned(), VERSIONS.replace("name = \"Release\"", between)] {
        folder.generate(&toml);
        folder.run(OF_THE_FIRST_TWO);
    }
}

#[test]
fn an_enum_and_a_variant_keep_their_names_from_later_rivals() {
    let of = |name: &str, ty: &str, value: &str| {
        tag(name, "Enum", &string(ty), &string(&format!("{ty}::{value}")))
    };
    let folder = Folder::new();
    folder.write("saves/a.sav", at(1, &[of("First", "Item", "Foo_Bar")]));
    folder.write(
        "saves/b.sav",
        at(1, &[of("First", "Item", "FooBar"), structure("Second", "item", &list(&[]))]),
    );
    let expected = [
        "pub enum Item {",
        "pub struct ItemStruct {",
        "#[gvas(name = \"Foo_Bar\")]\n    FooBar,",
        "    FooBarName,",
    ];
    assert_has(&folder.generate(ONE_FOLDER), &expected);
}

#[test]
fn an_empty_container_of_another_type_is_not_the_fields_type() {
    let folder = Folder::new();
    folder.write("saves/a.sav", at(1, &[byte_array("Few", &[]), map("Prices", "Struct", "Struct", &[])]));
    folder.write(
        "saves/b.sav",
        at(
            1,
            &[
                tag("Few", "Array", &string("IntProperty"), &ints(&[1, 5])),
                map("Prices", "Int", "Int", &[ints(&[1, 2])]),
            ],
        ),
    );
    let rust = folder.generate(ONE_FOLDER);
    assert_has(&rust, &["pub few: Option<Vec<i32>>", "pub prices: Option<Map<i32, i32>>"]);
    assert!(!rust.contains("property_type"), "{rust}");
}
