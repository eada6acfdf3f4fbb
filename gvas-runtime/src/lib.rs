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
//! | Read one value from a large save | [`Codec::scan`] |
//! | Map properties onto your own structs | [`typed`] |
//! | Declare a binary layout, gated on versions | [`wire`], [`version`] |
//! | Have a game's own layouts shown and edited like any value | [`Pack`], [`Codec`] |
//! | Take compression off, or put it on | [`container`] |
//!
//! The README lists the features; `full` turns all of them on.
//! Each derive's page is the reference for its attributes: [`Wire`](macro@Wire),
//! [`Tagged`](macro@Tagged), [`Fields`](macro@Fields) and [`CustomVersion`](macro@CustomVersion).

// A crate-private helper may serve only a feature that is off. With all of them on, nothing may be unused.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

// The derives name this crate as a user would.
extern crate self as gvas_runtime;

// Each module imports only from those above it, and `tests/api/architecture.rs` holds them to that.
mod address_map;
mod cores;
mod escape;

mod error;
mod limits;
mod warning_kind;

mod digest;
mod memory;
pub mod text;
#[cfg(any(feature = "compat", feature = "generate"))]
mod toml_text;

mod guid;
pub mod version;

pub mod wire;

mod header;
pub mod structs;

pub mod property;

mod path;

pub mod container;

pub mod typed;

mod mappings;
pub mod pack;

mod save;

#[cfg(feature = "fs")]
pub mod file;

mod catalog;

#[cfg(feature = "json")]
pub mod json;

pub mod edit;

mod generate;

mod games;

mod tools;

pub use cores::side_by_side;
#[cfg(all(feature = "json", feature = "compat"))]
pub use edit::Document;
pub use error::{Error, ErrorKind, Remedy, Result};
pub use escape::{printable, shell_word};
pub use games::Game;
#[cfg(feature = "palworld")]
pub use games::palworld::jobs as palworld;
pub use generate::import;
pub use guid::Guid;
pub use gvas_derive::{CustomVersion, Fields, Tagged, Wire};
pub use header::{
    CustomVersions, FEngineVersion, Header, NamedVersionEntry, NumberedVersionEntry, VersionEntry,
};
pub use limits::Limits;
pub use mappings::Mappings;
pub use pack::Pack;
pub use path::{Census, Comparison, Hits, Location, Match, Next, Path, Segment, Warning};
pub use property::{Properties, Property, Value};
#[cfg(feature = "serde")]
pub use save::de;
pub use save::{Codec, ReadOptions, Save, Size};
#[cfg(feature = "compat")]
pub use tools::compat;
#[cfg(feature = "convert")]
pub use tools::convert;
#[cfg(feature = "json")]
pub use tools::diff::Difference;
#[cfg(feature = "diff")]
pub use tools::diff::{Change, OtherDifference};
#[cfg(feature = "explain")]
pub use tools::explain;
#[cfg(feature = "gamepass")]
pub use tools::gamepass;
#[cfg(feature = "json")]
pub use tools::patch;
#[cfg(feature = "replace")]
pub use tools::replace::Replaced;
#[cfg(feature = "salvage")]
pub use tools::salvage;
pub use typed::{Fields, Rest, Tagged};
pub use version::{CustomVersion, Versions};
pub use warning_kind::WarningKind;
pub use wire::{FString, Wire};

/// What saves and mappings show of a game's structs: as Rust, or against another version of the game.
pub mod shape {
    #[cfg(feature = "generate")]
    pub use crate::generate::module::{Found, Generated, generate, infer, saves_in};
    pub use crate::generate::shapes::{Difference, DifferenceKind, Shapes};
}

/// For generated code and this project's own tools. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::save::{read_straight, read_without_the_fast_path};
    pub use crate::tools::lock::{is_missing_from_the_lock, lock_text};
    pub use crate::typed::support as typed;
    pub use crate::version::{Gate, Range};
    pub use crate::wire::support::*;
}
