//! What is damage and what is not, and what `check` and `find` could not look into.

use crate::common::Folder;
use gvas_codec::bytes::*;
use gvas_codec::games::trailers::{atomic_heart_world, seal_atomic_heart};

/// All that a command prints about a file.
fn said(line: &str, file: &[u8]) -> String {
    let ran = Folder::with(file).run(line);
    ran.stdout + &ran.stderr
}

/// Bytes with no pattern, from a linear congruential generator.
fn noise(seed: u64, length: usize) -> Vec<u8> {
    let states = std::iter::successors(Some(seed), |state| {
        Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    states.skip(2).take(length).map(|state| (state >> 56) as u8).collect()
}

#[test]
fn a_save_that_ends_before_its_stated_size_is_damaged() {
    let whole = seal_atomic_heart("slot", &atomic_heart_world("camp"));
    let cut = &whole[..whole.len() - 60];
    assert!(said("check a.sav", cut).contains("damaged"));
    assert!(!said("salvage a.sav -o b.sav", cut).contains("no damage"));
}

#[test]
fn a_whole_file_of_another_layout_is_not_called_damaged() {
    let older_tag = |name: &str, kind: &str, value: &[u8]| {
        [&string(name), &string(kind), &size(value), &ints(&[0]), value].concat()
    };
    let older_list = list(&[
        older_tag("Sector", "NameProperty", &string("Hub")),
        older_tag("Notes", "StrProperty", &string("{}")),
    ]);
    let files = [
        [b"SAVE".to_vec(), ints(&[1, 4096]), vec![0; 4084]].concat(),
        [versions(), body(&[])].concat(),
        [ints(&[6, -1]), string("None"), ints(&[-1]), older_list].concat(),
    ];
    for file in files {
        let answer = said("check a.sav", &file);
        assert!(["damaged", "truncated", "salvage"].iter().all(|blame| !answer.contains(blame)), "{answer}");
    }
}

#[test]
fn a_compressed_stream_is_claimed_only_where_there_is_one() {
    let is_claimed = |file: &[u8]| said("check a.sav", file).contains("compressed stream");
    assert!(!(0..20).any(|seed| is_claimed(&noise(seed, 1 << 16))));
    let squares: String = (0..9000).map(|number| format!("{},", number * number)).collect();
    assert!(is_claimed(&[noise(0, 200), zlib(squares.as_bytes()), noise(1, 2000)].concat()));
}

#[test]
fn find_names_the_byte_array_in_which_the_text_stands() {
    let database = [&b"SQLite format 3\0"[..], &[0; 2000], b"Knuts", &[0; 2000]].concat();
    let file = save(&[byte_array("Database", &database)]);
    assert!(said("find a.sav Knuts", &file).contains("Database"));
    assert!(said("find a.sav Galleons", &file).contains("byte array"));
}

#[test]
fn a_difference_in_bytes_shows_where_it_is() {
    let behind_a_list = |last: u8| [body(&[int("Uses", 0)]), vec![last, 0, 0, 0, 0, 0, 0]].concat();
    let one_in_many = |odd: u8| [vec![0; 4321], vec![odd], vec![0; 678]].concat();
    for (old, new, shown) in
        [(one_in_many(0), one_in_many(1), "4321"), (behind_a_list(0x2A), behind_a_list(0x63), "63")]
    {
        let folder = Folder::with(&save(&[byte_array("Data", &old)]));
        folder.write("b.sav", &save(&[byte_array("Data", &new)]));
        let difference = folder.run("diff a.sav b.sav").stdout;
        assert!(difference.contains(shown), "{difference}");
    }
}

#[test]
fn a_difference_of_types_alone_shows_both() {
    let folder = Folder::with(&save(&[array("L", "Float", &[floats(&[1.0])])]));
    folder.write("b.sav", &save(&[array("L", "Double", &[doubles(&[1.0])])]));
    let difference = folder.run("diff a.sav b.sav").stdout;
    assert!(difference.contains("Float") && difference.contains("Double"), "{difference}");
}

#[test]
fn the_engines_immutable_structs_are_their_members_in_order() {
    let numbers = Vec::from_iter((0..15_u8).map(f32::from));
    let folder = Folder::with(&save(&[
        structure("A", "IntRect", &ints(&[1, 2, 3, 4])),
        structure("B", "Ray", &floats(&numbers[..6])),
        structure("C", "OrientedBox", &floats(&numbers)),
    ]));
    assert_eq!(["A.max.x", "B.direction.x", "C.extent_z"].map(|path| folder.get(path)), ["3", "3.0", "14.0"]);
}
