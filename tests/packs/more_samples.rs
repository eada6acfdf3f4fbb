//! The real files of ARK, Dragonwilds, Rama and Icarus, and that no pack claims a file of another.

use crate::common::*;
use crate::samples::deepest_string;
use gvas_codec::{corpus, table};
use gvas_runtime::json::Plain;
use gvas_runtime::{Codec, Match, Result, Save};
use std::path::{Path, PathBuf};

/// The folders of `more-samples` that each pack reads.
const PACKS: [(&str, &[&str]); 7] = [
    ("ARK: Survival Ascended", &["ark-ascended"]),
    ("ARK: Survival Evolved", &["ark-evolved"]),
    ("Icarus", &["icarus"]),
    ("Rama Save System", &["qube-2", "ranch-simulator"]),
    ("RuneScape: Dragonwilds", &["dragonwilds"]),
    ("Satisfactory", &["satisfactory"]),
    ("SPUD", &[]),
];

/// Each file but Satisfactory's, with the name and the value that its manifest gives.
fn samples() -> Vec<(PathBuf, String, String)> {
    let Some(folder) = corpus().map(|corpus| corpus.with_file_name("more-samples")) else {
        return Vec::new();
    };
    let rows = table(&folder.join("MANIFEST.tsv"));
    let rows = rows.iter().filter(|row| !row.get("path").starts_with("satisfactory/"));
    let samples = rows
        .map(|row| (folder.join(row.get("path")), row.get("name").to_owned(), row.get("value").to_owned()));
    let samples = Vec::from_iter(samples);
    assert!(samples.len() >= 15);
    samples
}

#[test]
fn every_sample_is_exact_and_decoded_and_has_the_value_of_its_manifest() {
    for (path, name, value) in samples() {
        println!("{}", path.display());
        let save = opened(&Codec::built_in(), &std::fs::read(&path).unwrap());
        assert!(save.damage().is_empty() && save.notices().is_empty());

        // Only Dragonwilds has bytes that the reference says to keep raw.
        let custom =
            save.properties().select(&"levels[*].placed[*].custom".parse().unwrap()).unwrap_or_default();
        let spawned =
            save.properties().select(&"levels[*].spawned[*].custom".parse().unwrap()).unwrap_or_default();
        let raw: usize =
            custom.iter().chain(&spawned).map(|found| found.value().census().undecoded_bytes()).sum();
        assert_eq!(save.undecoded_bytes(), raw);

        let mut values = Vec::new();
        let keep = |found: Match<'_>| -> Result<()> {
            values.push(Plain::from(&*save.get(found.path())?).text());
            Ok(())
        };
        save.properties().find(&name, keep).unwrap();
        assert!(values.contains(&value), "no {name} is {value}");
    }
}

/// The files by hand prove each size and offset. Here a fresh read, which checks them all, must accept them.
#[test]
fn a_longer_string_deep_inside_moves_all_that_follows_it() {
    for (path, ..) in samples() {
        let mut save = Save::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let (place, _) = deepest_string(&save);
        if place.segments().len() == 0 {
            continue;
        }
        println!("{}: {place}", path.display());
        let mut size_with = |text: &str| {
            save.set(&place, text).unwrap();
            let again = Save::from_bytes(&written(&save)).unwrap();
            assert_eq!(
                (again.get(&place).unwrap().as_str(), again.undecoded_bytes()),
                (Some(text), save.undecoded_bytes())
            );
            assert!(save.properties().diff(again.properties()).is_empty());
            again.to_payload().unwrap().len()
        };
        assert_eq!(size_with("a longer text") - size_with("a text"), 7);
    }
}

/// The packs that a file is read with, or that its error names.
fn packs_named_for(file: &[u8]) -> Vec<&'static str> {
    let outcome = Codec::built_in().from_bytes_lazily(file, &Default::default());
    let said = outcome.map_or_else(
        |error| error.to_string(),
        |save| format!("{:?}", (Vec::from_iter(save.packs()), save.misfits())),
    );
    PACKS.iter().map(|(pack, _)| *pack).filter(|pack| said.contains(pack)).collect()
}

#[test]
fn no_pack_claims_a_file_of_another() {
    let Some(corpus) = corpus() else { return };
    let mut paths =
        Vec::from(["corpus", "samples", "more-samples", "mappings"].map(|name| corpus.with_file_name(name)));
    let takes_all = std::env::var_os("GVAS_ALL_SAVES").is_some();
    let mut tried = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if takes_all
            || (path.metadata().unwrap().len() < 2 << 20 && gvas_codec::is_worth_its_time(&path))
        {
            let is_in = |folder: &&str| {
                path.ancestors().any(|above| above.ends_with(Path::new("more-samples").join(folder)))
            };
            let own = PACKS.iter().filter(|(_, folders)| folders.iter().any(is_in)).map(|(pack, _)| *pack);
            assert_eq!(
                packs_named_for(&std::fs::read(&path).unwrap()),
                Vec::from_iter(own),
                "{}",
                path.display()
            );
            tried += 1;
        }
    }
    assert!(tried > 150);
}

#[test]
fn no_pack_claims_random_bytes_even_after_a_version_number() {
    let mut random = fastrand::Rng::with_seed(28);
    for round in 0..20_000 {
        // Small numbers are what most binary files are made of.
        let highest = [1, 3, 255][round % 3];
        let mut file = Vec::from_iter(
            (0..random.usize(4..300)).map(|_| if random.bool() { 0 } else { random.u8(..=highest) }),
        );
        file[..4].copy_from_slice(&random.u32(..16).to_le_bytes());
        let packs = packs_named_for(&file);
        assert!(packs.iter().all(|pack| *pack == "Satisfactory"), "{packs:?} in round {round}");
    }
}
