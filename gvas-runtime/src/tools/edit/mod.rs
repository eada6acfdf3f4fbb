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
mod copy;
mod declared;
mod grow;
mod parse;
mod places;

use super::caution::{Caution, Review};
use crate::container;
use crate::error::Result;
use crate::json::catalog::Catalog;
use crate::nested::Focus;
use crate::path::{Check, Lookup, Node, Path, Selection};
use crate::property::{PropertyType, Tag, Value};
use crate::save::{Codec, Save};
use assign::Assignment;
use declared::EnumCheck;
use std::fmt;

pub(crate) use assign::{Belongings, Source};

/// A new value, before its type is known.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A string, name, enum, GUID or text as it is; a date or a duration in ISO 8601; anything else as JSON.
    Text(&'a str),
    /// The content of a byte array or an opaque value.
    Bytes(&'a [u8]),
    /// Any value as JSON, in the form that `gvas get` prints. Here a string has its quotes.
    Json(&'a str),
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
    /// Why the game may misread the change. An [`Editor`] gives each reason once.
    pub cautions: Vec<Caution>,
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
/// is added, with any structs above it; its tag is borrowed from another struct of the same type, or
/// made from the save's [mappings](Save::apply_mappings).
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
/// and an editor does that once, unless it is given a [`Value`] that holds properties. So fill a large
/// container with such values through [`Save::get_mut`].
pub struct Editor<'a> {
    save: &'a mut Save,
    options: &'a SetOptions<'a>,
    catalog: Option<Catalog>,
    lookup: Lookup,
    review: Review,
    /// It knows the layouts that a value given as JSON may name.
    codec: Codec,
    enum_check: Option<EnumCheck>,
}

impl<'a> Editor<'a> {
    /// An editor for a save.
    pub fn new(save: &'a mut Save, options: &'a SetOptions<'a>) -> Self {
        let codec = save.codec().cloned().unwrap_or_else(Codec::built_in);
        let enum_check = EnumCheck::of(save);
        Self {
            save,
            options,
            codec,
            enum_check,
            catalog: None,
            lookup: Lookup::default(),
            review: Review::default(),
        }
    }

    /// Sets a value from text or bytes, as [`set`] does.
    pub fn set(&mut self, path: &Path, input: Input<'_>) -> Result<Outcome> {
        self.apply(path, Source::Input(input), &Belongings::default())
    }

    /// Sets a value, which is converted to the type of its place as in [`Save::set`]. The elements of a
    /// container are not converted, and ones of the wrong type are refused on writing.
    ///
    /// A new property borrows its tag if it can. Otherwise it has the type in the options, or else the
    /// type that the value shows, which a struct or an enum does not. The game ignores a property whose
    /// name or type it does not expect, and a Blueprint member's suffix cannot be made up.
    pub fn set_value(&mut self, path: &Path, value: impl Into<Value>) -> Result<Outcome> {
        self.apply(path, Source::Value(&value.into()), &Belongings::default())
    }

    pub(crate) fn apply(
        &mut self,
        path: &Path,
        source: Source<'_>,
        belongings: &Belongings<'_>,
    ) -> Result<Outcome> {
        let root = Node::root(self.save.properties());
        let selection = Selection::with_lookup(root, path.steps(), &mut self.lookup)?;
        if self.save.is_lazy() && places::needs_tags(root, &selection) {
            // The tag to borrow may be inside any byte array.
            self.save.expand_in(&Focus::Whole)?;
            self.lookup = Lookup::default();
            return self.apply(path, source, belongings);
        }
        let cautions = self.review.cautions(root, &selection, self.save.versions());

        // If the assignment fails, the catalog is dropped with any tag that it has gained.
        let has_the_whole_catalog = self.catalog.is_some() || places::needs_tags(root, &selection);
        let mut catalog = match self.catalog.take() {
            None if has_the_whole_catalog => places::catalog(self.save, self.options),
            built => built.unwrap_or_default(),
        };
        let assignment = Assignment {
            root_scope: catalog.add_scope_of(self.save.class_name()),
            catalog: &mut catalog,
            lookup: &mut self.lookup,
            versions: self.save.versions().clone(),
            limits: self.save.limits,
            codec: &self.codec,
            enum_check: self.enum_check.as_ref(),
            source,
            belongings,
            options: self.options,
            check: if selection.found.len() + selection.missed.len() > 1 {
                Check::Later
            } else {
                Check::EachChange
            },
            undo: Vec::new(),
        };
        let mut outcome = assignment
            .run(self.save.properties_mut(), path, &selection)
            .inspect_err(|_| self.review = Review::default())?;
        outcome.cautions = cautions;
        outcome.cautions.extend(outcome.edits.iter().filter_map(what_is_lost));

        // Text can only use the tags that the catalog has, but a value brings its own.
        let brings_tags = matches!(source, Source::Value(value) if value.census().properties > 0);
        self.catalog = (has_the_whole_catalog && !brings_tags).then_some(catalog);
        Ok(outcome)
    }
}

impl fmt::Debug for Editor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Editor").finish_non_exhaustive()
    }
}

/// Says so if the old value held something that the new one has no place for.
fn what_is_lost(edit: &Edit) -> Option<Caution> {
    let before = edit.before.as_ref().filter(|before| !matches!(before, Value::Opaque(_)))?;
    let format = |value: &Value| container::recognize(value.as_array()?.as_bytes()?);
    let lost = before.census().opaque_bytes.saturating_sub(edit.after.census().opaque_bytes);
    let reason = match format(before) {
        Some(old) if format(&edit.after) != Some(old) => {
            format!("the old bytes were {old}, and the new ones are not")
        }
        _ if lost > 0 => {
            format!("{lost} opaque bytes were inside the old value, and have no place in the new one")
        }
        _ => return None,
    };
    Some(Caution::new(edit.path.clone(), reason))
}
