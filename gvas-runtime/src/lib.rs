//! Reads and writes Unreal Engine save games (GVAS, `.sav`) byte for byte, with no type hints.
//!
//! ```
//! use gvas_runtime::{Rest, Save, Tagged};
//! # use gvas_runtime::{Property, version::EngineRelease};
//! # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! # save.properties_mut().push(Property::new("Money", 20)?);
//! # let file = save.to_bytes()?;
//!
//! #[derive(Tagged)]
//! struct Player {
//!     money: i32,
//!     #[gvas(rest)]
//!     rest: Rest,
//! }
//!
//! let mut save = Save::from_bytes(&file)?;
//! let mut player: Player = save.typed()?;
//! player.money += 100;
//! save.set_typed(&player)?;
//! assert_eq!(save.get("Money")?.as_i64(), Some(120));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Open, change and write a save | [`Save`], [`Path`] |
//! | Go through every value | [`Properties::visit`], [`Properties::visit_mut`] |
//! | Read a save into any serde type | the module `de`, with the feature `serde` |
//! | Read one value from a large save | [`scan()`] |
//! | Map properties onto your own structs | [`typed`] |
//! | Declare a binary layout, gated on versions | [`wire`], [`version`] |
//! | Have a game's own layouts shown and edited like any value | [`Pack`], [`Codec`] |
//! | Take compression off, or put it on | [`container`] |
//!
//! The features are `fs` (files; the default), `oodle`, `serde`, `json`, `compat`, `mappings`, `generate`, `palworld`, and `full` for all.
//! Each derive's page is the reference for its attributes: [`Wire`](macro@Wire),
//! [`Tagged`](macro@Tagged), [`Fields`](macro@Fields) and [`CustomVersion`](macro@CustomVersion).

// The derives name this crate as a user would.
extern crate self as gvas_runtime;

// Each group imports only from those above it.
mod cores;
mod digest;
mod error;
mod escape;
mod guid;
mod limits;
mod memory;
pub mod text;

pub mod version;

pub mod wire;

mod header;
pub mod structs;

pub mod property;

pub mod container;
mod path;
pub mod typed;

mod mappings;
pub mod pack;

mod games;

mod game;

mod nested;

mod save;

#[cfg(feature = "serde")]
pub mod de;
#[cfg(feature = "fs")]
pub mod file;
mod tools;

mod lock;

pub use error::{Error, ErrorKind, Remedy, Result};
pub use escape::printable;
pub use game::Game;
pub use guid::Guid;
pub use gvas_derive::{CustomVersion, Fields, Tagged, Wire};
pub use header::{
    CustomVersions, FEngineVersion, Header, NamedVersionEntry, NumberedVersionEntry, VersionEntry,
};
pub use limits::Limits;
pub use mappings::Mappings;
pub use pack::Pack;
pub use path::{Census, Comparison, Diagnostic, Location, Match, Next, Path, Segment};
pub use property::{Properties, Property, Value};
pub use save::{Codec, ReadOptions, Save};
pub use tools::caution::Caution;
#[cfg(feature = "compat")]
pub use tools::compat;
pub use tools::diff::Change;
#[cfg(feature = "palworld")]
pub use tools::palworld;
pub use tools::replace::Replaced;
pub use tools::scan::{scan, scan_stream};
pub use tools::sizes::Size;
pub use tools::{convert, gamepass, import, salvage, shape};
#[cfg(feature = "json")]
pub use tools::{edit, json, patch};
pub use typed::{Fields, Rest, Tagged};
pub use version::{CustomVersion, Versions};
pub use wire::{FString, Wire};

/// For generated code and this project's own tools. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::lock::{is_missing_from_the_lock, lock_text};
    pub use crate::save::read_without_the_fast_path;
    #[cfg(all(feature = "json", feature = "compat"))]
    pub use crate::tools::document;
    pub use crate::typed::support as typed;
    pub use crate::version::{Gate, Range};
    pub use crate::wire::support::*;
}
