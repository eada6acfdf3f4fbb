//! Verdicts on saves, from the built-in profiles.

use gvas_codec::{corpus, saves_in};
use gvas_runtime::compat::{
    BuildStatus, Family, Matrix, Profiles, Proof, Verdict, VersionStatus, fingerprint,
};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Header, Properties, Property, Save, Value};

const WORLD: &str = "WorldSave";
const METADATA: &str = "WorldMetadataSave";
const PLAYER: &str = "CharacterSave";

fn class(name: &str) -> String {
    format!("/Game/Blueprints/Saves/Abiotic_{name}.Abiotic_{name}_C")
}

/// An Abiotic Factor save with the game's own bytes, if it has a version, put in by hand.
fn abiotic(name: &str, changelist: u32, version: Option<i32>) -> Save {
    let mut header = Header::for_release(EngineRelease::V5_4);
    (header.engine.branch, header.engine.changelist) = ("++DF+ABF".into(), changelist | 1 << 31);
    let mut save = Save::with_header(header, class(name));
    save.properties_mut().push(Property::new("SaveIdentifier", "7").unwrap());
    let mut bytes = save.to_bytes().unwrap();
    let body = bytes.split_off(bytes.windows(3).position(|three| three == b"_C\0").unwrap() + 3);
    if let Some(version) = version {
        let (marker, one): (&[u8], &[u8]) =
            if name == PLAYER { (b"", b"") } else { (b"\x11\0\0\0ABF_SAVE_VERSION\0", b"\x01\0\0\0") };
        bytes.extend([marker, &version.to_le_bytes(), one, &(body.len() as u32).to_le_bytes()].concat());
    }
    Save::from_bytes(&[bytes, body].concat()).unwrap()
}

/// A save that starts with its class name.
fn headerless(name: &str) -> Save {
    let save = Save::new(EngineRelease::V4_7, class(name)).to_bytes().unwrap();
    let start = save.windows(6).position(|six| six == b"/Game/").unwrap() - 4;
    Save::from_bytes(&save[start..]).unwrap()
}

#[test]
fn every_rule_in_order_of_precedence() {
    use BuildStatus::{
        ObservedEngineBuild as Observed, UnrecognizedEngineBuild as Other, ValidatedEngineBuild as Valid,
    };
    use {Verdict::*, VersionStatus::*};
    let mut other_branch = abiotic(WORLD, 1030002, Some(3));
    let mut header = other_branch.header().unwrap().clone();
    header.engine.branch = "++DF+Test".into();
    other_branch.set_header(header);
    let table = [
        (abiotic("Pet", 1030002, None), Valid, Unreadable, Unsupported, "not a known class"),
        (abiotic("Pet", 1, Some(2)), Other, Unreadable, Unsupported, "not a known class"),
        (abiotic(WORLD, 1030002, None), Valid, Unreadable, Unsupported, "unreadable"),
        (abiotic(PLAYER, 1030001, None), Observed, Unreadable, Unsupported, "unreadable"),
        (headerless(WORLD), BuildStatus::Unknown, Unreadable, Unsupported, "unreadable"),
        (abiotic(WORLD, 1030002, Some(2)), Valid, OlderVersion, Unsupported, "version 2 is older"),
        (abiotic(METADATA, 2000000, Some(2)), Other, OlderVersion, Unsupported, "version 2 is older"),
        (abiotic(PLAYER, 1030001, Some(0)), Observed, OlderVersion, Unsupported, "version 0 is older"),
        (abiotic(WORLD, 1030000, Some(3)), Other, Known, Unsupported, "older than every known build"),
        (abiotic(WORLD, 1030000, Some(5)), Other, NewerVersion, Unsupported, "older than every known build"),
        (abiotic(WORLD, 1040000, Some(3)), Other, Known, Unverified, "not a known build"),
        (abiotic(WORLD, 2000000, Some(4)), Other, Known, Unverified, "not a known build"),
        (other_branch, Other, Known, Unverified, "not a known build"),
        (abiotic(WORLD, 1030001, Some(3)), Observed, Known, Unverified, "edits are not"),
        (headerless("CustomizationSave"), BuildStatus::Unknown, Known, Unverified, "no header"),
        (abiotic(METADATA, 1050002, Some(5)), Valid, NewerVersion, Unverified, "version 5 is newer"),
        (abiotic(PLAYER, 1030002, Some(2)), Valid, NewerVersion, Unverified, "version 2 is newer"),
        (abiotic(WORLD, 1030002, Some(3)), Valid, Known, Supported, "5.4.0-1030002+++DF+ABF is validated"),
        (abiotic(METADATA, 1050002, Some(4)), Valid, Known, Supported, "public record"),
        (abiotic(PLAYER, 1030002, Some(1)), Valid, Known, Supported, "validated"),
        (abiotic("SettingsSave", 1030002, None), Valid, Known, Supported, "validated"),
        (
            Save::new(EngineRelease::V5_1, "/Script/Pal.PalWorldSaveGame"),
            Other,
            Known,
            Unverified,
            "builds apart",
        ),
    ];
    let profiles = Profiles::built_in();
    for (row, (save, build, version, verdict, reason)) in table.into_iter().enumerate() {
        let report = profiles.claiming(&save).unwrap().assess(&save);
        assert_eq!(
            (report.build(), report.version(), report.file().verdict()),
            (build, version, verdict),
            "row {row}"
        );
        for (area, judgement) in report.areas() {
            let stays_available = area == "Inspection" && report.kind().is_some();
            assert_eq!(
                judgement.verdict(),
                if stays_available { verdict.max(Unverified) } else { verdict },
                "row {row}"
            );
            assert!(judgement.reason().contains(reason), "row {row}: {judgement}");
        }
    }
}

