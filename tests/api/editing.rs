//! Many changes at once, and what an edit must not leave behind.

use gvas_codec::Verified;
use gvas_codec::bytes::*;
use gvas_runtime::WarningKind;
use gvas_runtime::edit::{Editor, Input, SetOptions};
use gvas_runtime::property::{Array, Map, Set};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Header, Remedy, Save, Value};

fn read(properties: &[Vec<u8>]) -> Save {
    Save::from_bytes(&save(properties)).unwrap()
}

fn set(editor: &mut Editor<'_>, path: &str, text: &str) -> gvas_runtime::Result<String> {
    editor.set(&path.parse()?, Input::Text(text)).map(|outcome| outcome.edits[0].path.to_string())
}

#[test]
fn an_editor_finds_names_and_keys_in_wide_containers_as_they_change() {
    const SUFFIX: &str = "_7_0123456789ABCDEF0123456789ABCDEF";
    let entries: Vec<_> = (0..99).map(|number| ints(&[number, 0])).collect();
    let mut properties: Vec<_> = (0..99).map(|number| int(&format!("P{number}{SUFFIX}"), 0)).collect();
    properties.extend([int("Twin", 0), int("twin", 0), map("M", "Int", "Int", &entries)]);
    let mut save = read(&properties);
    let options = SetOptions::default();
    let editor = &mut Editor::new(&mut save, &options);
    for (path, text, named) in [
        ("p5", "1", "P5"),
        (&format!("P6{SUFFIX}"), "2", "P6"),
        ("Twin~2", "3", "twin~2"),
        (r#"M["+7"]"#, "4", r#"M["7"]"#),
        (r#"M["500"]"#, "5", r#"M["500"]"#),
        (r#"M["500.0"]"#, "6", r#"M["500"]"#),
        ("M[0].key", "600", "M[0].key"),
        (r#"M["600"]"#, "7", r#"M["600"]"#),
    ] {
        assert_eq!(set(editor, path, text).unwrap(), named);
    }
    let values = ["P5", "P6", "Twin~1", "Twin~2", "M[7].value", "M[99].value", "M[0].value"];
    assert_eq!(values.map(|path| save.get(path).unwrap().as_i64().unwrap()), [1, 2, 0, 3, 4, 6, 7]);
    assert_eq!(save.get("M").unwrap().as_map().unwrap().len(), 100);
}

#[test]
fn an_assignment_that_fails_part_way_changes_nothing() {
    let key = |id, zone| [list(&[int("Id", id), int("Zone", zone)]), ints(&[0])].concat();
    let rows = [list(&[array("L", "Int", &[])]), list(&[array("L", "Bool", &[])])];
    let properties =
        [map("K", "Struct", "Int", &[key(1, 1), key(2, 1), key(1, 2)]), structs("Rows", "Row", &rows)];
    let mut edited = read(&properties);
    let options = SetOptions::default();
    let editor = &mut Editor::new(&mut edited, &options);
    assert_eq!(set(editor, "K[*].key.Zone", "9").unwrap_err().kind(), ErrorKind::Duplicate);
    assert_eq!(set(editor, "Rows[*].L[+]", "5").unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(edited.set("K[*].key.Zone", 9).unwrap_err().kind(), ErrorKind::Duplicate);
    assert_eq!(edited.to_bytes().unwrap(), save(&properties));
}

#[test]
fn removed_keys_outlast_a_new_value_until_they_are_removed() {
    let set_of = |removed: &[i32], elements: &[i32]| {
        tag(
            "S",
            "Set",
            &string("IntProperty"),
            &[removed, elements].map(|part| [ints(&[part.len() as i32]), ints(part)].concat()).concat(),
        )
    };
    let mut edited = read(&[set_of(&[1, 2], &[3])]);
    set(&mut Editor::new(&mut edited, &SetOptions::default()), "S", "[4]").unwrap();
    edited.properties_mut().remove("S.removed[0]").unwrap();
    assert_eq!(edited.to_bytes().unwrap(), save(&[set_of(&[2], &[4])]));
}

#[test]
fn a_new_header_converts_expanded_blobs_and_warns_of_the_others() {
    let file = save(&[byte_array("B", &list(&[int("Level", 9)]))]);
    let mut save = gvas_runtime::Codec::built_in().from_bytes_lazily(&file, &Default::default()).unwrap();
    save.set_header(Header::for_release(EngineRelease::V5_3));
    assert_eq!(save.encode().unwrap().warnings, []);
    save.set_header(Header::for_release(EngineRelease::V5_4));
    assert_eq!(gvas_codec::kinds(&save.encode().unwrap().warnings), [WarningKind::NestedDataNotConverted]);

    assert_eq!(save.get("B.Level").unwrap_err().remedy(), Some(Remedy::Expand));
    assert_eq!(save.expand(), 1);
    let encoded = save.encode_verified().unwrap();
    assert_eq!(encoded.warnings, []);
    let blob =
        [string("Level"), string("IntProperty"), ints(&[0, 4]), vec![0], ints(&[9]), string("None")].concat();
    assert_eq!(
        gvas_codec::undecoded(&encoded.bytes).get("B").unwrap().as_array().unwrap().as_bytes(),
        Some(&blob[..])
    );
}

#[test]
fn containers_take_and_drop_many_elements_at_once() {
    let is_odd = |value: &Value| value.as_i64().unwrap() % 2 == 1;
    let values = |numbers: &[i32]| Vec::from_iter(numbers.iter().copied().map(Value::from));

    let mut array = Array::from_iter(values(&[1, 2, 3]));
    array.insert(1, 7);
    array.insert(99, 9);
    array.retain(is_odd);
    assert_eq!(array, Array::from_iter(values(&[1, 7, 3, 9])));

    let mut set = Set::try_from(values(&[1, 2])).unwrap();
    assert_eq!(set.try_extend(values(&[5, 2])).unwrap_err().kind(), ErrorKind::Duplicate);
    set.try_extend(values(&[3, 4])).unwrap();
    set.retain(is_odd);
    assert_eq!(set, Set::try_from(values(&[1, 3])).unwrap());

    let entries = |keys: &[i32]| Vec::from_iter(keys.iter().map(|key| ((*key).into(), (key + 1).into())));
    let mut map = Map::try_from(entries(&[1, 2])).unwrap();
    assert_eq!(map.try_extend(entries(&[6, 6])).unwrap_err().kind(), ErrorKind::Duplicate);
    map.try_extend(entries(&[3, 4])).unwrap();
    map.retain(|_, value| is_odd(value));
    assert_eq!(map, Map::try_from(entries(&[2, 4])).unwrap());
}
