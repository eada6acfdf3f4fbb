//! An edit that the game would misread is put right, refused, or comes with a warning.

use crate::common::Folder;
use gvas_codec::bytes::*;

const SET_PLACE: &str = "set a.sav Place a_longer_name";

fn place(name: &str) -> [Vec<u8>; 1] {
    [text("Place", name)]
}

fn enumerator(name: &str) -> Vec<u8> {
    tag("Mode", "Enum", &string("EMode"), &string(name))
}

/// Each makes a file around one place name. Its sizes are worked out here, apart from the library.
const SIZED_FILES: [fn(&str) -> Vec<u8>; 7] = [
    |name| [header(), size(&body(&place(name))), body(&place(name))].concat(),
    |name| [header(), size(&list(&place(name))), ints(&[7]), body(&place(name)), b"more".to_vec()].concat(),
    |name| [save(&place(name)), size(&save(&place(name)))].concat(),
    |name| [b"OWN!".to_vec(), size(&save(&place(name))), ints(&[1]), save(&place(name))].concat(),
    |name| [b"pmOc".to_vec(), size(&save(&place(name))), archive(&save(&place(name)))].concat(),
    |name| {
        let packed = archive(&save(&place(name)));
        [ints(&[1, packed.len() as i32 + 4]), size(&save(&place(name))), packed, b"the next level".to_vec()]
            .concat()
    },
    |name| [header(), size(&body(&place(name))), zlib(&body(&place(name)))].concat(),
];

#[test]
fn a_kept_number_that_equals_a_size_follows_the_edit() {
    for (position, file) in SIZED_FILES.into_iter().enumerate() {
        let folder = Folder::with(&file("camp"));
        let json = folder.run("to-json a.sav").ok().replace("camp", "a_longer_name");
        folder.write("a.json", json.as_bytes());
        folder.run("from-json a.json -o b.sav").ok();
        folder.run(SET_PLACE).ok();
        assert_eq!(folder.read("a.sav"), file("a_longer_name"), "layout {position}");
        assert_eq!(folder.read("b.sav"), file("a_longer_name"), "layout {position}, through JSON");
    }
}

