//! Programs that use a generated module. What they write is compared with saves that are built by hand.

use crate::game::*;
use gvas_codec::awkward::awkward_save;
use gvas_codec::bytes::*;
use gvas_codec::program::through_modules;
use gvas_codec::{saves_in, workspace};
use gvas_runtime::Save;

const EDITOR: &str = r#"
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Header, Result, Save, file::Backup};
use saves::{EMood, GameVersion, Pet};

fn edit(path: &str, change: impl Fn(&mut saves::Save)) -> Result<()> {
    let mut save = Save::open(path)?;
    let mut root = save.typed()?;
    change(&mut root);
    save.set_typed(&root)?;
    save.write_file(path, Backup::Skip).map(drop)
}

fn main() -> Result<()> {
    let level = |level| move |root: &mut saves::Save| root.stable.as_mut().unwrap().pet.as_mut().unwrap().level = Some(level);
    edit("early/a.sav", level(20))?;
    edit("release/a.sav", level(20))?;
    assert_eq!(edit("release/a.sav", level(300)).unwrap_err().path(), "Stable.Pet.Level");
    assert!(edit("early/a.sav", |root| root.mana = Some(1.0)).unwrap_err().message().contains("needs GameVersion::Release"));

    let refusal = edit("early/a.sav", |root| root.stable = Some(Default::default())).unwrap_err();
    assert!(refusal.message().contains("clone one from the save"), "{refusal}");

    for path in ["empty-early.sav", "empty-release.sav"] {
        edit(path, |root| root.best = Some(Pet { level: Some(5), ..Pet::default() }))?;
    }

    edit("other.sav", |root| {
        assert_eq!(root.best.as_ref().unwrap().mood, Some(EMood::Other("EMood::Sly".to_owned())));
        assert_eq!(root.mana, None);
        assert!(root.rest.misfits().map(|property| property.name()).eq(["Mana", "Stable"]));
        root.id = Some("mine".to_owned());
    })?;
    assert!(edit("other.sav", |root| root.mana = Some(1.0)).unwrap_err().message().contains("would replace it"));

    edit("between.sav", |root| {
        assert_eq!((root.luck, root.mana), (Some(4), Some(0.5)));
        root.mana = Some(1.5);
    })?;
    let mismatch = Save::open("early/a.sav")?.typed::<saves::Options>().unwrap_err();
    assert!(["/Script/Test.Options", "/Script/Test.Save"].iter().all(|class| mismatch.message().contains(class)), "{mismatch}");

    let stable = Save::open("release/a.sav")?.typed::<saves::Save>()?.stable;
    edit("no-stable.sav", |root| assert_eq!((&root.stable, root.rest.unknown().count()), (&None, 0)))?;
    edit("no-stable.sav", |root| root.stable = stable.clone())?;

    let header = Header::for_release(EngineRelease::V5_4).with(GameVersion::Release);
    let mut new = Save::with_header(header, saves::Save::CLASS);
    let best = Some(Pet { mood: Some(EMood::Angry), ..Pet::default() });
    new.set_typed(&saves::Save { best, ..Default::default() })?;
    new.write_file("new.sav", Backup::Skip).map(drop)
}
"#;

