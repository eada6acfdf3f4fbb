//! An array whose elements other data names by position.

use super::PlaceInTree;
use crate::path::Path;
use crate::property::{Properties, Tag};

#[derive(Clone)]
pub(crate) struct LinkedArray {
    /// The path as the pack gives it.
    pub path: String,
    pub place: PlaceInTree,
    /// The fields that hold positions, from the struct that has the array. `None` if they are not all known.
    pub indexes: Option<Vec<Path>>,
}

impl LinkedArray {
    /// Whether it is the property `tag`, which the properties `above` lead to. The case of its own name counts, which
    /// tells a layout's field from a game's property.
    pub fn is_at(&self, above: &[&Tag], tag: &Tag) -> bool {
        self.place.names.last().is_some_and(|name| name == tag.base_name())
            && self.place.names.len() <= above.len() + 1
            && self.place.agrees_with([tag].into_iter().chain(above.iter().rev().copied()))
    }

    /// What may name this position or a later one, in words. `holder` is the struct that has the array.
    pub fn referrer_from(&self, holder: &Properties, position: usize) -> Option<String> {
        let Some(indexes) = &self.indexes else { return Some("other data".to_owned()) };
        let reaches_it = |path: &&Path| {
            let values = holder.select(path).unwrap_or_default();
            values.iter().any(|found| found.value().as_i64() >= Some(position as i64))
        };
        indexes.iter().find(reaches_it).map(|path| format!("`{path}`"))
    }
}
