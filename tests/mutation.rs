//! Damaged saves never panic or hang, and whatever is accepted encodes to the same bytes.
//!
//! `GVAS_MUTATIONS` sets how many are tried on the corpus.

use gvas_codec::mutate::mutate;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::{Limits, Save, json};
use std::path::PathBuf;

/// Each file is damaged as it is and unwrapped. Returns how many mutations were accepted.
fn try_mutations(files: &[PathBuf], count: usize) -> usize {
    let originals: Vec<_> = files.iter().map(|file| std::fs::read(file).unwrap()).collect();
    let payloads: Vec<_> = originals
        .iter()
        .map(|file| {
            gvas_codec::unwrap(file, &Limits::default())
                .map_or_else(|_| file.clone(), |(_, payload)| payload.into())
        })
        .collect();
    let is_accepted = |seed: &usize| {
        let (mut random, file) = (fastrand::Rng::with_seed(*seed as u64), seed % files.len());
        let mut bytes = if random.u8(..4) == 0 { &originals[file] } else { &payloads[file] }.clone();
        mutate(&mut random, &mut bytes);
        let Ok(mut save) = Save::from_bytes(&bytes) else { return false };
        let (_, payload) = gvas_codec::unwrap(&bytes, &Limits::default()).unwrap();
        assert!(save.encodes_to(&payload).unwrap(), "seed {seed}, {}", files[file].display());
        if payload.len() < 100_000 {
            let mut text = Vec::new();
            save.expand();
            json::write(&save, &mut text).unwrap();
            assert!(
                json::read(&text, &Limits::default()).and_then(|save| save.encodes_to(&payload)).unwrap(),
                "seed {seed}, through JSON"
            );
        }
        true
    };
    (0..count).filter(is_accepted).count()
}

#[test]
fn damaged_fixtures() {
    let accepted = try_mutations(
        &[saves_in(&workspace("fixtures")), saves_in(&workspace("tests/cases"))].concat(),
        20_000,
    );
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_real_saves() {
    let Some(corpus) = corpus() else { return };
    let count = std::env::var("GVAS_MUTATIONS").map_or(450, |count| count.parse().unwrap());
    let accepted = try_mutations(&saves_in(&corpus), count);
    println!("{accepted} of {count} were accepted");
    assert!((count / 20..count).contains(&accepted), "{accepted}");
}

#[test]
fn many_values_under_one_huge_name_do_not_multiply_it() {
    use gvas_runtime::{Properties, Property, version::EngineRelease};

    let under_huge_name = |number: i32| {
        let members: Properties =
            (0..5000).map(|at| Property::new(format!("N{at}"), number).unwrap()).collect();
        let mut save = Save::new(EngineRelease::V4_27, "/Script/Game.Slot");
        save.properties_mut()
            .push(Property::typed("x".repeat(400_000), "StructProperty(S)", members).unwrap());
        save
    };
    let (old, new) = (under_huge_name(1), under_huge_name(2));
    let lengths: Vec<_> = old
        .properties()
        .diff(new.properties())
        .iter()
        .map(|change| change.path().to_string().len())
        .collect();
    assert_eq!((lengths.len(), lengths[0], lengths[4999]), (5000, 400_003, 7));
}

#[test]
fn an_archive_of_one_byte_chunks_is_not_written_a_byte_at_a_time() {
    let empty = [&b"\xC1\x83\x2A\x9E\0\0\0\0\x01"[..], &[0; 23]].concat();
    let (wrapper, _) = gvas_codec::unwrap(&empty, &Limits::default()).unwrap();
    let file = wrapper.wrap(&[7; 100_000]).unwrap().bytes;
    assert_eq!(file[8..16], 0x2_0000_u64.to_le_bytes());
    assert!(*gvas_codec::unwrap(&file, &Limits::default()).unwrap().1 == [7; 100_000]);
}