#[test]
fn the_kind_decides_which_areas_apply() {
    let player = "PlayerStats PlayerInventory PlayerProgression PlayerIdentity";
    let world = "WorldStoryAndFlags WorldContainers WorldDeployables WorldCreatures";
    let table = [
        (PLAYER, Some("Player"), format!("Inspection {player} CatalogWrites")),
        (WORLD, Some("World"), format!("Inspection {world} CatalogWrites")),
        (METADATA, Some("Metadata"), "Inspection WorldStoryAndFlags".to_owned()),
        ("CustomizationSave", Some("Customization"), "Inspection Customization".to_owned()),
        ("SettingsSave", Some("Other"), "Inspection".to_owned()),
        ("Pet", None, format!("Inspection {player} {world} Customization CatalogWrites")),
    ];
    let profiles = Profiles::built_in();
    for (name, kind, areas) in table {
        let save = abiotic(name, 1030002, None);
        let report = profiles.claiming(&save).unwrap().assess(&save);
        assert_eq!(report.kind(), kind);
        assert_eq!(report.areas().map(|(area, _)| area).collect::<Vec<_>>().join(" "), areas);
        assert_eq!(report.area("PlayerStats").is_some(), areas.contains("PlayerStats"));
    }
}

#[test]
fn editing_the_version_property_does_not_lift_a_refusal() {
    let (profiles, mut save) = (Profiles::built_in(), abiotic(METADATA, 1030002, Some(2)));
    save.properties_mut().push(Property::new("SaveVersion", 3).unwrap());
    assert_eq!(profiles.claiming(&save).unwrap().assess(&save).version(), VersionStatus::OlderVersion);
}

