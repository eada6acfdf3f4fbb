//! Each result is compared with the file as it would have been built that way.

use crate::common::*;
use gvas_codec::bytes::{ints, list, string, structure};
use gvas_codec::games::frames::unarchive;
use gvas_codec::games::satisfactory::{ITEM, LIGHTWEIGHT_CLASS, RELEASES, Release, audit, configs};
use gvas_runtime::edit::{Editor, SetOptions};
use gvas_runtime::{Codec, ErrorKind, Save};

const LONGER: &str = "a label that moves everything after it";

fn open(file: &[u8]) -> Save {
    opened(&Codec::built_in(), file)
}

fn save_of(release: Release) -> Save {
    open(&release.seal(&release.body("axe")))
}

fn persistent_level(release: Release) -> &'static str {
    if release.save < 29 { "levels[0]" } else { "levels[1]" }
}

/// The path of the label, below a list of objects of this version.
fn label_in(version: i32) -> String {
    let inside = if version >= 43 { "Item.state.properties." } else { "" };
    format!("objects[1].properties.mInventoryStacks[0].{inside}Label")
}

#[test]
fn a_longer_string_gives_the_body_that_is_built_by_hand_in_every_release() {
    let compiled_outside = crate::games::packs().into_iter().fold(Codec::new(), Codec::with);
    for (codec, release) in [Codec::built_in(), compiled_outside]
        .iter()
        .flat_map(|codec| RELEASES.map(|release| (codec, release)))
    {
        println!("{release:?}");
        let mut save = opened(codec, &release.seal(&release.body("axe")));
        assert!(save.packs().eq(["Satisfactory"]));
        save.set(&format!("{}.{}", persistent_level(release), label_in(release.save)), LONGER).unwrap();
        assert_eq!(audit(&written(&save)), release.body(LONGER));
        if release.save >= 29 {
            save.set(&format!("levels[0].{}", label_in(release.kept_version())), "old").unwrap();
            assert_eq!(
                audit(&written(&through_json(codec, &save))),
                release.body_of(&release.objects(LONGER), "old")
            );
        }
    }
}

