//! Packs: the extension point, and the games that are built on it. One binary, because linking is slow.

mod built_in;
mod common;
mod extension;
mod limits;
mod on_demand;
mod palworld;
mod samples;
mod satisfactory;
mod tools;

// Here these files are a part of an outside crate, so they can use only the public API.
#[path = "../../gvas-runtime/src/games"]
#[allow(dead_code, reason = "some items serve only the runtime's own jobs")]
mod games {
    #[path = "abiotic/pack.rs"]
    mod abiotic;
    #[path = "astroneer/pack.rs"]
    mod astroneer;
    mod atomic_heart;
    mod bus_simulator;
    mod common;
    mod days_gone;
    mod enhanced_input;
    #[path = "palworld/pack/mod.rs"]
    mod palworld;
    mod persona;
    mod quarry;
    mod remnant;
    mod satisfactory;

    pub fn packs() -> [gvas_runtime::Pack; 11] {
        [
            abiotic::pack,
            astroneer::pack,
            atomic_heart::pack,
            bus_simulator::pack,
            days_gone::pack,
            enhanced_input::pack,
            palworld::pack,
            persona::pack,
            quarry::pack,
            remnant::pack,
            satisfactory::pack,
        ]
        .map(|pack| pack())
    }
}
