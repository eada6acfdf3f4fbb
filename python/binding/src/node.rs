//! A struct or a container in a document, which a view wraps. Each edit is made whole or not at all, and returns the
//! texts of its warnings.

use crate::errors::{Failure, Outcome};
use crate::save;
use crate::shared::Shared;
use crate::values::{Found, Incoming, Whole};
use gvas_runtime::Document;
use gvas_runtime::edit::{self, SetOptions};
use gvas_runtime::edit::{Handle, Item, NewValue, ScriptValue, Shape};
use gvas_runtime::{Error, ErrorKind, Path, Save, Segment, Warning};
use pyo3::prelude::*;
use std::sync::Arc;

#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Node {
    shared: Arc<Shared>,
    handle: Handle,
    shape: Shape,
}

impl Node {
    pub fn root(shared: Arc<Shared>) -> Self {
        Self { shared, handle: Handle::default(), shape: Shape::Struct }
    }

    pub fn found(&self, document: &Document, handle: Handle) -> Outcome<Found> {
        Ok(match document.item(&handle)? {
            Item::Scalar(scalar) => Found::Scalar(scalar),
            Item::Text(string, whole) => Found::Text(string, Whole(whole)),
            Item::Container(shape) => Found::Node(Self { shared: self.shared.clone(), handle, shape }),
        })
    }

    /// A value that is gone can still be copied. Otherwise `a[0], a[1] = a[1], a[0]` would lose one of the two.
    pub fn copy(&self, py: Python<'_>) -> Outcome<ScriptValue> {
        self.shared.briefly(py, |document| Ok(document.copy(&self.handle.clone().frozen())?))
    }

    fn require_to_be_there(&self, document: &Document) -> Outcome<()> {
        if !self.handle.is_frozen() && document.is_gone(&self.handle) { Err(Failure::Stale) } else { Ok(()) }
    }

    fn read<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        self.shared.briefly(py, |document| self.require_to_be_there(document).and_then(|()| work(document)))
    }

    /// The same for a path, without the GIL if it may search a container.
    fn read_along<T: Send>(
        &self,
        py: Python<'_>,
        text: &str,
        work: impl FnOnce(&mut Document, &Path) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        let along = |document: &mut Document| {
            self.require_to_be_there(document)?;
            let path = self.path_in(document, text)?;
            work(document, &path)
        };
        match text.contains(['*', '=', '<', '>']) {
            true => {
                py.detach(|| along(&mut self.shared.lock())).map_err(|failure| self.shared.in_file(failure))
            }
            false => self.shared.briefly(py, along),
        }
    }

    /// To Python, a text that is no path is a key that is not there. But one with a bracket is a mistake, which `get` must not hide.
    fn path_in(&self, document: &mut Document, text: &str) -> Result<Path, Error> {
        document.path_in(&self.handle, text).map_err(|error| match error.kind() {
            ErrorKind::Syntax if !text.contains('[') => Error::new(ErrorKind::NotFound, error.message()),
            _ => error,
        })
    }

    fn edit(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Document) -> Outcome<Vec<Warning>> + Send,
    ) -> Outcome<Vec<String>> {
        self.edit_beside(py, None, |document, _| work(document))
    }

    /// `work` also gets the save of `other`, unless that is this document.
    fn edit_beside(
        &self,
        py: Python<'_>,
        other: Option<&Shared>,
        work: impl FnOnce(&mut Document, Option<&Save>) -> Outcome<Vec<Warning>> + Send,
    ) -> Outcome<Vec<String>> {
        let cautions = py.detach(|| {
            let (mut document, other) = self.shared.lock_with(other.unwrap_or(&self.shared));
            self.require_to_be_there(&document)?;
            let mark = document.mark();
            let outcome = work(&mut document, other.as_ref().map(|other| other.save()));
            if outcome.is_err() {
                document.undo_to(mark);
            }
            document.forget_history();
            outcome
        });
        Ok(self.shared.warnings(cautions.map_err(|failure| self.shared.in_file(failure))?))
    }

    /// The child at an index, which counts from the end if it is negative.
    fn child_at(&self, document: &Document, index: isize) -> Outcome<Handle> {
        let count = document.child_count(&self.handle)?;
        let position = if index < 0 { count.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        let position = position.filter(|position| *position < count).ok_or(Failure::Index(index, count))?;
        Ok(document.child(&self.handle, position)?)
    }

    fn remove_at(&self, document: &mut Document, indexes: &[isize]) -> Outcome<Vec<Warning>> {
        let children =
            indexes.iter().map(|index| self.child_at(document, *index)).collect::<Outcome<Vec<_>>>()?;
        Ok(document.remove(&children)?)
    }
}

