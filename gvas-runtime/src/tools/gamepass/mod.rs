//! Xbox Game Pass saves: the "wgs" store on disk, and Abiotic Factor's bundle of a whole world.
//!
//! [`Index`], [`Manifest`] and [`Bundle`] work on bytes. `Store` needs the `fs` feature.

pub(crate) mod bundle;
#[cfg(feature = "fs")]
mod export;
mod header;
pub(crate) mod index;
pub(crate) mod manifest;
mod member;
mod names;
#[cfg(feature = "fs")]
mod store;
#[cfg(feature = "fs")]
mod update;
pub(crate) mod windows;

pub use bundle::Bundle;
#[cfg(feature = "fs")]
pub use export::{Export, HeaderSource, SteamFile};
pub use index::{Container, Index};
pub use manifest::Manifest;
pub use member::Member;
#[cfg(feature = "fs")]
pub use store::{Blob, Store};
#[cfg(feature = "fs")]
pub use update::Update;

use crate::version::{EngineRelease, Versions};

/// No layout here has a gate, so any versions do.
fn ungated() -> Versions {
    Versions::for_release(EngineRelease::V4_0)
}

/// The numbers that are written into a store's layouts, for the lock.
pub(crate) const CONSTANTS: &[(&str, i64)] = &[
    ("index VERSION", index::VERSION as i64),
    ("manifest VERSION", manifest::VERSION as i64),
    ("OODLE", bundle::OODLE as i64),
    ("SAVE", member::SAVE as i64),
    ("SETTINGS", member::SETTINGS as i64),
];
