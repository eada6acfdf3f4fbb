//! Checks that the working tree and the last release make the same of whole and damaged saves.

use gvas_codec::mutate::mutate;
use gvas_codec::{corpus, saves_in, workspace};
use std::process::ExitCode;

/// A larger save is compared whole, but is not mutated, since it would take most of the time.
const LARGEST_MUTATED: usize = 1 << 20;

/// Each thing that the library says about an input, under a name.
type Results = Vec<(&'static str, String)>;

/// The same code must be compiled against both libraries.
macro_rules! results_of {
    ($library:ident) => {
        |file: &[u8]| -> Results {
            use $library::{Limits, ReadOptions, Save, json, salvage, scan, shape::Shapes};

            let limits = Limits::default();
            let mut strict = ReadOptions::default();
            strict.strict = true;
            let salvaged = salvage::salvage(file, &limits)
                .map(|found| (found.save.to_payload(), found.dropped, found.doubtful, found.warnings));
            let mut results = vec![
                ("strict error", format!("{:?}", Save::from_bytes_with(file, &strict).err())),
                ("salvage", format!("{salvaged:?}")),
            ];
            let mut save = match Save::from_bytes(file) {
                Ok(save) => save,
                Err(error) => return [results, vec![("error", format!("{error:?}"))]].concat(),
            };
            let mut last_path = None;
            let _ = save.properties().find("a", |found| {
                last_path = Some(found.path().clone());
                Ok::<(), ()>(())
            });
            let scanned = last_path.map(|path| scan(file, &path, &ReadOptions::default()));
            results.push(("scan", format!("{scanned:?}")));
            for _plain_then_expanded in 0..2 {
                let mut text = Vec::new();
                json::write(&save, &mut text).unwrap();
                let from_json = json::read(&text, &limits).and_then(|save| save.to_payload());
                let mut shapes = Shapes::default();
                shapes.add(&save);
                results.extend([
                    ("tree", format!("{:?}", save.properties())),
                    ("bytes", format!("{:?}", save.to_bytes().map(checksum))),
                    ("census", format!("{:?}", save.census())),
                    ("diagnostics", format!("{:?}", save.diagnostics())),
                    ("JSON", String::from_utf8(text).unwrap()),
                    ("from JSON", format!("{:?}", from_json.map(checksum))),
                    ("schema", format!("{:?}", shapes.to_rust())),
                ]);
                if save.expand() == 0 {
                    break;
                }
            }
            results
        }
    };
}

fn checksum(bytes: Vec<u8>) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

/// Prints where the results first differ, and returns whether they are all the same.
fn compare(label: &str, file: &[u8]) -> bool {
    let current = results_of!(current)(file);
    let released = results_of!(released)(file);
    for ((name, ours), (_, theirs)) in current.iter().zip(&released).filter(|(ours, theirs)| ours != theirs) {
        let shared = ours.chars().zip(theirs.chars()).take_while(|(ours, theirs)| ours == theirs).count();
        let excerpt = |text: &str| text.chars().skip(shared.saturating_sub(60)).take(200).collect::<String>();
        println!("{label}: {name} differs\n  now:     {}\n  release: {}", excerpt(ours), excerpt(theirs));
    }
    current == released
}

fn main() -> ExitCode {
    // Both libraries turn a panic of the Oodle decoder into an error, so those are not worth printing.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("oozextract")) {
            report(panic);
        }
    }));
    let mutations: u64 = std::env::args().nth(1).map_or(20_000, |count| count.parse().expect("a count"));
    let folders = [workspace("fixtures"), workspace("tests/cases")].into_iter().chain(corpus());
    let mut outcomes = Vec::new();
    let mut payloads = Vec::new();
    for path in folders.flat_map(|folder| saves_in(&folder)) {
        let file = std::fs::read(&path).unwrap();
        let label = path.display().to_string();
        outcomes.push(compare(&label, &file));
        if let Ok((_, payload)) = current::container::unwrap(&file, &Default::default())
            && payload.len() <= LARGEST_MUTATED
        {
            payloads.push((label, payload.into_owned()));
        }
    }
    for (seed, (label, payload)) in (0..mutations).zip(payloads.iter().cycle()) {
        let mut damaged = payload.clone();
        mutate(&mut fastrand::Rng::with_seed(seed), &mut damaged);
        outcomes.push(compare(&format!("{label}, seed {seed}"), &damaged));
    }
    let differing = outcomes.iter().filter(|is_same| !**is_same).count();
    println!("{differing} of {} inputs differ", outcomes.len());
    ExitCode::from(u8::from(differing > 0))
}
