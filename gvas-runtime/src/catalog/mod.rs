//! Answers "what type has this member?" for each struct of a game.
//!
//! A save omits every property that is at its default, so one struct does not show all its members. A [`Catalog`] gathers
//! them from every struct of the same type, and from other saves, profiles, mappings and the layouts of packs.

mod collect;
mod declared;
#[cfg(any(feature = "json", feature = "compat"))]
mod enum_names;
#[cfg(feature = "json")]
pub(crate) mod enum_rule;
mod scopes;

pub(crate) use collect::{Collected, Collector};
#[cfg(any(feature = "json", feature = "compat"))]
pub(crate) use enum_names::EnumNames;
#[cfg(feature = "json")]
pub(crate) use enum_names::EnumPlace;
pub(crate) use scopes::{Catalog, Place, Scope, ScopeMember, plain_key};
