//! Values that the engine writes in a binary form of their own instead of as a property list.

mod field;
mod gameplay;
mod math;
mod native;
mod reference;

pub(crate) use field::{Field, Parts, record};
pub use gameplay::*;
pub use math::*;
pub use native::Native;
pub(crate) use native::{NativeKind, natives_with};
pub use reference::*;
