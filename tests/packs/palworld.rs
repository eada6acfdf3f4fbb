//! Palworld's layouts, on bytes that are written by hand. The real saves lack many of them, and the middle generation.

use gvas_codec::bytes::*;
use gvas_codec::palworld::Generation::{Current, Early, Middle};
use gvas_codec::palworld::world::World;
use gvas_codec::palworld::*;
use gvas_runtime::{Codec, Save, json};

const OBJECT: &str = "MapObjectSaveData[0].ConcreteModel.RawData";

/// Opens a world of which every byte must be decoded, and come back, also through JSON.
#[track_caller]
fn decoded(file: &[u8]) -> Save {
    let save = Codec::built_in().from_bytes(file).unwrap();
    assert_eq!((save.misfits().first().map(ToString::to_string), save.undecoded_bytes()), (None, 0));
    save.properties().visit(|place, value| {
        let is_a_blob = place.tag().is_some_and(|tag| tag.name() == "RawData");
        assert!(!is_a_blob || value.as_properties().is_some(), "{}", place.path());
        gvas_runtime::Next::Enter
    });
    assert_eq!(save.to_bytes().unwrap(), file);
    let mut text = Vec::new();
    json::write(&save, &mut text).unwrap();
    assert_eq!(json::read(&text, &Default::default()).unwrap().to_bytes().unwrap(), file);
    save
}

/// `expected` has pairs such as `text=Hi`, with paths that start at `place`.
#[track_caller]
fn assert_fields(save: &Save, place: &str, expected: &str) {
    for (path, value) in expected.split(' ').map(|pair| pair.split_once('=').unwrap()) {
        let found = save.get(&format!("worldSaveData.{place}.{path}")).unwrap();
        let text = (found.as_guid().map(|id| id.to_string()[..8].trim_start_matches('0').to_owned()))
            .or(found.as_str().map(str::to_owned))
            .or(found.as_bool().map(|flag| flag.to_string()))
            .or(found.as_i64().map(|number| number.to_string()))
            .or(found.as_f64().map(|number| number.to_string()));
        assert_eq!(text.as_deref(), Some(value), "{path}");
    }
}

fn with_object(generation: Generation, name: &str, gates: &[Gate], parts: &[Vec<u8>]) -> Vec<u8> {
    let object = generation.object(name, &generation.model(NOBODY, NOBODY, NOBODY), gates, parts, &[]);
    level(&[structs("MapObjectSaveData", "PalMapObjectSaveData", &[object])])
}

#[test]
fn a_world_of_each_generation_is_decoded_whole() {
    for generation in GENERATIONS {
        let world = World {
            generation,
            ann: [0xA, 0, 0, 0],
            bob: [0xB, 0, 0, 0],
            is_without_ann: false,
            pals_under: HOST,
        };
        let save = decoded(&world.files()[0].1);
        let object = |position| format!("MapObjectSaveData[{position}].ConcreteModel");
        assert_fields(&save, &object(0), "RawData.grade=2 RawData.model_id=72");
        assert_fields(
            &save,
            &object(1),
            "ModuleMap[0].value.RawData.password=1234 ModuleMap[0].value.RawData.attempts[0].failures=2",
        );
        assert_fields(&save, &object(3), "RawData.owner_id=a");
        assert_fields(&save, &object(4), "RawData.stored_id=56 RawData.owner_id=a");
        assert_fields(&save, "MapObjectSaveData[0].Model.RawData", "created_game_ticks=77");
        assert_fields(&save, "GroupSaveDataMap[0].value.RawData", "admin_id=a players[1].name=Bob");
        assert_fields(
            &save,
            "WorkSaveData[0].RawData",
            "definition=Job places[0].direction.z=6 target.Model=72",
        );
        if generation >= Middle {
            assert_fields(&save, &object(1), "RawData.private_lock_player_id=a");
            assert_fields(&save, &object(2), "RawData.last_editor_id=a");
            assert_fields(&save, "ItemContainerSaveData[0].value.RawData", "filters_switched_off[0]=Ore");
        }
        if generation == Current {
            assert_fields(&save, &object(5), "RawData.team[1].instance_id=12 RawData.time=7");
            assert_fields(&save, &object(6), "RawData.offers[0].price.count=3 RawData.offers[0].seller_id=a");
            assert_fields(&save, &object(7), "RawData.pickup_player_id=a");
        }
    }
}

