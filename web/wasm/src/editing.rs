//! Changes, each of which is made as `gvas set` or `gvas remove` makes it, and gives a `Change`.

use crate::{Editor, Outcome};
use gvas_runtime::__private::document::{Handle, NewValue};
use gvas_runtime::edit::{Input, SetOptions};
use gvas_runtime::json::Plain;
use gvas_runtime::{Caution, Error, ErrorKind, Path, Segment, Value, printable};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Editor {
    /// A `Field`: what a row's control starts with.
    pub fn field(&self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        Ok(json!({"text": self.document.text(&handle)?, "choices": self.document.choices(&handle)?})
            .to_string())
    }

    /// The path of a row, as the command takes it.
    pub fn path(&mut self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        Ok(self.document.path(&handle).unwrap_or_default().to_string())
    }

    /// Sets a row's value.
    pub fn set(&mut self, trail: &[usize], text: &str) -> Outcome<String> {
        self.assign(&self.document.row_handle(trail)?, &Path::new(), NewValue::Typed(Input::Text(text)))
    }

    /// Adds an element at the end, or an entry if there is a key.
    pub fn add(&mut self, trail: &[usize], key: Option<String>, text: &str) -> Outcome<String> {
        let container = self.document.row_handle(trail)?;
        let path = Path::new().then(key.as_deref().map_or(Segment::Append, Segment::Key));
        if !self.document.matches(&container, &path)?.is_empty() {
            return Err(Error::new(ErrorKind::Duplicate, "this key is already there").into());
        }
        self.assign(&container, &path, NewValue::Typed(Input::Text(text)))
    }

    /// Adds a copy of an element at the end of its array.
    pub fn duplicate(&mut self, trail: &[usize]) -> Outcome<String> {
        let copy = self.document.copy(&self.document.row_handle(trail)?)?;
        let array = self.document.row_handle(&trail[..trail.len().saturating_sub(1)])?;
        self.assign(&array, &Path::new().then(Segment::Append), NewValue::Given(&copy))
    }

    /// Removes an element or an entry.
    pub fn remove(&mut self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        let path = self.document.path(&handle).unwrap_or_default();
        let before = self.document.row(&handle)?.preview;
        let mark = self.document.mark();
        let cautions = self.document.remove(&[handle])?;
        self.marks.push(mark);
        Ok(change(&path, Some(before), None, &cautions))
    }

    /// Takes back the latest change.
    pub fn undo(&mut self) {
        if let Some(mark) = self.marks.pop() {
            self.document.undo_to(mark);
        }
    }
}

impl Editor {
    fn assign(&mut self, start: &Handle, path: &Path, value: NewValue<'_>) -> Outcome<String> {
        let mark = self.document.mark();
        let outcome = self.document.set(start, path, value, &SetOptions::default())?;
        self.marks.push(mark);
        let preview = |value: &Value| Plain::from(value).preview();
        let edit = outcome.edits.first().ok_or_else(|| Error::new(ErrorKind::NotFound, "nothing was set"))?;
        Ok(change(
            &edit.path,
            edit.before.as_ref().map(preview),
            Some(preview(&edit.after)),
            &outcome.cautions,
        ))
    }
}

fn change(path: &Path, before: Option<String>, after: Option<String>, cautions: &[Caution]) -> String {
    let [before, after] = [before, after].map(|side| side.map(|text| printable(&text).into_owned()));
    let warnings: Vec<_> = cautions.iter().map(ToString::to_string).collect();
    json!({"path": path.as_str(), "before": before, "after": after, "warnings": warnings}).to_string()
}
