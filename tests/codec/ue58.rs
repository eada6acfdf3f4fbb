//! What UE 5.8 adds to tags and texts, and struct names in any case.

use crate::bytes::*;
use gvas_runtime::property::History;
use gvas_runtime::version::FFortniteMainBranchObjectVersion::AddDevNotesToFText;
use gvas_runtime::{Header, Limits, Properties, Save, Value, json, wire};

#[track_caller]
fn decoded(property: &[u8]) -> Properties {
    let versions = Header::for_release(V5_6).with(AddDevNotesToFText).versions();
    let bytes = [property, NONE].concat();
    let list: Properties = wire::from_bytes(&bytes, &versions).unwrap();
    assert_eq!((list.census().opaque_bytes, wire::to_bytes(&list, &versions).unwrap()), (0, bytes));
    list
}

fn notes(value: &Value) -> Option<String> {
    let Value::Text(text) = value else { panic!("{value:?}") };
    let History::Base { notes, .. } = &text.history else { panic!("{text:?}") };
    notes.as_ref().map(|notes| notes.to_string())
}

#[test]
fn a_text_may_end_in_notes_empty_or_not() {
    const BASE: &str = "00000000 00 'ns' 'key' 'Sword'";
    let one = decoded(&complete("'TextProperty' 00000000", 0, &hex(&format!("{BASE} 00000000"))));
    assert_eq!(notes(&one["P"]).as_deref(), Some(""));
    for (first, second, expected) in [("'a'", "00000000", [Some("a"), Some("")]), ("", "", [None, None])] {
        let value = hex(&format!("02000000 {BASE} {first} {BASE} {second}"));
        let many = decoded(&complete("'ArrayProperty' 01000000 'TextProperty' 00000000", 0, &value));
        let found = ["P[0]", "P[1]"].map(|path| notes(&many.get(path).unwrap()));
        assert_eq!(found.each_ref().map(Option::as_deref), expected);
    }
}

#[test]
fn bit_4_of_an_extension_adds_a_bool() {
    for extension in ["04 01000000", "06 00 00000000 00000000"] {
        let list = decoded(&hex(&format!("'P' 'IntProperty' 00000000 04000000 04 {extension} 05000000")));
        assert_eq!(list["P"], Value::Int(5));
    }
}

#[test]
fn struct_names_ignore_case() {
    let native = |name: &str, value: &[u8]| {
        decoded(&complete(
            &format!("'StructProperty' 01000000 '{name}' 01000000 '/Script/CoreUObject' 00000000"),
            8,
            value,
        ))
    };
    assert_eq!(native("GUID", &[1; 16])["P"].kind_name(), "Guid");
    let doubles: Vec<_> = (0..10).flat_map(|number| f64::from(number).to_le_bytes()).collect();
    assert_eq!(native("Transform3d", &doubles)["P"].to_string().matches("z: 9").count(), 1);
}

#[test]
fn json_states_a_layout_where_the_name_of_a_struct_misleads() {
    let own = classic_struct("color", &[&classic("IntProperty", "", &[7, 0, 0, 0])[..], NONE].concat());
    let file = file(V4_27, &[own, classic_struct("color", b"abcd")].concat());
    let document = serde_json::to_value(Save::from_bytes(&file).unwrap()).unwrap();
    assert_eq!([0, 1].map(|line| document["types"]["S"][line]["as"].to_string()), [r#"["Struct"]"#, "null"]);
    let save = json::read(document.to_string().as_bytes(), &Limits::default()).unwrap();
    assert_eq!(save.to_bytes().unwrap(), file);

    // In version 1, a line without `as` meant a list, since names were known only in their usual case.
    let mut older = document;
    older["gvas_json"] = 1.into();
    older["types"]["S"][0].as_object_mut().unwrap().remove("as");
    older["types"]["S"][1]["as"] = serde_json::json!(["Color"]);
    assert_eq!(
        json::read(older.to_string().as_bytes(), &Limits::default()).unwrap().to_bytes().unwrap(),
        file
    );
}
