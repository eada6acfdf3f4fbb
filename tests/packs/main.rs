//! Packs: the extension point, and the games that are built on it. One binary, because linking is slow.

mod ark;
mod built_in;
mod common;
mod extension;
mod icarus;
mod limits;
mod more_samples;
mod on_demand;
mod palworld;
mod rama;
mod samples;
mod satisfactory;
mod spud;
mod tools;

// Here these files are a part of an outside crate, so they can use only the public API.
#[path = "../../gvas-runtime/src/games"]
#[allow(dead_code, reason = "some items serve only the runtime's own jobs")]
mod games {
    #[path = "abiotic/pack.rs"]
    mod abiotic;
    mod ark;
    #[path = "astroneer/pack.rs"]
    mod astroneer;
    mod atomic_heart;
    mod bus_simulator;
    mod common;
    mod days_gone;
    mod enhanced_input;
    mod icarus;
    mod palworld {
        #[allow(unused_imports, reason = "the runtime passes these names on")]
        mod jobs;
        mod pack;
        pub use pack::pack;
    }
    mod persona;
    mod quarry;
    mod rama;
    mod remnant;
    mod satisfactory;
    mod spud;

    pub fn packs() -> [gvas_runtime::Pack; 17] {
        [
            abiotic::pack,
            ark::ascended,
            ark::evolved,
            astroneer::pack,
            atomic_heart::pack,
            bus_simulator::pack,
            days_gone::pack,
            enhanced_input::pack,
            icarus::pack,
            palworld::pack,
            persona::pack,
            quarry::pack,
            rama::pack,
            remnant::pack,
            satisfactory::pack,
            spud::dragonwilds,
            spud::plugin,
        ]
        .map(|pack| pack())
    }
}
