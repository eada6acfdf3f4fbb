//! Values cut to one short line, for people.

use gvas_runtime::edit::Edit;
use gvas_runtime::json::Plain;
use gvas_runtime::{Path, Value};

const LONGEST: usize = 120;

pub fn preview(value: &Value) -> String {
    Plain::from(value).preview()
}

/// The whole JSON if it is short, else a preview.
fn brief(value: &Value) -> String {
    let is_small = match value {
        Value::Struct(members) => members.census().properties <= 8,
        Value::Array(array) => array.len() <= 8,
        Value::Set(set) => set.len() <= 8,
        _ => false,
    };
    is_small
        .then(|| Plain::from(value).to_string())
        .filter(|json| json.len() <= LONGEST)
        .unwrap_or_else(|| preview(value))
}

/// `path: old -> new`. A value that changed its type is shown with both types.
pub fn change_line(path: &Path, old: Option<&Value>, new: Option<&Value>) -> String {
    let is_retyped = old.zip(new).is_some_and(|(old, new)| old.kind_name() != new.kind_name());
    let shown = |value: Option<&Value>| match value {
        None => "(absent)".to_owned(),
        Some(value) if is_retyped => format!("{} {}", value.kind_name(), brief(value)),
        Some(value) => brief(value),
    };
    format!("{path}: {} -> {}", shown(old), shown(new))
}

pub fn edit_line(edit: &Edit) -> String {
    change_line(&edit.path, edit.before.as_ref(), Some(&edit.after))
}
