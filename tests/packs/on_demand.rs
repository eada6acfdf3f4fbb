//! Decoding on demand, and on all cores, gives what decoding everything in order gives.

use gvas_codec::bytes::*;
use gvas_codec::{corpus, saves_in};
use gvas_runtime::json::Plain;
use gvas_runtime::{Change, Codec, ErrorKind, Match, Path, ReadOptions, Save, Segment, Value};

/// Enough rows to be shared among the cores.
const ROWS: i32 = 3000;

/// Each row hides its level in a byte array.
fn rows(level: impl Fn(i32) -> i32) -> Vec<u8> {
    let row = |number| list(&[byte_array("Blob", &list(&[int("Level", level(number))]))]);
    save(&[structs("Rows", "Row", &Vec::from_iter((0..ROWS).map(row)))])
}

fn lazily(file: &[u8]) -> Save {
    Codec::built_in().from_bytes_lazily(file, &ReadOptions::default()).unwrap()
}

fn path(text: &str) -> Path {
    text.parse().unwrap()
}

fn decoded_rows(save: &Save) -> Vec<i32> {
    let is_decoded = |row: &i32| matches!(*save.get(&format!("Rows[{row}].Blob")).unwrap(), Value::Nested(_));
    (0..ROWS).filter(is_decoded).collect()
}

fn changes(old: &Save, new: &Save) -> Vec<String> {
    let shown =
        |side: Option<&Match<'_>>| side.map(|found| Plain::from(found).to_string()).unwrap_or_default();
    let line = |change: &Change<'_>| {
        format!("{} {} {}", change.path(), shown(change.before()), shown(change.after()))
    };
    old.properties().diff(new.properties()).iter().map(line).collect()
}

#[test]
fn only_what_a_path_leads_into_is_decoded() {
    let mut save = lazily(&rows(|number| number));
    assert_eq!(save.expand_at(&[path("Rows[7].Blob.Level"), path("Rows[9]")]).unwrap(), 2);
    assert_eq!(decoded_rows(&save), [7, 9]);

    save.set("Rows[7].Blob.Level", -1).unwrap();
    let file = save.to_bytes().unwrap();
    save.verify(&file).unwrap();
    assert!(file == rows(|number| if number == 7 { -1 } else { number }));
    assert_eq!(save.expand(), ROWS as usize - 2);
}

#[test]
fn a_condition_sees_inside_every_element() {
    let mut save = lazily(&rows(|number| number));
    save.expand_at(&[path("Rows[Blob.Level>2998]")]).unwrap();
    assert_eq!(save.get("Rows[Blob.Level>2998].Blob.Level").unwrap().as_i64(), Some(2999));
}

#[test]
fn verifying_a_lazy_save_still_catches_other_bytes_in_an_undecoded_blob() {
    let packed = |stream: Vec<u8>| gvas_codec::wrapper("plz1").wrap(&stream).unwrap().bytes;
    let save = lazily(&packed(rows(|number| number)));
    let other = packed(rows(|number| number.min(2998)));
    assert_eq!(save.verify(&other).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn equal_bytes_are_compared_without_being_decoded() {
    let mut old = lazily(&rows(|number| number));
    let mut new = lazily(&rows(|number| if number == 1500 { 0 } else { number }));
    old.expand_differences(&mut new).unwrap();
    assert_eq!([decoded_rows(&old), decoded_rows(&new)], [[1500], [1500]]);
    assert_eq!(changes(&old, &new), ["Rows[1500].Blob.Level 1500 0"]);
}

#[test]
fn a_search_on_all_cores_reports_in_file_order_and_can_be_stopped() {
    let save = Codec::built_in().from_bytes(&rows(|number| if number % 7 == 0 { 42 } else { 1 })).unwrap();
    let mut found = Vec::new();
    let outcome = save.properties().find("42", |one| {
        found.push(one.path().to_string());
        if found.len() < 400 { Ok(()) } else { Err("enough") }
    });
    assert_eq!(outcome, Err("enough"));
    assert_eq!(found, Vec::from_iter((0..400).map(|count| format!("Rows[{}].Blob.Level", count * 7))));
}

#[test]
fn in_real_saves_each_member_is_the_same_however_it_was_decoded() {
    let Some(corpus) = corpus() else { return };
    let mut decoded = 0;
    for file in saves_in(&corpus).iter().filter(|file| !file.to_string_lossy().contains("_dps")) {
        let bytes = std::fs::read(file).unwrap();
        let Ok(whole) = Codec::built_in().from_bytes(&bytes) else { continue };
        let mut lazy = lazily(&bytes);
        for member in whole.properties().iter().take(40) {
            let name = Path::from_iter([Segment::Member {
                name: member.name(),
                index: member.tag().index(),
                occurrence: None,
            }]);
            decoded += lazy.expand_at(std::slice::from_ref(&name)).unwrap();
            let [ours, theirs] = [&lazy, &whole].map(|save| {
                let found = save.properties().select(&name).unwrap_or_default();
                Vec::from_iter(found.iter().map(|one| Plain::from(one).to_string()))
            });
            assert!(ours == theirs, "{}: {name}", file.display());
        }
    }
    assert!(decoded > 10_000, "{decoded}");
}

#[test]
fn two_real_worlds_differ_in_the_same_ways_however_they_were_decoded() {
    let Some(corpus) = corpus() else { return };
    let files = ["Level-tricky-unicode-player-name.sav", "unicode-saves/Level.sav"]
        .map(|name| std::fs::read(corpus.join("palworld/early").join(name)).unwrap());
    let [old, new] = files.each_ref().map(|file| Codec::built_in().from_bytes(file).unwrap());
    let [mut lazy_old, mut lazy_new] = files.each_ref().map(|file| lazily(file));
    lazy_old.expand_differences(&mut lazy_new).unwrap();
    let expected = changes(&old, &new);
    assert!(expected.len() > 1000 && changes(&lazy_old, &lazy_new) == expected);
}
