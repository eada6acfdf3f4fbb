//! Palworld.

#[cfg(feature = "gamepass")]
pub(crate) mod gamepass;
#[cfg(feature = "palworld")]
pub mod jobs;
pub(crate) mod pack;
pub(crate) mod wrapper;
