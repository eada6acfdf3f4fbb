//! Finding values by their text and by their path.

use crate::listing::Listing;
use crate::{Editor, Outcome};
use gvas_runtime::edit::Handle;
use gvas_runtime::json::Plain;
use gvas_runtime::{Match, Path, printable};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Editor {
    /// A `Listing` of each `Hit`, the exact ones first.
    pub fn find(&self, text: &str, start: usize) -> String {
        // The tree shows a string in quotes.
        let text = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|inner| !inner.is_empty())
            .unwrap_or(text);
        let listing = Listing::from(start);
        let hits = self.document.save().properties().search(text, listing.range());
        let hit = |found: &Match<'_>| json!({"path": found.path().as_str(), "value": printable(&Plain::from(found).preview())});
        listing.with(hits.matches.iter().map(hit).collect(), hits.count).into_json().to_string()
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
