use crate::{reread, world};
use gvas_codec::{corpus, saves_in, table, workspace};
use gvas_runtime::property::{Array, Map, Set, Tag, Text};
use gvas_runtime::structs::{DateTime, GameplayTagContainer, SoftObjectPath, Vector};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Guid, Properties, Property, Save, Value};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(Deserialize, Debug, PartialEq)]
enum Mood {
    Wild,
    Calm,
}

#[derive(Deserialize, Debug, PartialEq)]
struct Item<'a> {
    item_id: &'a str,
    count: u8,
}

#[derive(Deserialize, Debug, PartialEq)]
struct Creature<'a> {
    instance_id: Guid,
    #[serde(rename = "NickName")]
    name: String,
    health: f64,
    is_tame: bool,
    location: [f64; 3],
    mood: Mood,
    #[serde(borrow)]
    items: Vec<Item<'a>>,
    omitted: Option<i32>,
}

fn read<T: serde::de::DeserializeOwned>(value: impl Into<Value>) -> T {
    T::deserialize(&value.into()).unwrap()
}

fn list<const N: usize>(members: [(&str, i32); N]) -> Properties {
    members.into_iter().map(|(name, value)| Property::new(name, value).unwrap()).collect()
}

#[test]
fn a_derived_struct_reads_a_save() {
    #[derive(Deserialize)]
    struct World<'a> {
        gold: i64,
        #[serde(borrow)]
        creatures: Vec<Creature<'a>>,
        homes: HashMap<&'a str, Creature<'a>>,
    }

    let save = world();
    let world = World::deserialize(&save).unwrap();
    let expected = Creature {
        instance_id: Guid::new(1, 1, 2, 3),
        name: "Creature 1".to_owned(),
        health: 99.0,
        is_tame: false,
        location: [1.0, 0.5, -8.0],
        mood: Mood::Calm,
        items: vec![
            Item { item_id: "axe", count: 1 },
            Item { item_id: "rope", count: 2 },
            Item { item_id: "ore", count: 3 },
        ],
        omitted: None,
    };
    assert_eq!((world.gold, &world.creatures[1], &world.homes["Hill"]), (120, &expected, &expected));
}

#[test]
fn maps_have_keys_of_any_type_and_integers_are_exact() {
    #[derive(Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Cell {
        n: i32,
    }

    let by_number = Map::try_from(vec![(i64::MIN.into(), u64::MAX.into())]).unwrap();
    let mut save = Save::new(EngineRelease::V4_27, "Slot");
    save.properties_mut().push(Property::new("M", by_number.clone()).unwrap());
    let root = HashMap::<String, BTreeMap<i64, u64>>::deserialize(&reread(&save)).unwrap();
    assert_eq!(root["M"], [(i64::MIN, u64::MAX)].into());
    assert_eq!(read::<Vec<(String, u128)>>(by_number), [(i64::MIN.to_string(), u64::MAX.into())]);

    let by_struct = Map::try_from(vec![(list([("N", 4)]).into(), 1_u8.into())]).unwrap();
    assert_eq!(read::<BTreeMap<Cell, Mood>>(by_struct), [(Cell { n: 4 }, Mood::Calm)].into());
}

#[test]
fn each_kind_of_value_has_its_rust_type() {
    let vector = Vector { x: 1.0, y: 2.0, z: 3.0 };
    assert_eq!(read::<Vector>(vector), vector);
    assert_eq!(read::<DateTime>(DateTime(i64::MAX)), DateTime(i64::MAX));
    assert_eq!(read::<Vec<String>>(GameplayTagContainer(vec!["A.B".into()])), ["A.B"]);
    let path = SoftObjectPath { path: "/Game/A".into(), asset: "A".into(), sub_path: "".into() };
    assert_eq!(
        (read::<String>(path.clone()), read::<SoftObjectPath>(path.clone())),
        ("/Game/A.A".to_owned(), path)
    );
    assert_eq!(read::<String>(Text::invariant("Hi")), "Hi");
    assert_eq!(read::<BTreeSet<i8>>(Set::try_from(vec![2.into(), (-1).into()]).unwrap()), [-1, 2].into());
    assert_eq!(read::<Vec<u8>>(Array::from_bytes([1, 2])), [1, 2]);
    assert_eq!(<&[u8]>::deserialize(&Value::from(Array::from_bytes([1, 2]))).unwrap(), [1, 2]);
    let some = |value| Value::Optional(Some(Box::new(value)));
    assert_eq!(read::<Option<Option<i32>>>(some(Value::Optional(None))), Some(None));
    assert_eq!(read::<i32>(some(5.into())), 5);
}

