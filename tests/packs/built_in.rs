//! Each built-in pack, against files that are built by hand.

use crate::common::*;
use gvas_codec::Verified;
use gvas_codec::games::{ALL, Game, indexed, trailers};
use gvas_runtime::WarningKind;
use gvas_runtime::{Codec, ErrorKind, Limits, Save, Value, json};

const LONGER: &str = "a label that moves everything after it";

fn open(name: &str) -> Save {
    opened(&Codec::built_in(), &Game::named(name).file("axe"))
}

/// `open` asserts the outer sizes and checksums, and the content by hand has all the inner ones.
#[test]
fn a_longer_string_gives_the_file_that_is_built_by_hand() {
    let compiled_outside = crate::games::packs().into_iter().fold(Codec::new(), Codec::with);
    for codec in [Codec::built_in(), compiled_outside] {
        for game in ALL {
            println!("{}", game.name);
            let mut save = opened(&codec, &game.file("axe"));
            assert_eq!(save.packs().collect::<Vec<_>>(), [game.pack]);
            assert_eq!(shown(&save, game.path), "\"axe\"");
            save.set(game.path, LONGER).unwrap();
            assert_eq!((game.open)(&written(&save)), (game.content)(LONGER));
        }
    }
}

#[test]
fn so_does_an_edit_of_the_json() {
    let codec = Codec::built_in();
    for game in ALL {
        println!("{}", game.name);
        let text = json_of(&open(game.name));
        assert_eq!(text.matches("\"axe\"").count(), 1);
        let edited = text.replace("\"axe\"", &format!("{LONGER:?}"));
        let save = json::read_with(edited.as_bytes(), &Limits::default(), &codec).unwrap();
        assert_eq!((game.open)(&written(&save)), (game.content)(LONGER));
    }
}

#[test]
fn diff_finds_just_that_string() {
    for game in ALL {
        let longer = opened(&Codec::built_in(), &game.file(LONGER));
        let short = open(game.name);
        let changes = short.properties().diff(longer.properties());
        assert_eq!(changes.iter().map(|change| change.path().to_string()).collect::<Vec<_>>(), [game.path]);
    }
}

#[test]
fn what_is_unknown_is_counted() {
    let expected = [
        ("persona", 0),
        ("bus-stored", 0),
        ("bus-compressed", 0),
        ("days-gone", 0),
        ("quarry-first", 32),
        // Five bytes of the one mapping.
        ("enhanced-input", 5),
        // The inventory, and two bytes of the actor.
        ("atomic-heart", 5 + 2),
        // The entity tables, the raw bytes, a part of the datum, and the end.
        ("astroneer", 3 + 2 + 8 + 12),
        ("remnant-world", 0),
        ("remnant-2-profile", 3),
        ("ark-world", 0),
        // The start of the part, and two fields of the sleeper.
        ("ark-sleeper", 24 + 5 + 4),
        ("ark-cluster", 0),
        ("dragonwilds-3", 3),
        ("dragonwilds-7", 3),
        ("rama-ue5", 0),
        ("icarus", 0),
    ];
    assert_eq!(expected.map(|(name, _)| (name, open(name).undecoded_bytes())), expected);
}

