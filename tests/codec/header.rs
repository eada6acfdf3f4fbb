//! Strings, the header in all its forms, and what stands around the properties.

use crate::bytes::*;
use gvas_runtime::version::{Axis, FEditorObjectVersion, FUE5ReleaseStreamObjectVersion, Ue4, Ue5, Version};
use gvas_runtime::{CustomVersion, ErrorKind, FEngineVersion, FString, Game, Guid, Property, Save, wire};

const EDITOR: &str = "ED68B0E4 E94294F4 0BDA31A2 41BB462E";
const UE_4_11: &str = "0400 0B00 0200 00000000 'B'";
const UE_4_27: &str = "0400 1B00 0200 00000000 'B'";
const UE_5_1: &str = "0500 0100 0100 00000000 'B'";

#[track_caller]
fn exact(bytes: &[u8]) -> Save {
    let save = Save::from_bytes(bytes).unwrap();
    assert_eq!(save.to_bytes().unwrap(), bytes);
    save
}

#[track_caller]
fn empty_save(header: &str) -> Save {
    let save = exact(&hex(&format!("47564153 {header} '/Script/T.S' 'None' 00000000")));
    assert_eq!((save.class_name(), save.census().opaque_bytes), ("/Script/T.S", 0));
    save
}

#[test]
fn engine_version() {
    let bytes = b"\x04\x00\x1B\x00\x02\x00\x39\x30\x00\x00\x0B\x00\x00\x00UE4Release\0";
    let stock_build =
        FEngineVersion { major: 4, minor: 27, patch: 2, changelist: 12345, branch: "UE4Release".into() };
    assert_eq!(wire::to_bytes(&stock_build, &stock(V4_27)).unwrap(), bytes);
    assert_eq!(wire::from_bytes::<FEngineVersion>(bytes, &stock(V4_27)).unwrap(), stock_build);
    assert_eq!(stock_build.to_string(), "4.27.2-12345+UE4Release");

    let licensee: FEngineVersion =
        wire::from_bytes(&hex("0500 0400 0400 39300080 00000000"), &stock(V5_4)).unwrap();
    assert!(licensee.is_licensee() && !stock_build.is_licensee());
    assert_eq!(licensee.to_string(), "5.4.4-12345");
}

#[test]
fn new_strings_follow_the_engine_and_odd_ones_are_kept() {
    let any = stock(V5_4);
    both_ways(&any, "00000000", FString::from(""));
    both_ways(&any, "03000000 486900", FString::from("Hi"));
    both_ways(&any, "FEFFFFFF E900 0000", FString::from("é"));
    both_ways(&any, "FDFFFFFF 3CD8 AEDF 0000", FString::from("🎮"));
    for (bytes, text) in [
        ("01000000 00", ""),
        ("FFFFFFFF 0000", ""),
        ("FEFFFFFF 4100 0000", "A"),
        ("02000000 E900", "é"),
        ("04000000 41004200", "A\0B"),
        ("02000000 4142", "AB"),
        ("FEFFFFFF 3CD8 0000", "\u{FFFD}"),
    ] {
        let string: FString = wire::from_bytes(&hex(bytes), &any).unwrap();
        assert_eq!((string.as_str(), wire::to_bytes(&string, &any).unwrap()), (text, hex(bytes)));
    }
    for too_long in ["00000080", "FFFFFF7F 41", "FEFFFFFF 4100"] {
        assert!(wire::from_bytes::<FString>(&hex(too_long), &any).is_err(), "{too_long}");
    }
}

#[test]
fn each_save_game_version() {
    let table = format!("03000000 01000000 {EDITOR} 28000000");
    for (bytes, number, ue5, has_table) in [
        (format!("01000000 F2010000 {UE_4_11}"), 1, None, false),
        (format!("02000000 0A020000 {UE_4_27} {table}"), 2, None, true),
        (format!("03000000 0A020000 F0030000 {UE_5_1} {table}"), 3, Some(1008), true),
        (format!("22000000 F2010000 {UE_4_11}"), 34, None, false),
        (format!("07000000 F2010000 {UE_4_11}"), 7, None, false),
        (format!("07000000 0A020000 {UE_4_27} {table}"), 7, None, true),
        (format!("07000000 0A020000 F0030000 {UE_5_1} {table}"), 7, Some(1008), true),
    ] {
        let save = empty_save(&bytes);
        let header = save.header().unwrap();
        assert_eq!((header.save_game_version, header.ue5_version), (number, ue5));
        assert_eq!((header.custom_versions.is_some(), header.engine.branch.as_str()), (has_table, "B"));
        assert_eq!(save.versions().engine_at_least(5, 1), ue5.is_some());
    }
}

