//! Tells a path that is misspelt from one that only happens to match nothing.

use super::{Document, Handle};
use crate::edit::SetOptions;
use crate::error::Result;
use crate::path::{Path, Step};

impl Document {
    /// Fails, naming the nearest, if a path matches nothing because of a name that nothing there has. An empty container, a
    /// key or a position that is not there, a condition that no element meets, and a property that is known to be
    /// [omitted](Self::omitted) are no mistakes.
    pub fn require_known_names(&mut self, start: &Handle, path: &Path) -> Result<()> {
        let steps = path.steps();
        // No condition is to hide a name after it, so each stands for every element, and its own path is tried below those.
        let mut widened = Vec::new();
        for (position, step) in steps.iter().enumerate() {
            let (Step::Filter(inside, _) | Step::Compare(inside, ..)) = step else {
                widened.push(step.clone());
                continue;
            };
            if position == 0 || !steps[position - 1].is_a_condition() {
                widened.push(Step::Every);
            }
            self.require_no_unknown_name(start, &Path::of(widened.clone()).join(inside))?;
        }
        self.require_no_unknown_name(start, &Path::of(widened))
    }

    fn require_no_unknown_name(&mut self, start: &Handle, path: &Path) -> Result<()> {
        let miss = self.select(start, path, |located, selection| {
            let furthest = selection
                .missed
                .iter()
                .rev()
                .max_by_key(|(_, at)| *at)
                .filter(|_| selection.found.is_empty());
            Ok(furthest.and_then(|(hops, at)| {
                let Step::Name { name, .. } = &path.steps()[*at] else { return None };
                Some((hops.clone(), name.clone(), located.is_gone, selection.not_found(located.root, path)))
            }))
        })?;
        let Some((hops, name, is_a_copy, error)) = miss else { return Ok(()) };
        let omitted = if is_a_copy {
            Vec::new()
        } else {
            self.with_editor(&SetOptions::default(), |editor| editor.omitted_at(&hops))
        };
        if omitted.iter().any(|tag| tag.is_called(&name)) { Ok(()) } else { Err(error) }
    }
}
