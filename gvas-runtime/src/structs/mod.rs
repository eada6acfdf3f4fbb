//! Values that the engine writes in a binary form of their own instead of as a property list.

#[cfg(feature = "json")]
pub(crate) mod colour;
mod fingerprint;
mod gameplay;
mod math;
mod native;
mod packed;
mod parts;
mod reference;
#[cfg(feature = "json")]
pub(crate) mod time;

pub(crate) use fingerprint::{Fingerprint, have_the_same_bits};
pub use gameplay::*;
pub use math::*;
pub use native::Native;
pub(crate) use native::{NativeKind, natives_with};
pub use packed::*;
pub(crate) use parts::{HasParts, Leaf, Parts};
pub use reference::*;
