//! Salvage, on saves that the tests make and damage.

use gvas_codec::Verified;
use gvas_runtime::property::{Array, InstancedStruct, Map, Opaque};
use gvas_runtime::salvage::{Salvaged, salvage};
use gvas_runtime::version::EngineRelease::{self, V4_27, V5_4};
use gvas_runtime::{ErrorKind, Guid, Limits, Properties, Property, Save, Value};

const GENERATIONS: [EngineRelease; 2] = [V4_27, V5_4];
const ITEM: &str = "StructProperty(Item(/Game/Item))";

fn item(number: i32) -> Value {
    let place: Properties = [Property::new("Row", number + 1000).unwrap()].into_iter().collect();
    let members = [
        Property::new("Label", format!("item {number}.").as_str()),
        Property::typed("Place", "StructProperty(Place(/Game/Place))", place),
        Property::new("Count", number + 1),
    ];
    Value::Struct(members.into_iter().map(Result::unwrap).collect())
}

fn world(release: EngineRelease, size: i32) -> Save {
    let map = |key: fn(i32) -> Value| {
        Map::try_from((0..size).map(|at| (key(at), item(at))).collect::<Vec<_>>()).unwrap()
    };
    let id = |at: i32| Guid::new(at as u32 + 1, 0x1111_1111, 0x2222_2222, 0x3333_3333).into();
    let mut save = Save::new(release, "/Script/Game.World");
    let properties = [
        Property::new("First", 7),
        Property::typed("Items", &format!("ArrayProperty({ITEM})"), (0..size).map(item).collect::<Array>()),
        Property::typed(
            "ByName",
            &format!("MapProperty(StrProperty,{ITEM})"),
            map(|at| format!("key {at}.").as_str().into()),
        ),
        Property::typed(
            "ById",
            &format!("MapProperty(StructProperty(Guid(/Script/CoreUObject)),{ITEM})"),
            map(id),
        ),
        Property::new(
            "Words",
            (0..size).map(|at| Value::from(format!("word {at}.").as_str())).collect::<Array>(),
        ),
        Property::new("Last", "the end"),
    ];
    save.properties_mut().extend(properties.map(Result::unwrap));
    save
}

/// The offset of the `nth` occurrence of a text.
fn offset(bytes: &[u8], text: &str, nth: usize) -> usize {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(text.as_bytes())).nth(nth).unwrap()
}

/// Salvages, and holds the result to what `gvas check --strict` asks.
#[track_caller]
fn recovered(file: &[u8]) -> Salvaged {
    let salvaged = salvage(file, &Limits::default()).unwrap();
    let again = Save::from_bytes(&salvaged.save.encode_verified().unwrap().bytes).unwrap();
    assert_eq!(again.diagnostics(), []);
    salvaged
}

fn counts(save: &Save, container: &str) -> Vec<i64> {
    let count = |value: &Value| {
        value.as_properties().unwrap().get("Count").map_or(-1, |count| count.as_i64().unwrap())
    };
    match &*save.get(container).unwrap() {
        Value::Map(map) => map.iter().map(|(_, value)| count(value)).collect(),
        array => array.as_array().unwrap().iter().map(|value| count(&value)).collect(),
    }
}

fn losses(salvaged: &Salvaged) -> Vec<String> {
    salvaged.dropped.iter().map(|dropped| format!("{}: {}", dropped.path, dropped.reason)).collect()
}

#[test]
fn a_cut_keeps_what_is_whole_and_names_the_rest() {
    for release in GENERATIONS {
        let file = world(release, 5).to_bytes().unwrap();
        let salvaged = recovered(&file[..offset(&file, "item 3.", 1) + 3]);
        assert_eq!(counts(&salvaged.save, "Items"), [1, 2, 3, 4, 5]);
        assert_eq!(counts(&salvaged.save, "ByName"), [1, 2, 3]);
        assert_eq!(
            losses(&salvaged),
            ["ByName: [3] to [4] of 5 entries: cut", ": any further properties are missing"]
        );
    }
}

