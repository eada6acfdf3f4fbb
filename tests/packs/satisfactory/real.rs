//! The real files, which lie beside the corpus.

use crate::common::*;
use gvas_codec::games::satisfactory::audit;
use gvas_codec::{corpus, table};
use gvas_runtime::{Codec, Match, Next, Result, Save, Value};
use std::path::PathBuf;

/// Each file, with the name and the value that its manifest gives. The largest are left to `.ci/slow`.
fn samples() -> Vec<(PathBuf, String, String)> {
    const LARGE: u64 = 1 << 20;
    let Some(folder) = corpus().map(|corpus| corpus.with_file_name("more-samples")) else {
        return Vec::new();
    };
    let rows = table(&folder.join("MANIFEST.tsv"))
        .into_iter()
        .filter(|row| row.get("path").starts_with("satisfactory/"));
    let samples = rows
        .map(|row| (folder.join(row.get("path")), row.get("name").to_owned(), row.get("value").to_owned()));
    let takes_all = std::env::var_os("GVAS_ALL_SAVES").is_some();
    let samples =
        Vec::from_iter(samples.filter(|(path, ..)| takes_all || path.metadata().unwrap().len() < LARGE));
    assert!(samples.len() > 20);
    samples
}

#[test]
fn every_sample_is_exact_and_decoded_and_has_the_value_of_its_manifest() {
    for (path, name, value) in samples() {
        println!("{}", path.display());
        let save = opened(&Codec::built_in(), &std::fs::read(&path).unwrap());
        let has_mods = save.try_get("is_modded").unwrap().is_some_and(|flag| flag.as_bool() == Some(true));
        assert!(save.undecoded_bytes() <= if has_mods { 2000 } else { 0 }, "{:?}", save.diagnostics());
        assert!(save.damage().is_empty());
        let mut values = Vec::new();
        let keep = |found: Match<'_>| -> Result<()> {
            values.extend(save.get(found.path())?.as_str().map(str::to_owned));
            Ok(())
        };
        if name != "-" {
            save.properties().find(&name, keep).unwrap();
            assert!(values.contains(&value), "no {name} is {value}");
        }
    }
}

#[test]
fn a_longer_string_deep_inside_keeps_every_size_and_the_hash_right() {
    for (path, ..) in
        samples().iter().filter(|(path, ..)| path.extension().is_some_and(|ending| ending == "sav"))
    {
        let file = std::fs::read(path).unwrap();
        let mut save = Save::from_bytes(&file).unwrap();
        let mut deepest = (0, gvas_runtime::Path::new(), String::new());
        save.properties().visit(|location, value| {
            let steps = std::iter::successors(Some(location), |location| location.parent()).count();
            if let Value::Object(text) | Value::Str(text) = value
                && steps > deepest.0
                && !text.is_empty()
                && text.is_ascii()
            {
                deepest = (steps, location.path(), text.to_string());
            }
            Next::Enter
        });
        let (steps, place, old) = deepest;
        println!("{}: {place}", path.display());
        assert!(steps >= 8);
        let mut body_with = |text: String| {
            save.set(&place, text.as_str()).unwrap();
            let file = save.to_bytes().unwrap();
            let again = Save::from_bytes(&file).unwrap();
            assert_eq!(
                (again.get(&place).unwrap().as_str(), again.undecoded_bytes()),
                (Some(text.as_str()), save.undecoded_bytes())
            );
            audit(&file)
        };
        let archive_at = file.windows(4).position(|bytes| bytes == b"\xC1\x83\x2A\x9E").unwrap();
        let old_size = gvas_codec::games::frames::unarchive(&file[archive_at..]).len();
        assert_eq!(body_with(format!("{old}_1234")).len(), old_size + 5);
    }
}