#[test]
fn each_custom_version_format() {
    for (table, guid) in [
        (format!("01000000 01000000 {EDITOR} 28000000 'Dev-Editor'"), FEditorObjectVersion::GUID),
        ("02000000 01000000 09000000 28000000".to_owned(), Guid::new(0, 0, 0, 9)),
        (format!("03000000 02000000 {EDITOR} 28000000 {EDITOR} 28000000"), FEditorObjectVersion::GUID),
    ] {
        let save = empty_save(&format!("02000000 0A020000 {UE_4_27} {table}"));
        assert_eq!(save.versions().custom_versions().collect::<Vec<_>>(), [(guid, 40)]);
    }
}

#[test]
fn every_entry_of_a_long_table_is_found() {
    let entries =
        || (0..600).map(|number| (Guid::new((number as u32 / 3) << 24, number as u32, 0, 0), number));
    let versions = stock(V5_4).with_custom(entries());
    assert!(entries().all(|(guid, number)| versions.number(Axis::Custom(guid)) == Some(number)));
    assert!(versions.supports(FEditorObjectVersion::CultureInvariantTextSerializationKeyStability));
}

#[test]
fn a_licensees_object_version_is_kept_but_opens_no_gate() {
    let save = empty_save(&format!("01000000 F4010000 {UE_4_11}"));
    assert_eq!(save.header().unwrap().ue4_version, 500);
    assert!(!save.versions().supports(Ue4::InnerArrayTagInfo));
}

#[test]
fn a_file_may_have_no_header() {
    let save = exact(&hex("'Slot_C' 'N' 'IntProperty' 04000000 00000000 07000000 'None'"));
    assert_eq!((save.header(), save.class_name(), save.properties()), (None, "Slot_C", &record(7)));
    assert_eq!(save.versions().number(Axis::Ue4Object), Some(434));
}

#[test]
fn the_control_byte_starts_with_its_gate() {
    let header = |ue5| format!("47564153 03000000 0A020000 {ue5} {UE_5_1} 03000000 00000000 'C'");
    for (ue5, control) in [("F2030000", ""), ("F3030000", "00"), ("F3030000", "02 05")] {
        let save = exact(&hex(&format!("{} {control} 'None' 00000000", header(ue5))));
        assert_eq!((save.census().opaque_bytes, save.trailer()), (0, &[0; 4][..]));
    }
}

#[test]
fn releases_map_to_versions() {
    assert_eq!([V4_11, V4_27, V5_4].map(Ue4::at_release), [Some(498), Some(522), Some(522)]);
    assert_eq!([V4_27, V5_0, V5_4].map(Ue5::at_release), [None, Some(1004), Some(1012)]);
    assert_eq!(FEditorObjectVersion::at_release(V4_27), Some(40));
    assert_eq!(FUE5ReleaseStreamObjectVersion::at_release(V4_27), None);
    assert_eq!(FEditorObjectVersion::GUID.to_bytes()[..], hex(EDITOR));
}

#[test]
fn abiotic_factors_body_length_is_recomputed() {
    let front =
        "47564153 03000000 0A020000 F4030000 0500 0400 0400 00000000 '++DF+ABF' 03000000 00000000 'C'";
    for (own, version) in [("'ABF_SAVE_VERSION' 03000000 01000000", 3), ("01000000", 1)] {
        let mut save = exact(&hex(&format!("{front} {own} 0E000000 00 'None' 00000000")));
        assert_eq!((save.game(), save.game_save_version()), (Game::AbioticFactor, Some(version)));
        save.properties_mut().push(Property::new("N", 7).unwrap());
        let body = "00 'N' 'IntProperty' 00000000 04000000 00 07000000 'None' 00000000";
        assert_eq!(save.to_bytes().unwrap(), hex(&format!("{front} {own} 31000000 {body}")));
    }
    assert_eq!(Save::new(V5_1, "/Script/Pal.PalWorldSaveGame").game(), Game::Palworld);
    assert_eq!(Save::new(V5_1, "/Script/T.S").game(), Game::Standard);
}

#[test]
fn what_is_not_a_save_is_named() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..4096).map(|_| random.u8(..)).collect();
    for (bytes, likeness) in
        [(&[][..], "empty"), (&[0; 99], "all zeros"), (b"\x1F\x8B\x08\0", "gzip"), (&noise, "encrypted")]
    {
        let error = Save::from_bytes(bytes).unwrap_err();
        assert!(error.kind() == ErrorKind::NotASave && error.message().contains(likeness), "{error}");
    }
}