#[test]
fn every_cut_and_every_tail_of_zeros_gives_only_true_values() {
    for release in GENERATIONS {
        let whole = world(release, 3);
        let (file, mut most) = (whole.to_bytes().unwrap(), 0);
        for cut in offset(&file, "Items", 0)..file.len() {
            let mut zeroed = file.clone();
            zeroed[cut..].fill(0);
            let [shortened, zeroed] = [&file[..cut], &zeroed].map(recovered);
            for salvaged in [&shortened, &zeroed] {
                let compared = salvaged.save.properties().find("", |found| {
                    if found.value().as_i64().is_some() || found.value().as_str().is_some() {
                        assert_eq!(*whole.get(found.path())?, *found.value(), "cut at {cut}");
                    }
                    gvas_runtime::Result::<()>::Ok(())
                });
                compared.unwrap();
            }
            assert!(!shortened.is_intact(), "cut at {cut}");
            assert!(shortened.save.census().properties >= most, "cut at {cut}");
            most = shortened.save.census().properties;
        }
        assert_eq!(most, whole.census().properties);
    }
}

#[test]
fn entries_resume_after_an_overwritten_region() {
    for (release, filler) in GENERATIONS.into_iter().flat_map(|release| [(release, 0), (release, 0xA7)]) {
        for (nth, container) in ["Items", "ByName", "ById"].into_iter().enumerate() {
            let mut file = world(release, 8).to_bytes().unwrap();
            let region = offset(&file, "item 2.", nth) + 8..offset(&file, "item 4.", nth);
            file[region].fill(filler);
            let salvaged = recovered(&file);
            assert_eq!(counts(&salvaged.save, container), [1, 2, -1, 6, 7, 8], "{release:?} {container}");
            assert_eq!(
                losses(&salvaged),
                [format!("{container}: the rest of [2] and [3] to [4] of 8 entries: overwritten")]
            );
            assert_eq!(salvaged.save.get("Last").unwrap().as_str(), Some("the end"));
        }
    }
}

#[test]
fn one_overwritten_tag_costs_one_property() {
    for release in GENERATIONS {
        let whole = world(release, 4);
        // A member of an element, which has no size; and a whole array, whose elements are no members.
        for (name, nth, lost) in
            [("Label", 1, 1), ("Label", 4, 1), ("Label", 11, 1), ("Row", 2, 2), ("Items", 0, 17)]
        {
            let mut file = whole.to_bytes().unwrap();
            let at = offset(&file, name, nth);
            file[at - 4..at + 4].fill(0xFF);
            let salvaged = recovered(&file);
            assert_eq!(
                whole.census().properties - salvaged.save.census().properties,
                lost,
                "{release:?} {name} {nth}"
            );
            assert_eq!(counts(&salvaged.save, "ById"), [1, 2, 3, 4]);
            assert_eq!(salvaged.dropped.len(), 1);
        }
    }
}

#[test]
fn values_that_damage_made_opaque_are_dropped_or_repaired() {
    for release in GENERATIONS {
        let mut file = world(release, 4).to_bytes().unwrap();
        let (label, word) = (offset(&file, "item 1.", 0), offset(&file, "word 1.", 0));
        file[label - 4] = 99;
        file[word - 4..word + 8].fill(0);
        assert_eq!(Save::from_bytes(&file).unwrap().diagnostics().len(), 2);
        let salvaged = recovered(&file);
        assert_eq!(
            losses(&salvaged),
            ["Items[1].Label: the value is damaged", "Words: [1] of 4 entries: overwritten"]
        );
        assert_eq!(
            *salvaged.save.get("Words").unwrap(),
            Value::Array(["word 0.", "word 2.", "word 3."].into_iter().collect())
        );
    }
}

#[test]
fn damage_right_after_the_header_is_not_the_games_own_data() {
    let mut file = world(V4_27, 4).to_bytes().unwrap();
    let region = offset(&file, "First", 0) - 4..offset(&file, "item 0.", 0);
    file[region].fill(0);
    let names: Vec<_> = recovered(&file).save.properties().iter().map(|top| top.name().to_owned()).collect();
    assert_eq!(names, ["ByName", "ById", "Words", "Last"]);
}

