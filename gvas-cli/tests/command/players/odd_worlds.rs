//! Worlds as crashes, other tools and people's hands leave them.

use super::{BOB, NEW, files_in, folder_of, world};
use crate::common::Folder;
use gvas_codec::palworld::Generation::{Current, Early};
use gvas_codec::palworld::hex;
use gvas_codec::palworld::{HOST, Id};

const CHARACTERS: &str = "worldSaveData.CharacterSaveParameterMap";
const CONTAINERS: &str = "worldSaveData.CharacterContainerSaveData";

fn file_of(player: Id) -> String {
    format!("W/Players/{}.sav", hex(player))
}

fn edit(folder: &Folder, command: &str, change: &str) {
    folder.run(&format!("{command} W/Level.sav {change} --no-backup")).ok();
}

fn get(folder: &Folder, path: &str) -> String {
    folder.run(&format!("get W/Level.sav {path}")).ok().trim_end().to_owned()
}

#[test]
fn a_file_that_was_renamed_by_hand_stops_a_move_and_is_named() {
    let folder = folder_of(world(Early));
    std::fs::rename(folder.path(&file_of(BOB)), folder.path(&file_of(NEW))).unwrap();
    let before = files_in(&folder);
    for options in ["", " --swap"] {
        folder
            .run(&format!("palworld move W {} {}{options}", hex(BOB), hex(NEW)))
            .fails(2, &[&format!("{}.sav", hex(NEW))]);
    }
    assert!(files_in(&folder) == before);
}

#[test]
fn a_second_character_with_a_players_id_is_listed_and_deleted_alone() {
    let folder = folder_of(world(Early));
    let before = files_in(&folder);
    folder.write("other.sav", &folder.read("W/Level.sav"));
    for change in
        ["key.InstanceId 00000777000000000000000000000000", "value.RawData.SaveParameter.NickName Stray"]
    {
        folder.run(&format!("set other.sav {CHARACTERS}[2].{change}")).ok();
    }
    folder.run(&format!("copy other.sav {CHARACTERS}[2] W/Level.sav {CHARACTERS}[+] --no-backup")).ok();

    let list = folder.run("palworld players W --csv").ok();
    assert!(list.contains(&format!("{},Bob,", hex(BOB))) && list.contains(",Stray,"), "{list}");
    folder.run("palworld delete W Stray --no-backup").ok();
    assert!(files_in(&folder) == before);
}

#[test]
fn the_list_says_that_a_server_misses_a_file_in_lower_case() {
    let folder = folder_of(world(Early));
    let name = format!("{}.sav", hex(BOB).to_lowercase());
    std::fs::rename(folder.path(&file_of(BOB)), folder.path(&format!("W/Players/{name}"))).unwrap();
    folder.run("palworld players W").fails(0, &[&name]);
}

#[test]
fn a_players_file_whose_class_has_lost_its_package_is_moved() {
    let folder = folder_of(world(Early));
    let [whole, lost] = ["/Script/Pal", "None"]
        .map(|package| gvas_codec::bytes::string(&format!("{package}.PalWorldPlayerSaveGame")));
    let file = folder.read(&file_of(BOB));
    let at = file.windows(whole.len()).position(|bytes| bytes == whole).unwrap();
    folder.write(&file_of(BOB), &[&file[..at], &lost, &file[at + whole.len()..]].concat());
    folder.run(&format!("palworld move W Bob {}", hex(NEW))).ok();
    assert!(folder.run(&format!("get {} SaveData.PlayerUId", file_of(NEW))).ok().contains("8c2f1930-"));
}

#[test]
fn anothers_pal_goes_back_into_their_box_if_that_has_room() {
    let folder = folder_of(world(Current));
    folder.run("palworld delete W Bob").fails(2, &["pals of other players", "--force"]);

    edit(&folder, "set", &format!("{CONTAINERS}[1].value.SlotNum 30 --type Int"));
    assert!(folder.run("palworld delete W Bob").ok().contains("pals back in their owner's box 1"));
    let (lent_pal, anns_box) =
        ("00000014-0000-0000-0000-000000000000", "00000102-0000-0000-0000-000000000000");
    assert_eq!(
        get(&folder, &format!("{CONTAINERS}[key.ID={anns_box}].value.Slots[*].RawData.instance_id")),
        format!("\"{lent_pal}\"")
    );
    let pal = format!("{CHARACTERS}[key.InstanceId={lent_pal}].value.RawData.SaveParameter");
    assert_eq!(get(&folder, &format!("{pal}.SlotId.ContainerId.ID")), format!("\"{anns_box}\""));
    assert!(get(&folder, &format!("{pal}.OwnerPlayerUId")).replace('-', "").contains(&hex(HOST)));
}
