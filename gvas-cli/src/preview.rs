//! Values cut to one short line, for people.

use gvas_runtime::edit::Edit;
use gvas_runtime::json::{Plain, contrast};
use gvas_runtime::property::PropertyType;
use gvas_runtime::{Change, Match, Path, Value};
use std::borrow::Cow;

const LONGEST: usize = 120;

pub fn preview(value: &Value) -> String {
    Plain::from(value).preview()
}

/// The whole JSON, if it is short.
fn whole(value: &Value) -> Option<String> {
    let is_small = match value {
        Value::Struct(members) => members.census().properties <= 8,
        Value::Array(array) => array.len() <= 8,
        Value::Set(set) => set.len() <= 8,
        _ => false,
    };
    is_small.then(|| Plain::from(value).to_string()).filter(|json| json.len() <= LONGEST)
}

/// The old side and the new. Long values are cut to the part in which they differ.
fn sides(old: Option<&Value>, new: Option<&Value>) -> [String; 2] {
    let brief = |value: Option<&Value>| {
        value.map_or("(absent)".to_owned(), |value| whole(value).unwrap_or_else(|| preview(value)))
    };
    match old.zip(new) {
        Some((old, new)) if old.kind_name() != new.kind_name() => {
            [old, new].map(|value| format!("{} {}", value.kind_name(), brief(Some(value))))
        }
        Some((old, new)) if whole(old).is_none() && whole(new).is_none() => contrast(old, new),
        _ => [old, new].map(brief),
    }
}

/// `path: old -> new`.
pub fn edit_line(edit: &Edit) -> String {
    let [old, new] = sides(edit.before.as_ref(), Some(&edit.after));
    format!("{}: {old} -> {new}", edit.path)
}

/// The same for a difference. Where the bytes around some properties differ, the properties that differ too follow it.
pub fn change_lines(above: &Path, change: &Change<'_>) -> Vec<String> {
    let path =
        if above.is_empty() { Cow::Borrowed(change.path()) } else { Cow::Owned(above.join(change.path())) };
    let [before, after] = [change.before(), change.after()];
    let [old, new] = [before, after].map(|side| side.map(Match::value));
    let mut shown = sides(old, new);
    let types = [before, after].map(|side| side.and_then(Match::property_type));
    let is_of_one_kind = old.map(Value::kind_name) == new.map(Value::kind_name);
    if let [Some(old_type), Some(new_type)] = types
        && is_of_one_kind
        && old_type != new_type
        && let [old_type, new_type] = [old_type, new_type].map(PropertyType::summary)
        && old_type != new_type
    {
        shown = [format!("{old_type} {}", shown[0]), format!("{new_type} {}", shown[1])];
    }
    let mut lines = vec![format!("{path}: {} -> {}", shown[0], shown[1])];
    if let Some((old, new)) = old.and_then(Value::as_properties).zip(new.and_then(Value::as_properties)) {
        lines.extend(old.diff(new).iter().flat_map(|inner| change_lines(&path, inner)));
    }
    lines
}
