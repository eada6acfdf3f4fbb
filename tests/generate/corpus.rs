//! Modules that are generated from some real saves, on all the others of their game.

use crate::game::*;
use gvas_codec::program::through_modules;
use gvas_codec::{corpus, saves_in};
use gvas_runtime::Codec;
use std::path::Path;

fn version(corpus: &Path, name: &str, saves: &str, mappings: Option<&str>) -> String {
    let mappings =
        mappings.map(|name| format!("mappings = {:?}\n", corpus.join(format!("../mappings/{name}.usmap"))));
    format!(
        "[[versions]]\nname = {name:?}\nsaves = [{:?}]\n{}",
        corpus.join(saves),
        mappings.unwrap_or_default()
    )
}

fn palworld(corpus: &Path) -> String {
    let early = version(corpus, "Early", "palworld/early", Some("palworld-early"));
    format!(
        "format = 1\n{early}{}",
        version(corpus, "Release", "palworld/current/world2", Some("palworld-1.0"))
    )
}

#[test]
fn modules_read_saves_that_they_were_not_made_from() {
    let Some(corpus) = corpus() else { return };
    let folder = Folder::new();
    let of_one = |saves, mappings| {
        folder.generate(&format!("format = 1\n{}", version(&corpus, "Any", saves, mappings)))
    };
    let [player, test] =
        ["deep-rock-galactic/DeepRockGalactic_Player.sav", "deep-rock-galactic/drg-save-test.sav"];
    let modules = [
        (folder.generate(&palworld(&corpus)), gvas_codec::worthwhile_saves_in(&corpus.join("palworld"))),
        (of_one("abiotic-factor", Some("abiotic-factor")), saves_in(&corpus.join("abiotic-factor"))),
        (of_one(player, None), vec![corpus.join(test)]),
        (of_one(test, None), vec![corpus.join(player)]),
    ];
    assert_eq!(modules[0].0, folder.generate(&palworld(&corpus)));
    let counts = through_modules(folder.path(), "generate", &modules);
    println!("properties, and those in no typed field: {counts:?}");
    // One save shows only a part of its game, and the rest of the other is kept as unknown.
    for ((properties, untyped), most_in_a_thousand) in counts.into_iter().zip([20, 0, 750, 300]) {
        assert!(untyped * 1000 <= properties * most_in_a_thousand, "{untyped} of {properties}");
    }
}

const LEVEL_UP: &str = r#"
use gvas_runtime::{Result, Save, file::Backup};

fn main() -> Result<()> {
    for path in ["early.sav", "current.sav"] {
        let mut save = Save::open(path)?;
        let mut world: saves::PalWorldSaveGame = save.typed()?;
        let characters = world.world_save_data.as_mut().unwrap().character_save_parameter_map.as_mut().unwrap();
        let (_, first) = characters.iter_mut().next().unwrap();
        first.raw_data.as_mut().unwrap().save_parameter.as_mut().unwrap().level = Some(42);
        save.set_typed(&world)?;
        save.write_file(path, Backup::Skip)?;
    }
    Ok(())
}
"#;

#[test]
fn one_field_sets_a_pals_level_in_an_early_and_a_current_world() {
    let Some(corpus) = corpus() else { return };
    let folder = Folder::new();
    folder.generate(&palworld(&corpus));
    let worlds = [("early.sav", "early", "Int"), ("current.sav", "current/world2", "Byte")];
    let original = |world: &str| corpus.join(format!("palworld/{world}/Level.sav"));
    worlds.iter().for_each(|(name, world, _)| folder.write(name, std::fs::read(original(world)).unwrap()));
    folder.run(LEVEL_UP);

    for (name, world, kind) in worlds {
        let [old, new] =
            [original(world), folder.path().join(name)].map(|path| Codec::built_in().open(path).unwrap());
        let level =
            new.get("worldSaveData.CharacterSaveParameterMap[0].value.RawData.SaveParameter.Level").unwrap();
        assert_eq!((level.as_i64(), level.kind_name()), (Some(42), kind));
        assert_eq!(old.properties().diff(new.properties()).len(), 1);
    }
}
