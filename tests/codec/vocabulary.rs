//! The attributes of `Wire` that games' own layouts need, each against bytes written by hand.

use crate::bytes::*;
use gvas_codec::bytes as by_hand;
use gvas_runtime::container::{Archive, Zlib};
use gvas_runtime::wire::{Extent, Extents, Name, NameTable, Naming, Reader, Writer, crc32, sha1};
use gvas_runtime::{
    CustomVersion, FString, Guid, Header, Rest, Result, Save, Tagged, VersionEntry, Versions, Wire, typed,
    wire,
};

macro_rules! layouts {
    ($($item:item)+) => { $(#[derive(Wire, Debug, PartialEq)] $item)+ };
}

fn versions() -> Versions {
    stock(V4_27)
}

#[track_caller]
fn assert_mentions(message: String, part: &str) {
    assert!(message.contains(part), "{message:?} should mention {part:?}");
}

#[test]
fn strings_tuples_and_maps() {
    both_ways(&versions(), "02000000 6100", "a".to_owned());
    both_ways(&versions(), "FEFFFFFF 1604 0000", "Ж".to_owned());
    both_ways(&versions(), "01 0200 03", (1_u8, 2_u16, 3_u8));
    both_ways(&versions(), "02000000 09 0100 04 0200", typed::Map::from_iter([(9_u8, 1_u16), (4, 2)]));
    both_ways(&versions(), "02000000 09 04", typed::Set::from_iter([9_u8, 4]));
    // A `String` could not write this back as wide.
    assert_mentions(read_error::<String>("FEFFFFFF 6100 0000", &versions()), "use `FString`");
}

#[test]
fn len_is_a_count_from_other_fields() {
    layouts! {
        struct Grid {
            width: i8,
            height: i8,
            #[gvas(len = *width * *height)]
            cells: Vec<u8>,
        }
    }
    both_ways(&versions(), "02 01 0708", Grid { width: 2, height: 1, cells: vec![7, 8] });
    assert_mentions(
        write_error(&Grid { width: 2, height: 2, cells: vec![7] }, &versions()),
        "has 1 elements",
    );
    assert_mentions(read_error::<Grid>("FF 01", &versions()), "-1 is not a valid count");
}

#[test]
fn a_trailing_field_is_there_if_bytes_remain() {
    layouts! {
        struct Pet {
            age: u8,
            #[gvas(trailing)]
            tricks: Option<u16>,
        }
        struct Litter {
            first: Pet,
            size: u8,
        }
    }
    both_ways(&versions(), "03", Pet { age: 3, tricks: None });
    both_ways(&versions(), "03 0400", Pet { age: 3, tricks: Some(4) });
    // The size would be read back as a part of the tricks.
    assert!(wire::to_bytes(&Litter { first: Pet { age: 3, tricks: None }, size: 1 }, &versions()).is_err());
}

#[test]
fn leaving_stops_short_of_the_end() {
    layouts! {
        struct Log {
            #[gvas(rest, leaving = 2)]
            lines: Vec<u8>,
            end: u16,
        }
        struct Followed {
            log: Log,
            more: u8,
        }
        struct Miscounted {
            #[gvas(rest, leaving = 1)]
            lines: Vec<u8>,
            end: u16,
        }
    }
    both_ways(&versions(), "010203 0900", Log { lines: vec![1, 2, 3], end: 9 });
    assert_mentions(read_error::<Log>("01", &versions()), "lines");
    let miscounted = write_error(&Miscounted { lines: vec![1], end: 9 }, &versions());
    assert_mentions(miscounted, "in lines: it leaves 1 bytes, but 2 follow it");
    let followed = Followed { log: Log { lines: vec![1], end: 9 }, more: 1 };
    assert_mentions(write_error(&followed, &versions()), "would take what follows it");
}

#[test]
fn an_assertion_holds_in_both_directions() {
    layouts! {
        struct Range {
            low: u8,
            #[gvas(assert = low <= high)]
            high: u8,
        }
    }
    both_ways(&versions(), "01 02", Range { low: 1, high: 2 });
    assert_mentions(
        write_error(&Range { low: 2, high: 1 }, &versions()),
        "in high: `low<=high` does not hold",
    );
    assert_mentions(read_error::<Range>("02 01", &versions()), "0x1 in high: `low<=high` does not hold");
}

#[test]
fn via_converts_and_refuses_what_does_not_fit() {
    layouts! {
        struct Key {
            #[gvas(via = u8)]
            level: i64,
            #[gvas(via = u32)]
            letter: char,
        }
    }
    both_ways(&versions(), "09 41000000", Key { level: 9, letter: 'A' });
    assert_mentions(write_error(&Key { level: 256, letter: 'A' }, &versions()), "level");
    assert_mentions(read_error::<Key>("09 00D80000", &versions()), "letter");
}

#[test]
fn a_slot_may_have_a_bias_or_a_condition() {
    layouts! {
        struct Record {
            flags: u8,
            #[gvas(slot(size: u8, total: u8 if *flags == 1), sized_by = size - 1, rest)]
            data: Vec<u8>,
            #[gvas(when = *flags == 1, sized_by = total - size, rest)]
            extra: Option<Vec<u8>>,
        }
    }
    both_ways(&versions(), "00 03 0708", Record { flags: 0, data: vec![7, 8], extra: None });
    both_ways(&versions(), "01 03 04 0708 09", Record { flags: 1, data: vec![7, 8], extra: Some(vec![9]) });
    assert_mentions(read_error::<Record>("00 00", &versions()), "data");
}

#[test]
fn offsets_count_from_the_nearest_origin() {
    layouts! {
        #[gvas(origin)]
        struct Page {
            #[gvas(slot(notes_at: u8, end: u8), rest, ends_at = end)]
            text: Vec<u8>,
            gap: u8,
            #[gvas(starts_at = notes_at)]
            notes: u8,
        }
    }
    both_ways(&versions(), "AA 05 04 0102 00 09", (0xAA_u8, Page { text: vec![1, 2], gap: 0, notes: 9 }));
    assert_mentions(read_error::<Page>("06 04 0102 00 09", &versions()), "given as 6, but it starts at 5");
    assert_mentions(read_error::<Page>("05 01 0102 00 09", &versions()), "points back");
}

#[test]
fn an_index_lists_where_elements_lie() {
    layouts! {
        struct Word(#[gvas(count = u8)] Vec<u8>);
        #[gvas(context(places: &Extents))]
        struct Entry(#[gvas(pass = places)] Extent<u8>);
        struct Book {
            #[gvas(slot(end: u8), rest, ends_at = end, extents = places)]
            words: Vec<Word>,
            #[gvas(len = words.len(), pass = &places)]
            index: Vec<Entry>,
        }
    }
    let index = vec![Entry(Extent::default()), Entry(Extent::default())];
    both_ways(
        &versions(),
        "06 020708 0109 0103 0402",
        Book { words: vec![Word(vec![7, 8]), Word(vec![9])], index },
    );
    assert_mentions(read_error::<Book>("06 020708 0109 0103 0502", &versions()), "says 2 bytes at 5");
}

/// The sums are the published ones of `123456789` and `abc`.
#[test]
fn a_checksum_stands_before_or_after_what_it_covers() {
    layouts! {
        struct Before(u8, #[gvas(checksum_before = crc32)] [u8; 9]);
        struct After(u8, #[gvas(checksum_after = crc32)] [u8; 9]);
        struct All(u8, #[gvas(checksum_of_all = sha1)] [u8; 2]);
        struct Own(#[gvas(checksum_after = |bytes: &[u8]| [bytes[0] ^ bytes[1]])] u16);
    }
    both_ways(&versions(), "01 2639F4CB 313233343536373839", Before(1, *b"123456789"));
    both_ways(&versions(), "01 313233343536373839 2639F4CB", After(1, *b"123456789"));
    both_ways(&versions(), "616263 A9993E364706816ABA3E25717850C26C9CD0D89D", All(b'a', *b"bc"));
    both_ways(&versions(), "0305 06", Own(0x0503));
    assert_mentions(read_error::<Own>("0305 07", &versions()), "checksum");
}

#[test]
fn a_coded_field_is_compressed() {
    layouts! {
        struct Packed {
            #[gvas(slot(size: u8), decodes_to = size, coded = Zlib)]
            number: u16,
        }
        struct Archived(#[gvas(coded = Archive::V1.prefixed())] u16);
    }
    let stream = by_hand::zlib(&[7, 0]);
    let read = |size: u8| wire::from_bytes::<Packed>(&[&[size], &stream[..]].concat(), &versions());
    assert_eq!(read(2).unwrap(), Packed { number: 7 });
    assert!(read(1).is_err() && read(3).is_err());
    let written = wire::to_bytes(&Packed { number: 8 }, &versions()).unwrap();
    assert_eq!((written[0], gvas_codec::games::frames::inflate(&written[1..])), (2, vec![8, 0]));

    let written = wire::to_bytes(&Archived(8), &versions()).unwrap();
    assert_eq!(gvas_codec::games::frames::unarchive(&written), [2, 0, 0, 0, 8, 0]);
    assert!(wire::from_bytes::<Archived>(&by_hand::archive(&[3, 0, 0, 0, 8, 0]), &versions()).is_err());

    let with_oodle = gvas_codec::games::frames::oodle_archive(&[2, 0, 0, 0, 8, 0]);
    let error = wire::from_bytes::<Archived>(&with_oodle, &versions()).unwrap_err();
    assert_mentions(error.to_string(), "with Zlib, found an archive of version 1 with Oodle");
}

#[test]
fn a_version_table_governs_the_fields_after_it() {
    #[derive(CustomVersion)]
    #[gvas(guid = "00000001-00000002-00000003-00000004")]
    enum Game {
        AddedMana = 2,
    }
    layouts! {
        struct Stats {
            #[gvas(since = Game::AddedMana)]
            mana: Option<u8>,
        }
        struct Hero {
            before: Stats,
            #[gvas(governs)]
            table: Vec<VersionEntry>,
            after: Stats,
        }
    }
    let hero = |version, mana| Hero {
        before: Stats { mana: None },
        table: vec![VersionEntry { guid: Guid::new(1, 2, 3, 4), version }],
        after: Stats { mana },
    };
    let table = "01000000 01000000 02000000 03000000 04000000";
    both_ways(&versions(), &format!("{table} 01000000"), hero(1, None));
    // The table does not reach past its own struct.
    both_ways(&versions(), &format!("{table} 02000000 09"), (hero(2, Some(9)), Stats { mana: None }));
    assert_mentions(write_error(&hero(1, Some(9)), &versions()), "after.mana");
}

#[test]
fn a_gate_can_test_the_changelist() {
    #[derive(CustomVersion)]
    #[gvas(changelist)]
    enum Build {
        AddedPets = 1_030_001,
    }
    layouts! {
        struct Home(#[gvas(since = Build::AddedPets)] Option<u8>);
    }
    let of_a_save = |changelist: u32| {
        let mut header = Header::for_release(V5_4);
        header.engine.changelist = changelist;
        Save::with_header(header, "Slot").versions().clone()
    };
    // The top bit only marks a licensee's build.
    both_ways(&of_a_save(0x8000_0000 | 1_030_000), "", Home(None));
    both_ways(&of_a_save(0x8000_0000 | 1_030_001), "07", Home(Some(7)));
    both_ways(&of_a_save(1_030_002), "07", Home(Some(7)));
}

#[test]
fn a_tagged_struct_is_a_property_list() {
    #[derive(Tagged)]
    struct Stats {
        level: i32,
        #[gvas(rest)]
        rest: Rest,
    }
    #[derive(Wire)]
    struct Pet {
        #[gvas(tagged)]
        stats: Stats,
        id: u8,
    }
    let bytes = |level| {
        [by_hand::list(&[by_hand::text("Name", "Rex"), by_hand::int("Level", level)]), vec![9]].concat()
    };
    let mut pet: Pet = wire::from_bytes(&bytes(3), &versions()).unwrap();
    assert_eq!((pet.stats.level, pet.id), (3, 9));
    pet.stats.level = 4;
    assert_eq!(wire::to_bytes(&pet, &versions()).unwrap(), bytes(4));
}

#[test]
fn names_are_indexes_into_a_table_that_grows() {
    struct Bytes;
    impl Naming for Bytes {
        fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)> {
            Ok((u8::read(reader, ())?.into(), 0))
        }

        fn write_name(index: usize, _: u32, writer: &mut Writer<'_>) -> Result<()> {
            (index as u8).write(writer, ())
        }
    }
    layouts! {
        struct Room {
            #[gvas(names = Bytes, count = u8)]
            names: NameTable,
            door: Name,
        }
    }
    let room =
        |door: &str| Room { names: vec![FString::from("a"), "b".into()].into(), door: Name(door.into()) };
    both_ways(&versions(), "02 020000006100 020000006200 01", room("b"));
    assert_eq!(
        wire::to_bytes(&room("c"), &versions()).unwrap(),
        hex("03 020000006100 020000006200 020000006300 02")
    );
    assert_mentions(read_error::<Room>("00 00", &versions()), "no name 0");
    // With no table, a name is a string.
    both_ways(&versions(), "020000006100", Name("a".into()));
}
