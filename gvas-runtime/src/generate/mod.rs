//! From saves, mappings and C++ headers to Rust.
//!
//! `shapes` merges what saves and mappings show of a game's structs, and `module` prints that as Rust. `import` turns a
//! C++ enum of versions into a Rust one.

pub mod import;
#[cfg(feature = "generate")]
pub(crate) mod module;
pub(crate) mod shapes;
