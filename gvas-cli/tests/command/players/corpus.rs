//! The jobs on real worlds.

use super::checker::{CHARACTERS, defined, ids, places_of, values};
use super::files_in;
use crate::common::Folder;
use gvas_codec::corpus;
use gvas_runtime::palworld::HOST;
use gvas_runtime::{Codec, Guid, Limits, Save, Value};
use std::collections::HashSet;

const HOSTS_ID: &str = "00000000000000000000000000000001";
const NEW_ID: &str = "ABCDEF12000000000000000000000000";
/// Each world with two players: its level, its host's file, and the other player, who has no file.
const WORLDS: [[&str; 3]; 2] = [
    ["palworld_zlib_twice.sav", "palworld_zlib.sav", "C8A9F8AD000000000000000000000000"],
    [
        "current/v1_stats/Level.sav",
        "current/v1_stats/Players/00000000000000000000000000000001.sav",
        "5DE00645000000000000000000000000",
    ],
];

fn copy_of([level, host, _]: [&str; 3]) -> Option<Folder> {
    let folder = Folder::new();
    for (from, to) in [(level, "W/Level.sav".to_owned()), (host, format!("W/Players/{HOSTS_ID}.sav"))] {
        folder.write(&to, &std::fs::read(corpus()?.join("palworld").join(from)).unwrap());
    }
    Some(folder)
}

fn level_in(folder: &Folder) -> Save {
    Codec::built_in().open(folder.path("W/Level.sav")).unwrap()
}

fn payloads(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let payload = |file: &[u8]| gvas_codec::unwrap(file, &Limits::default()).unwrap().1.into_owned();
    files_in(folder).into_iter().map(|(name, file)| (name, payload(&file))).collect()
}

#[test]
fn a_move_and_a_move_back_or_two_swaps_give_the_old_payloads() {
    for world in WORLDS {
        let Some(folder) = copy_of(world) else { return };
        // The first move gives the pals the convention of a server, which they keep.
        folder.run(&format!("palworld move W {HOSTS_ID} {NEW_ID} --no-backup")).ok();
        let original = payloads(&folder);
        for [there, back] in [[[NEW_ID, HOSTS_ID], [HOSTS_ID, NEW_ID]], [[NEW_ID, world[2]]; 2]] {
            folder.run(&format!("palworld move W {} --swap --no-backup", there.join(" "))).ok();
            assert!(payloads(&folder)[0] != original[0]);
            folder.run(&format!("palworld move W {} --swap --no-backup", back.join(" "))).ok();
            assert!(payloads(&folder) == original);
        }
    }
}

#[test]
fn moving_a_host_leaves_its_id_only_as_the_builder_of_wild_objects() {
    let Some(folder) = copy_of(WORLDS[1]) else { return };
    let before = level_in(&folder);
    folder.run(&format!("palworld move W Lexcellent {NEW_ID}")).ok();
    let after = level_in(&folder);
    let has_changed = |path: &str| {
        Vec::from_iter(ids(&before, path).iter().zip(ids(&after, path)).map(|(old, new)| *old != new))
    };
    assert_eq!(
        has_changed(&format!("{CHARACTERS}.key.PlayerUId")).iter().filter(|changed| **changed).count(),
        1 + 168
    );

    let groups = ids(&before, "MapObjectSaveData[*].Model.RawData.group_id");
    assert!(
        has_changed("MapObjectSaveData[*].Model.RawData.builder_id")
            .into_iter()
            .eq(groups.iter().map(|group| *group != Guid::ZERO))
    );
    let left = places_of(&after, &HashSet::from([HOST]));
    assert_eq!(Vec::from_iter(left.keys()), ["builder_id in MapObjectSaveData"]);
}

/// Where the host's id is a default.
const DEFAULTS: [&str; 5] = [
    "PlayerUId in CharacterSaveParameterMap",
    "player_id in CharacterContainerSaveData",
    "player_id in GroupSaveDataMap",
    "player_id in WorkSaveData",
    "builder_id in MapObjectSaveData",
];
const HISTORY: [&str; 3] = [
    "OldOwnerPlayerUIds in CharacterSaveParameterMap",
    "LastNickNameModifierPlayerUid in CharacterSaveParameterMap",
    "SkinAppliedCharacterId in CharacterSaveParameterMap",
];

#[test]
fn after_a_delete_nothing_dangles_and_the_other_player_has_all_they_had() {
    for world in WORLDS {
        for [goes, stays] in [[HOSTS_ID, world[2]], [world[2], HOSTS_ID]] {
            let Some(folder) = copy_of(world) else { return };
            let before = level_in(&folder);
            folder.run(&format!("palworld delete W {goes}")).ok();
            let after = level_in(&folder);

            let gone = &defined(&before) - &defined(&after);
            assert!(gone.contains(&goes.parse().unwrap()) && gone.len() > 20);
            let may_stay =
                |place: &str| HISTORY.contains(&place) || (goes == HOSTS_ID && DEFAULTS.contains(&place));
            let dangling = places_of(&after, &gone);
            assert!(dangling.keys().all(|place| may_stay(place)), "{dangling:?}");

            let stays: Guid = stays.parse().unwrap();
            assert_eq!(ids(&after, "GroupSaveDataMap[*].value.RawData.admin_id"), [stays]);
            assert_eq!(ids(&after, "GroupSaveDataMap[*].value.RawData.players[*].player_id"), [stays]);
            let pals = format!(
                "CharacterSaveParameterMap[value.RawData.SaveParameter.OwnerPlayerUId={stays}].value"
            );
            let [had, has] = [&before, &after].map(|level| values(level, &pals));
            // Up to two pals have gone back from the deleted player's box to their owner's.
            assert!(had.len() > 10 && has.len() >= had.len());
            assert!(had.iter().filter(|pal| !has.contains(pal)).count() <= 2);
            assert_only_loses_entries(&before, &after, "ItemContainerSaveData[*].value");
            assert_only_loses_entries(&before, &after, "DynamicItemSaveData[*]");
            for (name, file) in files_in(&folder).iter().filter(|(name, _)| name.ends_with("1.sav")) {
                let named = places_of(&Save::from_bytes(file).unwrap(), &gone);
                assert!(named.is_empty(), "{name}: {named:?}");
            }
        }
    }
}

#[track_caller]
fn assert_only_loses_entries(before: &Save, after: &Save, path: &str) {
    let mut old = values(before, path).into_iter();
    assert!(values(after, path).iter().all(|new: &Value| old.any(|old| old == *new)), "{path}");
}
