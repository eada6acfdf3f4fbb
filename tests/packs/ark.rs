//! ARK, against files that are built by hand. `built_in.rs` has what all packs share.

use crate::common::*;
use gvas_codec::bytes::*;
use gvas_codec::games::ark;
use gvas_runtime::{Codec, ErrorKind, Save, Value};
use std::io::Write;

const LABEL: &str = "objects[0].properties.Items[0].Label";

fn open(file: &[u8]) -> Save {
    opened(&Codec::built_in(), file)
}

#[test]
fn an_object_shows_its_head_and_its_data_with_names_as_text() {
    for file in [ark::world(9, "axe", "Rover", &[]), ark::evolved_profile(&ints(&[4]), "axe")] {
        let expected = [
            ("[*].class", r#""Door" "Raptor""#),
            ("[0].names", r#"["Door_3"]"#),
            ("[0].position", r#"{"x":1.0,"y":2.0,"z":3.0}"#),
            ("[0].rotation.yaw", "90.0"),
            ("[0].properties.Kind", r#""Rover""#),
            ("[0].properties.Owner", r##""#1""##),
            ("[0].properties.Class", r#""Door""#),
            ("[1].extra", r#"{"Mark":1}"#),
        ];
        assert_shown(&open(&file), "objects", &expected);
    }
}

#[test]
fn accounts_and_each_form_of_a_reference_have_their_values() {
    assert_eq!(
        shown(&open(&ark::evolved_profile(&ints(&[1]), "axe")), "objects[1].properties.Id.id"),
        r#""765""#
    );
    let expected = [("Id.type_name", r#""RedpointEOS""#), ("Id.encoded_id", r#""q80=""#), ("Home.z", "3.0")];
    assert_shown(&open(&ark::ascended_profile("axe")), "objects[0].properties.", &expected);
    let expected = [("LastOwnerPlayer", r#""short:-1""#), ("Skin", r#""None""#), ("Odd", r#""path:None""#)];
    assert_shown(&open(&ark::cluster("axe")), "objects[0].properties.Items[0].", &expected);
}

#[test]
fn a_new_name_is_appended_to_the_table_of_the_world_or_of_the_sleeper() {
    let world = |kind, of_the_sleeper| ark::world(9, "axe", kind, &ark::hibernation("saw", of_the_sleeper));
    let mut save = open(&world("Rover", "Rover"));
    save.set("objects[0].properties.Kind", Value::Name("Tractor".into())).unwrap();
    assert_eq!(written(&save), world("Tractor", "Rover"));
    save.set("hibernation.content.sleepers[0].objects[0].properties.Kind", Value::Name("Bus".into()))
        .unwrap();
    assert_eq!(written(&save), world("Tractor", "Bus"));
}

#[test]
fn each_version_of_a_world_follows_an_edit_and_only_9_is_verified() {
    for version in 5..=12 {
        let mut save = open(&ark::world(version, "axe", "Rover", &[]));
        save.set(LABEL, "battleaxe").unwrap();
        assert_eq!(written(&save), ark::world(version, "battleaxe", "Rover", &[]), "{version}");
        assert_eq!(save.undecoded_bytes(), if version >= 11 { 3 } else { 0 });
        let notice = format!("ARK world version {version} is unverified");
        assert_eq!(notices_of(&save).contains(&notice), version != 9, "{version}");
    }
}

#[test]
fn an_old_local_profile_has_a_mask_before_its_heads() {
    let mask = [ints(&[1 << 20]), vec![19; 1 << 20]].concat();
    for (start, is_verified) in
        [([ints(&[1]), mask.clone()].concat(), true), ([ints(&[3]), mask, vec![0; 12]].concat(), false)]
    {
        let mut save = open(&ark::evolved_profile(&start, "axe"));
        save.set(LABEL, "battleaxe").unwrap();
        assert!(written(&save) == ark::evolved_profile(&start, "battleaxe"));
        assert_eq!(save.notices().is_empty(), is_verified);
    }
}

#[test]
fn hibernation_that_does_not_fit_is_kept_and_counted() {
    let stores = ints(&[-1, 2, 5, 6, 7]);
    let mut save = open(&ark::world(9, "axe", "Rover", &stores));
    assert_eq!((save.undecoded_bytes(), save.damage().len()), (20, 0));
    save.set(LABEL, "battleaxe").unwrap();
    assert_eq!(written(&save), ark::world(9, "battleaxe", "Rover", &stores));
}

#[test]
fn a_cut_file_is_damaged_only_if_its_version_is_verified() {
    let error_of = |version| {
        let file = ark::world(version, "axe", "Rover", &[]);
        Save::from_bytes(&file[..file.len() - 40]).unwrap_err()
    };
    assert_eq!((error_of(9).kind(), error_of(9).path().as_str()), (ErrorKind::Truncated, "objects[0]"));
    assert_eq!(error_of(10).kind(), ErrorKind::Unsupported);
    assert_mentions(error_of(10), &["version 10 is unverified", "ARK: Survival Evolved"]);
}

#[test]
fn a_patch_applies_to_a_world_with_other_names() {
    let world = |label, kind| open(&ark::world(9, label, kind, &[]));
    let mut patch = Vec::new();
    gvas_runtime::patch::write_between(&world("axe", "Rover"), &world("axe", "Tractor"), |line| {
        writeln!(patch, "{line}").map_err(gvas_runtime::Error::from)
    })
    .unwrap();
    let mut other = world("axe", "Rover");
    other.set("objects[1].class", "Rex").unwrap();
    let mut other = open(&written(&other));
    gvas_runtime::patch::apply(&mut other, &patch, &Default::default()).unwrap();
    assert_shown(
        &open(&written(&other)),
        "objects",
        &[("[0].properties.Kind", r#""Tractor""#), ("[1].class", r#""Rex""#)],
    );
}

#[test]
fn the_parts_of_a_world_do_not_exceed_the_whole() {
    let whole = &open(&ark::world_of(20)).sizes(&gvas_runtime::Path::new(), 1, 0).unwrap()[0];
    let parts: usize = whole.children.iter().map(|part| part.bytes).sum();
    assert!((whole.bytes * 9 / 10..=whole.bytes).contains(&parts), "{parts} of {}", whole.bytes);
}
