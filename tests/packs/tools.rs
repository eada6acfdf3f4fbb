//! Typed structs, JSON, `edit`, `replace` and `schema` see a layout as they see any struct.

use crate::common::*;
use crate::extension::{Crop, crop, farm, only};
use gvas_codec::bytes::*;
use gvas_runtime::edit::{self, Input, SetOptions};
use gvas_runtime::shape::infer;
use gvas_runtime::{Codec, ErrorKind, Fields, Guid, Limits, Property, Rest, Save, Tagged, Wire, json, typed};
use std::collections::BTreeMap;

fn codec() -> Codec {
    only(farm().structure::<Crop>("Crop").structure_at::<Crop>("Plots[*].value").blob::<Crop>("Seed"))
}

/// Each of these kinds stands in an array and in a map, and the first in a blob too.
fn file(kinds: &[&str]) -> Vec<u8> {
    let crops: Vec<_> = kinds.iter().map(|kind| crop(1, kind)).collect();
    let entries: Vec<_> = (0..).zip(&crops).map(|(key, crop)| [&ints(&[key])[..], crop].concat()).collect();
    save(&[
        structs("Row", "Crop", &crops),
        map("Plots", "Int", "Struct", &entries),
        byte_array("Seed", &crops[0]),
    ])
}

fn set(save: &mut Save, path: &str, text: &str) -> gvas_runtime::Result<()> {
    edit::set(save, &path.parse()?, Input::Text(text), &SetOptions::default()).map(drop)
}

#[derive(Tagged, Debug)]
struct Farm {
    row: Vec<Crop>,
    plots: BTreeMap<i32, Crop>,
    seed: Crop,
    #[gvas(rest)]
    rest: Rest,
}

#[test]
fn a_typed_struct_holds_layouts_in_containers() {
    let mut save = opened(&codec(), &file(&["rye"]));
    let mut farm: Farm = save.typed().unwrap();
    assert_eq!(farm.plots[&0], Crop { height: 1, kind: "rye".to_owned() });

    let crop = |kind: &str| Crop { height: 1, kind: kind.to_owned() };
    farm.row = vec![crop("barley"), crop("oat")];
    farm.plots = BTreeMap::from([(0, crop("barley")), (1, crop("oat"))]);
    farm.seed = crop("barley");
    save.set_typed(&farm).unwrap();
    assert_eq!(written(&save), file(&["barley", "oat"]));
}

#[test]
fn without_the_pack_a_typed_struct_says_what_is_missing() {
    let error = Save::from_bytes(&file(&["rye"])).unwrap().typed::<Farm>().unwrap_err();
    assert_mentions(error, &["Row", "Codec"]);
}

#[test]
fn a_binary_field_reads_the_same_with_and_without_the_pack() {
    #[derive(Tagged)]
    struct Binary {
        #[gvas(binary)]
        row: Vec<Crop>,
        #[gvas(binary)]
        plots: typed::Map<i32, Crop>,
        #[gvas(binary)]
        seed: Crop,
        #[gvas(rest)]
        rest: Rest,
    }
    for mut save in [Save::from_bytes(&file(&["rye"])).unwrap(), opened(&codec(), &file(&["rye"]))] {
        let mut farm: Binary = save.typed().unwrap();
        for crop in [&mut farm.row[0], farm.plots.get_mut(&0).unwrap(), &mut farm.seed] {
            assert_eq!(crop.kind, "rye");
            crop.kind = "barley".to_owned();
        }
        save.set_typed(&farm).unwrap();
        assert_eq!(written(&save), file(&["barley"]));
    }
}

