//! Carries values to other versions: a whole save for `convert`, and one value for `copy`, `patch` and scripts.

mod known;
mod tags;
mod tree;
mod values;

pub(crate) use known::KnownTypes;
#[cfg(feature = "json")]
pub(crate) use tags::{Retagger, with_the_new_widths};
pub(crate) use tree::Converter;
