//! Whole processes: `gvas` beside the `uesave` command, and a save ten times the size of another.
//!
//! `uesave` must be on the path (`cargo install uesave_cli`). Peak memory needs GNU `time`.

mod cost;

use cost::{Cost, GVAS};
use gvas_codec::samples::Sample;
use gvas_codec::world::{CREATURE_BYTES, world};
use gvas_runtime::Save;
use gvas_runtime::property::{Array, Value};
use gvas_runtime::version::EngineRelease;
use std::path::Path;

fn beside_uesave(folder: &Path) {
    let (sample, path) = Sample::largest();
    std::fs::write(folder.join("in.sav"), &sample.payload).unwrap();
    let hints: Vec<_> = sample.hints[0].iter().map(|(path, name)| format!("--type={path}={name}")).collect();
    let hinted = |arguments: &[&'static str]| {
        arguments.iter().copied().chain(hints.iter().map(String::as_str)).collect::<Vec<_>>()
    };
    let jobs = [
        (vec!["check", "in.sav"], hinted(&["test-resave", "in.sav", "--no-warn"])),
        (
            vec!["to-json", "in.sav", "-o", "ours.json"],
            hinted(&["to-json", "-i", "in.sav", "-o", "theirs.json", "--no-warn"]),
        ),
        (
            vec!["from-json", "ours.json", "-o", "ours.sav", "--no-backup"],
            vec!["from-json", "-i", "theirs.json", "-o", "theirs.sav"],
        ),
    ];
    println!(
        "{}, {:.0} MB\n\n| Command | Seconds | uesave | Ratio | Peak MB | uesave |\n|---|--:|--:|--:|--:|--:|",
        sample.name,
        sample.payload.len() as f64 / 1e6
    );
    for (ours, theirs) in jobs {
        let (name, ours) = (ours[0], Cost::of(folder, GVAS, &ours, 7).unwrap());
        let theirs =
            Cost::of(folder, "uesave", &theirs, 3).unwrap_or(Cost { seconds: f64::NAN, megabytes: f64::NAN });
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| {name} | {:.3} | {:.2} | {ratio:.1}x | {:.0} | {:.0} |",
            ours.seconds, theirs.seconds, ours.megabytes, theirs.megabytes
        );
    }
    let size =
        |name: &str| std::fs::metadata(folder.join(name)).map_or(f64::NAN, |file| file.len() as f64 / 1e6);
    println!("\nJSON: {:.0} MB, uesave's {:.0} MB", size("ours.json"), size("theirs.json"));
    let [get, read] = [&["get", "in.sav", path][..], &["info", "in.sav"]]
        .map(|arguments| Cost::of(folder, GVAS, arguments, 9).unwrap().seconds);
    println!("get of the last value: {get:.3} s, {:.2} of a full read (info)", get / read);
}

fn scaling(folder: &Path) {
    // A tree that was read shares its tags, so copies of its creatures are cheap.
    let seed = Save::from_bytes(&world(EngineRelease::V5_1, 1000).to_bytes().unwrap()).unwrap();
    let creatures = seed.get("Creatures").unwrap().as_array().unwrap().clone().into_vec();
    let [(small_size, small), (large_size, large)] = [70_000_000, 700_000_000].map(|bytes| {
        let mut save = seed.clone();
        save.set(
            "Creatures",
            Value::Array(creatures.iter().cycle().take(bytes / CREATURE_BYTES).cloned().collect::<Array>()),
        )
        .unwrap();
        let bytes = save.to_bytes().unwrap();
        std::fs::write(folder.join("in.sav"), &bytes).unwrap();
        let size = bytes.len() as f64 / 1e6;
        drop((save, bytes));
        (size, Cost::of(folder, GVAS, &["check", "in.sav"], 3).unwrap())
    });
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    println!(
        "check of {large_size:.0} MB against {small_size:.0} MB: {time:.1}x the time, {memory:.1}x the memory"
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    beside_uesave(folder.path());
    scaling(folder.path());
}
