//! What a save held before it was changed, where other data depends on that.
//!
//! A number beside a byte array may be its length, and a field may name an element by its position. Once the save has
//! changed, nothing shows that any more. So a save takes a *baseline* just before its first change, and the checked write
//! compares the save with it. The JSON form carries the baseline, since an edit of JSON happens outside the library.

#![cfg_attr(
    not(feature = "compat"),
    allow(dead_code, reason = "only the checked write compares with a baseline")
)]

mod measures;
mod positions;

use super::Save;
use crate::error::Error;
use crate::property::walk::Contents;
use crate::property::{Properties, Tag, Value};
pub(crate) use measures::Measure;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Baseline {
    pub measures: Vec<Measure>,
    /// Under the path that a pack gives for an array, the hashes of the elements of each such array.
    pub positions: BTreeMap<String, Vec<Vec<u32>>>,
    /// The same with a hash of what names each element, which finds one that has both moved and changed.
    pub ids: BTreeMap<String, Vec<Vec<u32>>>,
    /// The keys of the names of enums, for a change that no editor has seen. An editor collects its own.
    #[cfg(feature = "json")]
    pub enum_names: Option<std::collections::BTreeSet<u32>>,
    /// The prefixes that those had, by their owners, where the tag does not tell them.
    #[cfg(feature = "json")]
    pub enum_prefixes: BTreeMap<String, Option<String>>,
    /// Whether values have been read that it has not looked at yet.
    pub is_due: bool,
}

/// Why the save may be written only with force.
#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub error: Error,
    /// The name of an enum that it is about, as `EnumNames` keeps one. It ends when no value has that name any more.
    pub enum_name: Option<u32>,
}

impl From<Error> for Objection {
    fn from(error: Error) -> Self {
        Self { error, enum_name: None }
    }
}

impl Save {
    /// The baseline, with what the save holds now for all that it had not looked at.
    pub(crate) fn completed_baseline(&self) -> Baseline {
        let mut baseline = self.baseline.clone();
        if std::mem::take(&mut baseline.is_due) {
            let found = measures::find(self, &baseline.measures);
            baseline.measures.extend(found);
            for (array, hashes) in positions::find(self, positions::hashes_of) {
                baseline.positions.entry(array).or_insert(hashes);
            }
            for (array, ids) in positions::find(self, positions::ids_of) {
                baseline.ids.entry(array).or_insert(ids);
            }
        }
        baseline
    }

    /// Call this before any change.
    pub(crate) fn take_the_baseline(&mut self) {
        if self.baseline.is_due {
            self.baseline = self.completed_baseline();
        }
    }

    /// Takes the save as it is now for right, because the game has written one with these values.
    #[cfg(feature = "json")]
    pub(crate) fn start_a_new_baseline(&mut self) {
        self.baseline = Baseline { is_due: true, ..Baseline::default() };
    }
}

/// Calls `visit` with every property list, and the tags of the properties that lead to it.
fn each_list<'a>(root: &'a Properties, visit: &mut dyn FnMut(&[&Tag], &'a Properties)) {
    fn go_through<'a>(
        contents: Contents<'a>,
        above: &mut Vec<&'a Tag>,
        visit: &mut dyn FnMut(&[&Tag], &'a Properties),
    ) {
        contents.for_each_unpacked(|child| {
            if child.value.contents().is_empty() {
                return;
            }
            let depth = above.len();
            above.extend(child.tag.map(|tag| &**tag));
            if let Value::Struct(list) = child.value {
                visit(above, list);
            }
            go_through(child.value.contents(), above, visit);
            above.truncate(depth);
        });
    }
    visit(&[], root);
    go_through(root.contents(), &mut Vec::new(), visit);
}
