//! The derive macros behind `gvas-runtime`. Depend on that crate: it re-exports them.
//!
//! Each derive runs the same three stages: parse the attributes into a model, check the model,
//! and emit code from it. All mistakes are reported in one build.

mod argument;
mod attribute;
mod fields;
mod gate;
mod habits;
mod mistakes;
mod native;
mod pipeline;
mod syntax;
mod tagged;
mod version;
mod vocabulary;
mod wire;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

// The examples in the references need the runtime, so the workspace's `tests/support/lib.rs` runs them.
// As a dependency of this macro crate, the runtime would be compiled a second time.
#[cfg_attr(not(doctest), doc = include_str!("reference/wire.md"))]
#[proc_macro_derive(Wire, attributes(gvas))]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    wire::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[cfg_attr(not(doctest), doc = include_str!("reference/tagged.md"))]
#[proc_macro_derive(Tagged, attributes(gvas))]
pub fn derive_tagged(input: TokenStream) -> TokenStream {
    tagged::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[cfg_attr(not(doctest), doc = include_str!("reference/custom_version.md"))]
#[proc_macro_derive(CustomVersion, attributes(gvas))]
pub fn derive_custom_version(input: TokenStream) -> TokenStream {
    version::expand(&parse_macro_input!(input as DeriveInput)).into()
}

#[cfg_attr(not(doctest), doc = include_str!("reference/fields.md"))]
#[proc_macro_derive(Fields, attributes(gvas))]
pub fn derive_fields(input: TokenStream) -> TokenStream {
    fields::expand(&parse_macro_input!(input as DeriveInput)).into()
}

/// Lets paths and JSON reach the fields of a native struct. It serves `gvas-runtime` alone, and is not API.
#[doc(hidden)]
#[proc_macro_derive(HasParts)]
pub fn derive_has_parts(input: TokenStream) -> TokenStream {
    native::expand_parts(&parse_macro_input!(input as DeriveInput)).into()
}

/// Lets values be compared bit for bit. It serves `gvas-runtime` alone, and is not API.
#[doc(hidden)]
#[proc_macro_derive(Fingerprint)]
pub fn derive_fingerprint(input: TokenStream) -> TokenStream {
    native::expand_fingerprint(&parse_macro_input!(input as DeriveInput)).into()
}
