//! Changes, each of which is made as `gvas set` or `gvas remove` makes it, and gives a `Change`.

use crate::{Editor, Outcome};
use gvas_runtime::edit::{Handle, NewValue};
use gvas_runtime::edit::{Input, SetOptions, parse_type};
use gvas_runtime::json::contrast;
use gvas_runtime::{Error, ErrorKind, Path, Remedy, Segment, Warning, printable};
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

    /// The names that the key and the value of a container's next element are known to take.
    pub fn choices_inside(&self, trail: &[usize]) -> Outcome<String> {
        Ok(json!(self.document.choices_inside(&self.document.row_handle(trail)?)?).to_string())
    }

    /// Each `Omitted` property of a struct.
    pub fn omitted(&mut self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        Ok(json!(self.document.omitted(&handle)?).to_string())
    }

    /// The path of a row, as the command takes it.
    pub fn path(&mut self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        Ok(self.document.path(&handle).unwrap_or_default().to_string())
    }

    /// Sets a row's value.
    pub fn set(&mut self, trail: &[usize], text: &str) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        let mark = self.document.mark();
        let change =
            self.assign(&handle, &Path::new(), NewValue::Typed(Input::Text(text)), &SetOptions::default())?;
        self.keep(change, mark, self.document.row_handle(trail)?)
    }

    /// Adds a property that the game has omitted. Its type is needed only if nothing shows it.
    pub fn insert(&mut self, trail: &[usize], name: &str, type_name: &str, text: &str) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        let path = self.document.path_in(&handle, name)?;
        if !self.document.matches(&handle, &path)?.is_empty() {
            return Err(Error::new(ErrorKind::Duplicate, "this property is already there").into());
        }
        let mut options = SetOptions::default();
        options.property_type =
            Some(type_name).filter(|name| !name.is_empty()).map(parse_type).transpose()?;
        self.append(trail, &path, NewValue::Typed(Input::Text(text)), &options)
    }

    /// Adds an element at the end, or an entry if there is a key.
    pub fn add(&mut self, trail: &[usize], key: Option<String>, text: &str) -> Outcome<String> {
        let path = Path::new().then(key.as_deref().map_or(Segment::Append, Segment::Key));
        if !self.document.matches(&self.document.row_handle(trail)?, &path)?.is_empty() {
            return Err(Error::new(ErrorKind::Duplicate, "this key is already there").into());
        }
        self.append(trail, &path, NewValue::Typed(Input::Text(text)), &SetOptions::default())
    }

    /// Adds a copy of an element at the end of its array.
    pub fn duplicate(&mut self, trail: &[usize]) -> Outcome<String> {
        let copy = self.document.copy(&self.document.row_handle(trail)?)?;
        self.append(
            parent_of(trail),
            &Path::new().then(Segment::Append),
            NewValue::Script(&copy),
            &SetOptions::default(),
        )
    }

    /// Removes an element or an entry.
    pub fn remove(&mut self, trail: &[usize]) -> Outcome<String> {
        let handle = self.document.row_handle(trail)?;
        let path = self.document.path(&handle).unwrap_or_default();
        let row = self.document.row(&handle)?;
        let mark = self.document.mark();
        let warnings = texts_of(&self.document.remove(&[handle])?);
        let change = Change { path, before: Some(row.title.unwrap_or(row.preview)), after: None, warnings };
        self.keep(change, mark, self.document.row_handle(parent_of(trail))?)
    }

    /// Where the row of a change is now. The trail is empty if a later change has removed it.
    pub fn trail_of_change(&self, number: usize) -> Vec<usize> {
        self.changes.get(number).and_then(|(_, row)| self.document.trail(row).ok()).unwrap_or_default()
    }

    /// Takes back the latest change.
    pub fn undo(&mut self) {
        if let Some((mark, _)) = self.changes.pop() {
            self.document.undo_to(mark);
            self.objections = self.document.save().objections().len();
        }
    }
}

struct Change {
    path: Path,
    before: Option<String>,
    after: Option<String>,
    warnings: Vec<String>,
}

impl Editor {
    fn append(
        &mut self,
        trail: &[usize],
        path: &Path,
        value: NewValue<'_>,
        options: &SetOptions<'_>,
    ) -> Outcome<String> {
        let container = self.document.row_handle(trail)?;
        let end = self.document.child_count(&container)?;
        let mark = self.document.mark();
        let change = self.assign(&container, path, value, options)?;
        self.keep(change, mark, self.document.child(&container, end).unwrap_or(container))
    }

    fn assign(
        &mut self,
        start: &Handle,
        path: &Path,
        value: NewValue<'_>,
        options: &SetOptions<'_>,
    ) -> Outcome<Change> {
        let known_names = self.document.enum_names();
        let outcome = self.document.set(start, path, value, options)?;
        let edit = outcome.edits.first().ok_or_else(|| Error::new(ErrorKind::NotFound, "nothing was set"))?;
        let [before, after] = contrast(edit.before.as_ref(), Some(&edit.after));
        let doubt =
            |name| format!("nothing else in this save is {name:?}, so check that the game has this name");
        let mut warnings = texts_of(&outcome.cautions);
        warnings.extend(self.document.unknown_enum_names(&known_names).into_iter().map(doubt));
        Ok(Change { path: edit.path.clone(), before, after, warnings })
    }

    /// Lists a change, or takes it back if the save can no longer be encoded, as when a layout's count is now wrong.
    fn keep(&mut self, mut change: Change, mark: usize, row: Handle) -> Outcome<String> {
        match self.document.save().to_payload() {
            Ok(_) => {}
            Err(error) if error.remedy() == Some(Remedy::AllowResizing) => {
                change.warnings.push(error.to_string())
            }
            Err(error) => {
                self.document.undo_to(mark);
                return Err(error.into());
            }
        }
        let objections = self.document.save().objections();
        change.warnings.extend(objections.iter().skip(self.objections).map(ToString::to_string));
        self.objections = objections.len();
        self.changes.push((mark, row));
        let Change { path, before, after, warnings } = change;
        let [before, after] = [before, after].map(|side| side.map(|text| printable(&text).into_owned()));
        Ok(json!({"path": path.as_str(), "before": before, "after": after, "warnings": warnings}).to_string())
    }
}

fn parent_of(trail: &[usize]) -> &[usize] {
    &trail[..trail.len().saturating_sub(1)]
}

fn texts_of(cautions: &[Warning]) -> Vec<String> {
    cautions.iter().map(ToString::to_string).collect()
}
