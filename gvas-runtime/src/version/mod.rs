//! The version numbers that layouts are gated on.
//!
//! The save-game version, the two object versions, the engine release and each custom version are
//! separate axes that do not move together. Gate on the one that the engine itself tests.

mod axis;
#[doc(hidden)]
mod gate;
#[rustfmt::skip]
mod generated;
mod versions;

pub use axis::{Axis, CustomVersion, SaveGameVersion, Version};
#[doc(hidden)]
pub use gate::{Gate, Range};
pub use generated::*;
pub use versions::{VersionTable, Versions};

/// The name under which the engine registers a custom version, if this crate knows it.
pub fn custom_version_name(guid: crate::guid::Guid) -> Option<&'static str> {
    generated::NAMES.iter().find(|(known, _)| *known == guid).map(|(_, name)| *name)
}
