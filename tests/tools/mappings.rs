//! Reading `.usmap` files, and what they add to a save.

use gvas_codec::Verified;
use gvas_codec::bytes::*;
use gvas_codec::usmap::*;
use gvas_codec::{corpus, saves_in};
use gvas_runtime::edit::{self, Input, SetOptions};
use gvas_runtime::{Codec, ErrorKind, Fields, Limits, Mappings, Pack, Properties, Save, Value, Wire, json};

fn mappings() -> Mappings {
    Mappings::from_bytes(&of_the_test_game(4).file()).unwrap()
}

fn mapped(properties: &[Vec<u8>]) -> Save {
    Codec::new().with_mappings(mappings()).from_bytes(&save(properties)).unwrap()
}

fn type_of(mappings: &Mappings, owner: &str, member: &str) -> String {
    mappings.member_type(owner, member).map_or("none".to_owned(), |ty| ty.to_string())
}

#[track_caller]
fn assert_is_the_test_game(file: &[u8]) {
    let mappings = Mappings::from_bytes(file).unwrap();
    assert!(mappings.struct_names().eq(["SaveGame", "Base", "Save", "Pet"]));
    assert_eq!(type_of(&mappings, "save", "GOLD"), "IntProperty");
    assert_eq!(
        type_of(&mappings, "Save", "Pets"),
        "MapProperty(NameProperty, StructProperty(Pet(/Script/Test)))"
    );
    assert_eq!(type_of(&mappings, "Pet", "Mood"), "EnumProperty(EMood(/Script/Test), ByteProperty)");
    assert_eq!(type_of(&mappings, "Pet", "Odd"), "none");
    assert_eq!(mappings.enumerators("EMood").unwrap(), ["Calm", "Angry"]);
}

#[test]
fn every_version_is_read() {
    (0..=4).for_each(|version| assert_is_the_test_game(&of_the_test_game(version).file()));

    let file = of_the_test_game(1).file();
    let build = ints(&[1, 522, 1009, 1, 1, 2, 3, 4, 7, 12345]);
    assert_is_the_test_game(&[&file[..3], &build, &file[7..]].concat());
}

/// Mappings with the enum `EMood`, of which only `Calm` is listed, and the struct `Pet`. `tail` follows them.
fn with_a_tail(tail: &[u8]) -> Mappings {
    let names = ["EMood", "Calm", "Angry", "Pet"].map(|name| [&[name.len() as u8], name.as_bytes()].concat());
    let mood = [ints(&[0]), vec![1], ints(&[1])].concat();
    let best_friend = [vec![0, 0, 1], ints(&[3]), vec![9], ints(&[3])].concat();
    let pet = [ints(&[3, -1]), vec![1, 0, 1, 0], best_friend].concat();
    let content = [counted(&names), counted(&[mood]), counted(&[pet]), tail.to_vec()].concat();
    Mappings::from_bytes(&packed(0, 0, &content, content.len())).unwrap()
}

#[test]
fn an_extension_gives_the_names_that_the_list_of_an_enum_lacks() {
    let pairs = [vec![0], counted(&[counted(&[ints(&[1, 0, 0]), ints(&[2, 1, 0])])])].concat();
    let extension = [b"ENVP".to_vec(), size(&pairs), pairs].concat();
    let tail = [b"CEXT\0".to_vec(), counted(&[extension])].concat();
    assert_eq!(with_a_tail(&[]).enumerators("EMood").unwrap(), ["Calm"]);
    assert_eq!(with_a_tail(&tail).enumerators("EMood").unwrap(), ["Calm", "Angry"]);
}

#[test]
fn the_older_table_of_modules_gives_each_struct_its_package() {
    let modules = [&ints(&[1])[..], b"\x02\0\x02/A\x0C/Script/Test", &[1]].concat();
    assert_eq!(type_of(&with_a_tail(&modules), "Pet", "Pet"), "StructProperty(Pet(/Script/Test))");
}

/// Each of these formats has a block that holds its bytes as they are.
#[test]
fn every_packing_is_read() {
    let content = of_the_test_game(4).content();
    let size = content.len() as u32;
    let oodle = [&[0xCC, 0x06][..], &content].concat();
    let brotli = [&((size - 1) << 4 | 1 << 20).to_le_bytes()[..3], &content, &[3]].concat();
    let zstandard =
        [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x20][..], &(size << 3 | 1).to_le_bytes()[..3], &content].concat();
    for (packing, stream) in [(1, oodle), (2, brotli), (3, zstandard)] {
        assert_is_the_test_game(&packed(4, packing, &stream, content.len()));
        let error = Mappings::from_bytes(&packed(4, packing, &stream, content.len() / 2)).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Malformed | ErrorKind::Truncated), "{error}");
    }
}