#[test]
fn unknown_content_is_reported_and_lowers_nothing() {
    let (profiles, mut save) = (Profiles::built_in(), abiotic(WORLD, 1030002, Some(3)));
    let state = |name: &str, value: &str| {
        Property::typed(name, "ByteProperty(E_DoorStates(/Game/E))", Value::Enum(value.into()))
    };
    let time = [
        Property::new("currentday_9_00000000000000000000000000000000", 1),
        state("IsAssaultDay", "E_DoorStates::NewEnumerator1"),
        state("Moon", "E_DoorStates::Ajar"),
    ];
    let time: Properties = time.into_iter().map(Result::unwrap).collect();
    let opaque = gvas_runtime::property::Opaque::new([1, 2, 3], save.versions());
    save.properties_mut().extend([
        Property::typed("TimeOfDay", "StructProperty(TimeOfDay_Struct(/Game/T))", time).unwrap(),
        Property::typed("CurrentDay", "FutureProperty", opaque).unwrap(),
    ]);
    let profile = profiles.claiming(&save).unwrap();
    let unknown = profile.unknown_content(&save);
    assert_eq!((unknown.opaque_values, unknown.opaque_bytes), (1, 3));
    assert_eq!(
        Vec::from_iter(unknown.properties.unwrap()),
        ["Abiotic_WorldSave_C.CurrentDay", "TimeOfDay_Struct.Moon"]
    );
    assert_eq!(Vec::from_iter(unknown.enum_values.unwrap()), ["E_DoorStates::Ajar"]);
    assert_eq!(profile.assess(&save).file().verdict(), Verdict::Supported);
}

#[test]
fn blueprint_names_are_not_offered_to_the_native_layout() {
    let profiles = Profiles::built_in();
    for (changelist, count) in [(1, 267), (1030002, 267), (1050001, 267), (1050002, 0), (2000000, 0)] {
        let save = abiotic(PLAYER, changelist, Some(1));
        assert_eq!(profiles.claiming(&save).unwrap().known_tags(&save).count(), count, "{changelist}");
    }
}

#[test]
fn the_matrix_proves_only_what_it_did() {
    let profiles = Profiles::built_in();
    let player = abiotic(PLAYER, 1030002, Some(1)).to_bytes().unwrap();
    let mut families = vec![Family::new("good"), Family::new("bad")];
    families.iter_mut().for_each(|family| family.add_file(&profiles, "player.sav", &player));
    families[1].add_file(&profiles, "cut.sav", &player[..30]);
    let matrix = Matrix::new(families);
    let cells = |check: &str| &matrix.rows().iter().find(|row| row.check == check).unwrap().cells;
    let table = [
        ("Read", [Proof::Proven, Proof::Failed]),
        ("Edit PlayerIdentity", [Proof::Proven; 2]),
        ("Edit PlayerStats", [Proof::Unverified; 2]),
        ("Edit WorldCreatures", [Proof::NotApplicable, Proof::Unverified]),
        ("In-game reload", [Proof::Unverified; 2]),
    ];
    for (check, expected) in table {
        assert_eq!(cells(check).iter().map(|cell| cell.status).collect::<Vec<_>>(), expected, "{check}");
    }
    assert_eq!(Vec::from_iter(&cells("Edit PlayerIdentity")[0].builds), ["1030002"]);
    assert!(cells("Read")[1].notes[0].starts_with("cut.sav: "));
    assert_eq!(matrix.rows().len(), 13);
}

#[test]
fn real_saves_have_one_fingerprint_and_no_unknown_content() {
    let Some(corpus) = corpus() else { return };
    let (profiles, files) = (Profiles::built_in(), saves_in(&corpus.join("abiotic-factor")));
    assert!(!files.is_empty());
    for file in files {
        let save = Save::open(&file).unwrap();
        assert_eq!(fingerprint(save.header().unwrap()).unwrap(), "01F4C0325C985A5D", "{file:?}");
        let unknown = profiles.claiming(&save).unwrap().unknown_content(&save);
        let counts =
            (unknown.opaque_bytes, unknown.properties.unwrap().len(), unknown.enum_values.unwrap().len());
        assert_eq!(counts, (0, 0, 0), "{file:?}");
    }
}

