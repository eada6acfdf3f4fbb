//! Values cut to one short line, for people.

use gvas_runtime::edit::Edit;
use gvas_runtime::json::{Plain, contrast};
use gvas_runtime::{Change, Path, Value};

pub fn preview(value: &Value) -> String {
    Plain::from(value).preview()
}

/// `path: old -> new`.
fn line(path: &Path, sides: [Option<String>; 2]) -> String {
    let [old, new] = sides.map(|side| side.unwrap_or_else(|| "(absent)".to_owned()));
    format!("{path}: {old} -> {new}")
}

pub fn edit_line(edit: &Edit) -> String {
    line(&edit.path, contrast(edit.before.as_ref(), Some(&edit.after)))
}

pub fn change_lines(change: &Change<'_>) -> Vec<String> {
    change.in_words().into_iter().map(|difference| line(&difference.path, difference.sides)).collect()
}