#[test]
fn a_bad_file_is_told_what_is_wrong() {
    let file = of_the_test_game(4).file();
    let error = |file: &[u8]| Mappings::from_bytes(file).unwrap_err();
    assert!(error(&save(&[])).message().contains("not a .usmap"));
    assert!(error(&[&file[..2], &[5], &file[3..]].concat()).message().contains("up to version 4, not 5"));
    assert_eq!(error(&packed(4, 3, b"tiny", 1 << 30)).kind(), ErrorKind::Limit);
    (0..file.len()).for_each(|length| drop(error(&file[..length])));

    let no_names = [ints(&[0, 1, 7]), vec![0, 0], ints(&[0])].concat();
    let wrong_index = error(&packed(4, 0, &no_names, no_names.len()));
    assert_eq!(wrong_index.path(), "enums[0].name");

    let deep = (0..100).fold(INT, |inner, _| array_of(inner));
    assert_eq!(error(&Usmap::new(4).structure("A", "", &[("B", deep)]).file()).kind(), ErrorKind::Limit);
    assert_eq!(error(&Usmap::new(4).structure(&"A".repeat(4000), "", &[]).file()).kind(), ErrorKind::Limit);
}

#[test]
fn parents_that_lead_in_a_circle_end() {
    let file = Usmap::new(4).structure("A", "B", &[]).structure("B", "A", &[("X", INT)]).file();
    let mappings = Mappings::from_bytes(&file).unwrap();
    assert_eq!([type_of(&mappings, "A", "X"), type_of(&mappings, "A", "Y")], ["IntProperty", "none"]);
}

#[test]
fn an_old_map_gets_its_true_type_in_place_of_a_guess() {
    let half = 0.5_f32.to_bits() as i32;
    let properties = [
        map("Tints", "Int", "Struct", &[ints(&[7, half, half, half, half])]),
        map("Marks", "Int", "Struct", &[ints(&[7, 0x0403_0201])]),
    ];
    let guessed = Save::from_bytes(&save(&properties)).unwrap();
    assert_eq!(guessed.get("Tints[0].value.r").unwrap().as_f64(), Some(0.5));
    assert!(guessed.properties().iter().all(|property| property.tag().is_inferred()));

    let mut known = mapped(&properties);
    assert_eq!(known.get("Tints[0].value").unwrap().to_string(), "3f000000-3f00-0000-3f00-00003f000000");
    assert_eq!(known.get("Marks[0].value.r").unwrap().as_i64(), Some(3));
    assert!(known.properties().iter().all(|property| !property.tag().is_inferred()));
    assert_eq!(known.to_bytes().unwrap(), save(&properties));

    known.set("Marks[0].value.r", 9).unwrap();
    assert!(known.to_bytes().unwrap().ends_with(&[ints(&[7, 0x0409_0201]), body(&[])].concat()));
}

#[test]
fn a_map_that_no_guess_fits_is_decoded_and_written() {
    let bounds = |top: f32| {
        [map(
            "Bounds",
            "Int",
            "Struct",
            &[[ints(&[7, 0, 0, 0, 0, 0, top.to_bits() as i32]), vec![1]].concat()],
        )]
    };
    assert_eq!(Save::from_bytes(&save(&bounds(2.0))).unwrap().census().opaque_bytes, 37);

    let mut known = mapped(&bounds(2.0));
    assert_eq!(known.census().opaque_bytes, 0);
    known.set("Bounds[0].value.max.z", 3.0).unwrap();
    assert_eq!(known.encode_verified().unwrap().bytes, save(&bounds(3.0)));

    let mut text = Vec::new();
    json::write(&known, &mut text).unwrap();
    let without_mappings = json::read_with(&text, &Limits::default(), &Codec::new()).unwrap();
    assert_eq!(without_mappings.encode_verified().unwrap().bytes, save(&bounds(3.0)));
}

#[test]
fn the_save_outranks_the_mappings() {
    let properties = [
        map("Tints", "Int", "Struct", &[[ints(&[7]), list(&[int("Red", 1)])].concat()]),
        map("Pets", "Int", "Int", &[ints(&[1, 2])]),
        text("Gold", "much"),
    ];
    let mut known = mapped(&properties);
    assert_eq!(known.get("Tints[0].value.Red").unwrap().as_i64(), Some(1));
    assert_eq!(known.to_bytes().unwrap(), save(&properties));
    set(&mut known, "Gold", "5").unwrap();
    assert_eq!(known.get("Gold").unwrap().as_str(), Some("5"));
}

#[test]
fn a_pack_finds_the_struct_of_an_old_map_by_its_name() {
    #[derive(Wire, Fields)]
    struct Pet {
        legs: [u16; 3],
    }
    let file = save(&[map("Pets", "Name", "Struct", &[[string("Rex"), vec![1, 0, 2, 0, 3, 0]].concat()])]);
    let codec = Codec::new().with(Pack::new("Zoo").structure::<Pet>("Pet")).with_mappings(mappings());
    assert_eq!(codec.from_bytes(&file).unwrap().get("Pets[0].value.legs[2]").unwrap().as_i64(), Some(3));
}

fn set(save: &mut Save, path: &str, text: &str) -> gvas_runtime::Result<()> {
    edit::set(save, &path.parse()?, Input::Text(text), &SetOptions::default()).map(drop)
}

