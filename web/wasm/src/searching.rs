//! Finding values: by their text, by how they differ in another save, and by their path.

use crate::{Editor, Outcome};
use gvas_runtime::edit::Handle;
use gvas_runtime::json::Plain;
use gvas_runtime::{Error, Match, Path, printable};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A longer list helps nobody, so the rest are only counted.
const MOST_LISTED: usize = 300;

#[derive(Default)]
struct Listing {
    first: Vec<Value>,
    count: usize,
}

impl Listing {
    fn add(&mut self, item: impl FnOnce() -> Value) {
        self.count += 1;
        self.first.extend((self.count <= MOST_LISTED).then(item));
    }

    fn into_json(self) -> String {
        json!({"first": self.first, "count": self.count}).to_string()
    }
}

fn preview(found: &Match<'_>) -> String {
    printable(&Plain::from(found).preview()).into_owned()
}

#[wasm_bindgen]
impl Editor {
    /// A `Listing` of each `Hit`.
    pub fn find(&self, text: &str) -> Outcome<String> {
        let mut hits = Listing::default();
        self.document.save().properties().find(text, |found| {
            hits.add(|| json!({"path": found.path().as_str(), "value": preview(&found)}));
            Ok::<(), Error>(())
        })?;
        Ok(hits.into_json())
    }

    /// Opens the save to compare this one with.
    pub fn compare(&mut self, file: &[u8]) -> Outcome<()> {
        self.other = Some(self.document.save().codec().from_bytes(file)?);
        Ok(())
    }

    /// A `Listing` of each `Difference` whose path or values contain `filter`.
    pub fn differences(&self, filter: &str) -> Outcome<String> {
        let filter = filter.to_lowercase();
        let mut differences = Listing::default();
        let Some(other) = &self.other else { return Ok(differences.into_json()) };
        self.document.save().properties().diff_each(other.properties(), |change| {
            let [here, there] = [change.before(), change.after()].map(|side| side.map(preview));
            // An element may stand at another position in the other save, and the jump is into this one.
            let path = change.before().map_or(change.path(), Match::path).as_str();
            let texts = [Some(path), here.as_deref(), there.as_deref()];
            if texts.into_iter().flatten().any(|text| text.to_lowercase().contains(&filter)) {
                differences.add(|| json!({"path": path, "here": here, "there": there}));
            }
            Ok::<(), Error>(())
        })?;
        Ok(differences.into_json())
    }

    /// The trail of the value at a path, or else of the nearest above it. With `is_absent`, the search starts above it.
    pub fn trail(&mut self, path: &str, is_absent: bool) -> Outcome<Vec<usize>> {
        let paths = std::iter::successors(Some(path.parse::<Path>()?), Path::parent);
        for path in paths.skip(usize::from(is_absent)) {
            if let Some(handle) = self.document.matches(&Handle::default(), &path)?.first() {
                return Ok(self.document.trail(handle)?);
            }
        }
        Ok(Vec::new())
    }
}
