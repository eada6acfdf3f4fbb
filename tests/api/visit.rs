use crate::{reread, world};
use gvas_codec::{saves_in, workspace};
use gvas_runtime::property::Array;
use gvas_runtime::{ErrorKind, Next, Properties, Property, Save, Value};

#[test]
fn a_visit_goes_in_file_order_and_can_skip_and_stop() {
    let mut paths = Vec::new();
    world().properties().visit(|location, _| {
        paths.push(location.path().to_string());
        match location.tag().map(|tag| tag.name()) {
            Some("Creatures") => Next::Skip,
            Some("NickName") => Next::Stop,
            _ => Next::Enter,
        }
    });
    let cave = |rest: &str| format!(r#"Homes["Cave"]{rest}"#);
    assert_eq!(
        paths,
        ["Gold", "Creatures", "Homes", "Homes[0].key", &cave(""), &cave(".InstanceId"), &cave(".NickName")]
    );
}

#[test]
fn each_place_has_a_path_that_finds_its_value() {
    for file in [saves_in(&workspace("fixtures")), saves_in(&workspace("tests/cases"))].concat() {
        let Ok(mut save) = Save::open(&file) else { continue };
        save.expand();
        let mut properties = 0;
        save.properties().visit(|location, value| {
            properties += usize::from(location.tag().is_some());
            let path = location.path();
            // A wrapper shares its path with what it holds, and the path finds the wrapper.
            if location.parent().is_none_or(|parent| parent.path() != path) {
                let found = save.get(&path).unwrap();
                assert_eq!(format!("{found:?}"), format!("{value:?}"), "{}: {path}", file.display());
            }
            Next::Enter
        });
        assert_eq!(properties, save.census().properties, "{}", file.display());
    }
}

#[test]
fn a_visit_changes_packed_elements_and_leaves_byte_arrays_whole() {
    let arrays = [("Scores", Array::from_iter([1, 2])), ("Blob", Array::from_bytes([1, 2]))];
    let mut root: Properties =
        arrays.into_iter().map(|(name, array)| Property::new(name, array).unwrap()).collect();
    let outcome = root.visit_mut(|_, value| {
        if let Some(number) = value.as_i64() {
            *value = Value::Int(10 * number as i32);
        }
        Next::Enter
    });
    outcome.unwrap();
    assert_eq!(root["Scores"], Array::from_iter([10, 20]).into());
    assert_eq!(root["Blob"], Array::from_bytes([1, 2]).into());
}

#[test]
fn keys_may_change_but_not_into_duplicates() {
    let rename = |save: &mut Save, name: fn(&Value) -> String| {
        save.properties_mut().visit_mut(|location, value| {
            if location.is_key() {
                *value = name(value).into();
            }
            Next::Enter
        })
    };
    let mut save = world();
    rename(&mut save, |key| format!("Old {key}")).unwrap();
    let error = rename(&mut save, |_| "Same".to_owned()).unwrap_err();
    assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::Duplicate, "Homes"));
    assert_eq!(reread(&save).get(r#"Homes["Old Hill"].Level"#).unwrap().as_i64(), Some(1));
}
