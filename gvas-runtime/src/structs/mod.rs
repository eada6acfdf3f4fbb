//! Values that the engine writes in a binary form of their own instead of as a property list.

mod fields;
mod fingerprint;
mod gameplay;
mod math;
mod native;
mod reference;

pub(crate) use fields::{Fields, Leaf, Parts};
pub(crate) use fingerprint::{Fingerprint, have_the_same_bits};
pub use gameplay::*;
pub use math::*;
pub use native::Native;
pub(crate) use native::{NativeKind, natives_with};
pub use reference::*;
