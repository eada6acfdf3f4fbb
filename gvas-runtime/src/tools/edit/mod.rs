//! Setting values as `gvas set` does: from text, and also where the game has omitted them.
//!
//! ```
//! use gvas_runtime::edit::{self, Input, SetOptions};
//! # use gvas_runtime::{Property, Save, version::EngineRelease};
//! # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
//! # save.properties_mut().push(Property::new("Gold", 120)?);
//!
//! let outcome = edit::set(&mut save, &"gold".parse()?, Input::Text("500"), &SetOptions::default())?;
//! assert_eq!(outcome.edits[0].before.as_ref().and_then(|before| before.as_i64()), Some(120));
//! assert_eq!(save.get("Gold")?.as_i64(), Some(500));
//! # Ok::<(), gvas_runtime::Error>(())
//! ```

mod assign;
mod grow;
mod parse;
mod places;

use crate::error::Result;
use crate::json::catalog::Catalog;
use crate::path::{Node, Path, Selection};
use crate::property::{PropertyType, Tag, Value};
use crate::save::Save;
use assign::{Assignment, Source};
use std::fmt;

/// A new value, before its type is known.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A string, name, enum, GUID or text as it is; anything else as JSON.
    Text(&'a str),
    /// The content of a byte array or an opaque value.
    Bytes(&'a [u8]),
}

/// How to set. Start from `default()` and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SetOptions<'a> {
    /// Lets a selection by content pick several elements.
    pub all: bool,
    /// A save to borrow the tag from, for a property that this one omits everywhere.
    pub like: Option<&'a Save>,
    /// More tags to borrow, each with the name of its struct or class.
    pub known: &'a [(String, Tag)],
    /// The type of a new property that has no tag to borrow. An existing one always keeps its type.
    pub property_type: Option<PropertyType>,
}

/// What [`set`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Each value that was set.
    pub edits: Vec<Edit>,
    /// Elements under `[*]` that lack the rest of the path, and were left alone.
    pub skipped: usize,
}

/// One value that was set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// A path that matches only this value.
    pub path: Path,
    /// What was there; `None` if the value is new.
    pub before: Option<Value>,
    /// What is there now.
    pub after: Value,
}

/// Sets what a path matches, keeping its type, or changes nothing.
///
/// `[+]` appends an element, and `["key"]` adds a missing map entry. A property that the game omitted
/// is added, with any structs above it; its tag is borrowed from another struct of the same type.
pub fn set(save: &mut Save, path: &Path, input: Input<'_>, options: &SetOptions<'_>) -> Result<Outcome> {
    Editor::new(save, options).set(path, input)
}

impl Save {
    /// Like [`set`](Self::set), but what the game omitted is added. It is
    /// [`Editor::set_value`] with the default options. Under `[*]` nothing is added: elements that
    /// lack the rest of the path are counted as [`skipped`](Outcome::skipped).
    ///
    /// ```
    /// # use gvas_runtime::{Save, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// assert!(save.set("Gold", 500).is_err());
    /// save.insert("Gold", 500)?;
    /// assert_eq!(save.get("Gold")?.as_i64(), Some(500));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn insert(&mut self, path: &str, value: impl Into<Value>) -> Result<Outcome> {
        Editor::new(self, &SetOptions::default()).set_value(&path.parse()?, value)
    }
}

/// Makes several changes to one save. Finding the tags to borrow means going through the whole save,
/// and an editor does that once for all changes to plain values. Each addition costs such a pass, so
/// fill a large container through [`Save::get_mut`].
pub struct Editor<'a> {
    save: &'a mut Save,
    options: &'a SetOptions<'a>,
    catalog: Option<Catalog>,
}

impl<'a> Editor<'a> {
    /// An editor for a save.
    pub fn new(save: &'a mut Save, options: &'a SetOptions<'a>) -> Self {
        Self { save, options, catalog: None }
    }

    /// Sets a value from text or bytes, as [`set`] does.
    pub fn set(&mut self, path: &Path, input: Input<'_>) -> Result<Outcome> {
        self.apply(path, Source::Input(input))
    }

    /// Sets a value, which is converted to the type of its place as in [`Save::set`]. The elements of a
    /// container are not converted, and ones of the wrong type are refused on writing.
    ///
    /// A new property borrows its tag if it can. Otherwise it has the type in the options, or else the
    /// type that the value shows, which a struct or an enum does not. The game ignores a property whose
    /// name or type it does not expect, and a Blueprint member's suffix cannot be made up.
    pub fn set_value(&mut self, path: &Path, value: impl Into<Value>) -> Result<Outcome> {
        self.apply(path, Source::Value(&value.into()))
    }

    fn apply(&mut self, path: &Path, source: Source<'_>) -> Result<Outcome> {
        let mut catalog = self.catalog.take().unwrap_or_else(|| places::catalog(self.save, self.options));
        let mut assignment = Assignment {
            root_scope: catalog.add_scope_of(self.save.class_name()),
            catalog,
            versions: self.save.versions().clone(),
            limits: self.save.limits,
            source,
            options: self.options,
        };
        let root = self.save.properties_mut();
        let selection = Selection::of(Node::root(root), path.steps())?;
        let is_one_step = selection.found.len() == 1 && selection.missed.is_empty();
        let mut outcome = Outcome::default();
        root.all_or_none(!is_one_step, |root| {
            assignment.run(root, path, selection).map(|done| outcome = done)
        })?;
        self.catalog = outcome.edits.iter().all(leaves_the_tags_alone).then_some(assignment.catalog);
        Ok(outcome)
    }
}

impl fmt::Debug for Editor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Editor").finish_non_exhaustive()
    }
}

fn leaves_the_tags_alone(edit: &Edit) -> bool {
    edit.before.as_ref().is_some_and(|before| before.contents().is_empty())
        && edit.after.contents().is_empty()
}
