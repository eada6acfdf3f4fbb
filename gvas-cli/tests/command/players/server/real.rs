//! The same jobs on real worlds. What has changed is told from the two trees, by paths that the test spells itself.

use super::super::checker::{defined, ids, places_of, values};
use super::{job, rows};
use crate::common::Folder;
use gvas_codec::corpus;
use gvas_runtime::{Codec, Guid, Limits, Save, Value};
use std::collections::{BTreeMap, HashSet};

const NEW: &str = "ABCDEF12000000000000000000000000";
const HOST: &str = "00000000000000000000000000000001";

/// A level, the file of one of its players, and their id.
type Real = [&'static str; 3];
const EARLY: Real = ["palworld_zlib_twice.sav", "palworld_zlib.sav", HOST];
const SMALL_EARLY: Real = ["early/Level.sav", "early/00000000000000000000000000000001.sav", HOST];
const CURRENT: Real =
    ["current/v1_stats/Level.sav", "current/v1_stats/Players/00000000000000000000000000000001.sav", HOST];
const SMALL_CURRENT: Real = [
    "current/world2/Level.sav",
    "current/world2/Players/8C2F1930000000000000000000000000.sav",
    "8C2F1930000000000000000000000000",
];

/// A folder with the first world in `W`, and any second in `S`.
fn folder_with(worlds: &[Real]) -> Option<Folder> {
    let (folder, corpus) = (Folder::new(), corpus()?.join("palworld"));
    for ([level, file, player], below) in worlds.iter().zip(["W", "S"]) {
        for (from, to) in [(level, "Level.sav".to_owned()), (file, format!("Players/{player}.sav"))] {
            folder.write(&format!("{below}/{to}"), &std::fs::read(corpus.join(from)).unwrap());
        }
    }
    Some(folder)
}

fn level(folder: &Folder) -> Save {
    Codec::built_in().open(folder.path("W/Level.sav")).unwrap()
}

fn problems(folder: &Folder) -> Vec<String> {
    rows(folder, "check W").iter().map(|row| row["problem"].as_str().unwrap().to_owned()).collect()
}

/// For each section that differs: how many entries are new, have gone, and have changed. Those of an array have no key,
/// so one that has changed counts as gone and as new.
fn changes(before: &Save, after: &Save) -> BTreeMap<String, [usize; 3]> {
    fn sections(level: &Save) -> BTreeMap<String, &Value> {
        let world = level.get("worldSaveData").unwrap();
        let std::borrow::Cow::Borrowed(Value::Struct(sections)) = world else { panic!() };
        sections.iter().map(|section| (section.name().to_owned(), section.value())).collect()
    }
    let entries = |section: Option<&&Value>| -> BTreeMap<String, String> {
        match section {
            Some(Value::Map(map)) => {
                map.iter().map(|(key, value)| (format!("{key:?}"), format!("{value:?}"))).collect()
            }
            Some(Value::Array(array)) => {
                array.iter().map(|one| (format!("{one:?}"), String::new())).collect()
            }
            other => other.iter().map(|whole| (String::new(), format!("{whole:?}"))).collect(),
        }
    };
    let (before, after) = (sections(before), sections(after));
    let differing = before.keys().chain(after.keys()).filter(|name| before.get(*name) != after.get(*name));
    let count = |name: &String| {
        let (old, new) = (entries(before.get(name)), entries(after.get(name)));
        let kept = new.keys().filter(|key| old.contains_key(*key)).count();
        let changed =
            new.iter().filter(|(key, value)| old.get(*key).is_some_and(|old| old != *value)).count();
        (name.trim_end_matches("Map").replace("SaveData", ""), [new.len() - kept, old.len() - kept, changed])
    };
    HashSet::<&String>::from_iter(differing).into_iter().map(count).collect()
}

#[track_caller]
fn assert_changes(before: &Save, after: &Save, expected: &[(&str, [usize; 3])]) {
    let expected = expected.iter().map(|(name, counts)| (name.to_string(), *counts));
    assert_eq!(changes(before, after), BTreeMap::from_iter(expected));
}

#[test]
fn a_real_world_lacks_only_the_files_that_we_lack() {
    for (world, missing) in [(EARLY, 1), (SMALL_EARLY, 0), (CURRENT, 1), (SMALL_CURRENT, 0)] {
        let Some(folder) = folder_with(&[world]) else { return };
        assert_eq!(problems(&folder), vec!["player_without_file"; missing]);
    }
}

#[test]
fn a_copy_only_adds_and_a_delete_gives_the_first_payload() {
    for (target, source, [characters, dynamic_items, item_containers]) in
        [(SMALL_EARLY, EARLY, [25, 7, 30]), (SMALL_CURRENT, CURRENT, [26, 13, 7])]
    {
        let Some(folder) = folder_with(&[target, source]) else { return };
        let payload =
            || gvas_codec::unwrap(&folder.read("W/Level.sav"), &Limits::default()).unwrap().1.into_owned();
        let (first, before) = (payload(), level(&folder));
        job(&folder, &format!("copy S {HOST} W --as {NEW}"));
        let expected = [
            ("CharacterSaveParameter", [characters, 0, 0]),
            ("CharacterContainer", [2, 0, 0]),
            ("DynamicItem", [dynamic_items, 0, 0]),
            ("ItemContainer", [item_containers, 0, 0]),
            ("Group", [1, 0, 0]),
            ("GuildExtra", [1, 0, 0]),
        ];
        assert_changes(&before, &level(&folder), &expected[..if source == EARLY { 5 } else { 6 }]);
        assert_eq!(rows(&folder, &format!("pals W {NEW}")).len(), characters - 1);
        assert_eq!(problems(&folder), [""; 0]);

        job(&folder, &format!("delete W {NEW} --force"));
        assert!(payload() == first);
        assert_eq!(folder.names("W/Players").len(), 1);
    }
}

#[test]
fn a_gift_and_a_clone_touch_only_their_records() {
    for (world, pal_containers) in [(EARLY, 1), (CURRENT, 0)] {
        let Some(folder) = folder_with(&[world]) else { return };
        let before = level(&folder);
        let gear = values(&before, "DynamicItemSaveData[*].RawData.item_id")[0].as_str().unwrap().to_owned();
        job(&folder, &format!("give W {HOST} {gear}"));
        let given = level(&folder);
        assert_changes(&before, &given, &[("DynamicItem", [1, 0, 0]), ("ItemContainer", [0, 0, 1])]);
        let new_item = &defined(&given) - &defined(&before);
        assert!(places_of(&given, &new_item).keys().any(|place| place.ends_with("in ItemContainerSaveData")));

        let pal = rows(&folder, &format!("pals W {HOST}")).remove(0);
        job(&folder, &format!("clone W {}", pal["id"].as_str().unwrap()));
        let expected = [
            ("CharacterSaveParameter", [1, 0, 0]),
            ("CharacterContainer", [0, 0, 1]),
            ("Group", [0, 0, 1]),
            ("ItemContainer", [1, 0, 0]),
        ];
        assert_changes(&given, &level(&folder), &expected[..3 + pal_containers]);
        let clone = rows(&folder, &format!("pals W {HOST}")).pop().unwrap();
        assert!(clone["species"] == pal["species"] && clone["id"] != pal["id"] && clone["place"] == "box");
        assert_eq!(problems(&folder), ["player_without_file"]);
    }
}

#[test]
fn a_base_or_a_guild_goes_with_all_its_buildings_and_no_others() {
    let head = "MapObjectSaveData[*].Model.RawData";
    for world in [EARLY, CURRENT] {
        let Some(folder) = folder_with(&[world]) else { return };
        let (before, base) = (level(&folder), rows(&folder, "bases W").remove(0));
        let [id, guild] =
            ["id", "guild_id"].map(|column| base[column].as_str().unwrap().parse::<Guid>().unwrap());
        let objects = |level: &Save, field: &str, stays: &dyn Fn(Guid) -> bool| {
            let all = ids(level, &format!("{head}.instance_id"))
                .into_iter()
                .zip(ids(level, &format!("{head}.{field}")));
            Vec::from_iter(all.filter(|(_, own)| stays(*own)).map(|(object, _)| object))
        };

        job(&folder, &format!("delete W --base {id}"));
        let after = level(&folder);
        assert_eq!(
            objects(&after, "base_camp_id", &|_| true),
            objects(&before, "base_camp_id", &|own| own != id)
        );
        let changed = changes(&before, &after);
        assert_eq!(changed["CharacterSaveParameter"][..2], [0, base["pals"].as_u64().unwrap() as usize]);
        assert_eq!([changed["BaseCamp"], changed["Group"]], [[0, 1, 0], [0, 0, 1]]);
        assert!(!changed.contains_key("FoliageGrid") && changed["ItemContainer"][2] == 0, "{changed:?}");
        assert_eq!(places_of(&after, &HashSet::from([id])), BTreeMap::new());
        assert_eq!(problems(&folder), ["player_without_file"]);

        job(&folder, "delete W --offline-for 0h");
        let after = level(&folder);
        assert_eq!(places_of(&after, &HashSet::from([guild])), BTreeMap::new());
        // A rock inside a base has its guild, and goes with it.
        let of_no_guild = objects(&before, "group_id", &|own| own != guild);
        assert!(objects(&after, "group_id", &|_| true) == of_no_guild);
        for list in ["players", "guilds", "bases", "pals", "check"] {
            assert_eq!(rows(&folder, &format!("{list} W")).len(), 0, "{list}");
        }
    }
}
