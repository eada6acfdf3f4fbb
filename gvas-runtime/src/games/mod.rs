//! All that is particular to one game, in a folder for each: its layouts, its wrapper, its jobs and its Game Pass rules.
//!
//! The packs use only what any other crate can, and a test compiles them as one.

pub(crate) mod abiotic;
pub(crate) mod ark;
pub(crate) mod astroneer;
pub(crate) mod atomic_heart;
pub(crate) mod bravely_default;
pub(crate) mod bus_simulator;
pub(crate) mod common;
pub(crate) mod days_gone;
pub(crate) mod enhanced_input;
mod game;
#[cfg(feature = "gamepass")]
pub(crate) mod gamepass;
#[cfg(feature = "compat")]
#[rustfmt::skip]
mod generated;
#[cfg(feature = "json")]
pub(crate) mod icarus;
pub(crate) mod lock;
pub(crate) mod palworld;
pub(crate) mod persona;
pub(crate) mod quarry;
pub(crate) mod rama;
pub(crate) mod remnant;
pub(crate) mod satisfactory;
pub(crate) mod spud;
pub(crate) mod subnautica;

pub use game::Game;

use crate::container::envelope::EnvelopeFormat;
use crate::pack::Pack;
use crate::save::Codec;
use std::sync::{Arc, LazyLock};

const ENVELOPES: &[EnvelopeFormat] = &[
    palworld::wrapper::FORMAT,
    bravely_default::FORMAT,
    astroneer::wrapper::FORMAT,
    subnautica::FORMAT,
    abiotic::BUNDLE_IS_NO_SAVE,
];

/// Building the packs takes longer than reading a small save, so it is done once. They never change.
static PACKS: LazyLock<Arc<Vec<Pack>>> = LazyLock::new(|| {
    let mut packs = vec![
        abiotic::pack::pack(),
        ark::ascended(),
        ark::evolved(),
        astroneer::pack::pack(),
        atomic_heart::pack(),
        bus_simulator::pack(),
        days_gone::pack(),
        enhanced_input::pack(),
        #[cfg(feature = "json")]
        icarus::pack(),
        palworld::pack::pack(),
        persona::pack(),
        quarry::pack(),
        rama::pack(),
        remnant::pack(),
        satisfactory::pack(),
        spud::dragonwilds(),
        spud::plugin(),
    ];
    packs.iter_mut().for_each(|pack| pack.is_built_in = true);
    Arc::new(packs)
});

impl Codec {
    /// A codec with no packs. It still takes off every wrapper that has a [name](Self::wrappers).
    pub fn new() -> Self {
        Self { packs: Arc::default(), envelopes: ENVELOPES, mappings: None, keeps_byte_arrays: false }
    }

    /// A codec with the packs of the games that the README lists.
    pub fn built_in() -> Self {
        Self { packs: PACKS.clone(), ..Self::new() }
    }
}

impl Default for Codec {
    fn default() -> Self {
        Self::built_in()
    }
}

#[cfg(feature = "compat")]
impl crate::edit::verdict::Profiles {
    /// The profiles that ship with this crate.
    pub fn built_in() -> Self {
        use crate::edit::verdict::Profile;
        let parse = |text: &&str| Profile::from_toml(text).expect("the tests read every built-in profile");
        Self(generated::PROFILES.iter().map(parse).collect())
    }
}
