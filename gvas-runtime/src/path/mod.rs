//! Property paths: finding, naming and changing values anywhere in a tree.

mod by_name;
mod change;
mod condition;
mod descend;
mod find;
mod keep;
mod lookup;
mod matches;
mod naming;
mod node;
mod not_found;
mod search;
mod select;
mod steps;
mod syntax;
mod visit;
mod warning;

pub use condition::Comparison;
pub use find::Hits;
pub use matches::Match;
pub use search::Census;
pub use steps::{Path, Segment};
pub use visit::{Location, Next};
pub use warning::Warning;

pub(crate) use change::remove_children;
pub(crate) use descend::update;
pub(crate) use keep::keep_tails;
pub(crate) use lookup::Lookup;
pub(crate) use naming::{Namer, member_labels};
pub(crate) use node::{Held, Hop, Node};
pub(crate) use select::{Selection, members_named, spells};
pub(crate) use steps::Step;
pub(crate) use {
    change::replace,
    descend::{Check, KeyGuard, update_with, with_contents},
    keep::{qualify, qualify_among},
    select::members_named_among,
};

/// The name under which a path reaches what a set or a map drops from the class default.
const REMOVED: &str = "removed";
