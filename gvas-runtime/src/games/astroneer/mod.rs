//! Astroneer.

#[cfg(feature = "gamepass")]
pub(crate) mod gamepass;
pub(crate) mod pack;
pub(crate) mod wrapper;
