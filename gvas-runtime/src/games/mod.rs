//! The built-in packs.
//!
//! These files use only what any other crate can: a test compiles them as one.

pub(crate) mod abiotic;
pub(crate) mod astroneer;
pub(crate) mod atomic_heart;
pub(crate) mod bus_simulator;
pub(crate) mod common;
pub(crate) mod days_gone;
pub(crate) mod enhanced_input;
pub(crate) mod palworld;
pub(crate) mod persona;
pub(crate) mod quarry;
pub(crate) mod remnant;

pub(crate) fn packs() -> Vec<gvas_runtime::Pack> {
    vec![
        abiotic::pack(),
        astroneer::pack(),
        atomic_heart::pack(),
        bus_simulator::pack(),
        days_gone::pack(),
        enhanced_input::pack(),
        palworld::pack(),
        persona::pack(),
        quarry::pack(),
        remnant::pack(),
    ]
}
