//! The bytes of a value beside its fields, as `gvas explain` gives them.

use crate::listing::Listing;
use crate::{Editor, Outcome};
use gvas_runtime::explain::Line;
use gvas_runtime::{Error, Limits, Path, printable};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// How many bytes of a field are shown, and how many of a run that nothing explains.
const MOST_OF_A_FIELD: usize = 32;
const MOST_OF_THE_UNKNOWN: usize = 256;

#[wasm_bindgen]
impl Editor {
    /// A `Listing` of each `ByteLine` at or below a path, in the save as it is now.
    pub fn explain(&self, path: &str, start: usize) -> Outcome<String> {
        let changed = (!self.changes.is_empty()).then(|| self.document.encode(true)).transpose()?;
        let file = changed.as_ref().map_or(&self.file, |changed| &changed.bytes);
        let mut listing = Listing::from(start);
        let explanation = self.document.save().codec().explain(file, &Limits::default());
        explanation.lines(Some(&path.parse::<Path>()?), |line| {
            listing.add(|| as_json(&line));
            Ok::<(), Error>(())
        })?;
        Ok(listing.into_json().to_string())
    }
}

fn as_json(line: &Line<'_>) -> Value {
    let most = if line.is_understood { MOST_OF_A_FIELD } else { MOST_OF_THE_UNKNOWN };
    json!({
        "offset": line.offset,
        "length": line.bytes.len(),
        "bytes": line.bytes[..line.bytes.len().min(most)],
        "path": line.path,
        "what": printable(line.what),
        "within": line.within.map(printable),
        "isUnderstood": line.is_understood,
    })
}
