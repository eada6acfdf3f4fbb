use crate::{reread, world};
use gvas_runtime::edit::{Editor, Input, SetOptions};
use gvas_runtime::property::Array;
use gvas_runtime::{ErrorKind, Properties, Property, Remedy, Value};

#[test]
fn an_omitted_property_borrows_its_tag_and_its_type() {
    let mut save = world();
    for path in ["Creatures[0].Health", "Creatures[0].Mood"] {
        save.properties_mut().remove(path).unwrap();
    }
    let outcome = save.insert("Creatures[0].health", 7).unwrap();
    assert_eq!((outcome.edits[0].path.as_str(), &outcome.edits[0].before), ("Creatures[0].Health", &None));
    save.insert("Creatures[0].Mood", "EMood::Wild").unwrap();

    let save = reread(&save);
    assert_eq!(*save.get("Creatures[0].Health").unwrap(), Value::Float(7.0));
    assert_eq!(*save.get("Creatures[0].Mood").unwrap(), Value::Enum("EMood::Wild".into()));
}

#[test]
fn what_lies_above_is_added_too() {
    let mut save = world();
    save.insert(r#"Homes["Lake"].Items[+].Count"#, 4).unwrap();
    save.insert("Gold", 5_u8).unwrap();
    let save = reread(&save);
    assert_eq!(save.properties()["Homes"]["Lake"].to_string(), "{Items: [{Count: 4}]}");
    assert_eq!(save.properties()["Gold"], Value::Int(5));
}

#[test]
fn with_no_tag_to_borrow_the_options_or_the_value_give_the_type() {
    let mut save = world();
    save.insert("Silver", 3_i64).unwrap();
    let mut options = SetOptions::default();
    options.property_type = Some("OptionalProperty(DoubleProperty)".parse().unwrap());
    Editor::new(&mut save, &options).set_value(&"Luck".parse().unwrap(), 2).unwrap();
    let luck = |number| Value::Optional(Some(Box::new(Value::Double(number))));
    assert_eq!(reread(&save).properties()["Luck"], luck(2.0));
    save.insert("Luck", 3).unwrap();
    let save = reread(&save);
    assert_eq!((&save.properties()["Silver"], &save.properties()["Luck"]), (&Value::Int64(3), &luck(3.0)));
}

#[test]
fn a_refused_value_changes_nothing() {
    let mut save = world();
    let error = save.insert(r#"Homes["Lake"].Level"#, "high").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mismatch);
    let error = save.insert("Stats", Properties::from_iter([Property::new("N", 1).unwrap()])).unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::NotFound, Some(Remedy::GiveType)));
    let nested = Array::from_iter([Array::from_iter([1])]);
    assert_eq!(save.insert("Grid", nested).unwrap_err().remedy(), Some(Remedy::GiveType));
    assert_eq!(save.properties(), world().properties());
}

#[test]
fn an_editor_borrows_a_tag_that_it_has_added_itself() {
    let mut save = world();
    let options = SetOptions::default();
    let mut editor = Editor::new(&mut save, &options);
    editor.set(&"Gold".parse().unwrap(), Input::Text("1")).unwrap();
    editor.set_value(&"Creatures[0].Age".parse().unwrap(), 3_u16).unwrap();
    editor.set(&"Creatures[1].Age".parse().unwrap(), Input::Text("4")).unwrap();
    assert_eq!(*reread(&save).get("Creatures[1].Age").unwrap(), Value::UInt16(4));
}
