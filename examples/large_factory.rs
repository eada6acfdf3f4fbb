//! Builds a large Satisfactory save by repeating the objects of a smaller one, to measure time and memory with.
//!
//! `cargo run --release --example large_factory -- Factory.sav 800 Large.sav` gives one of about 800 MB, once inflated.

use gvas_runtime::{Path, Save, Value};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [input, megabytes, output] = &arguments[..] else {
        return Err("give a save, a size in MB, and an output".into());
    };
    let mut save = Save::open(input)?;
    let inflated = save.sizes(&Path::new(), 0, 0)?[0].bytes;
    let wanted = megabytes.parse::<usize>()? * 1_000_000;

    let levels = save.get("levels")?.as_array().ok_or("there are no levels")?.len();
    let path = format!("levels[{}].objects", levels - 1);
    let objects = save.get_mut(&path)?.as_array_mut().ok_or("there are no objects")?;
    let originals = objects.clone().into_vec();
    let missing = wanted.saturating_sub(inflated) * originals.len() / inflated;
    for (number, mut copy) in originals.into_iter().cycle().take(missing).enumerate() {
        let name = copy.get_mut("name").ok_or("an object has no name")?;
        *name = Value::Object(format!("{}_{number}", name.as_str().unwrap_or_default()).into());
        objects.push(copy);
    }
    Ok(std::fs::write(output, save.to_bytes()?)?)
}
