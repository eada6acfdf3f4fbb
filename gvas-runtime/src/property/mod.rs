//! The property tree: tags, values and containers.

mod array;
mod cache;
mod coerce;
mod discard;
mod form;
mod identity;
mod infer;
mod instanced;
mod known;
mod list;
mod map;
mod member;
mod nested;
mod opaque;
mod pattern;
mod properties;
mod property_type;
mod room;
mod route;
mod set;
mod tag;
mod tag_codec;
pub(crate) mod tag_record;
pub(crate) mod text;
mod trial;
pub(crate) mod unfold;
mod value;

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
    Argument, ArgumentData, History, LegacyText, NamedArgument, NumberFormat, NumberOptions, Text,
};
pub use text::{DataValue, LegacyArgument};
pub use value::Value;

pub(crate) use array::Items;
pub(crate) use cache::{Guess, TagCache};
pub(crate) use coerce::coerce;
pub(crate) use form::{Form, Kind, Slot};
pub(crate) use identity::{count_duplicates, require_distinct};
pub(crate) use infer::{candidates, resolve, skip};
pub(crate) use instanced::InstanceHead;
pub(crate) use known::looks_like_tag;
pub(crate) use list::{TERMINATOR, starts_with_a_list};
pub(crate) use map::Entry;
pub(crate) use member::read_one;
pub(crate) use nested::Frame;
pub(crate) use properties::edit;
pub(crate) use tag::base_name;

#[cfg(feature = "json")]
pub(crate) use infer::fitted;
