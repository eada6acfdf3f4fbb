//! A difference in words, as the command and the page show it.

use super::Change;
use crate::json::contrast;
use crate::path::{Match, Path};
use crate::property::{PropertyType, Value};

/// One line of a comparison, for people. The wording of its two sides may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Where the value is: in the new tree, or in the old one if it was removed.
    pub path: Path,
    /// Where it is in the old tree, in which an element may have another position. `None` if it was added.
    pub old_path: Option<Path>,
    /// The old value and the new, each cut to the part that differs. A side that lacks the value has `None`.
    pub sides: [Option<String>; 2],
}

impl Change<'_> {
    /// The change in words. Where the bytes around some properties differ, the properties that differ too follow it.
    pub fn in_words(&self) -> Vec<Difference> {
        let matches = [self.before(), self.after()];
        let [old, new] = matches.map(|side| side.map(Match::value));
        let mut sides = contrast(old, new);
        if let [Some(old_type), Some(new_type)] = matches.map(|side| side.and_then(Match::property_type))
            && old.map(Value::kind_name) == new.map(Value::kind_name)
            && old_type != new_type
            && let types = [old_type, new_type].map(PropertyType::summary)
            && types[0] != types[1]
        {
            sides.iter_mut().flatten().zip(types).for_each(|(side, name)| *side = format!("{name} {side}"));
        }
        let old_path = self.before().map(Match::path);
        let mut lines = vec![Difference { path: self.path().clone(), old_path: old_path.cloned(), sides }];
        if let Some((old, new)) = old.and_then(Value::as_properties).zip(new.and_then(Value::as_properties)) {
            lines.extend(old.diff(new).iter().flat_map(Change::in_words).map(|inner| Difference {
                path: self.path().join(&inner.path),
                old_path: old_path.zip(inner.old_path).map(|(above, below)| above.join(&below)),
                sides: inner.sides,
            }));
        }
        lines
    }
}
