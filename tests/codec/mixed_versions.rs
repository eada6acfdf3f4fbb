//! The attributes of `Wire` for files that state their versions as bare numbers, and keep heads apart from data.

use crate::bytes::*;
use gvas_runtime::version::{EngineRelease, Ue5};
use gvas_runtime::wire::{ObjectRef, ReferenceForm, crc32, md5};
use gvas_runtime::{CustomVersion, FString, Properties, Property, Result, Value, Versions, Wire};

macro_rules! layouts {
    ($($item:item)+) => { $(#[derive(Wire, Debug, PartialEq)] $item)+ };
}

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum Game {
    #[gvas(engine = EngineRelease::V4_27)]
    First = 1,
    Wide = 2,
    #[gvas(engine = EngineRelease::V5_3)]
    NewEngine = 3,
}

fn versions() -> Versions {
    stock(V4_27)
}

#[track_caller]
fn assert_mentions(message: String, part: &str) {
    assert!(message.contains(part), "{message:?} should mention {part:?}");
}

layouts! {
    struct Item {
        #[gvas(since = Game::Wide)]
        wide: Option<u8>,
        #[gvas(since = Ue5::LargeWorldCoordinates)]
        of_ue5: Option<u8>,
    }
}

#[test]
fn a_bare_number_is_the_version_of_the_later_fields_and_brings_its_engine() {
    layouts! {
        struct Part {
            #[gvas(flag = u8, version = Game)]
            version: Option<u8>,
            item: Item,
        }
        struct File {
            #[gvas(version = Game)]
            version: u16,
            part: Part,
            after: Item,
        }
    }
    let newest = || Item { wide: Some(7), of_ue5: Some(8) };
    let file = |version, item| File { version: 3, part: Part { version, item }, after: newest() };
    both_ways(&versions(), "0300 00 0708 0708", file(None, newest()));
    // An older part does not inherit the file's engine, and what follows it is not affected.
    both_ways(&versions(), "0300 0102 09 0708", file(Some(2), Item { wide: Some(9), of_ue5: None }));
    assert_mentions(
        write_error(&file(Some(1), newest()), &versions()),
        "needs Game::Wide (2), the save has 1",
    );
}

#[test]
fn a_magic_inside_a_size_is_stepped_over_with_it() {
    layouts! {
        struct Level {
            #[gvas(slot(size: u8))]
            kind: u8,
            #[gvas(magic = b"M", within = size, governed_later)]
            item: Item,
            #[gvas(version = Game)]
            version: u8,
        }
    }
    both_ways(
        &versions(),
        "02 05 4D07 02",
        Level { kind: 5, item: Item { wide: Some(7), of_ue5: None }, version: 2 },
    );
}

#[test]
fn a_version_may_stand_after_the_fields_that_it_governs() {
    layouts! {
        struct Level {
            #[gvas(slot(first_size: u8), within = first_size, governed_later)]
            first: Item,
            #[gvas(slot(second_size: u8), within = second_size, governed_later)]
            second: Item,
            #[gvas(version = Game)]
            version: u8,
            end: u8,
        }
    }
    let level = |version, wide| Level {
        first: Item { wide, of_ue5: None },
        second: Item { wide, of_ue5: None },
        version,
        end: 9,
    };
    both_ways(&versions(), "01 07 01 07 02 09", level(2, Some(7)));
    both_ways(&versions(), "00 00 01 09", level(1, None));
    assert_mentions(
        read_error::<Level>("01 07 01 07 01 09", &versions()),
        "at byte 0x1 in first: 1 bytes are left over",
    );
    assert_mentions(
        read_error::<Level>("01 07 09 07 02 09", &versions()),
        "in second: the data is truncated",
    );
    assert_mentions(write_error(&level(1, Some(7)), &versions()), "first.wide");
}

#[test]
fn several_fields_fill_one_size_whose_width_and_presence_have_gates() {
    layouts! {
        struct Table {
            #[gvas(slot(size: i64 since Game::Wide), i32_until = Game::NewEngine, within = size)]
            id: u8,
            #[gvas(since = Game::Wide, trailing, within = size)]
            note: Option<u16>,
            after: u8,
        }
    }
    let table = |note| Table { id: 1, note, after: 9 };
    both_ways(&versions().with(Game::First), "01 09", table(None));
    both_ways(&versions().with(Game::Wide), "01000000 01 09", table(None));
    both_ways(&versions().with(Game::Wide), "03000000 01 0700 09", table(Some(7)));
    both_ways(&versions().with(Game::NewEngine), "0300000000000000 01 0700 09", table(Some(7)));
    assert_mentions(read_error::<Table>("04000000 01 0700 00 09", &versions().with(Game::Wide)), "left over");
}

#[test]
fn a_head_is_the_context_of_the_element_at_its_position() {
    layouts! {
        #[gvas(context(is_wide: &u8), select = *is_wide)]
        enum Number {
            #[gvas(is = 0)]
            Narrow(u8),
            #[gvas(other)]
            Wide(u16),
        }
        struct Numbers {
            #[gvas(count = u8)]
            widths: Vec<u8>,
            #[gvas(count = u8, parallel_to = widths)]
            numbers: Vec<Number>,
        }
    }
    both_ways(
        &versions(),
        "02 00 01 02 07 0800",
        Numbers { widths: vec![0, 1], numbers: vec![Number::Narrow(7), Number::Wide(8)] },
    );
    assert_mentions(
        read_error::<Numbers>("01 00 02 07 08", &versions()),
        "has 2 elements, but there are 1 in `widths`",
    );
    assert_mentions(
        write_error(&Numbers { widths: vec![0], numbers: vec![] }, &versions()),
        "has 0 elements",
    );
}

#[test]
fn the_last_element_may_have_another_context_and_a_flag_a_condition() {
    layouts! {
        #[gvas(context(has_a_flag: bool))]
        struct Level(u8, #[gvas(when = has_a_flag, flag = u8)] Option<u8>);
        struct Levels(#[gvas(count = u8, pass = true, pass_last = false)] Vec<Level>);
    }
    both_ways(
        &versions(),
        "03 01 0107 02 00 03",
        Levels(vec![Level(1, Some(7)), Level(2, None), Level(3, None)]),
    );
    assert_mentions(write_error(&Levels(vec![Level(1, Some(7))]), &versions()), "`has_a_flag` is false");
}

#[test]
fn a_trailing_field_may_need_an_exact_size() {
    layouts! {
        struct Index(#[gvas(trailing = 4)] Option<i32>, #[gvas(trailing = 1, rest)] Option<Vec<u8>>);
    }
    both_ways(&versions(), "07000000", Index(Some(7), None));
    both_ways(&versions(), "07", Index(None, Some(vec![7])));
    assert_mentions(read_error::<Index>("0700", &versions()), "left over");
    assert_mentions(write_error(&Index(Some(7), Some(vec![7])), &versions()), "would take what follows");
    assert_mentions(write_error(&Index(None, Some(vec![7, 7])), &versions()), "takes 2 bytes");
}

#[test]
fn a_checksum_may_lie_apart_from_its_bytes() {
    layouts! {
        struct File {
            has_sum: u8,
            #[gvas(slot(sum: [u8; 4] if *has_sum == 1))]
            between: u8,
            #[gvas(checksum = crc32, checksum_in = sum, rest)]
            body: Vec<u8>,
        }
    }
    let file = |has_sum| File { has_sum, between: 7, body: b"123456789".to_vec() };
    both_ways(&versions(), "01 2639F4CB 07 313233343536373839", file(1));
    both_ways(&versions(), "00 07 313233343536373839", file(0));
    assert_mentions(
        read_error::<File>("01 2639F4CC 07 313233343536373839", &versions()),
        "at byte 0x1 in body: the checksum",
    );
    assert_eq!(md5(b"abc").to_vec(), hex("900150983CD24FB0D6963F7D28E17F72"));
}

#[test]
fn a_games_own_references_hold_in_fields_and_in_properties() {
    #[derive(Wire)]
    struct Numbered(u16);

    impl ReferenceForm for Numbered {
        fn into_text(self) -> Result<FString> {
            Ok(self.0.to_string().into())
        }

        fn of_text(text: &FString) -> Result<Self> {
            Ok(Self(text.parse().unwrap()))
        }
    }
    layouts! {
        #[gvas(references = Numbered)]
        struct Inside(ObjectRef, Properties);
        struct File(Inside, ObjectRef);
    }
    let properties = Properties::from_iter([Property::new("P", Value::Object("9".into())).unwrap()]);
    let bytes = "0700 'P' 'ObjectProperty' 02000000 00000000 00 0900 'None' 'Plain'";
    both_ways(&versions(), bytes, File(Inside(ObjectRef("7".into()), properties), ObjectRef("Plain".into())));
}