#[test]
fn names_match_as_they_do_in_a_path() {
    #[derive(Deserialize, Debug, PartialEq)]
    struct Stats {
        max_health: i32,
        gold: i32,
        #[serde(rename = "Slot#2")]
        third_slot: i32,
    }

    let mut members =
        list([(&format!("Max Health_4_{}", "F".repeat(32)), 1), ("Gold", 2), ("gold", 3), ("Slot", 4)]);
    members.push(Property::with_tag(Tag::new("Slot", "IntProperty".parse().unwrap()).with_index(2), 5));
    assert_eq!(Stats::deserialize(&members).unwrap(), Stats { max_health: 1, gold: 3, third_slot: 5 });

    let repeated = list([("Gold", 1), ("Gold", 2)]);
    assert_eq!(HashMap::<String, i32>::deserialize(&repeated).unwrap(), [("Gold".to_owned(), 2)].into());

    members.push(Property::new("MaxHealth", 6).unwrap());
    assert_eq!(Stats::deserialize(&members).unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn an_error_has_the_path() {
    type Homes<T> = HashMap<String, T>;
    #[derive(Deserialize, Debug)]
    struct World<T> {
        #[serde(rename = "Homes")]
        _homes: Homes<T>,
    }

    let mut save = world();
    save.set(r#"Homes["Hill"].Items[2].Count"#, 300).unwrap();
    let error = World::<Creature<'_>>::deserialize(&save).unwrap_err();
    assert_eq!(
        error.to_string(),
        "in Homes[1].value.Items[2].Count: invalid value: integer `300`, expected u8"
    );
    let error = World::<Item<'_>>::deserialize(&save).unwrap_err();
    assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::NotFound, "Homes[0].value.item_id"));
    let error = <(i32,)>::deserialize(&Value::from(Array::from_iter([1, 2]))).unwrap_err();
    assert_eq!(error.message(), "expected 1 elements, found 2");
}

/// Takes anything, and gathers the integers.
struct Integers(Vec<i64>);

impl<'de> Deserialize<'de> for Integers {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

macro_rules! ignore {
    ($($method:ident($($ty:ty)?))+) => {$(
        fn $method<E>(self, $(_: $ty)?) -> Result<Self, E> {
            Ok(self)
        }
    )+};
}

impl<'de> serde::de::Visitor<'de> for Integers {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("anything")
    }

    ignore!(visit_bool(bool) visit_f64(f64) visit_str(&str) visit_bytes(&[u8]) visit_unit());

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(vec![number]))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number as i64]))
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut elements: A) -> Result<Self, A::Error> {
        while let Some(Self(more)) = elements.next_element()? {
            self.0.extend(more);
        }
        Ok(self)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((Self(in_key), Self(in_value))) = entries.next_entry()? {
            self.0.extend(in_key.into_iter().chain(in_value));
        }
        Ok(self)
    }
}

#[test]
fn every_type_is_read_without_a_hint() {
    for file in saves_in(&workspace("fixtures")) {
        assert!(
            !Integers::deserialize(&Save::open(&file).unwrap()).unwrap().0.is_empty(),
            "{}",
            file.display()
        );
    }
}

#[test]
fn real_saves_show_the_integer_that_the_manifest_gives() {
    let Some(corpus) = corpus() else { return };
    let rows = table(&corpus.join("MANIFEST.tsv"));
    for row in rows.iter().filter(|row| gvas_codec::is_worth_its_time(row.get("path").as_ref())) {
        let integers = Integers::deserialize(&Save::open(corpus.join(row.get("path"))).unwrap()).unwrap();
        if let Ok(expected) = row.get("int_value").parse() {
            assert!(integers.0.contains(&expected), "{}", row.get("path"));
        }
    }
}