#[test]
fn fields_have_their_values() {
    let actor = "trailer.sublevels[0].actors[0]";
    let variable = "data[0].properties.Blob.character.data[0].components[1].variables.entries[0]";
    for (game, path, expected) in [
        ("bus-stored", "wrapper.file_kind", "4161255391"),
        ("quarry-first", "wrapper.first.act", "\"Act_1\""),
        ("enhanced-input", "trailer.heads[*].id", "\"Default\" \"Left\""),
        ("enhanced-input", "trailer.heads[0].mappings[0].key", "\"SpaceBar\""),
        ("enhanced-input", "trailer.heads[0].mappings[0].slot", "3"),
        ("atomic-heart", "trailer.Day", "2"),
        ("atomic-heart", &format!("{actor}.pose.translation.y"), "2.0"),
        ("atomic-heart", &format!("{actor}.motion.angular.z"), "4.0"),
        ("astroneer", "trailer.objects[1].data.Kind", "\"Rover\""),
        ("astroneer", "trailer.objects[1].data.Owner", "\"#0\""),
        ("astroneer", "trailer.objects[1].data.Datum.object", "\"Door\""),
        ("astroneer", "trailer.actors[0].components[0]", r#"{"name":"Door","index":2}"#),
        ("remnant-world", "data[0].properties.Blob.world.index[*].id", "11 12"),
        ("remnant-world", "data[0].properties.Blob.world.destroyed_ids", "[99]"),
        ("remnant-2-profile", variable, r#"{"name":"Door_6","Int":-5}"#),
    ] {
        assert_eq!(shown(&open(game), path), expected, "{game}: {path}");
    }
}

#[test]
fn a_new_name_is_appended_to_its_own_table() {
    type Content = fn(&str, &str) -> Vec<u8>;
    for (name, content) in
        [("astroneer", indexed::astroneer_world as Content), ("remnant-world", indexed::remnant_world)]
    {
        let game = Game::named(name);
        let mut save = open(name);
        save.set(&game.path.replace("Items[0].Label", "Kind"), Value::Name("Tractor".into())).unwrap();
        assert_eq!((game.open)(&written(&save)), content("axe", "Tractor"), "{name}");
    }
}

#[test]
fn an_object_that_others_count_past_cannot_be_removed() {
    for (name, path, cause) in [
        ("astroneer", "trailer.objects[0]", "object_count"),
        ("remnant-world", "data[0].properties.Blob.world.actors[0]", "index"),
        ("enhanced-input", "trailer.heads[0]", "heads.len()"),
    ] {
        let mut save = open(name);
        save.properties_mut().remove_all(path).unwrap();
        assert_mentions(save.to_bytes().unwrap_err(), &[cause]);
    }
}

#[test]
fn an_edit_before_atomic_hearts_world_keeps_its_compressed_bytes() {
    let mut save = open("atomic-heart");
    save.set("Name", LONGER).unwrap();
    let encoded = save.encode_verified().unwrap();
    assert_eq!(encoded.bytes, trailers::seal_atomic_heart(LONGER, &trailers::atomic_heart_world("axe")));
    assert_eq!(encoded.warnings, []);
}

#[test]
fn a_checksum_follows_an_edit_however_the_save_was_opened() {
    let file = Game::named("atomic-heart").file("axe");
    let lazily = Codec::built_in().from_bytes_lazily(&file, &Default::default());
    for save in [Save::from_bytes(&file), Codec::built_in().keeping_byte_arrays().from_bytes(&file), lazily] {
        let mut save = save.unwrap();
        save.set("Name", LONGER).unwrap();
        assert_eq!(written(&save), trailers::seal_atomic_heart(LONGER, &trailers::atomic_heart_world("axe")));
    }
}

#[test]
fn only_an_edit_warns() {
    for (name, warnings) in [
        ("quarry-first", &[WarningKind::UnknownFieldsKept][..]),
        ("quarry-later", &[WarningKind::UnknownFieldsKept]),
        ("days-gone", &[WarningKind::StoredOodleBlocks]),
        ("atomic-heart", &[WarningKind::StoredOodleBlocks]),
        ("bus-compressed", &[]),
        ("remnant-2-profile", &[]),
    ] {
        let mut save = open(name);
        assert_eq!(save.encode().unwrap().warnings, [], "{name}");

        save.set(Game::named(name).path, LONGER).unwrap();
        assert_eq!(gvas_codec::kinds(&save.encode().unwrap().warnings), warnings, "{name}");
    }
}

#[test]
fn a_wrong_checksum_is_named() {
    let with_a_wrong_byte = |name: &str, at: fn(usize) -> usize| {
        let mut file = Game::named(name).file("axe");
        let at = at(file.len());
        file[at] ^= 1;
        file
    };
    let error = Codec::built_in().from_bytes(&with_a_wrong_byte("remnant-world", |_| 0)).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Checksum, Some(0)));
    assert_mentions(error, &["checksum", "Remnant"]);

    // The properties can be read without the world, so that stays bytes.
    let file = with_a_wrong_byte("atomic-heart", |length| length - 1);
    let save = Codec::built_in().from_bytes(&file).unwrap();
    assert_mentions(&save.misfits()[0], &["trailer", "checksum", "Atomic Heart"]);
    assert_eq!((shown(&save, "Name").as_str(), save.to_bytes().unwrap()), ("\"Slot\"", file));
}

#[test]
fn damage_under_a_right_checksum_is_refused_or_kept() {
    let mut random = fastrand::Rng::with_seed(14);
    let codec = Codec::built_in();
    for game in ALL {
        let mut accepted = 0;
        for round in 0..300 {
            let mut content = (game.content)("axe");
            gvas_codec::mutate::mutate(&mut random, &mut content);
            let file = (game.seal)(&content);
            let Ok(save) = codec.from_bytes(&file) else { continue };
            assert!(save.to_bytes().unwrap() == file, "{} in round {round}", game.name);
            assert!(through_json(&codec, &save).to_payload().unwrap() == save.to_payload().unwrap());
            accepted += 1;
        }
        assert!(accepted > 0, "{} accepted nothing", game.name);
    }
}
