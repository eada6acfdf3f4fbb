//! Decodes a struct that a game serializes by hand, and writes it back at another size.

use gvas_runtime::property::Opaque;
use gvas_runtime::version::{EngineRelease, Ue5};
use gvas_runtime::{Property, Rest, Result, Save, Tagged, Wire};

/// What the game's `FPatrol::Serialize` writes.
#[derive(Wire, Debug)]
struct Patrol {
    #[gvas(repr = u8)]
    loops: bool,
    #[gvas(count = u16)]
    stops: Vec<Stop>,
}

#[derive(Wire, Debug)]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
struct Stop {
    x: f64,
    y: f64,
}

#[derive(Tagged, Debug)]
struct Guard {
    #[gvas(binary)]
    patrol: Patrol,
    #[gvas(rest)]
    rest: Rest,
}

/// Stands in for a file from the game.
fn save_from_the_game() -> Result<Vec<u8>> {
    let mut save = Save::new(EngineRelease::V4_27, "/Script/MyGame.Guard");
    let patrol = Opaque::new([1, 1, 0, 0, 0, 0x80, 0x3F, 0, 0, 0, 0x40], save.versions());
    save.properties_mut().push(Property::typed("Patrol", "StructProperty(Patrol)", patrol)?);
    save.to_bytes()
}

fn main() -> Result<()> {
    let mut save = Save::from_bytes(&save_from_the_game()?)?;
    save.diagnostics().iter().for_each(|diagnostic| println!("{diagnostic}"));

    let mut guard: Guard = save.typed()?;
    guard.patrol.stops.push(Stop { x: 3.0, y: 4.0 });
    save.set_typed(&guard)?;

    let patrol: Patrol = Save::from_bytes(&save.to_bytes()?)?.binary_at("Patrol")?;
    assert_eq!(patrol.stops.iter().map(|stop| stop.y).collect::<Vec<_>>(), [2.0, 4.0]);
    println!("{patrol:?}");
    Ok(())
}
