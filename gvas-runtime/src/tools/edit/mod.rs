//! Setting values from text, as `gvas set` does.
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

mod grow;
mod parse;
mod places;

use crate::error::Result;
use crate::json::catalog::Catalog;
use crate::limits::Limits;
use crate::path::{Hop, Match, Namer, Node, Path, Selection, Step, replace, update};
use crate::property::{Properties, PropertyType, Tag, Value};
use crate::save::Save;
use crate::version::Versions;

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
    let mut catalog = places::catalog(save, options);
    let root_scope = catalog.add_scope_of(save.class_name());
    let mut editor = Editor {
        catalog,
        root_scope,
        versions: save.versions().clone(),
        limits: save.limits,
        input,
        options,
    };
    let root = save.properties_mut();
    let selection = Selection::of(Node::root(root), &path.steps)?;
    let is_one_step = selection.found.len() == 1 && selection.missed.is_empty();
    let mut outcome = Outcome::default();
    root.all_or_none(if is_one_step { 1 } else { 2 }, |root| {
        editor.run(root, path, selection).map(|done| outcome = done)
    })?;
    Ok(outcome)
}

struct Editor<'a> {
    catalog: Catalog,
    root_scope: usize,
    versions: Versions,
    limits: Limits,
    input: Input<'a>,
    options: &'a SetOptions<'a>,
}

impl Editor<'_> {
    fn run(&mut self, root: &mut Properties, path: &Path, selection: Selection) -> Result<Outcome> {
        if !self.options.all {
            selection.require_one_pick(path)?;
        }
        let mut outcome = Outcome::default();
        let mut namer = Namer::default();
        for hops in &selection.found {
            let old = Match::at(Node::root(root), hops, &mut namer).map(Match::into_owned);
            self.assign(root, hops, path)?;
            outcome.edits.extend(
                old.and_then(|old| {
                    edit_at(root, hops, old.path.clone(), Some(old.into_value().into_owned()))
                }),
            );
        }
        for (hops, at) in &selection.missed {
            let rest = &path.steps[*at..];
            let is_optional = path.steps[..*at].contains(&Step::Every) && rest != [Step::Append];
            match (!is_optional).then(|| self.grow(root, hops.clone(), rest, path)).transpose()?.flatten() {
                Some(hops) => outcome.edits.extend(edit_at(
                    root,
                    &hops,
                    Namer::default().path(Node::root(root), &hops),
                    None,
                )),
                None => outcome.skipped += 1,
            }
        }
        if outcome.edits.is_empty() { Err(selection.not_found(Node::root(root), path)) } else { Ok(outcome) }
    }

    fn assign(&mut self, root: &mut Properties, hops: &[Hop], path: &Path) -> Result<()> {
        let place = self.place_at(root, hops);
        let new = Node::root(root)
            .at(hops, &mut |node| self.parse_for(node, place))
            .transpose()
            .map_err(|error| error.in_path(path))?;
        new.into_iter().flatten().try_for_each(|(side, value)| {
            let hops: Vec<_> = hops.iter().copied().chain(side).collect();
            update(root, &hops, &mut |old| match old {
                Value::Optional(_) | Value::Opaque(_) => {
                    *old = value.clone();
                    Ok(())
                }
                _ => replace(old, value.clone()),
            })
        })
    }
}

fn edit_at(root: &Properties, hops: &[Hop], path: Path, old: Option<Value>) -> Option<Edit> {
    let new = Node::root(root).at(hops, &mut |node| match node.held {
        crate::path::Held::Entry(entry) => Some(entry.value.clone()),
        _ => node.value().cloned(),
    });
    Some(Edit { path, before: old, after: new.flatten()? })
}
