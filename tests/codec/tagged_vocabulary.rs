//! The attributes of `Tagged` that fit a struct to a game that has changed, each against bytes written by hand.

use gvas_codec::bytes::*;
use gvas_runtime::{Rest, Result, Save, Tagged};

/// Reads these properties as a `T`, changes that, and gives the file.
fn edited<T: Tagged>(properties: &[Vec<u8>], change: impl FnOnce(&mut T)) -> Result<Vec<u8>> {
    let mut save = Save::from_bytes(&save(properties))?;
    let mut typed = save.typed()?;
    change(&mut typed);
    save.set_typed(&typed)?;
    save.to_bytes()
}

fn byte(name: &str, number: u8) -> Vec<u8> {
    tag(name, "Byte", &string("None"), &[number])
}

#[derive(Tagged)]
struct Pal {
    #[gvas(convert, default = 1)]
    level: i32,
    #[gvas(rest)]
    rest: Rest,
}

#[test]
fn convert_reads_an_int_or_a_byte_and_keeps_the_type() {
    let level_up = |pal: &mut Pal| pal.level += 40;
    assert_eq!(edited(&[int("Level", 250)], level_up).unwrap(), save(&[int("Level", 290)]));
    assert_eq!(edited(&[byte("Level", 7)], level_up).unwrap(), save(&[byte("Level", 47)]));
    assert_eq!(edited(&[], level_up).unwrap(), save(&[int("Level", 41)]));

    let error = edited(&[byte("Level", 250)], level_up).unwrap_err();
    assert!(error.path() == "Level" && error.message().contains("290"), "{error}");
    assert!(edited(&[text("Level", "7")], level_up).is_err());
}

#[test]
fn convert_reads_palworlds_level_in_every_generation() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let mut types = std::collections::BTreeSet::new();
    for file in gvas_codec::saves_in(&corpus.join("palworld")) {
        if file.metadata().unwrap().len() > 1 << 20 {
            continue;
        }
        let mut save = Save::open(file).unwrap();
        save.expand();
        let levels = "worldSaveData.CharacterSaveParameterMap[*].value.RawData.SaveParameter.Level";
        let Ok(found) = save.properties().select(&levels.parse().unwrap()) else { continue };
        let path = found[0].path().to_string();
        let pal: Pal = save.typed_at(path.strip_suffix(".Level").unwrap()).unwrap();
        assert_eq!(Some(pal.level.into()), found[0].value().as_i64());
        types.insert(found[0].value().kind_name());
    }
    assert_eq!(Vec::from_iter(types), ["Byte", "Int"]);
}

#[test]
fn with_converts_through_a_module() {
    mod seconds {
        use gvas_runtime::{Error, ErrorKind, Result};
        use std::time::Duration;

        pub fn read(stored: i32) -> Result<Duration> {
            let is_negative = |_| Error::new(ErrorKind::Mismatch, "a time cannot be negative");
            stored.try_into().map(Duration::from_secs).map_err(is_negative)
        }

        pub fn write(time: &Duration) -> Result<i32> {
            Ok(time.as_secs() as i32)
        }
    }
    #[derive(Tagged)]
    struct Slot {
        #[gvas(with = seconds)]
        played: std::time::Duration,
        #[gvas(rest)]
        rest: Rest,
    }
    let double = |slot: &mut Slot| slot.played *= 2;
    assert_eq!(edited(&[int("Played", 30)], double).unwrap(), save(&[int("Played", 60)]));
    assert_eq!(edited(&[int("Played", -1)], double).unwrap_err().path(), "Played");
}

#[test]
fn an_alias_is_read_and_keeps_its_name() {
    #[derive(Tagged)]
    struct Purse {
        #[gvas(alias = "Money", default)]
        gold: i32,
        #[gvas(rest)]
        rest: Rest,
    }
    let earn = |purse: &mut Purse| purse.gold += 1;
    assert_eq!(edited(&[int("Money", 5)], earn).unwrap(), save(&[int("Money", 6)]));
    assert_eq!(edited(&[], earn).unwrap(), save(&[int("Gold", 1)]));
    assert_eq!(
        edited(&[int("Gold", 1), int("Money", 5)], earn).unwrap(),
        save(&[int("Gold", 2), int("Money", 5)])
    );
}

#[test]
fn a_skipped_field_binds_nothing() {
    #[derive(Tagged)]
    struct Slot {
        #[gvas(skip, default = 3)]
        visits: usize,
        #[gvas(rest)]
        rest: Rest,
    }
    let visit = |slot: &mut Slot| assert_eq!(std::mem::replace(&mut slot.visits, 4), 3);
    assert_eq!(edited(&[int("Visits", 9)], visit).unwrap(), save(&[int("Visits", 9)]));
}

#[test]
fn a_flattened_struct_and_a_newtype_add_no_level() {
    #[derive(Tagged)]
    struct Health(i32);
    #[derive(Tagged)]
    struct Creature {
        health: Health,
        name: Option<String>,
        #[gvas(rest)]
        rest: Rest,
    }
    #[derive(Tagged)]
    struct Player {
        gold: i32,
        #[gvas(flatten)]
        creature: Creature,
        #[gvas(rest)]
        rest: Rest,
    }
    let file = edited(&[int("Health", 5), int("Other", 0), int("Gold", 7)], |player: &mut Player| {
        player.creature.health.0 += player.gold;
        player.creature.name = Some("Ada".to_owned());
    });
    assert_eq!(
        file.unwrap(),
        save(&[int("Health", 12), int("Other", 0), int("Gold", 7), text("Name", "Ada")])
    );
}
