//! The [`Editor`], which sets values by path and adds those that the game has omitted.

mod assign;
mod copy;
mod declared;
mod enums;
mod grow;
mod guessed;
pub(crate) mod name_table;
mod parse;
mod places;
pub(crate) mod receive;
pub(crate) mod scalar;
pub(crate) mod script_value;
mod type_sources;

use super::caution::Review;
use crate::catalog::{Catalog, EnumNames};
use crate::container;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Check, Hop, Lookup, Node, Path, Selection, Warning, qualify_among};
use crate::property::{PropertyType, Tag, Value};
use crate::save::Save;
use crate::save::baseline::Objection;
use assign::{Assignment, Undo};
use script_value::ScriptValue;
use std::fmt;

pub(crate) use assign::{Author, PlaceInfo, Undone, ValueSource};
pub(crate) use type_sources::TypeSources;

/// A new value, before its type is known.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A string, name, enum, GUID or text as it is; a date or a duration in ISO 8601; a colour as `#rrggbb`; anything else as JSON.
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
    /// The type of a new property that has no tag to borrow. An existing one keeps its type, unless that is a guess for
    /// a value with no tag.
    pub property_type: Option<PropertyType>,
    /// Takes the name of an enum that the mappings lack. The write then needs force too.
    pub force: bool,
}

/// What [`set`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Each value that was set.
    pub edits: Vec<Edit>,
    /// Elements under `[*]` that lack the rest of the path, and were left alone.
    pub skipped: usize,
    /// Why the game may misread the change, where nothing can tell. An [`Editor`] gives each reason once. What is known
    /// to be wrong is left for the write to refuse.
    pub cautions: Vec<Warning>,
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

/// A type for [`SetOptions::property_type`] as people give it: `Int`, or in full, as `ArrayProperty(NameProperty)`.
pub fn parse_type(text: &str) -> Result<PropertyType> {
    const SHORT: &str = "Bool Byte Int8 Int16 Int Int64 UInt16 UInt32 UInt64 Float Double Str Name Text Enum Object SoftObject";
    match SHORT.split(' ').find(|name| name.eq_ignore_ascii_case(text)) {
        Some(name) => format!("{name}Property").parse(),
        None if text.contains("Property") => text.parse(),
        None => Err(Error::new(
            ErrorKind::Syntax,
            format!("{text:?} is no type; use one of {SHORT}, or a full type such as StructProperty(Vector)"),
        )),
    }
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
    type_sources: TypeSources,
}

impl<'a> Editor<'a> {
    /// An editor for a save.
    pub fn new(save: &'a mut Save, options: &'a SetOptions<'a>) -> Self {
        Self::resume(save, options, TypeSources::default())
    }

    pub(crate) fn resume(save: &'a mut Save, options: &'a SetOptions<'a>, type_sources: TypeSources) -> Self {
        Self { save, options, type_sources }
    }

    pub(crate) fn into_type_sources(self) -> TypeSources {
        self.type_sources
    }

    /// Sets a value from text or bytes, as [`set`] does.
    pub fn set(&mut self, path: &Path, input: Input<'_>) -> Result<Outcome> {
        self.apply(path, ValueSource::Input(input), &PlaceInfo::default())
    }

    /// Sets a value, which is converted to the type of its place as in [`Save::set`]. The elements of a
    /// container are not converted, and ones of the wrong type are refused on writing.
    ///
    /// A new property borrows its tag if it can. Otherwise it has the type in the options, or else the
    /// type that the value shows, which a struct or an enum does not. The game ignores a property whose
    /// name or type it does not expect, and a Blueprint member's suffix cannot be made up.
    pub fn set_value(&mut self, path: &Path, value: impl Into<Value>) -> Result<Outcome> {
        self.apply(path, ValueSource::Value(&value.into()), &PlaceInfo::default())
    }

    pub(crate) fn apply(
        &mut self,
        path: &Path,
        source: ValueSource<'_>,
        place_info: &PlaceInfo<'_>,
    ) -> Result<Outcome> {
        self.run(path, source, place_info).map(|(outcome, ..)| outcome)
    }

    /// The same, with each step that it took.
    pub(crate) fn apply_undoably(
        &mut self,
        path: &Path,
        source: ValueSource<'_>,
        place_info: &PlaceInfo<'_>,
    ) -> Result<(Outcome, Vec<Undone>)> {
        let (outcome, selection, undo) = self.run(path, source, place_info)?;
        Ok((outcome, undo.into_iter().map(|step| step.resolve(&selection)).collect()))
    }

    /// What a script gave, as a key of the map or an element of the set at `hops`.
    pub(crate) fn key_for(&mut self, hops: &[Hop], given: &ScriptValue) -> Result<Value> {
        let received = self.receive_copies(given, hops, &mut Vec::new())?;
        let given = received.as_ref().unwrap_or(given);
        let needs_tags = matches!(given, ScriptValue::Pairs(_) | ScriptValue::List(_));
        let has_the_whole_catalog = self.type_sources.catalog.is_some() || needs_tags;
        let mut catalog = self.take_catalog(has_the_whole_catalog);
        let place_info = PlaceInfo::default();
        let source = ValueSource::Script(given);
        let mut assignment =
            self.type_sources.assignment(self.save, self.options, &mut catalog, source, &place_info);
        let place = assignment.place_at(self.save.properties(), hops);
        let key = Node::root(self.save.properties()).at(hops, &mut |node| {
            let place = assignment.content_place(node.value(), place);
            let mut key = assignment.convert(given, place.inner(), None)?;
            if let Some(container) = node.content().value() {
                qualify_among(&mut key, container.distinct_keys());
            }
            Ok(key)
        });
        self.type_sources.catalog = has_the_whole_catalog.then_some(catalog);
        key.unwrap_or_else(|| Err(Error::mismatch("a set or a map", "nothing")))
    }

