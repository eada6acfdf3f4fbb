use crate::{reread, world};
use gvas_runtime::property::Set;
use gvas_runtime::{ErrorKind, Path, Properties, Property, Segment, Value};

#[test]
fn a_built_path_is_taken_wherever_a_path_is() {
    let mut save = world();
    let level = Path::new().member("Homes").key("Hill").member("Level");
    assert_eq!(level.as_str(), r#"Homes["Hill"].Level"#);
    assert_eq!(save.get(&level).unwrap().as_i64(), Some(1));
    assert_eq!(save.set(&level, 9).unwrap(), 1);
    assert_eq!(save.properties().select(&level).unwrap()[0].value(), &Value::Int(9));
    assert_eq!(save.properties_mut().remove(&level).unwrap(), std::slice::from_ref(&level));
    assert_eq!(save.try_get(&level).unwrap(), None);
}

#[test]
fn a_name_that_looks_like_syntax_stays_one_name() {
    for name in ["a.b", "a[0]", "a#2", "\"", " a", "-a", "a\u{1b}", "*"] {
        let root = Properties::from_iter([Property::new(name, 7).unwrap()]);
        assert_eq!(root.get(&Path::new().member(name)).unwrap().as_i64(), Some(7), "{name}");
    }
}

#[test]
fn a_path_is_taken_apart_and_put_together() {
    let path: Path = r#"A#2~3["k"][4][*][Id=axe][+]"#.parse().unwrap();
    let id = Path::new().member("Id");
    let segments = [
        Segment::Member { name: "A", index: 2, occurrence: Some(3) },
        Segment::Key("k"),
        Segment::Element(4),
        Segment::Every,
        Segment::Filter(&id, "axe"),
        Segment::Append,
    ];
    assert_eq!(path.segments().collect::<Vec<_>>(), segments);
    assert_eq!(Path::from_iter(segments), path);
    assert_eq!(id.join(&id).element(1).parent().unwrap().as_str(), "Id.Id");
    assert_eq!(Path::new().parent(), None);
    assert!(id.clone().element(2) < id.element(10));
}

#[test]
fn nothing_matching_need_not_be_an_error() {
    let save = world();
    assert!(save.properties().matches("Creatures[Level=99].NickName").unwrap().is_empty());
    assert_eq!(save.properties().matches("Creatures[*].Level").unwrap().len(), 3);
    assert_eq!(save.try_get("Gold").unwrap().unwrap().as_i64(), Some(120));
    assert_eq!(save.try_get("Creatures[*].Level").unwrap_err().kind(), ErrorKind::Ambiguous);
    assert_eq!(save.try_get("Creatures[").unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn a_selection_is_changed_in_place() {
    let mut save = world();
    let lift = |z: &mut Value| *z = Value::Double(z.as_f64().unwrap() + 10.0);
    assert_eq!(save.properties_mut().update_all("Creatures[*].Location.z", lift).unwrap(), 3);
    assert_eq!(save.properties_mut().update_all("Creatures[*].Missing", lift).unwrap(), 0);
    assert_eq!(reread(&save).get("Creatures[2].Location.z").unwrap().as_f64(), Some(2.0));
}

#[test]
fn a_selection_that_would_make_a_duplicate_changes_nothing() {
    let set = Set::try_from(vec![1.into(), 2.into()]).unwrap();
    let mut root = Properties::from_iter([Property::new("S", set).unwrap()]);
    let error = root.update_all("S[*]", |element| *element = Value::Int(7)).unwrap_err();
    assert_eq!((error.kind(), root["S"].to_string()), (ErrorKind::Duplicate, "[1, 2]".to_owned()));

    // On the way 2 is there twice, but only the result counts.
    root.update_all("S[*]", |element| *element = Value::Int(element.as_i64().unwrap() as i32 + 1)).unwrap();
    assert_eq!(root["S"].to_string(), "[2, 3]");
}

#[test]
fn the_root_cannot_be_replaced_by_anything_but_a_struct() {
    let mut root = world().properties().clone();
    assert_eq!(root.update("", |root| *root = Value::Int(1)).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(root.update_all("", |root| *root = Value::Int(1)).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(root, *world().properties());
    root.update("", |root| root["Gold"] = Value::Int(1)).unwrap();
    assert_eq!(root["Gold"], Value::Int(1));
}

#[test]
fn a_value_is_lent_unless_that_could_break_its_container() {
    let mut save = world();
    *save.get_mut(r#"Homes["Cave"].Items[1].Count"#).unwrap() = Value::Int(50);
    assert_eq!(reread(&save).get("Homes[0].value.Items[1].Count").unwrap().as_i64(), Some(50));
    for path in ["Homes[0].key", "Creatures[0].Location.x", ""] {
        assert_eq!(save.get_mut(path).unwrap_err().kind(), ErrorKind::Refused, "{path}");
    }
    assert_eq!(save.get_mut("Silver").unwrap_err().kind(), ErrorKind::NotFound);
}
