//! Packs: the extension point, and the games that are built on it. One binary, because linking is slow.

mod built_in;
mod common;
mod extension;
mod limits;
mod on_demand;
mod palworld;
mod samples;
mod tools;

// Here these files are a part of an outside crate, so they can use only the public API.
#[path = "../../gvas-runtime/src/games/mod.rs"]
#[allow(dead_code, reason = "some items serve only the runtime's own plain read")]
mod games;
