//! One assignment: each match of the path is assigned, and what the path misses is grown.

use super::script_value::ScriptValue;
use super::{Edit, Input, Outcome, SetOptions};
use crate::catalog::enum_rule::ListedEnums;
use crate::catalog::{Catalog, EnumNames};
use crate::error::Result;
use crate::limits::Limits;
use crate::mappings::Mappings;
use crate::path::{
    Check, Held, Hop, KeyGuard, Lookup, Namer, Node, Path, Selection, Step, remove_children, replace,
    update_with,
};
use crate::property::{Properties, Tag, Value};
use crate::save::Codec;
use crate::save::baseline::Objection;
use crate::version::Versions;
use std::sync::Arc;

/// Where the new value comes from.
#[derive(Clone, Copy)]
pub(crate) enum ValueSource<'a> {
    Input(Input<'a>),
    Value(&'a Value),
    Script(&'a ScriptValue),
}

/// Who made a value, which says how much of it may be missing or meant otherwise.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Author {
    /// A person, who may give bare names, and cannot give what they do not see.
    #[default]
    Person,
    /// The game, for another place, whose type a single value takes.
    Game,
    /// The game, for this very place, as in a patch.
    Diff,
}

/// What comes with a value, beside its path.
#[derive(Default)]
pub(crate) struct PlaceInfo<'a> {
    pub author: Author,
    /// The tag for a new property of its name.
    pub tag: Option<Arc<Tag>>,
    /// The key for a whole map entry.
    pub key: Option<ValueSource<'a>>,
    /// Whether the caller looks for duplicates in sets and maps, once after many changes.
    pub is_checked_later: bool,
    /// A place that the path leads through, and how many of its steps that takes. The search starts there.
    pub start: (&'a [Hop], usize),
}

/// One step back towards the tree as it was. Keeping these costs less than a copy of the tree.
pub(super) enum Undo {
    /// The old value at one of the places that were found, or on one side of an entry there.
    Restore { found: usize, side: Option<Hop>, old: Value },
    /// The child that was added to a parent.
    Remove(Vec<Hop>, Hop),
}

/// The same for a caller who keeps it.
pub(crate) enum Undone {
    Replaced { hops: Vec<Hop>, old: Value },
    Added { parent: Vec<Hop>, child: Hop },
}

impl Undo {
    pub fn resolve(self, selection: &Selection) -> Undone {
        match self {
            Self::Restore { found, side, old } => {
                Undone::Replaced { hops: [&selection.found[found], side.as_slice()].concat(), old }
            }
            Self::Remove(parent, child) => Undone::Added { parent, child },
        }
    }
}

pub(super) struct Assignment<'a> {
    pub catalog: &'a mut Catalog,
    pub lookup: &'a mut Lookup,
    pub root_scope: usize,
    pub versions: Versions,
    pub limits: Limits,
    /// It knows the layouts that a value given as JSON may name.
    pub codec: Codec,
    /// The names that the save held; `None` if this assignment brings in none that needs the rule for enums.
    pub enum_names: Option<&'a EnumNames>,
    pub listed_enums: &'a ListedEnums,
    pub mappings: Option<Mappings>,
    pub objections: Vec<Objection>,
    pub source: ValueSource<'a>,
    pub place_info: &'a PlaceInfo<'a>,
    pub options: &'a SetOptions<'a>,
    /// When duplicates are looked for. With many changes, that is once at the end.
    pub check: Check,
    pub undo: Vec<Undo>,
}

