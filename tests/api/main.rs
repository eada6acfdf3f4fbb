//! The library as a Rust programmer meets it: paths, the standard traits, the visitor, serde and errors.

mod architecture;
mod deserialize;
mod diff;
mod editing;
mod errors;
mod insert;
mod paths;
mod traits;
mod visit;
mod writers;

use gvas_runtime::Save;
use gvas_runtime::version::EngineRelease;

/// `Gold`, three `Creatures` and two `Homes`, as they are read from a file.
fn world() -> Save {
    reread(&gvas_codec::world::world(EngineRelease::V5_4, 3))
}

fn reread(save: &Save) -> Save {
    Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
}