#[test]
fn an_objects_id_chooses_its_layout() {
    for generation in GENERATIONS {
        let check = |name, parts: &[Vec<u8>], expected| {
            assert_fields(&decoded(&with_object(generation, name, &[], parts)), OBJECT, expected)
        };
        let flag = generation.since(Middle, ints(&[1]));
        let stack = [string("Ore"), id(0), id(0), ints(&[40])].concat();
        check("palboxv2", &[id(0x61)], "base_camp_id=61");
        check("TreasureBox_VisibleContent", &[ints(&[1])], "auto_pickup=true");
        check(
            "CommonDropItem3D",
            &[ints(&[1]), generation.zeros(), string("Ore"), id(0), id(9)],
            "item_id=Ore local_id=9",
        );
        check("DamagableRock1", &[counted(&[stack]), flag.clone()], "drops[0].count=40");
        check(
            "BigKitchen",
            &[string("Pie"), ints(&[2, 5]), floats(&[1.5]), flag],
            "recipe=Pie ordered=5 speed=1.5",
        );
        check("StonePit", &[floats(&[2.0]), string("Stone")], "product=Stone");
        check(
            "FarmBlockV2_wheet",
            &[string("Wheat"), vec![3], floats(&[0.5, 1.0, 9.0, 4.0]), generation.zeros()],
            "grown=4",
        );
        check("BreedFarm", &[counted(&[id(7)])], "egg_ids[0]=7");
        let hatched = list(&[inner("SaveParameter", &[guid("OwnerPlayerUId", 0xA)])]);
        check("HatchingPalEgg", &[hatched, ints(&[0]), id(8)], "SaveParameter.OwnerPlayerUId=a unknown_id=8");
    }
    let farm = [counted(&[]), floats(&[0.25]), counted(&[[id(0), id(0x13)].concat()])];
    assert_fields(
        &decoded(&with_object(Current, "BreedFarm", &[OBJ], &farm)),
        OBJECT,
        "progress=0.25 workers[0].instance_id=13",
    );
}

#[test]
fn an_object_that_its_layout_does_not_fit_keeps_its_bytes_and_counts_them() {
    for name in ["DeathPenaltyChest", "SomethingNew"] {
        let file = with_object(Early, name, &[], &[vec![7; 19]]);
        let save = Codec::built_in().from_bytes(&file).unwrap();
        assert_fields(&save, OBJECT, "model_id=72 tail[18]=7");
        assert_eq!((save.undecoded_bytes(), save.to_bytes().unwrap()), (19, file));
    }
}

#[test]
fn work_has_a_part_for_its_type_and_one_of_three_targets() {
    let check = |generation: Generation, kind, rest: &[Vec<u8>], expected| {
        let file = level(&[structs("WorkSaveData", "PalWorkSaveData", &[generation.work(kind, rest, &[])])]);
        assert_fields(&decoded(&file), "WorkSaveData[0].RawData", expected)
    };
    let handle = [id(0xA), id(0x11)].concat();
    check(
        Early,
        "Defense",
        &[vec![5, 1], doubles(&[0.0, 0.0, 0.0, 1.0, 7.0, 8.0, 9.0, 1.0, 1.0, 1.0])],
        "combat_type=5 target.Place.translation.y=8",
    );
    check(
        Early,
        "ReviveCharacter",
        &[handle.clone(), vec![3], handle.clone()],
        "character.player_id=a target.Character.instance_id=11",
    );
    check(
        Current,
        "ReviveCharacter",
        &[handle, vec![0; 4], vec![2], id(9)],
        "character.instance_id=11 target.Model=9",
    );
    check(
        Middle,
        "Progress",
        &[floats(&[50.0]), ints(&[2]), floats(&[10.0, 0.5]), vec![2], id(9)],
        "progress.done=10",
    );
}

