//! Carrying saves between engine releases. The bytes on both sides are built by hand.

use gvas_codec::Verified;
use gvas_codec::bytes::*;
use gvas_codec::usmap::of_the_test_game;
use gvas_codec::{corpus, saves_in};
use gvas_runtime::convert::{Conversion, ConvertOptions};
use gvas_runtime::version::{Axis, EngineRelease, EngineRelease::*};
use gvas_runtime::{Codec, CustomVersion, Header, Mappings, Property, Remedy, Save};

fn attempt(save: &Save, release: EngineRelease, like: Option<&Save>) -> Conversion {
    let mut options = ConvertOptions::default();
    options.like = like;
    save.convert(save.header().unwrap().moved_to(release), &options)
}

/// The converted save, as it is read from its file.
#[track_caller]
fn moved(save: &Save, release: EngineRelease, like: Option<&Save>) -> Save {
    let file = attempt(save, release, like).into_save().unwrap().encode_verified().unwrap().bytes;
    Save::from_bytes(&file).unwrap()
}

fn open(properties: &[Vec<u8>]) -> Save {
    Save::from_bytes(&save(properties)).unwrap()
}

/// All that follows the class name.
fn body_of(save: &Save) -> Vec<u8> {
    let file = save.to_payload().unwrap();
    let class = string(save.class_name());
    file[file.windows(class.len()).position(|bytes| bytes == class).unwrap() + class.len()..].to_vec()
}

#[track_caller]
fn assert_moves(old: &[Vec<u8>], release: EngineRelease, new: &[Vec<u8>]) {
    let there = moved(&open(old), release, None);
    assert_eq!(body_of(&there), body(new));
    assert_eq!(body_of(&moved(&there, V4_27, None)), body(old));
}

/// A type as UE 5.4 writes it.
fn ty(name: &str, parameters: &[Vec<u8>]) -> Vec<u8> {
    [string(name), counted(parameters)].concat()
}

fn named(kind: &str, name: &str, package: &str, more: &[Vec<u8>]) -> Vec<u8> {
    ty(kind, &[&[ty(name, &[ty(package, &[])])], more].concat())
}

fn complete(name: &str, ty: Vec<u8>, flags: u8, value: &[u8]) -> Vec<u8> {
    [&string(name), &ty, &size(value), &[flags][..], value].concat()
}

#[test]
fn vectors_widen_and_narrow_unless_their_name_gives_the_width() {
    let with = |vector: Vec<u8>| {
        [
            structure("Home", "Vector", &vector),
            structs("Route", "Vector", std::slice::from_ref(&vector)),
            map("Camps", "Int", "Struct", &[[ints(&[7]), vector.clone()].concat()]),
            byte_array("Blob", &list(&[structure("Inner", "Rotator", &vector)])),
            structure("Fixed", "Vector3f", &floats(&[1.0, 2.0, 3.0])),
        ]
    };
    let old = with(floats(&[1.5, 2.0, -3.0]));
    assert_moves(&old, V5_3, &with(doubles(&[1.5, 2.0, -3.0])));
    let conversion = attempt(&open(&old), V5_3, None);
    assert!(
        matches!(conversion.cautions(), [guess] if guess.to_string().starts_with("in Camps:") && guess.to_string().contains("a guess"))
    );
}

#[test]
fn rounding_is_reported_and_overflow_is_refused() {
    let with = |x: f64| {
        let mut save = moved(&open(&[structure("Home", "Vector", &[0; 12])]), V5_3, None);
        save.set("Home.x", x).unwrap();
        attempt(&save, V4_27, None)
    };
    assert!(with(0.5).cautions().is_empty());
    assert!(with(0.1).cautions()[0].to_string().starts_with("1 vectors"));
    assert_eq!(with(1e300).obstacles()[0].path(), "Home.x");
}

#[test]
fn a_soft_path_is_split_and_joined() {
    let path = |name: &str, parts: &[&str]| {
        tag(name, "SoftObject", &[], &parts.iter().flat_map(|part| string(part)).collect::<Vec<_>>())
    };
    let old = [path("Map", &["/Game/Moon.Moon", "Level.Door"]), path("Null", &["None", "x"])];
    let new = [path("Map", &["/Game/Moon", "Moon", "Level.Door"]), path("Null", &["None", "None", "x"])];
    assert_moves(&old, V5_1, &new);
}

#[test]
fn a_text_takes_the_form_of_its_release() {
    let plain = [ints(&[2]), vec![0xFF], ints(&[1]), string("hi")].concat();
    let formatted = |number: &[u8]| {
        let value = [&ints(&[0]), &[3][..], &plain, &ints(&[1]), &string("n"), &[0], number].concat();
        [tag("Sign", "Text", &[], &value)]
    };
    assert_moves(&formatted(&(-7_i32).to_le_bytes()), V5_3, &formatted(&(-7_i64).to_le_bytes()));

    let older = moved(&open(&[tag("Sign", "Text", &[], &plain)]), V4_20, None);
    let with_no_key = [ints(&[2]), vec![0], ints(&[0, 0]), string("hi")].concat();
    assert_eq!(body_of(&older), body(&[tag("Sign", "Text", &[], &with_no_key)]));
}