fn set(document: &mut Document, start: &Handle, path: &Path, value: &ScriptValue) -> Outcome<Vec<Warning>> {
    Ok(document.set(start, path, NewValue::Script(value), &SetOptions::default())?.cautions)
}

#[pymethods]
impl Node {
    #[getter]
    fn shape(&self) -> &'static str {
        match self.shape {
            Shape::Struct => "struct",
            Shape::Array => "array",
            Shape::Set => "set",
            Shape::Map => "map",
        }
    }

    #[getter]
    fn is_frozen(&self) -> bool {
        self.handle.is_frozen()
    }

    fn frozen(&self, py: Python<'_>) -> Outcome<Self> {
        let handle = self.read(py, |document| Ok(document.snapshot(&self.handle)?))?;
        Ok(Self { shared: self.shared.clone(), handle, shape: self.shape })
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) && self.handle.is_same(&other.handle)
    }

    fn path(&self, py: Python<'_>) -> Outcome<Option<String>> {
        self.read(py, |document| Ok(document.path(&self.handle).map(|path| path.to_string())))
    }

    fn type_name(&self, py: Python<'_>) -> Outcome<String> {
        self.read(py, |document| Ok(document.type_name(&self.handle)?))
    }

    fn count(&self, py: Python<'_>) -> Outcome<usize> {
        self.read(py, |document| Ok(document.child_count(&self.handle)?))
    }

    fn names(&self, py: Python<'_>) -> Outcome<Vec<String>> {
        self.read(py, |document| Ok(document.names(&self.handle)?))
    }

    fn child(&self, py: Python<'_>, index: isize) -> Outcome<Found> {
        self.read(py, |document| self.found(document, self.child_at(document, index)?))
    }

    /// The key and the value of a map's entry.
    fn entry(&self, py: Python<'_>, index: isize) -> Outcome<(Found, Found)> {
        self.read(py, |document| {
            let entry = self.child_at(document, index)?;
            let key = self.found(document, document.snapshot(&document.child(&entry, 0)?)?)?;
            Ok((key, self.found(document, document.child(&entry, 1)?)?))
        })
    }

    fn position_of_child(&self, py: Python<'_>, child: &Self) -> Outcome<Option<usize>> {
        let is_here = Arc::ptr_eq(&self.shared, &child.shared);
        self.read(py, |document| Ok(document.position_in(&self.handle, &child.handle).filter(|_| is_here)))
    }

    fn position_of_key(&self, py: Python<'_>, key: Incoming) -> Outcome<Option<usize>> {
        self.read(py, |document| Ok(document.position_of_key(&self.handle, &key.0)?))
    }

    fn get(&self, py: Python<'_>, path: &str) -> Outcome<Found> {
        self.read_along(py, path, |document, path| {
            let handle = document.only_match(&self.handle, path)?;
            self.found(document, handle)
        })
    }

    fn select(&self, py: Python<'_>, path: &str) -> Outcome<Vec<Found>> {
        self.read_along(py, path, |document, path| {
            document
                .matches(&self.handle, path)?
                .into_iter()
                .map(|handle| self.found(document, handle))
                .collect()
        })
    }

    fn paths(&self, py: Python<'_>, path: &str) -> Outcome<Vec<String>> {
        self.read_along(py, path, |document, path| {
            let handles = document.matches(&self.handle, path)?;
            Ok(handles.iter().filter_map(|handle| Some(document.path(handle)?.to_string())).collect())
        })
    }

    fn require_known_names(&self, py: Python<'_>, path: &str) -> Outcome<()> {
        self.read_along(py, path, |document, path| Ok(document.require_known_names(&self.handle, path)?))
    }

    /// Returns how many values were set, and the warnings.
    fn set(
        &self,
        py: Python<'_>,
        path: &str,
        value: Incoming,
        all: bool,
        type_name: Option<&str>,
        like: Option<&save::Document>,
    ) -> Outcome<(usize, Vec<String>)> {
        let mut count = 0;
        let warnings = self.edit_beside(py, like.map(|like| &*like.shared), |document, like| {
            let mut options = SetOptions::default();
            options.all = all;
            options.like = like;
            options.property_type = type_name.map(edit::parse_type).transpose()?;
            let path = self.path_in(document, path)?;
            let outcome = document.set(&self.handle, &path, NewValue::Script(&value.0), &options)?;
            count = outcome.edits.len();
            Ok(outcome.cautions)
        })?;
        Ok((count, warnings))
    }

    /// Returns how many values were removed, and the warnings.
    fn delete(&self, py: Python<'_>, path: &str, all: bool) -> Outcome<(usize, Vec<String>)> {
        let mut count = 0;
        let warnings = self.edit(py, |document| {
            let path = self.path_in(document, path)?;
            let (removed, cautions) = document.remove_matches(&self.handle, &path, all)?;
            count = removed.len();
            Ok(cautions)
        })?;
        Ok((count, warnings))
    }

    fn set_paths(&self, py: Python<'_>, pairs: Vec<(String, Incoming)>) -> Outcome<Vec<String>> {
        self.edit(py, |document| {
            let mut cautions = Vec::new();
            for (path, value) in &pairs {
                let path = self.path_in(document, path)?;
                cautions.extend(set(document, &self.handle, &path, &value.0)?);
            }
            Ok(cautions)
        })
    }

    fn set_children(&self, py: Python<'_>, pairs: Vec<(isize, Incoming)>) -> Outcome<Vec<String>> {
        self.edit(py, |document| {
            let mut cautions = Vec::new();
            for (index, value) in &pairs {
                let child = self.child_at(document, *index)?;
                cautions.extend(set(document, &child, &Path::new(), &value.0)?);
            }
            Ok(cautions)
        })
    }

    /// Adds each key that a map or a set lacks. In a map, one that is there gets the new value.
    fn set_keys(&self, py: Python<'_>, pairs: Vec<(Incoming, Option<Incoming>)>) -> Outcome<Vec<String>> {
        self.edit(py, |document| {
            let mut cautions = Vec::new();
            for (Incoming(key), value) in &pairs {
                let value = value.as_ref().map(|value| &value.0);
                match (document.position_of_key(&self.handle, key)?, value) {
                    (None, _) => cautions.extend(document.add_key(&self.handle, key, value)?.cautions),
                    (Some(position), Some(value)) => {
                        let old = document.child(&document.child(&self.handle, position)?, 1)?;
                        cautions.extend(set(document, &old, &Path::new(), value)?);
                    }
                    (Some(_), None) => {}
                }
            }
            Ok(cautions)
        })
    }

    /// Removes children, and then inserts values at a position, or else at the end.
    fn splice(
        &self,
        py: Python<'_>,
        removed: Vec<isize>,
        at: Option<usize>,
        values: Vec<Incoming>,
    ) -> Outcome<Vec<String>> {
        self.edit(py, |document| {
            let mut cautions = self.remove_at(document, &removed)?;
            let kept = document.child_count(&self.handle)?;
            let append = Path::new().then(Segment::Append);
            for value in &values {
                cautions.extend(set(document, &self.handle, &append, &value.0)?);
            }
            if let Some(at) = at.filter(|at| *at < kept && !values.is_empty()) {
                cautions.extend(document.move_last_to(&self.handle, values.len(), at)?);
            }
            Ok(cautions)
        })
    }

    fn reorder(&self, py: Python<'_>, sources: Vec<usize>) -> Outcome<Vec<String>> {
        self.edit(py, |document| Ok(document.reorder(&self.handle, &sources)?))
    }
}
