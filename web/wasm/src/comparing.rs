//! What differs between two open saves, as `gvas diff` lists it.

use crate::listing::Listing;
use crate::{Editor, Outcome};
use gvas_runtime::{Error, printable};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Editor {
    /// `Differences`: those whose path or values contain `filter`.
    pub fn differences(&self, other: &Self, filter: &str, start: usize) -> Outcome<String> {
        let (ours, theirs) = (self.document.save(), other.document.save());
        let filter = filter.to_lowercase();
        let (mut listing, mut unfiltered) = (Listing::from(start), 0);
        ours.properties().diff_each(theirs.properties(), |change| {
            for difference in change.in_words() {
                unfiltered += 1;
                // An element may stand at another position in the other save, and the jump is into this one.
                let path = difference.old_path.as_ref().unwrap_or(&difference.path).as_str();
                let [here, there] = difference.sides.each_ref().map(|side| side.as_deref().map(printable));
                let texts = [Some(path), here.as_deref(), there.as_deref()];
                if texts.into_iter().flatten().any(|text| text.to_lowercase().contains(&filter)) {
                    listing.add(|| json!({"path": path, "here": here, "there": there}));
                }
            }
            Ok::<(), Error>(())
        })?;
        let outside =
            ours.other_difference(theirs, unfiltered == 0)?.map(|difference| difference.to_string());
        Ok(json!({"listing": listing.into_json(), "unfiltered": unfiltered, "outside": outside}).to_string())
    }
}