/// Each property of a real save, alone in a save: once with its own tag and once with the profile's.
#[test]
fn known_tags_are_written_as_the_game_writes_them() {
    fn gather<'a>(value: &'a Value, all: &mut std::collections::BTreeMap<String, &'a Property>) {
        for property in value.as_properties().into_iter().flatten() {
            all.entry(format!("{:?}", property.tag())).or_insert(property);
            gather(property.value(), all);
        }
        value.as_map().into_iter().flat_map(|map| map.iter()).for_each(|(_, value)| gather(value, all));
        for element in value.as_array().into_iter().flat_map(|array| array.iter()) {
            if let std::borrow::Cow::Borrowed(element) = element {
                gather(element, all);
            }
        }
    }
    let Some(corpus) = corpus() else { return };
    let (profiles, mut compared) = (Profiles::built_in(), std::collections::BTreeSet::new());
    for file in saves_in(&corpus.join("abiotic-factor")) {
        let save = Save::open(&file).unwrap();
        let of_the_game = save.properties().iter().filter(|property| property.name() != "preamble");
        let (root, mut all) = (Value::Struct(of_the_game.cloned().collect()), Default::default());
        gather(&root, &mut all);
        let written = |property: Property| {
            let mut alone = Save::with_header(save.header().unwrap().clone(), "Alone");
            alone.properties_mut().push(property);
            alone.to_bytes().unwrap()
        };
        for (label, real) in all {
            let mut known = profiles.claiming(&save).unwrap().known_tags(&save);
            let (_, tag) = known
                .find(|(_, tag)| format!("{tag:?}").eq_ignore_ascii_case(&label))
                .unwrap_or_else(|| panic!("{label}"));
            let (ours, theirs) =
                (written(Property::with_tag(tag.clone(), real.value().clone())), written(real.clone()));
            // The game spells a few names in either case.
            assert!(
                if tag.name() == real.name() { ours == theirs } else { ours.eq_ignore_ascii_case(&theirs) },
                "{label}"
            );
            compared.insert(label);
        }
    }
    assert!(compared.len() > 200, "{}", compared.len());
}

#[test]
fn a_game_pass_member_is_no_evidence_of_a_build() {
    use {Verdict::*, VersionStatus::*};
    let table = [
        (PLAYER, None, Known, Unverified),
        (WORLD, Some(3), Known, Unverified),
        (WORLD, Some(5), NewerVersion, Unverified),
        (METADATA, Some(2), OlderVersion, Unsupported),
        (METADATA, None, Unreadable, Unsupported),
    ];
    let profiles = Profiles::built_in();
    for (name, stated, version, verdict) in table {
        let mut steam = abiotic(name, 1030002, Some(1));
        steam.properties_mut().extend(stated.map(|number| Property::new("SaveVersion", number).unwrap()));
        let mut bundle = gvas_runtime::gamepass::Bundle::new();
        bundle.add_save("World", "Member", &steam).unwrap();
        let member = bundle.members()[0].save().unwrap();
        let report = profiles.claiming(&member).unwrap().assess(&member);
        assert_eq!(
            (report.build(), report.version(), report.file().verdict()),
            (BuildStatus::Unknown, version, verdict)
        );
        let changing_it = report.changing(&["SaveVersion".parse().unwrap()]).verdict();
        assert_eq!(changing_it, if name == PLAYER { Unverified } else { Unsupported });
    }
}

#[test]
fn write_file_follows_the_verdict() {
    use gvas_runtime::{Remedy, WarningKind, edit::WriteOptions, file::Backup};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("World.sav");
    let original = abiotic(WORLD, 1_030_002, Some(2)).to_bytes().unwrap();
    std::fs::write(&path, &original).unwrap();
    let mut save = Save::open(&path).unwrap();
    assert_eq!(save.write_file(folder.path().join("Copy.sav"), Backup::Keep).unwrap().warnings, []);

    save.set("SaveIdentifier", "8").unwrap();
    assert_eq!(save.write_file(&path, Backup::Keep).unwrap_err().remedy(), Some(Remedy::WriteAnyway));
    assert_eq!(std::fs::read(&path).unwrap(), original);

    let mut options = WriteOptions::default();
    options.force = true;
    let written = save.write_file_with(&path, Backup::Keep, &options).unwrap();
    assert_eq!(gvas_codec::kinds(&written.warnings), [WarningKind::Forced]);
    assert_eq!(Save::open(&path).unwrap().get("SaveIdentifier").unwrap().as_str(), Some("8"));
}
