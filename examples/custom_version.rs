//! Declares a game's own custom version and a struct gated on it, then writes and reads that struct
//! under two versions.
//!
//! Run it with `cargo run --example custom_version`.

use gvas_runtime::version::{EngineRelease, Ue5};
use gvas_runtime::{CustomVersion, Result, Versions, Wire, wire};

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum MyGame {
    Initial = 0,
    AddedMana = 3,
    RemovedLuck = 7,
}

#[derive(Wire, Debug, PartialEq)]
struct Stats {
    #[gvas(since = MyGame::AddedMana, default = 100)]
    mana: i32,
    #[gvas(until = MyGame::RemovedLuck)]
    luck: u8,
    #[gvas(f32_until = Ue5::LargeWorldCoordinates)]
    height: f64,
}

fn main() -> Result<()> {
    // For a real file, these come from `Save::versions`.
    let launch = Versions::for_release(EngineRelease::V4_27).with(MyGame::Initial);
    let patched = Versions::for_release(EngineRelease::V5_4).with(MyGame::RemovedLuck);

    let veteran = Stats { mana: 100, luck: 9, height: 1.75 };
    let wizard = Stats { mana: 250, luck: 0, height: 1.5 };
    for (label, stats, versions) in [("launch", &veteran, &launch), ("patched", &wizard, &patched)] {
        let bytes = wire::to_bytes(stats, versions)?;
        let read: Stats = wire::from_bytes(&bytes, versions)?;
        assert_eq!(&read, stats);
        println!("{label}: {bytes:02X?} is {read:?}");
    }

    // Nothing is dropped silently: a value that the version cannot hold is an error.
    println!("launch: {}", wire::to_bytes(&wizard, &launch).unwrap_err());
    println!("patched: {}", wire::to_bytes(&veteran, &patched).unwrap_err());
    Ok(())
}