#[test]
fn a_number_that_equals_a_size_by_chance_is_left_alone() {
    let among_many =
        |name| [vec![7; 100], size(&save(&place("camp"))), vec![7; 100], save(&place(name))].concat();
    // The list is 256 bytes long, which the last zero of one number and the 1 after it also spell.
    let across_two = |name| {
        [header(), list(&[text("Place", name), text("Pad", &"x".repeat(165))]), ints(&[0, 1, 0])].concat()
    };
    assert_eq!(across_two("camp").len(), header().len() + 256 + 12);
    for file in [&among_many as &dyn Fn(&'static str) -> Vec<u8>, &across_two] {
        let folder = Folder::with(&file("camp"));
        folder.run(SET_PLACE).ok();
        assert_eq!(folder.read("a.sav"), file("a_longer_name"));
    }
}

#[test]
fn a_size_in_front_of_a_nested_list_follows_the_edit() {
    let file = |front: &[u8], name| {
        save(&[byte_array("B", &[front, &size(&body(&place(name))), &body(&place(name))].concat())])
    };
    let line = "set a.sav B.Place a_longer_name";
    let explained = Folder::with(&file(&[0; 4], "camp"));
    explained.run(line).ok();
    assert_eq!(explained.read("a.sav"), file(&[0; 4], "a_longer_name"));

    let named = Folder::with(&file(&string("Actor"), "camp"));
    named.run(line).fails(2, &["--force"]);
    named.run(&format!("{line} --force")).ok();
    assert_eq!(named.read("a.sav"), file(&string("Actor"), "a_longer_name"));
}

#[test]
fn kept_bytes_that_may_be_a_checksum_are_named() {
    let digest = vec![0xA7; 20];
    let blob = list(&place("camp"));
    let cases = [
        ([save(&place("camp")), digest.clone()].concat(), SET_PLACE, "after the properties"),
        ([archive(&save(&place("camp"))), digest.clone()].concat(), SET_PLACE, "unknown meaning"),
        (save(&[text("Place", "camp"), int("SaveCRC", 9)]), SET_PLACE, "`SaveCRC` may be a checksum"),
        (
            save(&[text("Place", "camp"), int("SaveCRC", 9)]),
            "remove a.sav Place",
            "`SaveCRC` may be a checksum",
        ),
        (
            save(&[structure("S", "S", &[blob.clone(), digest].concat())]),
            "set a.sav S.Place tent",
            "checksum",
        ),
    ];
    for (file, line, warning) in cases {
        Folder::with(&file).run(line).fails(0, &[warning]);
    }
    let explained = Folder::with(&SIZED_FILES[0]("camp")).run(&format!("{SET_PLACE} --no-backup"));
    assert!(explained.stderr.contains("equalled a size") && !explained.stderr.contains("checksum"));
}

#[test]
fn a_guess_is_shown_and_warned_of() {
    let point = [string("a"), ints(&[0, 0, 0])].concat();
    let row = [ints(&[1, 2, 3, 4]), list(&[int("Hp", 1)])].concat();
    let folder =
        Folder::with(&save(&[map("M", "Name", "Struct", &[point]), map("ById", "Struct", "Struct", &[row])]));
    assert!(folder.run("show a.sav").ok().contains("M: Map<Name, Vector> (a guess)"));
    assert!(folder.run("show a.sav M[0].value").ok().contains("Vector is a guess"));
    folder.run("set a.sav M[\"a\"].x 5").fails(0, &["Vector is a guess"]);
    assert_eq!(folder.run("set a.sav ById[0].value.Hp 2 --no-backup").stderr, "");

    folder.write("a.json", folder.run("to-json a.sav").ok().replace("5.0", "6.0").as_bytes());
    folder.run("from-json a.json -o a.sav").fails(0, &["Vector is a guess"]);
}

#[test]
fn an_edit_that_would_leave_a_value_opaque_is_refused() {
    let names = array("L", "Byte", &[string("E::A"), string("E::B")]);
    for (property, path) in [(names.clone(), "L[0]"), (byte_array("B", &list(&[names])), "B.L[0]")] {
        let file = save(&[property]);
        let folder = Folder::with(&file);
        crate::common::run(folder.command(&format!("set a.sav {path}")).arg(""))
            .fails(2, &["would become opaque"]);
        assert_eq!((folder.read("a.sav"), folder.names("").len()), (file, 1));
    }
}

#[test]
fn a_short_enum_name_gets_its_prefix() {
    let folder = Folder::with(&save(&[
        enumerator("EMode::Hard"),
        array("L", "Enum", &[string("E::A")]),
        structure("S", "S", &list(&[enumerator("EMode::Hard")])),
    ]));
    folder.run(r#"set a.sav Mode Easy L[+] B S {"Mode":"Easy"}"#).ok();
    let expected = [
        enumerator("EMode::Easy"),
        array("L", "Enum", &[string("E::A"), string("E::B")]),
        structure("S", "S", &list(&[enumerator("EMode::Easy")])),
    ];
    assert_eq!(folder.read("a.sav"), save(&expected));
    folder.run("set a.sav Mode None").ok();
    assert_eq!(folder.get("Mode"), "\"EMode::None\"");
}

#[test]
fn setting_a_whole_value_keeps_what_is_opaque_inside_it() {
    let padded = |number| structure("Inner", "Padded", &[&list(&[int("A", number)])[..], b"TAIL"].concat());
    let row = |number| list(&[padded(number), structure("Own", "Packed", &[0xA7; 7])]);
    let file = |number| save(&[structure("V", "Row", &row(number)), structs("L", "Row", &[row(number)])]);
    let folder = Folder::with(&file(1));
    folder.run(r#"set a.sav V {"Inner":{"A":9}} L [{"Inner":{"A":9}}]"#).ok();
    assert_eq!(folder.read("a.sav"), file(9));
    folder.run("set a.sav L []").fails(2, &["11 opaque bytes were inside the old value"]);
    assert_eq!(folder.read("a.sav"), file(9));
    folder.run("set a.sav L [] --force").ok();
}

#[test]
fn opaque_bytes_move_with_their_element() {
    let row = |id: i32| list(&[int("Id", id), structure("Own", "Packed", &[0xA0 + id as u8; 7])]);
    let folder = Folder::with(&save(&[structs("L", "Row", &[1, 2, 3].map(row))]));
    for (ids, rows) in
        [(r#"[{"Id":2},{"Id":3},{"Id":1}]"#, vec![row(2), row(3), row(1)]), (r#"[{"Id":1}]"#, vec![row(1)])]
    {
        folder.run(&format!("set a.sav L {ids} --force")).ok();
        assert_eq!(folder.read("a.sav"), save(&[structs("L", "Row", &rows)]));
    }
}

#[test]
fn a_short_enum_name_finds_its_entry_and_a_guid_is_found_under_a_wrong_guess() {
    let like_a_colour =
        [0x3F8A_1234_u32, 0x41AA_5678, 0xBE12_3456, 0x4455_6677].map(u32::to_le_bytes).concat();
    let file = |count, id: &[u8]| {
        save(&[
            map("M", "Enum", "Int", &[[string("E::B"), ints(&[count])].concat()]),
            map("G", "Struct", "Int", &[[id, &ints(&[0])].concat()]),
        ])
    };
    let folder = Folder::with(&file(1, &like_a_colour));
    folder.run("set a.sav M[\"B\"] 5").ok();
    assert_eq!(folder.get("G[\"3F8A123441AA5678BE12345644556677\"]"), "0");
    folder.run("replace a.sav --guid 3F8A123441AA5678BE12345644556677 FFC00001000000020000000300000004").ok();
    assert_eq!(folder.read("a.sav"), file(5, &ints(&[0xFFC0_0001_u32 as i32, 2, 3, 4])));
}

#[test]
fn a_quantized_vector_is_a_property_list_in_ue5() {
    let ue53 = [
        &b"GVAS"[..],
        &ints(&[3, 522, 1009]),
        &[5, 0, 3, 0, 2, 0],
        &ints(&[1]),
        &string("UE"),
        &ints(&[3, 0]),
        &string("Slot"),
    ]
    .concat();
    let file = |points: &[Vec<u8>]| {
        [ue53.clone(), body(&[structs("Points", "Vector_NetQuantize", points)])].concat()
    };
    let folder = Folder::with(&file(&[]));
    folder.run(r#"set a.sav Points[+] {"x":1,"y":2,"z":3}"#).ok();
    let double = |(name, number): (&str, f64)| tag(name, "Double", &[], &number.to_le_bytes());
    assert_eq!(folder.read("a.sav"), file(&[list(&[("X", 1.0), ("Y", 2.0), ("Z", 3.0)].map(double))]));
}

#[test]
fn a_header_that_is_changed_in_json_needs_force_if_there_are_opaque_values() {
    let folder = Folder::with(&save(&[structure("Own", "Packed", &[0xA7; 7])]));
    folder.write(
        "a.json",
        folder.run("to-json a.sav").ok().replace("\"version\": 40", "\"version\": 30").as_bytes(),
    );
    folder.run("from-json a.json -o b.sav").fails(2, &["opaque values may mean something else"]);
    folder.run("from-json a.json -o b.sav --force").ok();
}

#[test]
fn opaque_bytes_that_would_have_no_place_need_force() {
    let own = structure("Own", "GameStruct", &[1, 2, 3, 4, 5, 6, 7]);
    let file = |elements: &[Vec<u8>]| save(&[structs("L", "Item", elements)]);
    let folder = Folder::with(&file(&[list(&[int("Id", 1), own]), list(&[int("Id", 2)])]));
    for change in [r#"set a.sav L [{"Id":2}]"#, "copy a.sav L[1] a.sav L[0]"] {
        folder.run(change).fails(2, &["7 opaque bytes", "--force"]);
    }
    folder.run(r#"set a.sav L [{"Id":2}] --force"#).ok();
    assert_eq!(folder.read("a.sav"), file(&[list(&[int("Id", 2)])]));
}

#[test]
fn a_whole_save_behind_its_length_grows_inside_an_archive() {
    let inner = |name| {
        let whole = save(&place(name));
        [size(&whole), whole].concat()
    };
    let folder = Folder::with(&save(&[byte_array("Packed", &archive(&inner("camp")))]));
    folder.run("set a.sav Packed.Place a_longer_name").ok();
    folder.run("get a.sav Packed --raw -o packed.bin").ok();
    assert_eq!(gvas_codec::games::frames::unarchive(&folder.read("packed.bin")), inner("a_longer_name"));
}
