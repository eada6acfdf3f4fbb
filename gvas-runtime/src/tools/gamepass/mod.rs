//! Xbox Game Pass saves: the "wgs" store on disk, and the bundle in which a game may keep a whole world.
//!
//! [`Index`], [`Manifest`] and [`Bundle`] work on bytes. `Store` needs the `fs` feature.

#[cfg(feature = "fs")]
mod export;
pub(crate) mod index;
pub(crate) mod manifest;
#[cfg(feature = "fs")]
mod store;
#[cfg(feature = "fs")]
mod update;
pub(crate) mod windows;

pub use crate::games::gamepass::public::*;
#[cfg(feature = "fs")]
pub use export::{Export, HeaderSource, SteamFile};
pub use index::{Container, Index};
pub use manifest::Manifest;
#[cfg(feature = "fs")]
pub use store::{Store, StoredFile};
#[cfg(feature = "fs")]
pub use update::Update;

use crate::container::header_versions as ungated;
