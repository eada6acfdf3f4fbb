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
//! patch::write(old.properties(), new.properties(), |line| Ok::<(), Error>(json.push_str(line)))?;
//! assert_eq!(json, r#"{"change":"changed","path":"Gold","old":120,"new":95,"gvas_patch":2}"#);
//!
//! patch::apply(&mut third, json.as_bytes(), &SetOptions::default())?;
//! assert_eq!(third.get("Gold")?.as_i64(), Some(95));
//! # Ok::<(), Error>(())
//! ```
//!
//! `docs/patches.md` in the repository describes the lines.

mod apply;
mod identity;
mod line;
mod locate;
mod rearrange;
mod write;

pub use apply::{Applied, apply};
pub use line::FORMAT_VERSION;
pub use write::write;
