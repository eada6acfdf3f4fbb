//! `gvas schema infer` and `gvas schema diff`.

use gvas_runtime::property::Map;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{CustomVersion, Header, Properties, Property, Save};
use std::path::PathBuf;
use tempfile::TempDir;

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum Game {
    Initial = 1,
    AddedMana = 3,
}

const SUFFIX: &str = "0123456789ABCDEF0123456789ABCDEF";

/// Two saves of one game, before and after an update that also moved it to UE 5.4.
fn saves() -> (TempDir, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, header: Header, suffix: u8, own: [Property; 2]| {
        let item = Properties::from_iter([Property::new(format!("Count_{suffix}_{SUFFIX}"), 1).unwrap()]);
        let items = Map::try_from(vec![(1.into(), item.into())]).unwrap();
        let items =
            Property::typed("Items", "MapProperty(IntProperty, StructProperty(S_Item(/Game/S_Item)))", items);
        let mut save = Save::with_header(header, "/Game/BP_Slot.BP_Slot_C");
        save.properties_mut().extend(own.into_iter().chain([items.unwrap()]));
        std::fs::write(folder.path().join(name), save.to_bytes().unwrap()).unwrap();
        folder.path().join(name)
    };
    let own = [Property::new("bLucky", true), Property::new("Gold", 1)].map(Result::unwrap);
    let old = write("old.sav", Header::for_release(EngineRelease::V5_3).with(Game::Initial), 2, own);
    let own = [Property::new("Mana", 5.0_f32), Property::new("Gold", 1_i64)].map(Result::unwrap);
    let new = write("new.sav", Header::for_release(EngineRelease::V5_4).with(Game::AddedMana), 7, own);
    (folder, old, new)
}

#[test]
fn infer_merges_the_saves_in_any_order() {
    let (_folder, old, new) = saves();
    let rust = gvas!("schema", "infer", old, new).ok();
    assert_eq!(rust, gvas!("schema", "infer", new, old).ok());
    for expected in [
        "pub struct BpSlot {",
        "    #[gvas(convert)]\n    pub gold: Option<i64>,",
        "    pub items: Option<Map<i32, SItem>>,",
        "    pub mana: Option<f32>,",
        "    #[gvas(name = \"bLucky\")]\n    pub lucky: Option<bool>,",
        "package = \"/Game/S_Item\", keep_misfits)]\npub struct SItem {",
        "    pub count: Option<i32>,",
    ] {
        assert!(rust.contains(expected), "{expected}\nis not in\n{rust}");
    }
}

#[test]
fn check_detects_drift_and_writes_nothing() {
    let (folder, old, new) = saves();
    let file = folder.path().join("saves.rs");
    gvas!("schema", "infer", old, "-o", file, "--check").fails(1, &["does not exist"]);
    gvas!("schema", "infer", old, "-o", file).ok();
    gvas!("schema", "infer", old, new, "-o", file, "--check").fails(1, &["saves.rs is out of date", "line"]);
    gvas!("schema", "infer", old, "-o", file, "--check").ok();
    gvas!("schema", "infer", old, "-o", old).fails(2, &["one of the saves"]);
    std::fs::write(&new, &std::fs::read(&old).unwrap()[..30]).unwrap();
    gvas!("schema", "infer", folder.path(), "-o", file).fails(2, &["new.sav"]);
    std::fs::write(&new, "text").unwrap();
    gvas!("schema", "infer", folder.path(), "-o", file).fails(0, &["Skipped", "new.sav"]);
    gvas!("schema", "infer", old, "-o", file, "--check").ok();
}

#[test]
fn diff_lists_versions_then_properties() {
    let (_folder, old, new) = saves();
    assert_eq!(gvas!("schema", "diff", old, old).ok(), "");
    let ran = gvas!("schema", "diff", old, new);
    let (versions, properties): (Vec<_>, Vec<_>) =
        ran.stdout.lines().partition(|line| line.starts_with("version"));
    assert_eq!(ran.code, 1);
    assert!(versions[0].starts_with("version engine: 5.3.0"), "{versions:?}");
    assert!(versions.contains(&"version UE5 object: 1009 -> 1012"));
    assert!(versions.contains(&"version 0a1b2c3d-0000-0001-0000-000200000003: 1 -> 3"), "{versions:?}");
    let expected = [
        "retyped BP_Slot_C.Gold: Int -> Int64",
        "added BP_Slot_C.Mana: Float",
        "removed BP_Slot_C.bLucky: Bool",
        &format!("renamed S_Item.Count: Count_2_{SUFFIX} -> Count_7_{SUFFIX}"),
    ];
    assert_eq!(properties, expected);
}
