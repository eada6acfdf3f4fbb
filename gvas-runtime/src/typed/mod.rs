//! Rust structs for tagged properties.

#[doc(hidden)]
pub mod support {}
