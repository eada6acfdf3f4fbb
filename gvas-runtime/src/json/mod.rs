//! The JSON form of a save: plain enough for `jq`, and exact.
//!
//! A value sits under its name, and types are stated once, in a table apart from the values. The
//! form comes back byte for byte through `jq`, Python and JavaScript, with its keys in any order.
//!
//! ```
//! use gvas_runtime::version::EngineRelease;
//! use gvas_runtime::{Limits, Property, Save, json};
//!
//! let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! save.properties_mut().push(Property::new("Gold", 120)?);
//!
//! let mut text = Vec::new();
//! json::write(&save, &mut text)?;
//! let edited = String::from_utf8(text).unwrap().replace("\"Gold\": 120", "\"Gold\": 999");
//! let save = json::read(edited.as_bytes(), &Limits::default())?;
//! assert_eq!(save.get("Gold")?.as_i64(), Some(999));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```

mod adapter;
mod baseline;
mod bytes;
mod contrast;
mod document;
mod export;
mod fields;
mod format;
pub(crate) mod import;
mod import_containers;
mod import_struct;
pub(crate) mod migrate;
mod packs;
mod parts;
mod preview;
mod table;
mod wrapper;

pub(crate) mod typed_value;

pub use contrast::contrast;
pub use document::{FORMAT_VERSION, read, read_with, write};
pub use export::Plain;