fn mood(name: &str) -> Vec<u8> {
    tag("Mood", "Enum", &string("EMood"), &string(name))
}

#[test]
fn any_declared_member_can_be_added() {
    let mut known = mapped(&[]);
    for (path, value) in
        [("gold", "5"), ("Best.Mood", "Angry"), ("Pets[\"Rex\"].Age", "3"), ("Moods[+]", "Calm")]
    {
        set(&mut known, path, value).unwrap();
    }
    let rex = [string("Rex"), list(&[tag("Age", "Byte", &string("None"), &[3])])].concat();
    let expected = [
        int("Gold", 5),
        structure("Best", "Pet", &list(&[mood("EMood::Angry")])),
        map("Pets", "Name", "Struct", &[rex]),
        array("Moods", "Enum", &[string("EMood::Calm")]),
    ];
    assert_eq!(known.encode_verified().unwrap().bytes, save(&expected));
    assert_eq!(set(&mut known, "Silver", "5").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn an_enums_name_is_checked_unless_the_save_has_it() {
    let properties = [structure("Best", "Pet", &list(&[mood("EMood::Sleepy")])), array("Moods", "Enum", &[])];
    let mut known = mapped(&properties);
    for (path, value) in [
        ("Best.Mood", "Angyr"),
        ("Moods[+]", "Angyr"),
        ("Best", r#"{"Mood": "EMood::Angyr"}"#),
        ("Best.Mood", "EColor::Angry"),
    ] {
        let error = set(&mut known, path, value).unwrap_err();
        assert!(error.message().ends_with("in the enum `EMood`; did you mean `Angry`?"), "{error}");
        assert_eq!(known.to_bytes().unwrap(), save(&properties));
    }
    set(&mut known, "Moods[+]", "Sleepy").unwrap();
    assert_eq!(known.get("Moods[0]").unwrap().as_str(), Some("EMood::Sleepy"));
}

#[test]
fn the_real_mappings_load() {
    let Some(corpus) = corpus() else { return };
    let open = |name: &str| Mappings::open(corpus.join(format!("../mappings/{name}.usmap"))).unwrap();
    for (name, structs) in [("palworld-early", 9071), ("palworld-1.0", 10650), ("abiotic-factor", 8661)] {
        assert_eq!(open(name).struct_names().count(), structs);
    }
    let level = |name| type_of(&open(name), "PalIndividualCharacterSaveParameter", "Level");
    assert_eq!([level("palworld-early"), level("palworld-1.0")], ["IntProperty", "ByteProperty"]);

    let plain = open("ue58-plain");
    assert_eq!(type_of(&plain, "Transform", "Rotation"), "StructProperty(Quat)");
    for packing in ["oodle", "brotli", "zstd"] {
        assert!(open(&format!("ue58-{packing}")).struct_names().eq(plain.struct_names()));
    }
}

#[test]
fn damage_to_the_real_packings_is_an_error_or_other_text() {
    let Some(corpus) = corpus() else { return };
    let mut random = fastrand::Rng::with_seed(1);
    for packing in ["plain", "brotli", "zstd"] {
        let file = std::fs::read(corpus.join(format!("../mappings/ue58-{packing}.usmap"))).unwrap();
        let is_refused = |_: &usize| {
            let mut damaged = file.clone();
            let start = random.usize(..file.len() - 64);
            random.fill(&mut damaged[start..start + 64]);
            Mappings::from_bytes(&damaged).is_err()
        };
        assert!((0..10).filter(is_refused).count() >= 5, "{packing}");
    }
}

#[test]
fn with_its_mappings_no_palworld_save_has_a_guess() {
    let Some(corpus) = corpus() else { return };
    for (folder, mappings) in [("early", "early"), ("current/world2", "1.0")] {
        let mappings = Mappings::open(corpus.join(format!("../mappings/palworld-{mappings}.usmap"))).unwrap();
        let mut guesses = [0, 0];
        for file in saves_in(&corpus.join("palworld").join(folder)) {
            let mut save = Save::open(&file).unwrap();
            guesses[0] += guesses_in(save.properties());
            save.apply_mappings(&mappings);
            guesses[1] += guesses_in(save.properties());
            assert!(save.to_bytes().unwrap() == std::fs::read(&file).unwrap(), "{}", file.display());
        }
        assert!(guesses[0] > 0 && guesses[1] == 0, "{folder}: {guesses:?}");
    }
}

fn guesses_in(list: &Properties) -> usize {
    let inside = |value: &Value| match value {
        Value::Struct(list) => guesses_in(list),
        Value::Map(map) => map.values().filter_map(Value::as_properties).map(guesses_in).sum(),
        Value::Array(array) => {
            array.iter().filter_map(|element| element.as_properties().map(guesses_in)).sum()
        }
        _ => 0,
    };
    list.iter().map(|property| usize::from(property.tag().is_inferred()) + inside(property.value())).sum()
}
