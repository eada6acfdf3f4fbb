//! What counts as evidence for a gate, and what tells versions apart.

use crate::game::*;
use gvas_codec::bytes::*;

const SAVES_ALONE: &str =
    "format = 1\nversions = [{ name = 'Old', saves = ['old.sav'] }, { name = 'New', saves = ['new.sav'] }]";

#[test]
fn a_field_that_came_went_or_changed_its_type_is_gated() {
    let rust = Folder::of_the_game().generate(VERSIONS);
    assert_has(
        &rust,
        &[
            "#[gvas(guid = \"0a1b2c3d-0000-0001-0000-000200000003\")]\npub enum GameVersion {",
            "    Early = 1,\n    /// `Release`\n    Release = 3,",
            "    #[gvas(until = GameVersion::Release)]\n    pub luck: Option<i32>,",
            "    #[gvas(since = GameVersion::Release)]\n    pub mana: Option<f32>,",
            "    #[gvas(name = \"Id\", until = GameVersion::Release)]\n    pub id_early: Option<i32>,",
            "    #[gvas(since = GameVersion::Release)]\n    pub id: Option<String>,",
            "    /// `Level`: `Int`, and `Byte` since `Release`\n    #[gvas(convert, property_type = \"ByteProperty\")]",
            "    /// `Undeclared`: `Int`\n    pub undeclared: Option<i32>,",
            "#[gvas(type_name = \"Pet\", package = \"/Script/Test\", keep_misfits)]",
            "pub enum EMood {\n    Calm,\n    Angry,\n    /// Any other",
            "pub const CLASS: &'static str = \"/Script/Test.Options\";",
        ],
    );
    assert!(!rust.contains("Widget") && !rust.contains("EUnused"), "{rust}");
}

#[test]
fn absence_from_a_save_gives_no_gate() {
    let folder = Folder::new();
    folder.write("old.sav", at(1, &[int("Luck", 1)]));
    folder.write("new.sav", at(3, &[int("Mana", 1)]));
    let rust = folder.generate(SAVES_ALONE);
    assert_has(&rust, &["`Int`\n    pub luck: Option<i32>", "`Int`\n    pub mana: Option<i32>"]);

    let rust = folder.generate(&format!("{SAVES_ALONE}\n[types.Save]\nfields.Mana.since = 'New'"));
    assert_has(&rust, &["#[gvas(since = GameVersion::New)]\n    pub mana"]);
}

#[test]
fn the_games_own_number_tells_the_versions_before_any_other() {
    const NIAGARA: [i32; 4] =
        [0xFCF5_7AFA_u32 as i32, 0x5076_4283, 0xB9A9_E658_u32 as i32, 0xFFA0_2D32_u32 as i32];
    let told_by = |minor, changelist, own: i32, plugin: i32| {
        let folder = Folder::new();
        folder.write("old.sav", save_of(26, 5, &[(OWN, 1), (NIAGARA, 70), ([0; 4], 1)], &[int("Id", 1)]));
        folder.write(
            "new.sav",
            save_of(minor, changelist, &[(OWN, own), (NIAGARA, plugin), ([0; 4], 9)], &[text("Id", "a")]),
        );
        folder.generate(SAVES_ALONE)
    };
    assert_has(&told_by(27, 6, 2, 76), &["by the custom version 0a1b2c3d-0000-0001-0000-000200000003 = 2."]);
    assert_has(
        &told_by(27, 6, 1, 76),
        &["use gvas_runtime::version::EngineRelease;", "since = EngineRelease::V4_27"],
    );
    assert_has(&told_by(26, 6, 1, 76), &["#[gvas(changelist)]", "Old = 5,", "New = 6,"]);
    assert_has(&told_by(26, 5, 1, 76), &["by the custom version FNiagaraCustomVersion = 76."]);
    assert_has(&told_by(26, 5, 1, 70), &["// Nothing tells New from Old", "pub id: Option<Value>,"]);
}

#[test]
fn versions_that_nothing_tells_apart_share_their_fields() {
    let folder = Folder::of_the_game();
    folder.write("release/a.sav", at(1, &[]));
    let rust = folder.generate(VERSIONS);
    assert_has(
        &rust,
        &["    /// It is known only in `Release`.\n    pub mana: Option<f32>,", "#[gvas(convert"],
    );
    assert!(!rust.contains("GameVersion"), "{rust}");
}

#[test]
fn a_version_with_mappings_alone_is_told_by_the_users_word() {
    let folder = Folder::of_the_game();
    let toml = VERSIONS.replace("saves = [\"release\"]", "changelist = 900");
    assert_has(
        &folder.generate(&toml),
        &["Release = 900,", "#[gvas(since = GameVersion::Release)]\n    pub mana"],
    );

    let only_mappings =
        "format = 1\nclasses = ['Options']\nversions = [{ name = '1.0', mappings = 'release.usmap' }]";
    let rust = folder.generate(only_mappings);
    assert!(rust.contains("pub volume: Option<f32>") && !rust.contains("Pet"), "{rust}");
}

#[test]
fn a_third_version_changes_only_what_it_changed() {
    let folder = Folder::of_the_game();
    let before = folder.generate(VERSIONS);
    folder.write("patch/a.sav", at(4, &[int("Fame", 1)]));
    let after = folder.generate(&format!("{VERSIONS}[[versions]]\nname = '1.1'\nsaves = ['patch']"));
    let added: Vec<_> =
        after.lines().filter(|line| !before.lines().any(|old| old == *line)).skip(1).collect();
    assert_eq!(
        added,
        ["    /// `1.1`", "    V1_1 = 4,", "    /// `Fame`: `Int`", "    pub fame: Option<i32>,"]
    );
    assert_eq!(after.lines().count(), before.lines().count() + 5);
}

#[test]
fn inputs_that_seem_mixed_up_get_a_note() {
    let folder = Folder::of_the_game();
    let notes = |toml: &str| folder.try_generate(toml).unwrap().notes.join("\n");
    assert_eq!(notes(VERSIONS).lines().count(), 1);

    let newest_first =
        "format = 1\nversions = [{ name = 'New', saves = ['release'] }, { name = 'Old', saves = ['early'] }]";
    assert_has(&notes(newest_first), &["Old look older than those before"]);
    assert_has(&notes(&newest_first.replace("'early'", "'release'")), &["If you know where Old begins"]);
    assert_has(
        &notes(&VERSIONS.replace("early.usmap", "release.usmap")),
        &["of Early differ from its saves in 2 of 3"],
    );
    folder.write("early.usmap", gvas_codec::usmap::Usmap::default().structure("Car", "", &[]).file());
    assert_has(&notes(VERSIONS), &["of Early have no member that its saves have"]);
}
