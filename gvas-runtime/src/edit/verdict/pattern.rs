//! The paths in a profile, which are compared with other paths and not with a tree.

use crate::error::{Error, ErrorKind, Result};
use crate::path::{Path, Step};
use crate::property::base_name;

/// A path of names, `["keys"]` and `[*]`, standing for everything at or below it.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(Path);

impl Pattern {
    pub fn parse(text: &str) -> Result<Self> {
        let path: Path = text.parse()?;
        let is_plain = |step: &Step| {
            matches!(step, Step::Name { index: 0, occurrence: None, .. } | Step::Key(_) | Step::Every)
        };
        if path.is_empty() || !path.steps().iter().all(is_plain) {
            let message = format!("a path here is made of names, `[\"keys\"]` and `[*]`; `{text}` is not");
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether `path` is at or below this pattern.
    pub fn covers(&self, path: &Path) -> bool {
        self.overlaps(path) && significant(&self.0).count() <= significant(path).count()
    }

    /// Whether `path` is at, below or above this pattern.
    pub fn overlaps(&self, path: &Path) -> bool {
        significant(&self.0).zip(significant(path)).all(|(wanted, found)| may_be(wanted, found))
    }
}

/// `Map[3].value.Door` and `Map["key"].Door` are one place, so `value` after brackets does not count.
fn significant(path: &Path) -> impl Iterator<Item = &Step> {
    let mut follows_brackets = false;
    path.steps().iter().filter(move |step| match step {
        Step::Name { name, .. } if follows_brackets && name.eq_ignore_ascii_case("value") => false,
        _ => {
            follows_brackets = !matches!(step, Step::Name { .. });
            true
        }
    })
}

fn may_be(wanted: &Step, found: &Step) -> bool {
    match (wanted, found) {
        (
            Step::Name { name: one, .. } | Step::Key(one),
            Step::Name { name: other, .. } | Step::Key(other),
        ) => base_name(one).eq_ignore_ascii_case(base_name(other)),
        (Step::Name { .. }, _) | (_, Step::Name { .. }) => false,
        // A position does not say which key is there, so it could be any.
        _ => true,
    }
}
