//! The fast path and the plain list loop give the same results.

use crate::bytes::*;
use gvas_codec::mutate::mutate;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::__private::read_without_the_fast_path;
use gvas_runtime::property::Array;
use gvas_runtime::{Limits, ReadOptions, Result, Save, Value, json};
use std::path::PathBuf;

/// A larger save is compared whole, but is not mutated, since it would take most of the time.
const LARGEST_MUTATED: usize = 300_000;

/// The error, or else the tree, the diagnostics, and the JSON, whose types show what was inferred.
fn results(outcome: Result<Save>) -> (String, Vec<u8>) {
    let mut text = Vec::new();
    match outcome {
        Err(error) => (format!("{error:?}"), text),
        Ok(save) => {
            json::write(&save, &mut text).unwrap();
            (format!("{:?} {:?}", save.properties(), save.diagnostics()), text)
        }
    }
}

/// Returns whether the file was accepted.
#[track_caller]
fn compare(file: &[u8], strict: bool, label: &str) -> bool {
    let mut options = ReadOptions::default();
    options.strict = strict;
    let fast = Save::from_bytes_with(file, &options);
    let is_accepted = fast.is_ok();
    assert!(results(fast) == results(read_without_the_fast_path(file, &options)), "{label}");
    is_accepted
}

fn compare_whole_and_damaged(files: &[PathBuf], mutations: u64) {
    let mut payloads = Vec::new();
    for path in files {
        let file = std::fs::read(path).unwrap();
        let label = path.display().to_string();
        compare(&file, false, &label);
        let payload = gvas_codec::unwrap(&file, &Limits::default()).map(|(_, payload)| payload.into_owned());
        payloads.extend(
            payload.ok().filter(|payload| payload.len() <= LARGEST_MUTATED).map(|payload| (label, payload)),
        );
    }
    let mut accepted = 0;
    for (seed, (label, payload)) in (0..mutations).zip(payloads.iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut damaged = payload.clone();
        mutate(&mut random, &mut damaged);
        accepted += u64::from(compare(&damaged, random.u8(..4) == 0, &format!("{label}, seed {seed}")));
    }
    assert!((mutations / 20..mutations).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn on_our_own_saves() {
    let files = [saves_in(&workspace("fixtures")), saves_in(&workspace("tests/cases"))].concat();
    compare_whole_and_damaged(&files, 20_000);
}

#[test]
fn on_real_saves() {
    let Some(corpus) = corpus() else { return };
    let mutations = std::env::var("GVAS_MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    compare_whole_and_damaged(&gvas_codec::worthwhile_saves_in(&corpus), mutations);
}

/// If the switch did nothing, the tests above would compare the fast path with itself.
#[test]
fn only_the_fast_path_shares_tags() {
    let bytes = file(V4_27, &classic("IntProperty", "", &[0; 4]).repeat(2));
    let shares = |save: Save| {
        let tags: Vec<_> = save.properties().iter().map(|property| property.tag()).collect();
        std::ptr::eq(tags[0], tags[1])
    };
    assert!(shares(Save::from_bytes(&bytes).unwrap()));
    assert!(!shares(read_without_the_fast_path(&bytes, &ReadOptions::default()).unwrap()));
}

#[test]
fn an_empty_byte_array_after_one_of_numbers_may_still_take_names() {
    let byte_array = |value: &str| classic("ArrayProperty", "'ByteProperty'", &hex(value));
    let numbers = byte_array("02000000 0102");
    let mut save = Save::from_bytes(&file(V4_27, &[&numbers[..], &byte_array("00000000")].concat())).unwrap();
    save.set("P~2[+]", "Calm").unwrap();
    assert_eq!(*save.get("P~2").unwrap(), Array::from_iter([Value::Enum("Calm".into())]).into());
    assert_eq!(save.to_bytes().unwrap(), file(V4_27, &[numbers, byte_array("01000000 'Calm'")].concat()));
}
