//! What is done with a whole save. The crate's root gives each public one its path.

pub(crate) mod caution;
#[cfg(feature = "compat")]
pub mod compat;
pub mod convert;
mod damage;
pub(crate) mod diff;
#[cfg(all(feature = "json", feature = "compat"))]
pub mod document;
#[cfg(feature = "json")]
#[cfg_attr(
    not(feature = "compat"),
    allow(dead_code, unused_imports, reason = "a part serves `document` alone")
)]
pub mod edit;
pub mod gamepass;
pub mod import;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "palworld")]
pub mod palworld;
#[cfg(feature = "json")]
pub mod patch;
pub(crate) mod replace;
pub mod salvage;
pub(crate) mod scan;
pub mod shape;
pub(crate) mod sizes;
#[cfg(any(feature = "compat", feature = "generate"))]
mod toml_text;
