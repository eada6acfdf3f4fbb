//! `check` of a very large save, beside one of a tenth of its size.

use crate::GVAS;
use crate::cost::Cost;
use gvas_codec::world::{CREATURE_BYTES, world};
use gvas_runtime::Save;
use gvas_runtime::property::{Array, Value};
use gvas_runtime::version::EngineRelease;
use std::path::Path;

pub fn run(folder: &Path) {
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
        (size, Cost::best_of((0..3).map(|_| Cost::of(folder, GVAS, &["check", "in.sav"]))))
    });
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    println!(
        "check of {large_size:.0} MB against {small_size:.0} MB: {time:.1}x the time, {memory:.1}x the memory"
    );
}
