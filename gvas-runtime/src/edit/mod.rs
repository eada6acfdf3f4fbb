//! Changing a save, and writing it safely.
//!
//! An [`Editor`] sets values from text, also where the game has omitted them. A [`Document`] adds handles, undo and the
//! game's verdict. The command, the Python package and the page are all built on it.
//!
//! ```
//! use gvas_runtime::edit::{self, Input, SetOptions};
//! # use gvas_runtime::{Property, Save, version::EngineRelease};
//! # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! # save.properties_mut().push(Property::new("Gold", 120)?);
//!
//! let outcome = edit::set(&mut save, &"gold".parse()?, Input::Text("500"), &SetOptions::default())?;
//! assert_eq!(outcome.edits[0].before.as_ref().and_then(|before| before.as_i64()), Some(120));
//! assert_eq!(save.get("Gold")?.as_i64(), Some(500));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```

#[cfg(feature = "convert")]
pub(crate) mod carry;
pub(crate) mod caution;
#[cfg(all(feature = "json", feature = "compat"))]
mod document;
#[cfg(feature = "json")]
pub(crate) mod editor;
#[cfg(feature = "fs")]
mod plan;
#[cfg(feature = "compat")]
pub(crate) mod verdict;
#[cfg(feature = "compat")]
pub(crate) mod write;

#[cfg(all(feature = "json", feature = "compat"))]
pub use document::{Control, Document, Handle, Item, NewValue, Omitted, Row, Shape};
#[cfg(feature = "json")]
pub use editor::{
    Edit, Editor, Input, Outcome, SetOptions, parse_type,
    scalar::Scalar,
    script_value::{Copied, ScriptValue},
    set,
};
#[cfg(feature = "fs")]
pub use plan::Plan;
#[cfg(feature = "fs")]
pub use write::{WriteOptions, Written};
