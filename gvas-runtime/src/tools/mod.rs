//! What is done with a whole save, each job behind a feature. The crate's root gives each public one its path.

#[cfg(feature = "compat")]
pub mod compat;
#[cfg(feature = "convert")]
pub mod convert;
#[cfg(feature = "diff")]
pub(crate) mod diff;
#[cfg(feature = "explain")]
pub mod explain;
#[cfg(feature = "gamepass")]
pub mod gamepass;
pub(crate) mod lock;
#[cfg(feature = "json")]
pub mod patch;
#[cfg(feature = "replace")]
pub(crate) mod replace;
#[cfg(feature = "salvage")]
pub mod salvage;
