//! Typed structs: reading, changing, adding, removing and reordering.

use gvas_codec::workspace;
use gvas_runtime::property::{Array, Opaque, Tag, Text};
use gvas_runtime::structs::{LinearColor, Rotator, Vector};
use gvas_runtime::typed::{Map, Set};
use gvas_runtime::version::EngineRelease::{self, V4_27, V5_1, V5_4};
use gvas_runtime::{
    CustomVersion, ErrorKind, FString, Guid, Header, Properties, Property, Rest, Save, Tagged, Value, Wire,
};
use gvas_runtime::{property, wire};
use std::collections::{BTreeSet, HashMap};

const COUNT: &str = "Count_7_0123456789ABCDEF0123456789ABCDEF";
const OWNER: &str = "Owner_9_0123456789ABCDEF0123456789ABCDEF";

#[derive(Tagged, Clone, Debug, Default, PartialEq)]
#[gvas(type_name = "S_Item", package = "/Game/S_Item")]
struct Item {
    count: i32,
    owner: Option<String>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
struct Player {
    money: i32,
    #[gvas(default = 100)]
    health: i32,
    nickname: Option<String>,
    items: Vec<Item>,
    #[gvas(rest)]
    rest: Rest,
}

/// Binds the one property of a save.
#[derive(Tagged, Debug, Default)]
struct Only<T> {
    it: T,
    #[gvas(rest)]
    rest: Rest,
}

fn new(name: &str, value: impl Into<Value>) -> Property {
    Property::new(name, value).unwrap()
}

fn again(save: &Save) -> Save {
    Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
}

fn save_of(release: EngineRelease, properties: impl IntoIterator<Item = Property>) -> Save {
    let mut save = Save::new(release, "/Script/Game.Slot");
    save.properties_mut().extend(properties);
    again(&save)
}

fn one_of(release: EngineRelease, ty: &str, value: impl Into<Value>) -> Save {
    save_of(release, [Property::typed("It", ty, value).unwrap()])
}

fn player_save(release: EngineRelease) -> Save {
    let item = |count: i32| {
        let owner = (count == 1).then(|| new(OWNER, "Ada"));
        Properties::from_iter([new("Secret", count * 11), new(COUNT, count)].into_iter().chain(owner))
    };
    let ty = "ArrayProperty(StructProperty(S_Item(/Game/S_Item)))";
    let items = Property::typed("Items", ty, Array::from_iter([1, 2, 3].map(item))).unwrap();
    save_of(release, [new("Nickname", "Rex"), new("MONEY", 20), new("Level", 3), items])
}

/// Checks that the typed save comes back byte for byte, then changes it and reads it again.
fn edited<T: Tagged>(save: &Save, change: impl FnOnce(&mut T)) -> Save {
    let (mut root, mut copy): (T, _) = (save.typed().unwrap(), save.clone());
    copy.set_typed(&root).unwrap();
    assert_eq!(copy.to_bytes().unwrap(), save.to_bytes().unwrap());
    change(&mut root);
    copy.set_typed(&root).unwrap();
    again(&copy)
}

fn names(list: &Properties) -> Vec<&str> {
    list.iter().map(Property::name).collect()
}

fn int(save: &Save, path: &str) -> i64 {
    save.get(path).unwrap().as_i64().unwrap()
}

#[test]
fn a_change_touches_only_its_own_bytes() {
    for save in [V4_27, V5_4].map(player_save) {
        let changed = edited(&save, |player: &mut Player| player.money += 100);
        let (old, new) = (save.to_bytes().unwrap(), changed.to_bytes().unwrap());
        assert_eq!(old.len(), new.len());
        assert_eq!(old.into_iter().zip(new).filter(|(old, new)| old != new).collect::<Vec<_>>(), [(20, 120)]);
        assert_eq!(changed.typed::<Player>().unwrap().money, 120);
    }
}

#[test]
fn an_addition_is_appended_and_a_removal_leaves_the_others() {
    for save in [V4_27, V5_4].map(player_save) {
        let changed = edited(&save, |player: &mut Player| {
            assert_eq!(player.health, 100);
            (player.health, player.nickname) = (0, None);
            player.items[2].owner = Some("Bo".into());
            player.items.push(Item { count: 4, ..Item::default() });
        });
        assert_eq!(names(changed.properties()), ["MONEY", "Level", "Items", "Health"]);
        assert_eq!(
            names(changed.get("Items[2]").unwrap().as_properties().unwrap()),
            ["Secret", COUNT, OWNER]
        );
        assert_eq!(names(changed.get("Items[3]").unwrap().as_properties().unwrap()), [COUNT]);
        assert_eq!((int(&changed, "Health"), int(&changed, "Items[3].Count")), (0, 4));
        // Once it is in the file, it stays there even at its default.
        assert_eq!(int(&edited(&changed, |player: &mut Player| player.health = 100), "Health"), 100);
    }
}

#[test]
fn unknown_properties_follow_their_element() {
    let changed = edited(&player_save(V4_27), |player: &mut Player| {
        player.items.reverse();
        player.items.remove(1);
    });
    let found = ["Items[0].Count", "Items[0].Secret", "Items[1].Count", "Items[1].Secret"]
        .map(|path| int(&changed, path));
    assert_eq!(found, [3, 33, 1, 11]);
    assert!(changed.get("Items[2]").is_err());
}

#[test]
fn a_suffix_is_never_invented_or_guessed() {
    let mut save = player_save(V4_27);
    save.properties_mut().remove("Items[0]").unwrap();
    let (before, mut player) = (save.to_bytes().unwrap(), save.typed::<Player>().unwrap());
    player.items[1].owner = Some("Bo".into());
    let error = save.set_typed(&player).unwrap_err();
    assert_eq!((error.kind(), &*error.path()), (ErrorKind::NotFound, "Items[1].Owner"));
    assert_eq!(save.to_bytes().unwrap(), before);

    let twin = COUNT.replace("_7_", "_8_");
    let error = save_of(V4_27, [new(COUNT, 1), new(&twin, 2)]).typed::<Item>().unwrap_err();
    assert!(error.message().contains(COUNT) && error.message().contains(&twin), "{error}");
    assert_eq!(
        save_of(V4_27, [new(COUNT, 1), new("count", 2), new(&twin, 3)]).typed::<Item>().unwrap().count,
        2
    );
}

#[test]
fn mistakes_name_the_path_and_both_types() {
    #[derive(Tagged, Debug)]
    #[gvas(read_only, deny_unknown)]
    struct Strict {
        it: i32,
    }
    let mut save = player_save(V5_4);
    let error = save.typed_at::<Vec<Only<i32>>>("Items").unwrap_err();
    assert_eq!((error.kind(), &*error.path()), (ErrorKind::NotFound, "Items[0].It"));
    save.properties_mut().update("Items[1].Count", |count| *count = 1.5_f32.into()).unwrap();
    assert_eq!(
        save.typed::<Player>().unwrap_err().to_string(),
        "in Items[1].Count: expected Int, found Float"
    );
    assert_eq!(
        save.set_typed_at("Level", &true).unwrap_err().to_string(),
        "in Level: expected Int, found Bool"
    );
    assert_eq!(save.typed::<Strict>().unwrap_err().path(), "Nickname");
    assert_eq!(save.set_typed(&Strict { it: 1 }).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn one_corner_can_be_typed() {
    let mut save = player_save(V5_4);
    let mut item: Item = save.typed_at("Items[Count=2]").unwrap();
    (item.count, item.owner) = (9, Some("Bo".into()));
    save.set_typed_at("Items[1]", &item).unwrap();
    let save = again(&save);
    assert_eq!((int(&save, "Items[1].Count"), int(&save, "Items[1].Secret")), (9, 22));
    assert_eq!(save.typed_at::<String>(&format!("Items[1].{OWNER}")).unwrap(), "Bo");
}

#[derive(Tagged, Clone, Debug, PartialEq)]
#[gvas(type_name = "EMood", package = "/Script/Game")]
enum Mood {
    Calm,
    #[gvas(name = "NewEnumerator1")]
    Angry,
    #[gvas(other)]
    Other(String),
}

#[test]
fn a_new_save_is_built_for_both_tag_generations() {
    #[derive(Tagged, Debug, Default, PartialEq)]
    #[gvas(type_name = "Pet", package = "/Script/Game")]
    struct Pet {
        age: u8,
        #[gvas(rest)]
        rest: Rest,
    }
    #[derive(Tagged, Debug, PartialEq)]
    struct All {
        #[gvas(name = "bAlive")]
        alive: bool,
        mood: Mood,
        title: Text,
        at: Vector,
        #[gvas(property_type = "SetProperty(NameProperty)")]
        flags: Set<String>,
        pets: Vec<Pet>,
        by_id: Map<Guid, Pet>,
        bytes: Vec<u8>,
        slots: [Option<i64>; 3],
        maybe: Option<Option<f32>>,
        dynamic: Value,
        #[gvas(rest)]
        rest: Rest,
    }
    let pet = |age| Pet { age, ..Pet::default() };
    let all = All {
        alive: true,
        mood: Mood::Angry,
        title: Text::invariant("Sir"),
        at: Vector { x: 1.0, y: 2.0, z: 3.0 },
        flags: ["Met".to_owned()].into_iter().collect(),
        pets: vec![pet(2)],
        by_id: [(Guid::new(1, 2, 3, 4), pet(5))].into_iter().collect(),
        bytes: vec![1, 2],
        slots: [Some(1), None, Some(3)],
        maybe: Some(Some(0.5)),
        dynamic: 7_u16.into(),
        rest: Rest::default(),
    };
    for (release, pets) in [(V4_27, "StructProperty(Pet)"), (V5_4, "StructProperty(Pet(/Script/Game))")] {
        let mut save = Save::new(release, "Slot");
        save.set_typed(&all).unwrap();
        let save = again(&save);
        assert_eq!((&save.typed::<All>().unwrap(), save.census().opaque_bytes), (&all, 0));
        assert_eq!(save.get("Mood").unwrap().as_str(), Some("EMood::NewEnumerator1"));
        assert_eq!(save.get("Flags[0]").unwrap().kind_name(), "Name");
        assert_eq!((int(&save, "Slots#2"), int(&save, "ById[0].value.Age")), (3, 5));
        assert_eq!(
            save.properties().iter().nth(5).unwrap().tag().property_type().parameters()[0].to_string(),
            pets
        );
    }
}

#[test]
fn enums_keep_the_prefix_of_the_file() {
    for (old, new) in [("EOld::CALM", "EOld::NewEnumerator1"), ("Calm", "NewEnumerator1")] {
        let moods = Array::from_iter([old, "Glad"].map(|name| Value::Enum(name.into())));
        let save =
            edited(&one_of(V4_27, "ArrayProperty(EnumProperty)", moods), |only: &mut Only<Vec<Mood>>| {
                assert_eq!(only.it, [Mood::Calm, Mood::Other("Glad".into())]);
                only.it.push(Mood::Angry);
            });
        assert_eq!(save.typed_at::<Vec<String>>("It").unwrap(), [old, "Glad", new]);
    }
}

#[test]
fn odd_spellings_survive_a_string_and_a_bool() {
    let spelt = |bytes| wire::from_bytes::<FString>(bytes, Save::new(V4_27, "").versions()).unwrap();
    let (surrogate, terminator) = (spelt(b"\xFE\xFF\xFF\xFF\x00\xD8\0\0"), spelt(b"\x01\0\0\0\0"));
    let strings = Array::from_iter([surrogate.clone(), "".into(), terminator]);
    let save =
        edited(&save_of(V4_27, [new("It", strings)]), |only: &mut Only<Vec<String>>| only.it.reverse());
    assert_eq!(save.typed_at::<FString>("It[2]").unwrap(), surrogate);
    let save = edited(&save_of(V4_27, [new("It", Value::Bool(wire::Bool8(7)))]), |only: &mut Only<bool>| {
        only.it = false
    });
    assert_eq!(save.get("It").unwrap().as_bool(), Some(false));
}

#[test]
fn standard_collections_keep_the_order_and_refuse_duplicates() {
    let entries: Vec<(Value, Value)> =
        (0..20).rev().map(|key| (key.to_string().into(), key.into())).collect();
    let save = save_of(V4_27, [new("It", property::Map::try_from(entries).unwrap())]);
    let save = edited(&save, |only: &mut Only<HashMap<String, i32>>| _ = only.it.insert("a".into(), -1));
    assert_eq!((int(&save, "It[0].value"), int(&save, "It[20].value")), (19, -1));
    let mut only: Only<Map<String, i32>> = save.typed().unwrap();
    only.it.push(("A".into(), 0));
    assert_eq!(save.clone().set_typed(&only).unwrap_err().kind(), ErrorKind::Duplicate);

    let set = property::Set::try_from(vec![Value::Int(9), Value::Int(2)]).unwrap();
    let save =
        edited(&save_of(V5_4, [new("It", set)]), |only: &mut Only<BTreeSet<i32>>| _ = only.it.insert(1));
    assert_eq!(*save.typed_at::<Set<i32>>("It").unwrap(), [9, 2, 1]);
}

#[test]
fn the_last_duplicate_is_bound_and_removal_takes_all() {
    let save = save_of(V4_27, [new("Count", 0), new("Owner", "old"), new("Owner", "new")]);
    let changed = edited(&save, |item: &mut Item| assert_eq!(item.owner.take().unwrap(), "new"));
    assert_eq!(names(changed.properties()), ["Count"]);
}

#[test]
fn a_guessed_struct_is_read_as_the_type_asked_for() {
    // No colour is so bright, so these bytes are taken for GUIDs.
    let red = LinearColor { r: 1e9, g: 0.0, b: 0.0, a: 1.0 };
    let map = property::Map::try_from(vec![(1.into(), red.into()), (2.into(), red.into())]).unwrap();
    let mut save = one_of(V4_27, "MapProperty(IntProperty, StructProperty)", map);
    assert_eq!(save.get("It[0].value").unwrap().kind_name(), "Guid");
    save = edited(&save, |only: &mut Only<Map<i32, LinearColor>>| only.it[0].1.g = 0.5);
    save.set_typed_at("It[1].value", &LinearColor { b: 0.25, ..red }).unwrap();
    let colors: Map<i32, LinearColor> = again(&save).typed_at("It").unwrap();
    assert_eq!(*colors, [(1, LinearColor { g: 0.5, ..red }), (2, LinearColor { b: 0.25, ..red })]);
    assert_eq!(save.typed_at::<Rotator>("It[0].value").unwrap_err().kind(), ErrorKind::Mismatch);

    let map = property::Map::try_from(vec![(1.into(), Vector { x: 1.0, y: 2.0, z: 3.0 }.into())]).unwrap();
    let save = one_of(V5_1, "MapProperty(IntProperty, StructProperty)", map);
    let save = edited(&save, |only: &mut Only<Map<i32, Rotator>>| only.it[0].1.yaw = 90.0);
    assert_eq!(save.get("It[0].value.y").unwrap().as_f64(), Some(90.0));
}

#[test]
fn a_struct_of_size_zero_can_gain_a_member() {
    #[derive(Tagged)]
    struct Sparse {
        added: Option<i32>,
        #[gvas(rest)]
        rest: Rest,
    }
    let nothing = Opaque::new([], Save::new(V4_27, "").versions());
    let mut save = one_of(V4_27, "StructProperty(Sparse)", nothing);
    assert_eq!(int(&edited(&save, |only: &mut Only<Sparse>| only.it.added = Some(4)), "It.Added"), 4);
    save.set_typed_at("It", &Sparse { added: Some(5), rest: Rest::default() }).unwrap();
    assert_eq!(int(&again(&save), "It.Added"), 5);
}

#[test]
fn bytes_after_a_list_are_kept() {
    let save = Save::open(workspace("tests/cases/struct-with-bytes-after-none.sav")).unwrap();
    let (mut copy, name) = (save.clone(), save.diagnostics()[0].path.to_string());
    #[derive(Tagged)]
    struct Any {
        #[gvas(rest)]
        rest: Rest,
    }
    copy.set_typed_at(&name, &save.typed_at::<Any>(&name).unwrap()).unwrap();
    assert_eq!(copy.to_bytes().unwrap(), save.to_bytes().unwrap());
}

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum Game {
    Initial = 0,
    AddedMana = 3,
}

#[test]
fn gates_choose_the_properties() {
    #[derive(Tagged, Debug, Default, PartialEq)]
    struct Stats {
        #[gvas(since = Game::AddedMana)]
        mana: i32,
        #[gvas(until = Game::AddedMana, droppable)]
        luck: u8,
        #[gvas(name = "Id", until = Game::AddedMana)]
        number: Option<i32>,
        #[gvas(since = Game::AddedMana)]
        id: Option<String>,
        #[gvas(rest)]
        rest: Rest,
    }
    let mut save = Save::with_header(Header::for_release(V4_27).with(Game::Initial), "Slot");
    save.properties_mut().extend([new("Luck", 7_u8), new("Id", 12)]);
    let mut stats: Stats = save.typed().unwrap();
    assert_eq!(stats, Stats { luck: 7, number: Some(12), ..Stats::default() });
    stats.mana = 50;
    assert_eq!(
        save.set_typed(&stats).unwrap_err().to_string(),
        "in Mana: needs Game::AddedMana (3), the save has 0"
    );

    save.set_header(Header::for_release(V4_27).with(Game::AddedMana));
    stats.id = stats.number.take().map(|number| number.to_string());
    save.set_typed(&stats).unwrap();
    assert_eq!(*again(&save).properties(), Properties::from_iter([new("Mana", 50), new("Id", "12")]));
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Chest {
    #[gvas(count = u8)]
    slots: Vec<u16>,
}

#[derive(Tagged)]
struct Storage {
    #[gvas(binary, property_type = "StructProperty(Chest(/Script/Game))")]
    one: Chest,
    #[gvas(binary, property_type = "ArrayProperty(StructProperty(Chest(/Script/Game)))")]
    many: Vec<Chest>,
    #[gvas(binary)]
    packed: Option<Chest>,
    #[gvas(rest)]
    rest: Rest,
}

#[test]
fn a_binary_struct_is_resized_with_everything_around_it() {
    for release in [V4_27, V5_4] {
        let (chest, mut save) = (Chest { slots: vec![0x0102] }, Save::new(release, "Slot"));
        let storage =
            Storage { one: chest.clone(), many: vec![], packed: Some(chest.clone()), rest: Rest::default() };
        save.set_typed(&storage).unwrap();
        save.properties_mut().push(Property::with_tag(Tag::new("After", "IntProperty".parse().unwrap()), 1));
        let mut save = edited(&again(&save), |storage: &mut Storage| {
            storage.one.slots.push(3);
            storage.many.extend([chest.clone(), chest.clone()]);
        });
        save = edited(&save, |storage: &mut Storage| storage.many[0].slots.clear());
        save.set_binary_at("Packed", &Chest { slots: vec![] }).unwrap();
        let save = again(&save);
        let opaque = |path| {
            if let Value::Opaque(opaque) = &*save.get(path).unwrap() {
                opaque.bytes().to_vec()
            } else {
                panic!("{path}")
            }
        };
        assert_eq!(opaque("One"), [2, 2, 1, 3, 0]);
        // Before UE 5.4 the inner tag states the size of the elements.
        let (many, size) = (opaque("Many"), b"StructProperty\0\x04\0\0\0");
        assert!(many.starts_with(&[2, 0, 0, 0]) && many.ends_with(&[0, 1, 2, 1]));
        assert_eq!(many.windows(size.len()).any(|bytes| bytes == size), release == V4_27);
        assert_eq!((save.typed_at::<Vec<u8>>("Packed").unwrap(), int(&save, "After")), (vec![0], 1));
        assert_eq!(save.binary_at::<Vec<Chest>>("Many").unwrap(), [Chest { slots: vec![] }, chest]);
        assert_eq!(save.binary_at::<u64>("One").unwrap_err().path(), "One");
    }
}

#[test]
fn a_struct_moves_to_the_other_tag_generation() {
    let mut save = Save::new(V5_4, "Slot");
    save.set_typed(&player_save(V4_27).typed::<Player>().unwrap()).unwrap();
    assert_eq!(save.properties().len(), 4);
    *save.properties_mut() = again(&save).properties().clone();
    assert_eq!(save.properties(), player_save(V5_4).properties());
    let items = save.properties().iter().last().unwrap().tag().property_type().to_string();
    assert_eq!(items, "ArrayProperty(StructProperty(S_Item(/Game/S_Item)))");
}

#[test]
fn the_deepest_save_does_not_overflow_the_stack() {
    #[derive(Tagged)]
    struct Link {
        it: Option<Box<Link>>,
        added: Option<i32>,
        #[gvas(rest)]
        rest: Rest,
    }
    let wrap =
        |inner, _| Properties::from_iter([Property::typed("It", "StructProperty(Link)", inner).unwrap()]);
    let save = save_of(V4_27, (0..250).fold(Properties::new(), wrap).iter().cloned());
    assert_eq!(int(&edited(&save, |link: &mut Link| link.added = Some(1)), "Added"), 1);
    assert!(gvas_runtime::shape::infer([Ok(save)]).unwrap().contains("pub it: Option<Box<Link>>,"));
}
