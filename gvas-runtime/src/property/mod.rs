//! The property tree: tags, values and containers.

// The tree, and the derived layout of each part of it.
mod array;
mod array_items;
pub(crate) mod declaration;
pub(crate) mod head;
mod instanced;
mod layout_frame;
mod map;
mod members;
mod nested;
mod opaque;
pub(crate) mod own_layout;
mod properties;
mod set;
pub(crate) mod tag;
pub(crate) mod text;
mod untagged;
mod value;

// What type a value has.
pub(crate) mod kind;
mod number;
mod property_type;
mod value_layout;

// What is done with a tree.
mod coerce;
mod content_hash;
mod display;
mod identity;
pub mod iter;
pub(crate) mod retype;
pub(crate) mod unfold;
pub(crate) mod walk;

// The loop that reads and writes a list, and what makes it fast.
mod carried;
mod fast;
pub(crate) mod list;

pub use array::Array;
pub use instanced::InstancedStruct;
pub use map::Map;
pub use nested::Nested;
pub use opaque::Opaque;
pub use properties::{Properties, Property};
pub use property_type::PropertyType;
pub use set::Set;
pub use tag::Tag;
pub use text::{
    Argument, ArgumentData, DataValue, History, LegacyArgument, LegacyText, NamedArgument, NumberFormat,
    NumberOptions, Text,
};
pub use untagged::Untagged;
pub use value::Value;

pub(crate) use array_items::Items;
pub(crate) use carried::ViewMemory;
pub(crate) use coerce::coerce;
pub(crate) use head::InstanceHead;
pub(crate) use identity::duplicate;
pub(crate) use identity::{count_duplicates, positions_of, require_distinct};
pub(crate) use kind::Kind;
pub(crate) use layout_frame::LayoutFrame;
pub(crate) use list::{TERMINATOR, starts_with_a_list};
pub(crate) use map::Entry;
pub(crate) use nested::Frame;
pub(crate) use number::{Number, NumberType, Stored};
pub(crate) use properties::{edit, retain_positions};
pub(crate) use tag::{base_name, looks_like_tag};
pub(crate) use value_layout::{ValueContext, ValueLayout};