#[test]
fn a_passive_effect_has_its_size_from_the_middle_generation_on() {
    for generation in GENERATIONS {
        let data = [vec![3], generation.zeros()].concat();
        let effects = match generation {
            Early => [vec![1], vec![2, 3, 0, 0, 0, 0]],
            _ => [[vec![1], ints(&[0, 0])].concat(), [vec![2], size(&data), data, ints(&[0])].concat()],
        };
        let modules =
            map("ModuleMap", "Enum", "Struct", &[generation.module("PassiveEffect", &[counted(&effects)])]);
        let file =
            level(&[map("BaseCampSaveData", "Struct", "Struct", &[[id(0x61), list(&[modules])].concat()])]);
        let expected =
            if generation == Early { "effects[1].level=3" } else { "effects[1].data.Levelled.level=3" };
        assert_fields(&decoded(&file), "BaseCampSaveData[0].value.ModuleMap[0].value.RawData", expected);
    }
}

#[test]
fn a_plant_has_a_packed_position_or_floats() {
    const PLANT: &str = "ModelMap[0].value.InstanceDataMap[0].value.RawData";
    let with = |position: &[Vec<u8>]| {
        let plant = Early.raw_data(
            &[],
            &[id(1), vec![0, 1, 0x34, 0x12, 0], position.concat(), floats(&[1.5]), ints(&[50])],
        );
        let plants = map("InstanceDataMap", "Int", "Struct", &[[ints(&[1]), list(&[plant])].concat()]);
        level(&[map("ModelMap", "Name", "Struct", &[[string("Oak"), list(&[plants])].concat()])])
    };
    let mut save = decoded(&with(&[ints(&[64 + 10]), vec![0xFF, 0x01, 0x00, 0xFE, 0xFF, 0xFF]]));
    assert_fields(&save, PLANT, "yaw=4660 position[0]=511 position[1]=-512 position[2]=-1 hit_points=50");
    save.set(&format!("worldSaveData.{PLANT}.position[0]"), 512_i64).unwrap();
    assert!(save.to_bytes().unwrap_err().message().contains("10 bits"));
    assert_fields(&decoded(&with(&[ints(&[64]), doubles(&[1.0, 2.0, 3.0])])), PLANT, "position_f64[2]=3");
    assert_fields(&decoded(&with(&[ints(&[0]), floats(&[1.0, 2.0, 3.0])])), PLANT, "position_f32[1]=2");
}

#[test]
fn a_connector_has_as_many_sides_as_its_bytes_hold() {
    let open = |generation: Generation, end: &[u8]| {
        let sides = [vec![0], counted(&[]), vec![4], counted(&[[id(7), vec![5]].concat()])].concat();
        let parts = [ints(&[2]), vec![0xFE], counted(&[]), generation.zeros(), sides, end.to_vec()];
        let file = level(&[inner("Model", &[inner("Connector", &[generation.raw_data(&[], &parts)])])]);
        let save = Codec::built_in().from_bytes(&file).unwrap();
        assert_fields(
            &save,
            "Model.Connector.RawData",
            "support_level=2 more.sides[1].neighbours[0].model_id=7",
        );
        assert_eq!(save.to_bytes().unwrap(), file);
        save.undecoded_bytes()
    };
    assert_eq!(
        [open(Early, &[]), open(Middle, &[]), open(Current, &[]), open(Current, &[1, 0, 0, 0])],
        [0, 0, 0, 4]
    );
}

#[test]
fn bytes_after_a_record_that_its_layout_does_not_know_are_kept_and_counted() {
    let world = World {
        generation: Current,
        ann: [0xA, 0, 0, 0],
        bob: [0xB, 0, 0, 0],
        is_without_ann: false,
        pals_under: HOST,
    };
    let record = "worldSaveData.MapObjectSaveData[0].Model.RawData";
    let mut save = gvas_codec::undecoded(&world.files()[0].1);
    let longer = [save.get(record).unwrap().as_array().unwrap().as_bytes().unwrap(), &[7; 3]].concat();
    save.set(record, gvas_runtime::property::Array::from_bytes(longer)).unwrap();
    let file = save.to_bytes().unwrap();

    let save = Save::from_bytes(&file).unwrap();
    assert!(save.get(&format!("{record}.instance_id")).is_ok());
    let tail = save.get(&format!("{record}.tail")).unwrap().as_array().unwrap().as_bytes().unwrap().to_vec();
    assert!(tail.ends_with(&[7; 3]));
    assert_eq!(save.undecoded_bytes() - decoded(&world.files()[0].1).undecoded_bytes(), tail.len());
    assert_eq!(save.to_bytes().unwrap(), file);
}