#[test]
fn fields_have_their_values_in_every_release() {
    for release in RELEASES {
        let save = save_of(release);
        let of = |name: &str, path: &str| {
            shown(
                &save,
                &format!(
                    "{}.objects[name=Persistent_Level:PersistentLevel.{name}].{path}",
                    persistent_level(release)
                ),
            )
        };
        assert_eq!([shown(&save, "session_name"), shown(&save, "seconds_played")], ["\"Home\"", "3600"]);
        assert_eq!([of("Box", "place.translation.y"), of("Box", "properties.mOffset.z")], ["20.0", "3.5"]);
        assert_eq!(of("Box", "properties.mInventory"), of("Box.Inventory", "name"));
        assert_eq!(of("Box.Inventory", "properties.mInventoryStacks[0].Item.class"), format!("{ITEM:?}"));
        assert_eq!(of("Wire", "extra.Wire.connections[1]"), "\"Persistent_Level:PersistentLevel.Box.Out\"");
        assert_eq!(of("State", "extra.Account"), r#"{"flags":248,"type_name":"EOS","id":"42"}"#);
        assert_eq!(
            [of("Drone", "extra.Drone.physics[0].rotation.w"), of("Belt", "extra.Conveyor[0].offset")],
            ["7.0", "0.5"]
        );
        if release.save >= 46 {
            assert_eq!(
                of("Lightweights", "extra.Lightweights.classes[0].class"),
                format!("{LIGHTWEIGHT_CLASS:?}")
            );
            assert_eq!(
                of("Lightweights", "extra.Lightweights.classes[0].instances[0].place.translation.x"),
                "0.1"
            );
        }
        if release.save >= 29 {
            assert_eq!(
                shown(&save, "levels[0].destroyed.Actors[0]"),
                "\"CELL|Persistent_Level:PersistentLevel.Slug\""
            );
            assert_eq!(
                shown(&save, "levels[*].objects[class=/Game/Build_Box.Build_Box_C].properties.mOffset.x"),
                "1.5 1.5"
            );
        }
        // The mod's actor has five bytes of extra data, and an item of three.
        assert_eq!((save.undecoded_bytes(), save.diagnostics().len()), (8, 2), "{release:?}");
        assert!(save.damage().is_empty() && save.notices().is_empty(), "{:?}", save.damage());
    }
}

#[test]
fn an_object_is_removed_and_added_with_its_head() {
    for release in RELEASES {
        let (mut save, level) = (save_of(release), persistent_level(release));
        let (source, mut objects) = (save.clone(), release.objects("axe"));
        save.get_mut(&format!("{level}.objects")).unwrap().as_array_mut().unwrap().remove(1);
        let inventory = objects.remove(1);
        assert_eq!(audit(&written(&save)), release.body_of(&objects, "kept"));

        let [from, to] = ["1", "+"].map(|position| format!("{level}.objects[{position}]").parse().unwrap());
        Editor::new(&mut save, &SetOptions::default()).copy(&source, &from, &to).unwrap();
        objects.push(inventory);
        assert_eq!(audit(&written(&save)), release.body_of(&objects, "kept"));
    }
}

#[test]
fn thousands_of_objects_keep_their_heads_and_their_order() {
    const COUNT: usize = 10_000;
    for release in [46, 58].map(Release::of) {
        let inventory = |position: usize, label: &str| {
            let mut object = release.objects(label).remove(1);
            object.name = format!("Box{position}.Inventory");
            object
        };
        let mut objects =
            Vec::from_iter((0..COUNT).map(|position| inventory(position, &format!("label {position}"))));
        let body = release.body_of(&objects, "kept");
        assert!(body.len() > 4 << 20, "it is too small to be read in pieces");
        let mut save = Save::from_bytes(&release.seal(&body)).unwrap();
        let label = |position: usize| {
            format!("levels[1].{}", label_in(release.save))
                .replace("objects[1]", &format!("objects[{position}]"))
        };
        for position in [0, 4095, 4096, COUNT - 1] {
            let name = format!("Persistent_Level:PersistentLevel.Box{position}.Inventory");
            assert_eq!(shown(&save, &format!("levels[1].objects[{position}].name")), format!("{name:?}"));
            assert_eq!(shown(&save, &label(position)), format!("\"label {position}\""));
        }
        assert_eq!(save.undecoded_bytes(), 0);

        save.set(&label(9000), LONGER).unwrap();
        objects[9000] = inventory(9000, LONGER);
        assert!(audit(&written(&save)) == release.body_of(&objects, "kept"));
    }
}

#[test]
fn a_diff_matches_objects_by_their_names() {
    let release = Release::of(46);
    let later = open(&release.seal(&release.body_of(&release.objects(LONGER)[1..], "kept")));
    let earlier = save_of(release);
    let paths = Vec::from_iter(
        earlier.properties().diff(later.properties()).iter().map(|change| change.path().to_string()),
    );
    assert_eq!(
        paths,
        [
            "levels[1].objects[0]",
            "levels[1].objects[0].properties.mInventoryStacks[0].Item.state.properties.Label"
        ]
    );
}

#[test]
fn a_stale_hash_stays_until_anything_changes() {
    let release = Release::of(46);
    let mut file = release.seal(&release.body("axe"));
    let archive_at = file.windows(4).position(|bytes| bytes == b"\xC1\x83\x2A\x9E").unwrap();
    file[archive_at - 10] ^= 1;
    let save = open(&file);
    assert_mentions(&save.notices()[0], &["stale"]);
    assert!(through_json(&Codec::built_in(), &save).to_bytes().unwrap() == file);
    for path in ["session_name".to_owned(), format!("levels[1].{}", label_in(46))] {
        let mut edited = save.clone();
        edited.set(&path, LONGER).unwrap();
        audit(&written(&edited));
    }
}

#[test]
fn the_marks_of_editors_are_kept() {
    let release = Release::of(46);
    let mut objects = release.objects("axe");
    let lightweights = objects.last_mut().unwrap();
    let marked = |bytes: Vec<u8>, old: &str, new: &str| {
        let at = bytes.windows(old.len()).position(|found| found == old.as_bytes()).unwrap();
        [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat()
    };
    let old_item = structure("mItem", "InventoryItem", &[ints(&[0]), string(ITEM), ints(&[0, 0])].concat());
    lightweights.content = [ints(&[0, 0, 0]), list(&[old_item]), ints(&[0, 0])].concat();
    let mut body = marked(
        release.body_of(&objects, "kept"),
        "FGLightweightBuildableSubsystem",
        "FGItemPickup_Spawnable_00000000",
    );
    // The last list is left out.
    body.truncate(body.len() - 4);
    let size = ints(&[body.len() as i32 - 8]);
    body[..4].copy_from_slice(&size);

    let mut save = open(&release.seal(&body));
    assert_eq!(
        (shown(&save, "levels[1].objects[7].extra").as_str(), save.undecoded_bytes()),
        (r#"{"EditorsMark":{"zero":0}}"#, 8)
    );
    assert_eq!(
        shown(&save, "levels[1].objects[7].properties.mItem"),
        format!(r#"{{"class":{ITEM:?},"editors_mark":0}}"#)
    );
    save.set(&format!("levels[1].{}", label_in(46)), "saw").unwrap();
    assert_eq!(audit(&written(&save)), marked(body, "axe", "saw"));
}

#[test]
fn a_newer_version_is_tried_as_the_last_known_one_and_is_told_of() {
    let newer = Release { header: 15, save: 61 };
    let save = save_of(newer);
    assert_eq!(shown(&save, &format!("levels[1].{}", label_in(61))), "\"axe\"");
    let notices = Vec::from_iter(save.notices().iter().map(ToString::to_string)).join("\n");
    assert_mentions(notices, &["SaveCustomVersion 61", "tried as 58", "SaveHeaderVersion 15"]);

    let changed_layout = newer.seal(&[newer.body("axe"), vec![0]].concat());
    assert_mentions(Save::from_bytes(&changed_layout).unwrap_err(), &["SaveCustomVersion 61 is newer"]);
}

#[test]
fn blueprints_and_their_configs_follow_an_edit() {
    for release in RELEASES.into_iter().filter(|release| release.save >= 33) {
        let mut save = open(&release.seal_blueprint(&release.blueprint_body("axe")));
        assert_eq!([shown(&save, "dimensions.z"), shown(&save, "cost[0].amount")], ["6", "20"]);
        save.set(&label_in(release.save), LONGER).unwrap();
        let [found, expected] = [written(&save), release.seal_blueprint(&release.blueprint_body(LONGER))]
            .map(|file| {
                let archive_at = file.windows(4).position(|bytes| bytes == b"\xC1\x83\x2A\x9E").unwrap();
                [&file[..archive_at], &unarchive(&file[archive_at..])].concat()
            });
        assert_eq!((found, save.undecoded_bytes()), (expected, 0));
    }
    for (position, (config, longer)) in configs("axe").into_iter().zip(configs(LONGER)).enumerate() {
        let mut save = open(&config);
        assert_eq!([shown(&save, "icon"), shown(&save, "color.g")], ["782", "0.5"]);
        let indexes = ["editor_index", "editor_byte_index"].map(|name| save.try_get(name).unwrap()?.as_i64());
        assert_eq!(indexes, [4, 5].map(|wanted| (position == wanted).then_some(9)));
        save.set("description", LONGER).unwrap();
        assert_eq!((written(&save), save.undecoded_bytes()), (longer, 0));
    }
}

#[test]
fn a_cut_or_damaged_file_gets_an_error_with_its_offset_and_its_path() {
    let release = Release::of(58);
    let file = release.seal(&release.body("axe"));
    for length in 45..file.len() {
        let error = Save::from_bytes(&file[..length]).unwrap_err();
        assert!(error.is_damage() && error.offset().is_some(), "at {length}: {error}");
    }
    let mut body = release.body("axe");
    let name = string("Persistent_Level:PersistentLevel.Wire");
    let at = body.windows(name.len()).position(|bytes| bytes == name).unwrap();
    body[at + 3] = 0x70;
    let error = Save::from_bytes(&release.seal(&body)).unwrap_err();
    assert_eq!(
        (error.kind(), error.path().as_str()),
        (ErrorKind::Truncated, "levels[1].objects[2].name.path")
    );
    assert!((at..=at + 4).contains(&error.offset().unwrap()), "{error}");
    assert_mentions(error, &["inflated", "Satisfactory"]);
}

#[test]
fn damage_under_a_right_hash_is_refused_or_kept() {
    let mut random = fastrand::Rng::with_seed(26);
    let mut accepted = 0;
    for (round, release) in RELEASES.into_iter().cycle().take(1300).enumerate() {
        let mut body = release.body("axe");
        gvas_codec::mutate::mutate(&mut random, &mut body);
        let file = release.seal(&body);
        let Ok(save) = Save::from_bytes(&file) else { continue };
        assert!(save.to_bytes().unwrap() == file, "round {round}");
        assert!(through_json(&Codec::built_in(), &save).to_bytes().unwrap() == file, "round {round}");
        accepted += 1;
    }
    assert!(accepted > 100, "only {accepted}");
}

#[test]
fn bytes_that_merely_start_with_small_numbers_are_not_claimed() {
    for start in [[13, 46, 7], [2, 46, 0], [0, 0, 0], [3, 0, 5], [13, 46, 200_000]] {
        let error = Save::from_bytes(&[ints(&start), vec![0; 200]].concat()).unwrap_err();
        assert!(!error.to_string().contains("Satisfactory"), "{error}");
    }
}