impl Assignment<'_> {
    /// Makes every change, or none.
    pub fn run(&mut self, root: &mut Properties, path: &Path, selection: &Selection) -> Result<Outcome> {
        if !self.options.all {
            selection.require_one_pick(path)?;
        }
        let targets = selection.found.iter().chain(selection.missed.iter().map(|(hops, _)| hops));
        let guard = (self.check == Check::Later).then(|| KeyGuard::new(root, targets));
        let outcome = self.change_all(root, path, selection).and_then(|outcome| {
            guard.map_or(Ok(()), |guard| guard.check(root))?;
            Ok(outcome)
        });
        if outcome.is_err() {
            self.take_back(root, selection);
        }
        outcome
    }

    fn change_all(&mut self, root: &mut Properties, path: &Path, selection: &Selection) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        // A path names a place as it was before the change, and an addition as it is after.
        outcome.edits.reserve(selection.found.len());
        for ((found, hops), named) in
            selection.found.iter().enumerate().zip(self.name_all(root, &selection.found))
        {
            let before = value_at(root, hops);
            self.assign(root, found, hops, path)?;
            self.apply_the_enum_rule(root, hops, hops.len(), before.as_ref(), path)?;
            outcome.edits.extend(value_at(root, hops).map(|after| Edit { path: named, before, after }));
        }
        let mut added = Vec::new();
        // In `A[*].B[name=x].C`, the `[*]` only says where to look for one element.
        let is_picked = |at: usize| {
            let last_choice = path.steps()[..at].iter().rfind(|step| step.may_pick_several());
            last_choice.is_some_and(Step::is_a_condition)
        };
        let picked = selection.missed.iter().filter(|(_, at)| is_picked(*at)).count();
        let has_one_place = picked == 1 && selection.found.is_empty();
        for (hops, at) in &selection.missed {
            let rest = &path.steps()[*at..];
            let is_one_of_all =
                path.steps()[..*at].contains(&Step::Every) && !(has_one_place && is_picked(*at));
            let is_optional = is_one_of_all && rest != [Step::Append];
            match (!is_optional).then(|| self.grow(root, hops.clone(), rest, path)).transpose()?.flatten() {
                Some(new) => {
                    self.apply_the_enum_rule(root, &new, hops.len(), None, path)?;
                    added.push(new);
                }
                None => outcome.skipped += 1,
            }
        }
        for (hops, path) in added.iter().zip(self.name_all(root, &added)) {
            outcome.edits.extend(value_at(root, hops).map(|after| Edit { path, before: None, after }));
        }
        if outcome.edits.is_empty() { Err(selection.not_found(Node::root(root), path)) } else { Ok(outcome) }
    }

    fn name_all(&mut self, root: &Properties, places: &[Vec<Hop>]) -> Vec<Path> {
        let mut namer = Namer::default();
        match places {
            [only] => vec![namer.path_with(Node::root(root), only, Some(self.lookup))],
            many => many.iter().map(|hops| namer.path(Node::root(root), hops)).collect(),
        }
    }

    fn assign(&mut self, root: &mut Properties, found: usize, hops: &[Hop], path: &Path) -> Result<()> {
        let place = self.place_at(root, hops);
        let new = Node::root(root)
            .at(hops, &mut |node| self.parse_for(node, place))
            .transpose()
            .map_err(|error| error.in_path(path))?;
        for (side, value) in new.into_iter().flatten() {
            let hops: Vec<_> = hops.iter().copied().chain(side).collect();
            self.lookup.forget(&hops);
            update_with(root, &hops, self.check, &mut |old| {
                self.undo.push(Undo::Restore { found, side, old: old.clone() });
                match (&*old, &value) {
                    _ if self.takes_nothing_over(old, &value) => {
                        *old = value.clone();
                        Ok(())
                    }
                    // These can change their kind, and hold nothing that a new value could take over.
                    (Value::Opaque(_) | Value::Optional(None), _)
                    | (Value::Optional(_), Value::Optional(None)) => {
                        *old = value.clone();
                        Ok(())
                    }
                    _ => replace(old, value.clone()),
                }
            })?;
        }
        Ok(())
    }

    /// A value that the game made says of each of its members whether it is there. A single one may still need converting.
    fn takes_nothing_over(&self, old: &Value, new: &Value) -> bool {
        let is_a_copy = matches!(self.source, ValueSource::Script(ScriptValue::Copy(_)));
        match self.place_info.author {
            Author::Diff => true,
            Author::Person if !is_a_copy => false,
            _ => old.kind() == new.kind() && !old.contents().is_empty(),
        }
    }

    fn take_back(&mut self, root: &mut Properties, selection: &Selection) {
        *self.lookup = Lookup::default();
        for step in self.undo.drain(..).rev() {
            // A step fails only if the change that it undoes did not happen.
            let _ = match step.resolve(selection) {
                Undone::Replaced { hops, old } => update_with(root, &hops, Check::Later, &mut |value| {
                    value.clone_from(&old);
                    Ok(())
                }),
                Undone::Added { parent, child } => update_with(root, &parent, Check::Later, &mut |parent| {
                    remove_children(parent, &[child].into())
                }),
            };
        }
    }
}

/// A copy of the value at `hops`. A whole entry stands for its value.
fn value_at(root: &Properties, hops: &[Hop]) -> Option<Value> {
    let copy = &mut |node: Node<'_>| match node.held {
        Held::Entry(entry) => Some(entry.value.clone()),
        _ => node.value().cloned(),
    };
    Node::root(root).at(hops, copy).flatten()
}
