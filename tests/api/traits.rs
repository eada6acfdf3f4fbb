use crate::{reread, world};
use gvas_runtime::property::{Array, Map, Set};
use gvas_runtime::{FString, Properties, Property, Value};
use std::collections::{BTreeSet, HashMap};

#[test]
fn values_are_indexed_by_name() {
    let mut save = world();
    save.properties_mut()["homes"]["Hill"]["Level"] = Value::Int(8);
    let save = reread(&save);
    let homes = &save.properties()["Homes"];
    assert_eq!(homes.as_map().unwrap()["Hill"].get("level"), Some(&Value::Int(8)));
    assert_eq!((homes.get("Lake"), save.properties()["Gold"].get("x")), (None, None));
}

#[test]
fn a_name_finds_a_blueprint_member_and_the_last_of_a_repeat() {
    let blueprint = format!("Health_2_{}", "A".repeat(32));
    let members = [(&*blueprint, 1), ("Gold", 2), ("Gold", 3)];
    let root: Properties =
        members.into_iter().map(|(name, value)| Property::new(name, value).unwrap()).collect();
    assert_eq!((&root["Health"], &root["Gold"]), (&Value::Int(1), &Value::Int(3)));
}

#[test]
#[should_panic(expected = "nothing here is named \"Silver\"")]
fn indexing_by_a_missing_name_says_which() {
    let _ = &world().properties()["Silver"];
}

#[test]
fn containers_go_into_for_loops() {
    let mut map = Map::try_from(vec![("a".into(), 1.into()), ("b".into(), 2.into())]).unwrap();
    for (key, value) in &mut map {
        *value = format!("{key}{value}").into();
    }
    assert_eq!(map.into_iter().next_back(), Some(("b".into(), "b2".into())));

    let mut array = Array::from_iter([1, 2]);
    array.extend([3]);
    assert_eq!((&array).into_iter().len(), 3);
    assert_eq!(array.into_iter().rev().collect::<Vec<_>>(), [3, 2, 1].map(Value::Int));
    assert_eq!(Vec::from_iter(Set::try_from(vec![true.into()]).unwrap()), [Value::from(true)]);
    let names: Vec<_> =
        world().properties().clone().into_vec().into_iter().map(|one| one.name().to_owned()).collect();
    assert_eq!(names, ["Gold", "Creatures", "Homes"]);
}

#[test]
fn into_iter_on_an_owned_list_still_borrows() {
    let root = world().properties().clone();
    let names: Vec<&str> = root.into_iter().map(Property::name).collect();
    assert_eq!(names.len(), root.len());
}

#[test]
fn values_print_for_people_and_text_stays_text() {
    let save = world();
    assert_eq!(format!("{:>5}", save.properties()["Gold"]), "  120");
    assert_eq!(save.get("Creatures[1].Items[0]").unwrap().to_string(), r#"{ItemId: "axe", Count: 1}"#);
    assert_eq!(save.get("Creatures[1].Location").unwrap().to_string(), "{x: 1, y: 0.5, z: -8}");
    assert_eq!(Property::new("a\u{1b}", "b\u{1b}").unwrap().to_string(), r#"a\u001b: "b\u001b""#);
}

#[test]
fn strings_are_keys_that_a_str_finds() {
    let names = ["b", "a", "\u{E9}", "a name that is too long to be kept inline"].map(FString::from);
    let positions: HashMap<_, _> = names.iter().cloned().zip(0..).collect();
    let sorted = BTreeSet::from(names.clone());
    for (position, name) in names.iter().enumerate() {
        assert_eq!(positions[name.as_str()], position);
        assert!(sorted.contains(name.as_str()));
    }
    assert_eq!(Vec::from_iter(&sorted), [1, 3, 0, 2].map(|position| &names[position]));
}