fn pets() -> [Vec<u8>; 3] {
    let pet = list(&[tag("Mood", "Enum", &string("EMood"), &string("EMood::Calm"))]);
    [
        map("Pets", "Name", "Struct", &[[string("Rex"), pet].concat()]),
        map("Tints", "Int", "Struct", &[]),
        byte_array("Object", &body(&[int("Gold", 5)])),
    ]
}

fn pets_in_5_4() -> Vec<u8> {
    let mood = named("EnumProperty", "EMood", "/Script/Test", &[ty("ByteProperty", &[])]);
    let rex = [string("Rex"), list(&[complete("Mood", mood, 0, &string("EMood::Calm"))])].concat();
    let pets =
        ty("MapProperty", &[ty("NameProperty", &[]), named("StructProperty", "Pet", "/Script/Test", &[])]);
    let tints = ty(
        "MapProperty",
        &[ty("IntProperty", &[]), named("StructProperty", "Guid", "/Script/CoreUObject", &[])],
    );
    let object = [vec![0], body(&[complete("Gold", ty("IntProperty", &[]), 0, &ints(&[5]))])].concat();
    let properties = [
        complete("Pets", pets, 0, &[ints(&[0, 1]), rex].concat()),
        complete("Tints", tints, 8, &ints(&[0, 0])),
        complete(
            "Object",
            ty("ArrayProperty", &[ty("ByteProperty", &[])]),
            0,
            &[size(&object), object].concat(),
        ),
    ];
    [vec![0], body(&properties)].concat()
}

#[test]
fn tags_are_completed_from_mappings_or_from_a_newer_save() {
    let mut old = open(&pets());
    old.apply_mappings(&Mappings::from_bytes(&of_the_test_game(4).file()).unwrap());
    let new = moved(&old, V5_4, None);
    assert_eq!(body_of(&new), pets_in_5_4());
    assert_eq!(body_of(&moved(&open(&pets()), V5_4, Some(&new))), pets_in_5_4());
    assert_eq!(body_of(&moved(&new, V4_27, None)), body(&pets()));
}

#[test]
fn every_type_that_cannot_be_carried_is_named_once() {
    let odd = structure("Odd", "Packed", &[1, 2, 3]);
    let conversion = attempt(&open(&[&pets()[..], &[odd.clone(), odd]].concat()), V5_4, None);
    let obstacles: Vec<_> =
        conversion.obstacles().iter().map(|one| (one.to_string(), one.remedy())).collect();
    let mappings = Some(Remedy::GiveMappings);
    let expected = [
        ("in Pets: the name of the struct in `Save.Pets` is not known", mappings),
        ("in Pets[0].value.Mood: the package of the enum `EMood` is not known", mappings),
        ("in Tints: the name of the struct in `Save.Tints` is not known", mappings),
        ("in Odd: `Packed` has a binary form of its own", None),
    ];
    assert_eq!(obstacles, expected.map(|(message, remedy)| (message.to_owned(), remedy)));
    assert!(conversion.into_save().unwrap_err().message().contains("`Packed`"));

    let mut new = Save::new(V5_6, "Slot");
    new.properties_mut()
        .push(Property::typed("Name", "Utf8StrProperty", gvas_runtime::Value::Utf8Str("é".into())).unwrap());
    assert_eq!(
        attempt(&new, V5_3, None).obstacles()[0].message(),
        "`Utf8StrProperty` exists only since UE 5.5"
    );
}

#[test]
fn nested_data_keeps_what_lies_around_it() {
    let vector = structure("Home", "Vector", &floats(&[1.0, 2.0, 3.0]));
    let whole_save = [byte_array("Copy", &save(std::slice::from_ref(&vector)))];
    assert_moves(&whole_save, V5_3, &whole_save);

    let mut guarded = open(&[byte_array("Blob", &[vec![9; 7], list(&[vector])].concat())]);
    guarded.expand();
    assert_eq!(attempt(&guarded, V5_3, None).obstacles()[0].remedy(), Some(Remedy::AllowResizing));
    guarded.allow_resizing();
    let wide = [vec![9; 7], list(&[structure("Home", "Vector", &doubles(&[1.0, 2.0, 3.0]))])].concat();
    assert_eq!(body_of(&moved(&guarded, V5_3, None)), body(&[byte_array("Blob", &wide)]));
}

#[test]
fn the_games_own_versions_stay() {
    #[derive(CustomVersion)]
    #[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
    enum Game {
        Mana = 3,
    }
    let mut old = Header::for_release(V4_27).with(Game::Mana);
    assert_eq!(old.moved_to(V5_4), Header::for_release(V5_4).with(Game::Mana));

    (old.engine.branch, old.engine.changelist) = ("main".into(), 77);
    assert_eq!(old.moved_to(V5_4).engine.to_string(), "5.4.0-77+main");
    assert_eq!(old.moved_to(V5_4).versions().number(Axis::Ue5Object), Some(1012));
    assert_eq!(old.moved_to(V4_27), old);
}