#[test]
fn damage_inside_an_instanced_struct_is_repaired() {
    let mut save = Save::new(V5_4, "/Script/Game.World");
    let instance = Value::Instanced(Box::new(InstancedStruct::new("/Script/Game.Item", item(1))));
    save.properties_mut().push(
        Property::typed("Held", "StructProperty(InstancedStruct(/Script/StructUtils))", instance).unwrap(),
    );
    let mut file = save.to_bytes().unwrap();
    let at = offset(&file, "Place", 0);
    file[at - 4..at].fill(0);
    let save = recovered(&file).save;
    assert_eq!((save.get("Held.Count").unwrap().as_i64(), save.census().properties), (Some(2), 3));
}

#[test]
fn a_games_own_binary_struct_is_kept() {
    let mut save = world(V4_27, 2);
    let own = Opaque::new(*b"\x01\x02 a layout of its own", save.versions());
    let own = Property::typed("Own", "StructProperty(Custom)", own).unwrap();
    *save.properties_mut() = [own].into_iter().chain(save.properties().iter().cloned()).collect();
    let file = save.to_bytes().unwrap();
    let salvaged = salvage(&file[..file.len() - 40], &Limits::default()).unwrap();
    assert_eq!(salvaged.save.get("Own").unwrap(), save.get("Own").unwrap());
    assert!(salvaged.save.get("Last").is_err());
}

#[test]
fn wrong_sizes_and_counts_are_put_right() {
    let whole = world(V5_4, 3).to_bytes().unwrap();
    // In a UE 5.4 tag the size and a byte of flags come last.
    let count_at = offset(&whole, "Label", 0) - 8;
    for (at, what) in [(count_at, "count"), (count_at - 5, "size")] {
        let mut file = whole.clone();
        file[at..at + 4].copy_from_slice(&[0x44, 0x33, 0x22, 0x11]);
        let salvaged = recovered(&file);
        assert_eq!(
            Vec::from_iter(salvaged.warnings.iter().map(ToString::to_string)),
            [format!("Items: its {what} was wrong, and is put right")]
        );
        assert_eq!(salvaged.save.to_bytes().unwrap(), whole);
    }
}

#[test]
fn a_stale_abiotic_length_is_recomputed() {
    let mut save = Save::new(V5_4, "/Game/Blueprints/Saves/Abiotic_CharacterSave.Abiotic_CharacterSave_C");
    save.properties_mut().push(Property::new("SaveVersion", 3).unwrap());
    let plain = save.to_bytes().unwrap();
    let (front, body) = plain.split_at(offset(&plain, "SaveVersion", 0) - 5);
    let with_length = |length: usize| [front, &[1, 0, 0, 0], &(length as u32).to_le_bytes(), body].concat();
    for stale in [0, body.len() - 20, body.len() - 2, body.len() + 1] {
        let salvaged = recovered(&with_length(stale));
        assert_eq!(salvaged.save.to_bytes().unwrap(), with_length(body.len()));
        assert_eq!((salvaged.dropped.len(), salvaged.warnings.len()), (0, 1));
    }
}

fn wrapped(save: &Save, kind: &str) -> Vec<u8> {
    gvas_codec::wrapper(kind).wrap(&save.to_payload().unwrap()).unwrap().bytes
}

#[test]
fn every_wrapper_gives_up_its_start() {
    let save = world(V5_4, 1500);
    for kind in gvas_codec::wrapper_names() {
        let file = wrapped(&save, kind);
        let mut zeroed = file.clone();
        zeroed[file.len() * 6 / 10..].fill(0);
        for damaged in [&file[..file.len() * 6 / 10], &zeroed] {
            let salvaged = recovered(damaged);
            assert_eq!(salvaged.save.get("Items").unwrap(), save.get("Items").unwrap(), "{kind}");
            assert_eq!(salvaged.save.wrapper().name(), kind);
            assert!(salvaged.save.get("Last").is_err() && !salvaged.dropped.is_empty(), "{kind}");
        }
    }
}

