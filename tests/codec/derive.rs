//! What each attribute of `Wire` and `CustomVersion` does.

use crate::bytes::*;
use gvas_runtime::version::{EngineRelease, SaveGameVersion, Ue4, Ue5, Version};
use gvas_runtime::wire::{Described, Floats};
use gvas_runtime::{CustomVersion, ErrorKind, FString, Guid, Versions, Wire, wire};

#[derive(CustomVersion, Debug, PartialEq)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003", name = "FGame", releases = [(V4_27, 3), (V5_1, 7)])]
enum Game {
    Initial,
    Balanced = 2,
    AddedMana,
    Rebalanced = 6,
    RemovedLuck,
}

fn game(version: Game) -> Versions {
    stock(V4_27).with(version)
}

macro_rules! layouts {
    ($($item:item)+) => { $(#[derive(Wire, Debug, PartialEq)] $item)+ };
}

#[test]
fn a_custom_version_knows_its_numbers() {
    assert_eq!((Game::GUID, Game::NAME), (Guid::new(0x0A1B_2C3D, 1, 2, 3), "FGame"));
    assert_eq!((Game::AddedMana.number(), Game::from_number(7)), (3, Some(Game::RemovedLuck)));
    assert_eq!(Game::from_number(4), None);
    assert_eq!([V4_26, V5_0, V5_4].map(Game::at_release), [None, Some(3), Some(7)]);
    assert!(game(Game::AddedMana).supports(Game::AddedMana));
    assert!(!game(Game::Balanced).supports(Game::AddedMana) && !stock(V5_4).supports(Game::Initial));
}

#[test]
fn since_and_until_are_a_half_open_range() {
    layouts! {
        struct Stats {
            #[gvas(since = Game::AddedMana, until = Game::RemovedLuck, default = 100)]
            mana: u8,
        }
    }
    both_ways(&stock(V4_27), "", Stats { mana: 100 });
    both_ways(&game(Game::Balanced), "", Stats { mana: 100 });
    both_ways(&game(Game::AddedMana), "05", Stats { mana: 5 });
    both_ways(&game(Game::Rebalanced), "64", Stats { mana: 100 });
    both_ways(&game(Game::RemovedLuck), "", Stats { mana: 100 });
    for (versions, cause) in [
        (game(Game::Balanced), "needs FGame::AddedMana (3), the save has 2"),
        (stock(V4_27), "needs FGame::AddedMana (3), the save has no FGame"),
        (game(Game::RemovedLuck), "is gone since FGame::RemovedLuck (7), the save has 7"),
    ] {
        let error = wire::to_bytes(&Stats { mana: 0 }, &versions).unwrap_err();
        assert_eq!(
            (error.kind(), error.path().as_str(), error.message()),
            (ErrorKind::Version, "mana", cause)
        );
    }
    assert_eq!(
        Stats::LAYOUT.to_string(),
        "Stats\n  mana: u8 [default = 100] [since FGame::AddedMana (3) and until FGame::RemovedLuck (7)]\n"
    );
}

#[test]
fn every_axis_gates_and_gates_combine() {
    layouts! {
        struct Axes(
            #[gvas(since = SaveGameVersion::AddedCustomVersions)] u8,
            #[gvas(since = Ue4::AddedSoftObjectPath)] u8,
            #[gvas(since = Ue5::LargeWorldCoordinates)] u8,
            #[gvas(since = EngineRelease::V5_1)] u8,
        );
        struct Both(#[gvas(since = Game::AddedMana, since = EngineRelease::V5_0)] u8);
        struct Either(#[gvas(since = any(Game::AddedMana, EngineRelease::V5_0))] u8);
    }
    both_ways(&stock(V4_11), "", Axes(0, 0, 0, 0));
    both_ways(&stock(V4_17), "01", Axes(1, 0, 0, 0));
    both_ways(&stock(V4_18), "01 02", Axes(1, 2, 0, 0));
    both_ways(&stock(V5_0), "01 02 03", Axes(1, 2, 3, 0));
    both_ways(&stock(V5_1), "01 02 03 04", Axes(1, 2, 3, 4));
    for one in [game(Game::AddedMana), stock(V5_0)] {
        both_ways(&one, "", Both(0));
        both_ways(&one, "01", Either(1));
    }
    both_ways(&stock(V5_0).with(Game::AddedMana), "01", Both(1));
    both_ways(&stock(V4_27), "", Either(0));
}

#[test]
fn a_gated_option_is_some_exactly_when_open_and_droppable_is_dropped() {
    layouts! {
        struct Stats {
            #[gvas(since = Game::AddedMana)]
            mana: Option<u8>,
            #[gvas(since = Game::AddedMana, droppable)]
            cache: u8,
        }
    }
    let (old, new) = (game(Game::Initial), game(Game::AddedMana));
    both_ways(&new, "00 09", Stats { mana: Some(0), cache: 9 });
    both_ways(&old, "", Stats { mana: None, cache: 0 });
    assert_eq!(wire::to_bytes(&Stats { mana: None, cache: 9 }, &old).unwrap(), [0_u8; 0]);
    assert!(
        write_error(&Stats { mana: Some(0), cache: 0 }, &old).contains("in mana: needs FGame::AddedMana")
    );
    assert_eq!(
        write_error(&Stats { mana: None, cache: 0 }, &new),
        "at byte 0x0 in mana: must be `Some` since FGame::AddedMana (3), the save has 3"
    );
}

#[test]
fn floats_narrow_by_version_and_keep_their_bits() {
    layouts! {
        struct Height(#[gvas(f32_until = Ue5::LargeWorldCoordinates)] f64);
        #[gvas(f32_until = Ue5::LargeWorldCoordinates)]
        struct Samples(f64, Vec<f64>, f32);
        struct Fixed(#[gvas(floats = Floats::F32)] Height, Height);
    }
    let (old, new) = (stock(V4_27), stock(V5_0));
    both_ways(&old, "0000C03F", Height(1.5));
    both_ways(&new, "000000000000F83F", Height(1.5));
    both_ways(&old, "0000803F 01000000 00000040 00004040", Samples(1.0, vec![2.0], 3.0));
    both_ways(&new, "0000803F 0000000000000040", Fixed(Height(1.0), Height(2.0)));
    assert_eq!(wire::to_bytes(&Height(0.1), &old).unwrap(), hex("CDCCCC3D"));
    assert!(wire::to_bytes(&Height(1e300), &old).is_err());
    for odd in ["0100807F", "3412C0FF", "00000080", "01000000", "0000807F"] {
        let height: Height = wire::from_bytes(&hex(odd), &old).unwrap();
        assert_eq!(wire::to_bytes(&height, &old).unwrap(), hex(odd));
    }
}

#[test]
fn bools_flags_and_conditions() {
    layouts! {
        struct Door {
            #[gvas(repr = u8)]
            open: bool,
            #[gvas(repr = u32)]
            locked: bool,
            #[gvas(when = *locked)]
            key: Option<u16>,
            #[gvas(flag = u8)]
            owner: Option<FString>,
        }
    }
    let any = stock(V5_4);
    both_ways(&any, "01 00000000 00", Door { open: true, locked: false, key: None, owner: None });
    let door = Door { open: false, locked: true, key: Some(7), owner: Some("Al".into()) };
    both_ways(&any, "00 01000000 0700 01 'Al'", door);
    assert!(read_error::<Door>("02 00000000 00", &any).starts_with("at byte 0x0 in open: "));
    assert_eq!(
        write_error(&Door { open: true, locked: false, key: Some(7), owner: None }, &any),
        "at byte 0x5 in key: is `Some`, but `*locked` is false"
    );
}

#[test]
fn peek_refuses_to_write_what_would_read_differently() {
    layouts! {
        struct Marked {
            #[gvas(peek(next: u8), when = next == 0xFF)]
            mark: Option<u8>,
            value: u8,
        }
    }
    both_ways(&stock(V5_4), "FF 07", Marked { mark: Some(0xFF), value: 7 });
    both_ways(&stock(V5_4), "07", Marked { mark: None, value: 7 });
    assert!(write_error(&Marked { mark: None, value: 0xFF }, &stock(V5_4)).contains("in mark: is `None`"));
}

#[test]
fn counts_sizes_and_magic_are_on_the_wire_only() {
    layouts! {
        #[gvas(magic = b"BG")]
        struct Bag {
            #[gvas(slot(size: u16, count: u8))]
            id: u8,
            #[gvas(counted_by = count)]
            items: Vec<u16>,
            #[gvas(sized_by = size, rest)]
            note: Vec<u8>,
            #[gvas(magic = b"!", count = u8)]
            short: Vec<u8>,
            usual: Vec<i8>,
            #[gvas(rest)]
            tail: Vec<u16>,
        }
        struct Short(#[gvas(count = u8)] Vec<u8>);
        struct Sized(#[gvas(slot(size: u8), sized_by = size)] u16);
    }
    let any = stock(V5_4);
    let bag =
        Bag { id: 9, items: vec![1, 2], note: vec![7; 3], short: vec![5], usual: vec![-1], tail: vec![3, 4] };
    both_ways(&any, "4247 0300 02 09 01000200 070707 21 01 05 01000000 FF 03000400", bag);
    assert_eq!(read_error::<Bag>("4258", &any), "at byte 0x0: expected \"BG\", found \"BX\"");
    assert!(write_error(&Short(vec![0; 256]), &any).contains("a length of 256 does not fit its `u8` prefix"));
    both_ways(&any, "02 0700", Sized(7));
    for wrong_size in ["01 0700", "03 0700 00", "03 0700"] {
        assert!(wire::from_bytes::<Sized>(&hex(wrong_size), &any).is_err(), "{wrong_size}");
    }
    assert!(read_error::<Vec<u8>>("FFFFFFFF", &any).contains("-1 is not a valid size"));
}

#[test]
fn a_tag_chooses_the_variant() {
    layouts! {
        #[gvas(tag = i8)]
        enum Shape {
            #[gvas(other)]
            Unknown(i8, #[gvas(rest)] Vec<u8>),
            #[gvas(is = -1)]
            Nothing,
            #[gvas(is = 1, until = Game::AddedMana)]
            Small(u8),
            #[gvas(is = 1, since = Game::AddedMana)]
            Large { radius: u16 },
        }
        #[gvas(tag = u16)]
        enum Closed {
            #[gvas(is = 1)]
            Only,
        }
    }
    let (old, new) = (game(Game::Initial), game(Game::AddedMana));
    both_ways(&old, "FF", Shape::Nothing);
    both_ways(&old, "01 07", Shape::Small(7));
    both_ways(&new, "01 0700", Shape::Large { radius: 7 });
    both_ways(&new, "09 AABB", Shape::Unknown(9, vec![0xAA, 0xBB]));
    assert!(write_error(&Shape::Large { radius: 7 }, &old).contains("in Large: needs FGame::AddedMana (3)"));
    assert!(write_error(&Shape::Unknown(-1, vec![]), &old).contains("expected `Shape::Nothing`"));
    assert_eq!(
        read_error::<Closed>("0200", &old),
        "at byte 0x0: `Closed` has no variant with tag 2 in this version"
    );
}

#[test]
fn context_selects_the_variant_and_is_checked_on_writing() {
    layouts! {
        #[gvas(context(kind: u8, wide: bool), select = (kind, wide))]
        enum Cell {
            #[gvas(is = (0 | 1, false))]
            Narrow(u8),
            #[gvas(is = (0 | 1, true))]
            Wide(u16),
        }
        struct Row {
            kind: u8,
            #[gvas(count = u8, pass = (*kind, *kind == 1))]
            cells: Vec<Cell>,
        }
    }
    let any = stock(V5_4);
    both_ways(&any, "00 02 0708", Row { kind: 0, cells: vec![Cell::Narrow(7), Cell::Narrow(8)] });
    both_ways(&any, "01 01 0700", Row { kind: 1, cells: vec![Cell::Wide(7)] });
    assert_eq!(
        write_error(&Row { kind: 1, cells: vec![Cell::Wide(7), Cell::Narrow(8)] }, &any),
        "at byte 0x4 in cells[1]: expected `Cell::Wide`, found `Cell::Narrow`"
    );
    assert!(read_error::<Row>("02 01 07", &any).ends_with("`Cell` has no variant for this context"));
}

#[test]
fn with_hands_a_field_to_a_module() {
    mod masked {
        use gvas_runtime::wire::{Reader, Writer};
        use gvas_runtime::{Result, Wire};

        pub fn read(reader: &mut Reader<'_>, key: u8) -> Result<char> {
            Ok((u8::read(reader, ())? ^ key).into())
        }

        pub fn write(letter: &char, writer: &mut Writer<'_>, key: u8) -> Result<()> {
            (*letter as u8 ^ key).write(writer, ())
        }
    }
    layouts! {
        struct Secret {
            key: u8,
            #[gvas(with = masked, pass = *key)]
            letter: char,
        }
    }
    both_ways(&stock(V5_4), "20 61", Secret { key: 0x20, letter: 'A' });
}

#[test]
fn generic_types_derive_and_errors_carry_the_path() {
    layouts! {
        struct Grid<T: Default + PartialEq, const N: usize> {
            #[gvas(transparent)]
            cells: [Maybe<T>; N],
        }
        #[gvas(tag = u8)]
        enum Maybe<T> {
            #[gvas(is = 0)]
            No,
            #[gvas(is = 1)]
            Yes {
                #[gvas(since = Game::AddedMana)]
                r#type: T,
            },
        }
        struct World {
            grid: Grid<u16, 2>,
        }
    }
    let world = || World { grid: Grid { cells: [Maybe::No, Maybe::Yes { r#type: 7 }] } };
    both_ways(&game(Game::AddedMana), "00 01 0700", world());
    assert!(write_error(&world(), &game(Game::Initial)).starts_with("at byte 0x2 in grid[1].type: needs"));
    assert!(
        read_error::<World>("00 01 07", &game(Game::AddedMana)).starts_with("at byte 0x2 in grid[1].type: ")
    );
}