/// `None` if it panics, as it does on a name that is not valid UTF-16.
fn uesave_reads(save: &Save) -> Option<bool> {
    let payload = save.to_payload().unwrap();
    std::panic::catch_unwind(|| uesave::SaveReader::new().log(false).read(&payload[..]).is_ok()).ok()
}

/// Since UE 5.0 the integer argument of a text has 64 bits. `uesave` reads 32 in every release.
const BEYOND_UESAVE: &str = "assorted/text_property_noarray.sav";

#[test]
fn the_corpus_goes_to_5_3_and_back() {
    let Some(corpus) = corpus() else { return };
    let [mut converted, mut read_by_uesave] = [0, 0];
    for file in gvas_codec::worthwhile_saves_in(&corpus) {
        let original = Codec::built_in().open(&file).unwrap();
        if original.census().opaque_bytes > 0 {
            continue;
        }
        let name = file.display();
        let mut there =
            attempt(&original, V5_3, None).into_save().unwrap_or_else(|error| panic!("{name}: {error}"));
        there = Codec::built_in().from_bytes(&there.to_payload().unwrap()).unwrap();
        assert_eq!(there.versions().number(Axis::Engine), Some(503));
        assert_eq!(
            (there.census().properties, there.census().opaque_bytes),
            (original.census().properties, 0),
            "{name}"
        );

        let mut options = ConvertOptions::default();
        options.like = Some(&original);
        let back = there.convert(original.header().unwrap().clone(), &options).into_save().unwrap();
        assert!(back.to_payload().unwrap() == original.to_payload().unwrap(), "{name} came back different");
        converted += 1;
        if uesave_reads(&original) == Some(true) {
            let is_read = uesave_reads(&there) == Some(true);
            assert_eq!(is_read, !file.ends_with(BEYOND_UESAVE), "{name}");
            read_by_uesave += usize::from(is_read);
        }
    }
    println!("{converted} saves were converted, and uesave read {read_by_uesave}");
    assert!(converted >= 80 && read_by_uesave >= 30, "{converted}, {read_by_uesave}");
}

#[test]
fn an_early_palworld_world_goes_to_5_4_with_its_mappings() {
    let Some(corpus) = corpus() else { return };
    let mappings = Mappings::open(corpus.join("../mappings/palworld-early.usmap")).unwrap();
    let codec = Codec::built_in().with_mappings(mappings);
    for file in saves_in(&corpus.join("palworld/early")) {
        let old = codec.open(&file).unwrap();
        let new = Codec::built_in().from_bytes(&moved(&old, V5_4, None).to_payload().unwrap()).unwrap();
        assert_eq!(new.versions().number(Axis::Ue5Object), Some(1012));
        assert!(old.properties().diff(new.properties()).is_empty(), "{}", file.display());
        // The new tags name every struct, so it needs no hints, even where it did for the original.
        assert!(uesave_reads(&new) == Some(true) || uesave_reads(&old).is_none(), "{}", file.display());
    }
}

#[test]
fn a_type_is_named_as_the_new_release_names_it() {
    let with = |release, ty: &str, value: gvas_runtime::Value| {
        let mut save = Save::new(release, "/Script/Test.Save");
        save.properties_mut().push(Property::typed("Only", ty, value).unwrap());
        Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
    };
    let type_in = |save: &Save, release| {
        moved(save, release, None).properties().iter().next().unwrap().tag().property_type().to_string()
    };
    let mut mood = open(&[tag("Mood", "Enum", &string("/Script/Test.EMood"), &string("EMood::Calm"))]);
    mood = moved(&mood, V5_3, None);
    assert_eq!(type_in(&mood, V5_1), "EnumProperty(EMood)");

    let none = gvas_runtime::property::Array::new;
    let instances =
        with(V5_4, "ArrayProperty(StructProperty(InstancedStruct(/Script/StructUtils)))", none().into());
    assert_eq!(
        type_in(&instances, V5_5),
        "ArrayProperty(StructProperty(InstancedStruct(/Script/CoreUObject)))"
    );
    assert!(attempt(&instances, V4_27, None).obstacles()[0].message().contains("only since UE 5.0"));
}

#[test]
fn each_release_gets_its_own_custom_versions() {
    const FORTNITE: [u8; 4] = [0x86, 0x18, 0x1D, 0x60];
    const RELEASE: [u8; 4] = [0x22, 0xD5, 0x54, 0x9C];
    let cases = [
        (V4_26, FORTNITE, 43),
        (V4_26, RELEASE, 38),
        (V4_27, RELEASE, 43),
        (V5_7, FORTNITE, 225),
        (V5_8, FORTNITE, 268),
    ];
    for (release, start_of_the_guid, number) in cases {
        let file = moved(&Save::new(V5_3, "/Script/Test.Save"), release, None).to_bytes().unwrap();
        let at = file.windows(4).position(|bytes| bytes == start_of_the_guid).unwrap();
        assert_eq!(file[at + 16..at + 20], ints(&[number]), "{release:?}");
    }
}
