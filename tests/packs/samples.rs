//! The built-in packs on real files, which lie beside the corpus.

use crate::common::*;
use gvas_codec::games::Game;
use gvas_codec::{corpus, table};
use gvas_runtime::json::Plain;
use gvas_runtime::{Codec, Match, Next, Path, Result, Save, Value};

#[test]
fn every_sample_is_exact_and_has_the_value_of_its_manifest() {
    let Some(samples) = corpus().map(|corpus| corpus.with_file_name("samples")) else { return };
    let rows = table(&samples.join("MANIFEST.tsv"));
    assert!(!rows.is_empty());
    for row in rows {
        println!("{}", row.get("path"));
        let save = opened(&Codec::built_in(), &std::fs::read(samples.join(row.get("path"))).unwrap());
        if row.get("name").is_empty() {
            continue;
        }
        let mut values = Vec::new();
        let keep = |found: Match<'_>| -> Result<()> {
            values.push(Plain::from(found.value()).to_string());
            Ok(())
        };
        save.properties().find(row.get("name"), keep).unwrap();
        let is_the_value = |value: &String| value.trim_matches('"') == row.get("value");
        assert!(values.iter().any(is_the_value), "no {} is {}", row.get("name"), row.get("value"));
    }
}

/// The string that lies under the most steps.
pub fn deepest_string(save: &Save) -> (Path, Value) {
    let mut deepest = (Path::new(), Value::Int(0));
    let mut most_steps = 0;
    save.properties().visit(|location, value| {
        let steps = std::iter::successors(Some(location), |location| location.parent()).count();
        if matches!(value, Value::Str(_)) && steps > most_steps {
            most_steps = steps;
            deepest = (location.path(), value.clone());
        }
        Next::Enter
    });
    deepest
}

/// The files by hand prove the inner sizes. Here a fresh read, which checks each, must accept them.
#[test]
fn a_longer_string_in_a_real_file_keeps_every_size_and_checksum_right() {
    let Some(samples) = corpus().map(|corpus| corpus.with_file_name("samples")) else { return };
    let codec = Codec::built_in();
    let quarry = Game {
        open: |file| gvas_codec::games::frames::open_quarry(file).concat(),
        ..*Game::named("quarry-first")
    };
    for (sample, game) in [
        ("persona-3-reload/SaveData003.sav", Game::named("persona")),
        ("bus-simulator-21/CompanyData000.sav", Game::named("bus-compressed")),
        ("days-gone/checkpoint.sav", Game::named("days-gone")),
        ("the-quarry/SaveGame0.sav", &quarry),
        ("atomic-heart/Slot.sav", Game::named("atomic-heart")),
        ("astroneer/World2021.sav", Game::named("astroneer")),
        ("remnant-from-the-ashes/save_0.sav", Game::named("remnant-world")),
        ("remnant-2/profile.sav", Game::named("remnant-2-profile")),
    ] {
        let mut save = codec.from_bytes(&std::fs::read(samples.join(sample)).unwrap()).unwrap();
        let (path, old) = deepest_string(&save);
        println!("{sample}: {path}");
        let mut content_with = |text: String| {
            save.set(&path, text.as_str()).unwrap();
            let file = save.to_bytes().unwrap();
            let again = codec.from_bytes(&file).unwrap();
            assert_eq!(again.get(&path).unwrap().as_str(), Some(text.as_str()));
            assert_eq!((again.misfits().len(), again.undecoded_bytes()), (0, save.undecoded_bytes()));
            (game.open)(&file)
        };
        let old = old.as_str().unwrap();
        assert_eq!(content_with(format!("{old}x12345")).len(), content_with(format!("{old}x")).len() + 5);
    }
}