#[test]
fn an_archive_goes_on_after_a_bad_block() {
    let save = world(V5_4, 1500);
    let mut file = wrapped(&save, "chunked");
    let second = (1..file.len()).find(|&at| file[at..].starts_with(b"\xC1\x83\x2A\x9E")).unwrap();
    file[second + 200..second + 300].fill(0x55);
    let salvaged = recovered(&file);
    assert_eq!(salvaged.save.get("ById").unwrap(), save.get("ById").unwrap());
    assert_eq!(counts(&salvaged.save, "Items").last(), Some(&1500));
    assert!(salvaged.warnings[0].to_string().contains("the wrapper is damaged"));
}

#[test]
fn intact_cases_come_back_identical() {
    let mut seen = 0;
    for path in gvas_codec::saves_in(&gvas_codec::workspace("tests/cases")) {
        let file = std::fs::read(&path).unwrap();
        if Save::from_bytes(&file).is_ok() {
            let salvaged = salvage(&file, &Limits::default()).unwrap();
            assert!(
                salvaged.is_intact() && salvaged.save.to_bytes().unwrap() == file,
                "{}: {:?}",
                path.display(),
                salvaged.dropped
            );
            seen += 1;
        }
    }
    assert!(seen > 20);
}

#[test]
fn a_lost_header_and_too_much_depth_are_errors() {
    assert_eq!(salvage(&[0; 500], &Limits::default()).unwrap_err().kind(), ErrorKind::NotASave);
    let mut save = Save::new(V5_4, "/Script/Game.World");
    let nest = |inner: Property, _| {
        Property::typed("Inner", ITEM, [inner].into_iter().collect::<Properties>()).unwrap()
    };
    let deep = (0..250).fold(Property::new("Core", 0x0101_0101).unwrap(), nest);
    save.properties_mut().push(deep);
    let file = save.to_bytes().unwrap();
    let cut = &file[..file.len() - 1000];
    assert_eq!(recovered(cut).save.census().properties, 251);
    let mut limits = Limits::default();
    limits.depth = 100;
    assert_eq!(salvage(cut, &limits).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn random_damage_never_panics_and_the_result_reads_back() {
    let mut random = fastrand::Rng::with_seed(8);
    let cases = gvas_codec::saves_in(&gvas_codec::workspace("tests/cases"))
        .into_iter()
        .map(|path| std::fs::read(path).unwrap());
    let made = GENERATIONS.map(|release| world(release, 4).to_bytes().unwrap());
    for whole in cases.filter(|file| file.len() > 8).chain(made.iter().cycle().take(20).cloned()) {
        for _ in 0..200 {
            let mut file = whole.clone();
            for _ in 0..random.usize(1..4) {
                let (at, filler) = (
                    random.usize(..file.len()),
                    random.choice([Some(0), Some(0xFF), Some(1), None]).unwrap(),
                );
                let length = random.choice([1, 4, 30, 200]).unwrap();
                file.iter_mut()
                    .skip(at)
                    .take(length)
                    .for_each(|byte| *byte = filler.unwrap_or_else(|| random.u8(..)));
            }
            file.truncate(random.usize(..file.len() * 3));
            match salvage(&file, &Limits::default()) {
                Ok(salvaged) => drop(salvaged.save.encode_verified().unwrap()),
                Err(error) => assert!(error.message().contains("nothing can be salvaged"), "{error}"),
            }
        }
    }
}

#[test]
fn an_inner_tag_is_not_taken_for_a_property_when_the_header_is_damaged() {
    let mut payload =
        Save::open(gvas_codec::workspace("fixtures/player-plz2.sav")).unwrap().to_payload().unwrap();
    // The versions become those of an engine from before inner tags.
    payload[9..26].fill(0);
    let salvaged = gvas_runtime::salvage::salvage(&payload, &Limits::default()).unwrap();
    let names: Vec<_> = salvaged.save.properties().iter().map(|property| property.name()).collect();
    assert_eq!(names, ["Gold", "Health", "Location"]);
}

#[test]
fn a_map_gains_no_entries_from_the_lists_inside_it() {
    use gvas_codec::bytes::*;
    let entry = |id, slots| {
        let slots: Vec<_> = (0..slots).map(|slot| list(&[int("Slot", slot), int("Count", 1)])).collect();
        [list(&[guid("ID", id)]), list(&[structs("Slots", "Row", &slots)])].concat()
    };
    let whole =
        save(&[map("M", "Struct", "Struct", &[entry(1, 5), entry(2, 5), entry(3, 480)]), int("After", 7)]);
    for damaged_key in 0..3 {
        let mut file = whole.clone();
        let at = offset(&file, "ID", damaged_key) - 4;
        file[at..at + 312].fill(0);
        let save = recovered(&file).save;
        let keys = save.properties().matches("M[*].key").unwrap();
        assert!(
            keys.len() <= 2 && keys.iter().all(|key| key.value().get("ID").is_some()),
            "{damaged_key}: {}",
            keys.len()
        );
        assert_eq!(save.get("After").unwrap().as_i64(), Some(7));
    }
}

#[test]
fn a_wrong_letter_in_a_type_is_put_right() {
    for release in GENERATIONS {
        let whole = world(release, 3).to_bytes().unwrap();
        for (name, nth) in [
            ("StructProperty", 0),
            ("StructProperty", 1),
            ("StructProperty", 2),
            ("MapProperty", 0),
            ("IntProperty", 0),
        ] {
            for letter in [1, name.len() - 1] {
                let mut file = whole.clone();
                file[offset(&whole, name, nth) + letter] = b'x';
                let salvaged = recovered(&file);
                assert!(salvaged.save.to_bytes().unwrap() == whole, "{release:?} {name} {nth} {letter}");
                assert!(salvaged.warnings[0].to_string().contains("a wrong letter"));
            }
        }
    }
}

#[test]
fn a_stray_byte_in_a_name_is_reported() {
    for stray in [0x01, 0xE9] {
        let mut file = world(V4_27, 3).to_bytes().unwrap();
        let at = offset(&file, "Count", 1) + 2;
        file[at] = stray;
        let salvaged = recovered(&file);
        assert!(
            !salvaged.is_intact() && salvaged.warnings[0].to_string().contains("stray byte"),
            "{:?}",
            salvaged.warnings
        );
    }
}

#[test]
fn a_games_own_string_that_is_nearly_a_type_is_left_alone() {
    use gvas_codec::bytes::*;
    let whole = [int("PetProperty", 1), text("Call", "GetProperty"), byte_array("B", &string("NetProperty"))];
    let file = [header(), whole.concat(), int("Cut", 1)[..20].to_vec()].concat();
    assert_eq!(recovered(&file).save.to_bytes().unwrap(), save(&whole));
}

#[test]
fn a_size_in_a_games_own_bytes_is_that_of_what_was_recovered() {
    use gvas_codec::bytes::*;
    let properties: Vec<_> = (0..2000).map(|number| int(&format!("P{number}"), number)).collect();
    let after_the_class: fn(&[Vec<u8>]) -> Vec<u8> =
        |properties| [header(), size(&body(properties)), body(properties)].concat();
    let before_an_archive = |properties: &[Vec<u8>]| {
        [b"pmOc".to_vec(), size(&save(properties)), archive(&save(properties))].concat()
    };
    for file in [after_the_class, before_an_archive] {
        let whole = file(&properties);
        let save = salvage(&whole[..whole.len() - 500], &Limits::default()).unwrap().save;
        assert!((1000..2000).contains(&save.properties().len()));
        assert!(save.to_bytes().unwrap() == file(&properties[..save.properties().len()]));
    }
}

#[test]
fn what_check_calls_damage_is_not_kept() {
    use gvas_codec::bytes::*;
    let row = list(&[int("A", 1), int("B", 2)]);
    let mut first = row.clone();
    first[..20].fill(0xA7);
    // Only the later struct shows that this type is a property list.
    let salvaged = recovered(&save(&[structure("One", "Row", &first), structure("Two", "Row", &row)]));
    assert_eq!(salvaged.save.properties().to_string(), "{One: {B: 2}, Two: {A: 1, B: 2}}");
    assert!(!salvaged.is_intact());
}