    /// The tags that could be borrowed for the struct at `hops`, and that it lacks.
    #[cfg(feature = "compat")]
    pub(crate) fn omitted_at(&mut self, hops: &[Hop]) -> Vec<std::sync::Arc<Tag>> {
        let mut catalog = self.take_catalog(true);
        let (source, place_info) = (ValueSource::Input(Input::Text("")), PlaceInfo::default());
        let mut assignment =
            self.type_sources.assignment(self.save, self.options, &mut catalog, source, &place_info);
        let place = assignment.place_at(self.save.properties(), hops);
        let omitted = Node::root(self.save.properties()).at(hops, &mut |node| {
            let scope = assignment.content_place(node.value(), place).scope();
            let members = node.content().members()?;
            let mut met: std::collections::HashSet<_> =
                members.iter().map(|member| member.tag.base_name().to_lowercase()).collect();
            let known = assignment.catalog.scopes[scope].members.iter().map(|member| &member.tag);
            Some(known.filter(|tag| met.insert(tag.base_name().to_lowercase())).cloned().collect())
        });
        self.type_sources.catalog = Some(catalog);
        omitted.flatten().unwrap_or_default()
    }

    fn take_catalog(&mut self, is_needed: bool) -> Catalog {
        match self.type_sources.catalog.take() {
            None if is_needed => places::catalog(self.save, self.options),
            built => built.unwrap_or_default(),
        }
    }

    fn run(
        &mut self,
        path: &Path,
        source: ValueSource<'_>,
        place_info: &PlaceInfo<'_>,
    ) -> Result<(Outcome, Selection, Vec<Undo>)> {
        let root = Node::root(self.save.properties());
        let (start, taken) = place_info.start;
        let selection = Selection::below(root, start, path.steps(), taken, &mut self.type_sources.lookup)?;
        if let Some(ty) = &self.options.property_type {
            guessed::take_the_stated_type(ty, self.save, path, &selection)?;
        }
        let root = Node::root(self.save.properties());
        let needs_tags = places::needs_tags(root, &selection);
        if self.save.decoded.is_lazy && needs_tags {
            // The tag to borrow may be inside any byte array.
            self.save.finish_a_lazy_read()?;
            self.type_sources.lookup = Lookup::default();
            return self.run(path, source, place_info);
        }
        let mut cautions = self.type_sources.review.cautions(self.save, &selection);
        let is_a_copy = matches!(source, ValueSource::Script(ScriptValue::Copy(_)));
        // A patch must give the very save that it was made from.
        let may_set_an_enum =
            place_info.author != Author::Diff && (needs_tags || enums::is_an_enum_among(root, &selection));
        if may_set_an_enum {
            self.type_sources.enum_names.get_or_insert_with(|| EnumNames::of(self.save.properties()));
        }
        let received = match source {
            ValueSource::Script(given) => self.receive_copies(given, selection.first_place(), &mut cautions),
            _ => Ok(None),
        };
        let received = received.map_err(|error| error.in_path(path))?;
        let source = received.as_ref().map_or(source, ValueSource::Script);

        // If the assignment fails, the catalog is dropped with any tag that it has gained.
        let has_the_whole_catalog = self.type_sources.catalog.is_some() || needs_tags;
        let mut catalog = self.take_catalog(has_the_whole_catalog);
        let mut assignment =
            self.type_sources.assignment(self.save, self.options, &mut catalog, source, place_info);
        assignment.enum_names = assignment.enum_names.filter(|_| may_set_an_enum);
        if selection.found.len() + selection.missed.len() > 1 {
            assignment.check = Check::Later;
        }
        let outcome = assignment.run(self.save.properties_mut(), path, &selection);
        let Assignment { undo, objections, .. } = assignment;
        let mut outcome = outcome.inspect_err(|_| self.type_sources.review = Review::default())?;
        outcome.cautions = cautions;
        self.save.objections.extend(objections);
        // A script swaps two elements by copying each over the other, and a patch has checked the old value.
        if !is_a_copy && place_info.author != Author::Diff {
            self.save.objections.extend(outcome.edits.iter().filter_map(what_is_lost));
        }

        // Text can only use the tags that the catalog has, but a value brings its own. The lines of a patch do not
        // borrow from each other, and collecting the catalog again after each would take quadratic time.
        let brings_tags = place_info.author != Author::Diff
            && matches!(source, ValueSource::Value(value) if value.census().properties > 0);
        self.type_sources.catalog = (has_the_whole_catalog && !brings_tags).then_some(catalog);
        Ok((outcome, selection, undo))
    }
}

impl fmt::Debug for Editor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Editor").finish_non_exhaustive()
    }
}

/// Objects if the old value held something that the new one has no place for.
fn what_is_lost(edit: &Edit) -> Option<Objection> {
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
    Some(Error::new(ErrorKind::Refused, reason).in_path(&edit.path).into())
}
