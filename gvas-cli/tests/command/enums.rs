//! One rule for the name of an enum, wherever a value comes in.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::usmap::{Ty, Usmap, array_of};

fn penalty(name: &str) -> Vec<u8> {
    tag("Penalty", "Enum", &string("EPenalty"), &string(name))
}

fn penalties(names: &[&str]) -> Vec<u8> {
    array("Many", "Enum", &Vec::from_iter(names.iter().map(|name| string(name))))
}

/// `a.sav` beside `m.usmap`, which lists these names.
fn with_mappings(properties: &[Vec<u8>], names: &[&str]) -> Folder {
    let members = [("Penalty", Ty::Enum("EPenalty")), ("Many", array_of(Ty::Enum("EPenalty")))];
    let folder = Folder::with(&save(properties));
    let mappings = Usmap::new(2).enumeration("EPenalty", names).structure("Save", "", &members);
    folder.write("m.usmap", &mappings.file());
    folder
}

const NAMES: [&str; 3] = ["None", "Item", "All"];

#[test]
fn none_gets_its_prefix_like_any_other_name() {
    for options in ["", " --mappings m.usmap"] {
        let folder = with_mappings(&[penalty("EPenalty::All")], &NAMES);
        folder.run(&format!("set a.sav Penalty None{options}")).ok();
        assert_eq!(folder.read("a.sav"), save(&[penalty("EPenalty::None")]));
    }
}

#[test]
fn a_bare_none_that_the_engine_wrote_stays_bare() {
    let folder = Folder::with(&save(&[penalties(&["EPenalty::All", "None"])]));
    folder.run("set a.sav Many[+] None").ok();
    assert_eq!(folder.read("a.sav"), save(&[penalties(&["EPenalty::All", "None", "None"])]));
}

#[test]
fn bare_names_get_their_prefix_in_a_whole_array_that_is_new_or_empty() {
    for before in [vec![], vec![penalties(&[])]] {
        let folder = with_mappings(&before, &NAMES);
        folder.run(r#"set a.sav Many ["Item","None"] --mappings m.usmap"#).ok();
        assert_eq!(folder.read("a.sav"), save(&[penalties(&["EPenalty::Item", "EPenalty::None"])]));
    }
}

#[test]
fn a_bare_name_in_the_json_form_gets_its_prefix() {
    let folder = Folder::with(&save(&[penalty("EPenalty::All")]));
    folder.write(
        "a.json",
        folder.run("to-json a.sav").ok().replace("\"EPenalty::All\"", "\"Item\"").as_bytes(),
    );
    folder.run("from-json a.json -o b.sav").ok();
    assert_eq!(folder.read("b.sav"), save(&[penalty("EPenalty::Item")]));
}

#[test]
fn a_number_does_not_go_where_names_belong() {
    let before = [penalty("EPenalty::All"), array("Many", "Byte", &[])];
    let folder = with_mappings(&before, &NAMES);
    for change in ["Penalty 1", "Many[+] 1", "Many [1]"] {
        folder.run(&format!("set a.sav {change} --mappings m.usmap")).fails(2, &["name"]);
    }
    assert_eq!(folder.read("a.sav"), save(&before));
}

#[test]
fn a_name_past_the_end_of_a_list_that_was_cut_is_taken_by_force() {
    let names = Vec::from_iter((0..255).map(|number| format!("V{number}")));
    let folder = with_mappings(&[penalty("EPenalty::V1")], &Vec::from_iter(names.iter().map(String::as_str)));
    folder.run("set a.sav Penalty V280 --mappings m.usmap").fails(2, &["V280", "--force"]);
    folder.run("set a.sav Penalty V280 --mappings m.usmap --force").ok();
    assert_eq!(folder.read("a.sav"), save(&[penalty("EPenalty::V280")]));
}

#[test]
fn a_name_that_the_profile_lacks_needs_force() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let player = "abiotic-factor/dedicated-server/Cascade/PlayerData/Player_76561190000000011.sav";
    let folder = Folder::with(&std::fs::read(corpus.join(player)).unwrap());
    let liquid = "CharacterSaveData.Inventory[0].ChangeableData.CurrentLiquid";
    folder.run(&format!("set a.sav {liquid} NewEnumerator1")).ok();
    folder.run(&format!("set a.sav {liquid} Water")).fails(2, &["Water", "--force"]);
    assert_eq!(folder.get(liquid), "\"E_LiquidType::NewEnumerator1\"");
    folder.run(&format!("set a.sav {liquid} Water --force")).ok();
}

fn mode(name: &str) -> Vec<u8> {
    tag("Mode", "Enum", &string("EMode"), &string(name))
}

#[test]
fn replace_follows_the_rule() {
    let folder = with_mappings(&[penalty("EPenalty::All")], &NAMES);
    folder.run("replace a.sav --text EPenalty::All EMode::Easy").fails(2, &["not of the enum", "--force"]);
    folder.run("replace a.sav --text EPenalty::All Some --mappings m.usmap").fails(2, &["EPenalty::Some"]);
    folder.run("replace a.sav --text EPenalty::All EPenalty::").fails(2, &["no enum has a name such as"]);
    folder.run("replace a.sav --text EPenalty::All 3").fails(2, &["a number"]);
    folder.run("replace a.sav --text EPenalty::All None").ok();
    assert_eq!(folder.read("a.sav"), save(&[penalty("EPenalty::None")]));
}

#[test]
fn the_name_of_another_enum_needs_force_in_a_copy_and_in_json() {
    let before = save(&[penalty("EPenalty::All"), mode("EMode::Easy")]);
    let folder = Folder::with(&before);
    folder.run("copy a.sav Mode a.sav Penalty").fails(2, &["not of the enum", "--force"]);
    let json = folder.run("to-json a.sav").ok();
    for name in ["EMode::Easy", "EOther::All"] {
        folder.write("a.json", json.replace("EPenalty::All", name).as_bytes());
        folder.run("from-json a.json -o a.sav").fails(2, &["not of the enum", "--force"]);
    }
    assert_eq!(folder.read("a.sav"), before);
}

#[test]
fn json_gives_a_bare_name_the_prefix_that_only_the_old_value_showed() {
    for kind in ["Enum", "Byte"] {
        let file = |name| save(&[array("Many", kind, &[string(name)])]);
        let folder = Folder::with(&file("EPenalty::All"));
        folder.write("a.json", folder.run("to-json a.sav").ok().replace("EPenalty::All", "Item").as_bytes());
        folder.run("from-json a.json -o b.sav").ok();
        assert_eq!(folder.read("b.sav"), file("EPenalty::Item"));
    }
}

#[test]
fn a_name_that_no_enum_can_have_needs_force() {
    let folder = Folder::with(&save(&[penalty("EPenalty::All")]));
    for name in [r#""Item""#, "EPenalty:Item", "EPenalty.Item"] {
        folder.run(&format!("set a.sav Penalty {name}")).fails(2, &["no enum has", "--force"]);
    }
}