#[test]
fn elements_are_added_and_removed_as_text() {
    let mut save = opened(&codec(), &file(&["rye"]));
    set(&mut save, "Row[+]", r#"{"kind": "oat", "height": 1}"#).unwrap();
    set(&mut save, "Plots[+]", r#"{"key": 1, "value": {"height": 1, "kind": "oat"}}"#).unwrap();
    assert_eq!(written(&save), file(&["rye", "oat"]));

    save.properties_mut().remove_all("Row[1]").unwrap();
    save.properties_mut().remove_all("Plots[1]").unwrap();
    assert_eq!(written(&save), file(&["rye"]));
}

#[test]
fn an_empty_container_takes_its_first_element() {
    let file = |crops: &[Vec<u8>]| save(&[structs("Row", "Crop", crops)]);
    let mut save = opened(&codec(), &file(&[]));
    set(&mut save, "Row[+]", r#"{"height": 2, "kind": "oat"}"#).unwrap();
    assert_eq!(written(&save), file(&[crop(2, "oat")]));
}

#[test]
fn fields_that_the_save_does_not_show_can_be_added_as_text_and_in_json() {
    #[derive(Wire, Fields)]
    struct Tree {
        leaves: u8,
        branches: Vec<Tree>,
        prices: typed::Map<Crop, (u8, u8)>,
    }
    let codec = only(farm().trailer::<Tree>());
    let file = |trailer: &[u8]| [&header(), &list(&[]), trailer].concat();
    let bare = |leaves: u8| [&[leaves][..], &ints(&[0, 0])].concat();
    let branch = r#"{"leaves": 2, "branches": [], "prices": []}"#;
    let grown = [&[1][..], &counted(&[bare(2)]), &ints(&[0])].concat();

    let mut save = opened(&codec, &file(&bare(1)));
    let mut document: serde_json::Value = serde_json::from_str(&json_of(&save)).unwrap();
    document["properties"]["trailer"]["branches"] = serde_json::from_str(&format!("[{branch}]")).unwrap();
    let edited = json::read_with(document.to_string().as_bytes(), &Limits::default(), &codec).unwrap();
    assert_eq!(written(&edited), file(&grown));

    set(&mut save, "trailer.branches[+]", branch).unwrap();
    assert_eq!(written(&save), file(&grown));

    let entry = r#"{"key": {"height": 3, "kind": "oat"}, "value": {"0": 4, "1": 5}}"#;
    set(&mut save, "trailer.branches[0].prices[+]", entry).unwrap();
    let priced = [&[2][..], &ints(&[0, 1]), &crop(3, "oat"), &[4, 5]].concat();
    assert_eq!(written(&save), file(&[&[1][..], &counted(&[priced]), &ints(&[0])].concat()));
}

#[test]
fn what_a_layout_cannot_hold_is_refused() {
    let open = || opened(&codec(), &file(&["rye"]));
    assert_mentions(set(&mut open(), "Seed.height", "65536").unwrap_err(), &["Seed.height"]);

    let mut save = open();
    save.properties_mut().remove_all("Row[0].kind").unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &["Row[0].kind", "cannot be left out"]);

    let mut save = open();
    let fields = save.get_mut("Seed").unwrap().as_properties_mut().unwrap();
    fields.push(Property::new("colour", 3).unwrap());
    assert_mentions(save.to_bytes().unwrap_err(), &["Seed.colour", "no such field"]);
}

#[test]
fn json_names_the_pack_that_it_needs() {
    let text = json_of(&opened(&codec(), &file(&["rye"])));
    let document: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(document["gvas_json"], 3);
    assert_eq!(document["properties"]["Row"], serde_json::json!([{"height": 1, "kind": "rye"}]));

    let error = json::read(text.as_bytes(), &Limits::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_mentions(error, &["`Crop`", "`Farm`"]);
}

#[test]
fn a_guid_is_replaced_in_every_layout() {
    #[derive(Wire, Fields)]
    struct Deed {
        owner: Guid,
    }
    let file = |owner: i32| {
        let deed = ints(&[owner, 0, 0, 0]);
        [header(), list(&[structure("Alone", "Deed", &deed), byte_array("Data", &deed)]), deed].concat()
    };
    let mut save =
        opened(&only(farm().structure::<Deed>("Deed").blob::<Deed>("Data").trailer::<Deed>()), &file(5));
    let replaced = save.replace_guid(Guid::new(5, 0, 0, 0), Guid::new(6, 0, 0, 0)).unwrap();
    let paths: Vec<_> = replaced.changed.iter().map(ToString::to_string).collect();
    assert_eq!(paths, ["Alone.owner", "Data.owner", "trailer.owner"]);
    assert_eq!((replaced.left.len(), written(&save)), (0, file(6)));
}

#[test]
fn schema_has_the_fields() {
    let rust = infer([Ok(opened(&codec(), &file(&["rye"])))]).unwrap();
    assert_mentions(
        rust,
        &["pub row: Option<Vec<Crop>>", "pub height: Option<u16>", "pub kind: Option<String>"],
    );
}

#[test]
fn enums_tuples_and_maps_are_shown_and_set() {
    #[derive(Wire, Fields)]
    #[gvas(tag = u8)]
    enum Season {
        #[gvas(is = 0)]
        Spring,
        #[gvas(is = 3)]
        Winter,
    }
    #[derive(Wire, Fields)]
    #[gvas(tag = u8)]
    enum Job {
        #[gvas(is = 0)]
        Rest,
        #[gvas(is = 1)]
        Sow { rows: u8 },
    }
    #[derive(Wire, Fields)]
    struct Day {
        season: Season,
        job: Job,
        place: (u8, u16),
        prices: typed::Map<u8, u8>,
        #[gvas(flag = u8)]
        rain: Option<u8>,
    }
    let file = |bytes: &[u8]| save(&[byte_array("Day", bytes)]);
    let codec = only(farm().blob::<Day>("Day"));
    let mut save = opened(&codec, &file(&[0, 1, 4, 5, 6, 0, 1, 0, 0, 0, 7, 8, 1, 9]));
    let expected = r#"{"season":"Spring","job":{"Sow":{"rows":4}},"place":{"0":5,"1":6},"prices":[{"key":7,"value":8}],"rain":9}"#;
    assert_mentions(shown(&save, "Day"), &[&expected[1..expected.len() - 1]]);

    set(&mut save, "Day.season", "Winter").unwrap();
    set(&mut save, "Day.job.Sow.rows", "2").unwrap();
    set(&mut save, "Day.prices[+]", r#"{"key": 1, "value": 2}"#).unwrap();
    save.properties_mut().remove_all("Day.rain").unwrap();
    assert_eq!(written(&save), file(&[3, 1, 2, 5, 6, 0, 2, 0, 0, 0, 7, 8, 1, 2, 0]));

    // The save shows neither this variant nor this field now, so their types come from the struct.
    set(&mut save, "Day.job", r#"{"Rest": {}}"#).unwrap();
    set(&mut save, "Day.rain", "6").unwrap();
    assert_eq!(written(&save), file(&[3, 0, 5, 6, 0, 2, 0, 0, 0, 7, 8, 1, 2, 1, 6]));

    set(&mut save, "Day.season", "Summer").unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &["Day.season", "Winter"]);
}
