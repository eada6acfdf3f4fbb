//! The line for the bytes after the properties.

use super::line::{Action, Line, json_of};
use super::origin::Origin;
use crate::save::Save;
use crate::save::nested::Bytes;
use serde_json::value::RawValue;

/// `None` if the two saves have the same bytes there.
pub(super) fn line(old: &Save, new: &Save) -> Option<String> {
    let [before, after] = [old, new].map(|save| Some(Bytes(save.trailer().to_vec())));
    let from = Some(Origin::new(new.versions(), Default::default()));
    let line = Line { old: before, new: after, from, ..Line::new(Action::Trailer, String::new()) };
    serde_json::to_string(&line).ok().filter(|_| old.trailer() != new.trailer())
}

/// The bytes that a line gives this save. They are not understood, so it must have the old ones, and the same versions.
pub(super) fn bytes_for(save: &Save, line: &Line<&RawValue>) -> Option<Vec<u8>> {
    let [old, new] =
        [line.old, line.new].map(|side| serde_json::from_str(json_of(side)).ok().map(|Bytes(bytes)| bytes));
    let has_the_versions = line.from.as_ref()?.home_for(save.versions()).versions.is_none();
    // A size among those bytes is worked out on writing, and the other save's would be wrong.
    let is_movable = line.change == Action::Trailer && has_the_versions && save.sizes.trailer.is_empty();
    new.filter(|new| is_movable && [old.as_deref(), Some(new)].contains(&Some(save.trailer())))
}
