//! Reading one value without the rest.

use crate::bytes::*;
use gvas_codec::world::world;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::{Codec, Limits, Match, Path, Save, Value};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;

fn streamed(file: &[u8], path: &str) -> Option<Vec<Match<'static>>> {
    Codec::built_in().scan(Cursor::new(file), &path.parse().unwrap(), &Limits::default())
}

fn shown(matches: &[Match<'_>]) -> Vec<String> {
    matches.iter().map(|found| format!("{} = {:?}", found.path(), found.value())).collect()
}

#[test]
fn values_are_found_across_the_pieces_of_a_stream() {
    for release in [V4_27, V5_4] {
        let file = world(release, 400).to_bytes().unwrap();
        assert!(file.len() > 4 << 16);
        for number in 0..400 {
            let path = format!("Creatures[{number}].Items[2].Count");
            assert_eq!(shown(&streamed(&file, &path).unwrap()), [format!("{path} = Int({})", number + 2)]);
        }
        assert_eq!(
            shown(&streamed(&file, "homes[\"hill\"].level").unwrap()),
            ["Homes[\"Hill\"].Level = Int(1)"]
        );
        assert_eq!(streamed(&file, "Creatures[*].Level").unwrap().len(), 400);
    }
}

/// Notes the most bytes that were asked for at once, and fails at each of a range of reads.
struct Watched<'a> {
    file: Cursor<&'a [u8]>,
    reads: usize,
    largest_read: usize,
    failing: Range<usize>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.reads, self.largest_read) = (self.reads + 1, self.largest_read.max(buffer.len()));
        if self.failing.contains(&self.reads) {
            Err(io::Error::other("bad disk"))
        } else {
            self.file.read(buffer)
        }
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

#[test]
fn a_stream_is_read_in_small_pieces_and_a_failure_gives_no_wrong_value() {
    let (file, path) = (world(V4_27, 2000).to_bytes().unwrap(), "Creatures[1999].NickName".parse().unwrap());
    let name = |failing| {
        let mut stream = Watched { file: Cursor::new(&file), reads: 0, largest_read: 0, failing };
        let found = Codec::built_in().scan(&mut stream, &path, &Limits::default());
        assert!(stream.largest_read < file.len() / 20);
        found.map(|found| found[0].value().as_str().unwrap().to_owned())
    };
    assert_eq!(name(0..0).as_deref(), Some("Creature 1999"));
    assert_eq!(name(9..usize::MAX), None);
    assert!((1..30).filter_map(|once| name(once..once + 1)).all(|name| name == "Creature 1999"));
}

#[test]
fn bytes_that_a_pack_might_decode_are_left_to_a_full_read() {
    let opaque = file(V4_27, &classic("IntProperty", "", &[1, 2, 3]));
    assert!(streamed(&opaque, "P").is_none());

    let array = file(V4_27, &classic("ArrayProperty", "'ByteProperty'", &hex("02000000 0708")));
    assert!(streamed(&array, "P").is_none() && streamed(&array, "P[1]").is_none());
    let found = Codec::built_in().keeping_byte_arrays().scan(
        Cursor::new(&array),
        &"P[1]".parse().unwrap(),
        &Limits::default(),
    );
    assert_eq!(shown(&found.unwrap()), ["P[1] = Byte(8)"]);
}

#[test]
fn a_stream_leaves_misses_and_damage_to_a_full_read() {
    let file = world(V5_4, 3).to_bytes().unwrap();
    assert!(streamed(&file, "Gold").is_some());
    assert!(streamed(&file, "Silver").is_none() && streamed(&file, "Creatures[3].Level").is_none());
    assert!((0..file.len() - 4).all(|size| streamed(&file[..size], "Gold").is_none()));
}

/// A spread of paths from the root of a save down to its leaves.
fn some_paths(value: &Value, path: &str, paths: &mut Vec<Path>) {
    paths.extend(path.trim_start_matches('.').parse());
    let mut below = |step: String, value: &Value| some_paths(value, &format!("{path}{step}"), paths);
    match value {
        Value::Struct(members) => {
            let spread = members.iter().rev().step_by(members.len() / 2 + 1);
            spread.for_each(|member| below(format!(".{}", member.name()), member.value()));
        }
        Value::Array(array) if !array.is_empty() => {
            below(format!("[{}]", array.len() - 1), &array.get(array.len() - 1).unwrap())
        }
        Value::Map(map) => map
            .iter()
            .enumerate()
            .last()
            .into_iter()
            .for_each(|(at, (_, value))| below(format!("[{at}].value"), value)),
        _ => {}
    }
}

#[test]
fn scans_agree_with_the_tree() {
    let folders = [workspace("fixtures"), workspace("tests/cases")].into_iter().chain(corpus());
    let (limits, mut streamed_paths) = (Limits::default(), 0);
    for name in folders.flat_map(|folder| saves_in(&folder)) {
        let file = std::fs::read(&name).unwrap();
        let Ok(save) = Save::from_bytes(&file) else { continue };
        let ((_, payload), mut paths) = (gvas_codec::unwrap(&file, &limits).unwrap(), Vec::new());
        some_paths(&save.properties().clone().into(), "", &mut paths);
        for path in paths.iter().take(40) {
            let Ok(expected) = save.properties().select(path) else { continue };
            let is_same = |found: &[Match<'_>]| {
                let is_same = |(found, expected): (&Match<'_>, &Match<'_>)| {
                    found.path() == expected.path()
                        && (found.value() == expected.value()
                            || format!("{found:?}") == format!("{expected:?}"))
                };
                found.len() == expected.len() && found.iter().zip(&expected).all(is_same)
            };
            if let Some(found) = Codec::built_in().scan(Cursor::new(&payload), path, &limits) {
                assert!(is_same(&found), "{}: {path}", name.display());
                streamed_paths += 1;
            }
        }
    }
    assert!(streamed_paths >= 50, "only {streamed_paths} paths were streamed");
}