#[test]
fn one_program_edits_both_versions_and_other_peoples_saves() {
    let folder = Folder::of_the_game();
    folder.generate(VERSIONS);
    let other = |id: &str| {
        let pet = list(&[tag("Mood", "Enum", &string("EMood"), &string("EMood::Sly")), int("Modded", 1)]);
        at(
            7,
            &[
                text("Mana", "full"),
                structure("Best", "Pet", &pet),
                byte_array("Stable", &[1, 2]),
                text("Id", id),
            ],
        )
    };
    folder.write("other.sav", other("theirs"));
    folder.write("empty-early.sav", at(1, &[]));
    folder.write("empty-release.sav", at(3, &[]));
    folder.write("no-stable.sav", at(3, &[byte_array("Stable", &[]), int("Undeclared", 1)]));
    // The game gained `Mana` in a version of which the generator saw no save.
    let between = |mana| at(2, &[int("Luck", 4), tag("Mana", "Float", &[], &floats(&[mana]))]);
    folder.write("between.sav", between(0.5));
    folder.run(EDITOR);
    assert_eq!(folder.read("between.sav"), between(1.5));
    assert_eq!(folder.read("no-stable.sav"), at(3, &[stable(byte("Level", 20)), int("Undeclared", 1)]));

    assert_eq!(folder.read("early/a.sav"), at(1, &[int("Id", 7), stable(int("Level", 20))]));
    assert_eq!(
        folder.read("release/a.sav"),
        at(3, &[text("Id", "seven"), stable(byte("Level", 20)), int("Undeclared", 1)])
    );
    assert_eq!(folder.read("empty-early.sav"), at(1, &[structure("Best", "Pet", &list(&[int("Level", 5)]))]));
    assert_eq!(
        folder.read("empty-release.sav"),
        at(3, &[structure("Best", "Pet", &list(&[byte("Level", 5)]))])
    );
    assert_eq!(folder.read("other.sav"), other("mine"));

    let new = Save::from_bytes(&folder.read("new.sav")).unwrap();
    assert_eq!(new.get("Best.Mood").unwrap().as_str(), Some("EMood::Angry"));
    let best = new.properties().iter().next().unwrap();
    assert_eq!(best.tag().property_type().to_string(), "StructProperty(Pet(/Script/Test))");
}

const CHOICES: &str = r#"
[types.Save]
rename = "Slot"
fields.Luck.omit = true
fields.Id = { rename = "key" }
fields.Undeclared = { type = "bool", with = "crate::flag" }

[types.SaveStable]
rename = "Stable"

[types.Pet]
fields.Level = { rename = "rank", type = "crate::Rank" }

[types.EMood]
rename = "Mood"
"#;

const WITH_OWN_TYPES: &str = r#"
use gvas_runtime::{Result, Save, Tagged};

#[derive(Tagged, Clone, Debug, PartialEq)]
pub struct Rank(u16);

mod flag {
    pub fn read(number: i32) -> gvas_runtime::Result<bool> { Ok(number != 0) }
    pub fn write(flag: &bool) -> gvas_runtime::Result<i32> { Ok((*flag).into()) }
}

fn main() -> Result<()> {
    let [early, release] = ["early/a.sav", "release/a.sav"].map(|path| Save::open(path)?.typed::<saves::Slot>());
    let (early, release) = (early?, release?);
    assert_eq!((early.key_early, release.key.as_deref(), release.undeclared), (Some(7), Some("seven"), Some(true)));
    let saves::Stable { pet, .. } = early.stable.unwrap();
    assert_eq!(pet.map(|pet| (pet.rank, pet.mood)), Some((Some(Rank(300)), None::<saves::Mood>)));
    Ok(())
}
"#;

#[test]
fn the_users_choices_are_in_the_module() {
    let folder = Folder::of_the_game();
    assert!(!folder.generate(&format!("{VERSIONS}{CHOICES}")).contains("Luck"));
    folder.run(WITH_OWN_TYPES);
}

#[test]
fn awkward_names_and_made_up_cases_go_through_a_module() {
    let folder = Folder::new();
    let mut files = saves_in(&workspace("tests/cases"));
    files.extend(saves_in(&workspace("fixtures")));
    files.retain(|file| Save::open(file).is_ok());
    files.extend([false, true].map(|second| awkward_save(folder.path(), second)));
    let rust = folder.generate(&format!("format = 1\nversions = [{{ name = 'All', saves = {files:?} }}]"));
    let [(properties, untyped)] = through_modules(folder.path(), "generate", &[(rust, files)])[..] else {
        panic!()
    };
    assert!(untyped * 10 < properties, "{untyped} of {properties}");
}
