//! The differences between two saves as lines of JSON, which a third save can take over.
//!
//! ```
//! use gvas_runtime::{edit::SetOptions, patch};
//! # use gvas_runtime::{Error, Property, Save, version::EngineRelease};
//! # let mut old = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! # old.properties_mut().push(Property::new("Gold", 120)?);
//! # let (mut new, mut third) = (old.clone(), old.clone());
//! new.set("Gold", 95)?;
//!
//! let mut json = String::new();
//! patch::write_between(&old, &new, |line| Ok::<(), Error>(json.push_str(line)))?;
//! assert!(json.starts_with(r#"{"change":"changed","path":"Gold","old":120,"new":95,"#));
//!
//! patch::apply(&mut third, json.as_bytes(), &SetOptions::default())?;
//! assert_eq!(third.get("Gold")?.as_i64(), Some(95));
//! # Ok::<(), Error>(())
//! ```
//!
//! `docs/patches.md` in the repository describes the lines.

mod apply;
mod conflicts;
mod identity;
mod line;
mod locate;
mod origin;
mod rearrange;
mod trailer;
mod value;
mod write;

pub use apply::{Applied, apply};
pub use line::FORMAT_VERSION;
pub use write::{write, write_between};
