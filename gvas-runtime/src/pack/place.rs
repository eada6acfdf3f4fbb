//! The path at which a pack has a layout.

use crate::error::{Error, ErrorKind};
use crate::path::{Path, Segment};
use crate::property::own_layout::SideIn;
use crate::property::{Kind, Tag};
use std::str::FromStr;
use std::sync::Arc;

/// The names of the innermost properties that lead to a place. Containers between them are passed through.
#[derive(Clone)]
pub(crate) struct PlaceInTree {
    pub names: Vec<String>,
    /// Whether the path ends in a map's keys.
    is_key: bool,
}

impl FromStr for PlaceInTree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = || {
            Error::new(
                ErrorKind::Syntax,
                format!("expected names and `[*]`, as in `Camps[*].value.Data`, found {text:?}"),
            )
        };
        let mut place = Self { names: Vec::new(), is_key: false };
        let mut is_in_an_element = false;
        for segment in text.parse::<Path>()?.segments() {
            place.is_key = false;
            match segment {
                Segment::Every => {}
                Segment::Member { name: side @ ("key" | "value"), .. } if is_in_an_element => {
                    place.is_key = side == "key"
                }
                Segment::Member { name, index: 0, occurrence: None } => place.names.push(name.to_owned()),
                _ => return Err(invalid()),
            }
            is_in_an_element = segment == Segment::Every;
        }
        if place.names.is_empty() { Err(invalid()) } else { Ok(place) }
    }
}

impl PlaceInTree {
    pub fn agrees_with<'t>(&self, innermost_first: impl Iterator<Item = &'t Tag>) -> bool {
        self.names.iter().rev().zip(innermost_first).all(|(name, tag)| tag.is_called(name))
    }

    /// The test for this place by a tag alone, if its path has only one name.
    pub fn by_its_tag(&self) -> Option<SideIn> {
        let place = Some(self.clone()).filter(|place| place.names.len() == 1)?;
        Some(Arc::new(move |tag| place.side_in(tag).filter(|_| place.agrees_with([tag].into_iter()))))
    }

    /// Which place of the property's layout the path means, if a struct stands there.
    pub fn side_in(&self, tag: &Tag) -> Option<usize> {
        let kinds = tag.declared.0;
        let side = match self.is_key {
            true => kinds.iter().position(|kind| *kind == Kind::Map)? + 1,
            false => kinds.iter().rposition(|kind| *kind != Kind::Unknown)?,
        };
        matches!(kinds.get(side), Some(Kind::List | Kind::AnyStruct | Kind::Native(..))).then_some(side)
    }
}
