//! Changing a document through handles. Each change is made whole, or not at all.

use super::children::{self, Children, Taken, not_removable};
use super::handle::{Removed, position_of, stale};
use super::read::shape_of;
use super::undo::Reversal;
use super::{Document, Handle, ScriptValue};
use crate::edit::editor::{Editor, Input, Outcome, PlaceInfo, SetOptions, TypeSources, Undone, ValueSource};
use crate::error::Result;
use crate::path::{Hop, Namer, Node, Path, Segment, Warning, update, with_contents};
use crate::property::{Tag, Value};
use crate::save::Save;
use crate::warning_kind::WarningKind;
use std::collections::{BTreeMap, BTreeSet};

/// A new value, from a person or from a script.
#[derive(Clone, Copy, Debug)]
pub enum NewValue<'a> {
    /// As `gvas set` takes it.
    Typed(Input<'a>),
    /// As a script has it.
    Script(&'a ScriptValue),
}

impl Document {
    /// Sets what a path matches below a handle, as [`edit::set`](crate::edit::set) does. An empty path means the
    /// handle's own value. The tags that the game's profile lists take the place of those in the options.
    pub fn set(
        &mut self,
        start: &Handle,
        path: &Path,
        value: NewValue<'_>,
        options: &SetOptions<'_>,
    ) -> Result<Outcome> {
        let hops = self.locate_to_change(start)?;
        self.assign(hops, path, value, PlaceInfo::default(), options)
    }

    /// Makes any other change to the save, such as a patch. `change` is also given the tags that the game's profile lists.
    /// It returns its own result and the paths that it has changed, and leaves the save as it was if it fails.
    ///
    /// Such a change cannot be undone. It ends the history, and every handle but the root's.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Save, &[(String, Tag)]) -> Result<(T, Vec<Path>)>,
    ) -> Result<T> {
        let members = self.save.properties().len();
        let outcome = change(&mut self.save, &self.known_tags);
        self.type_sources =
            TypeSources::of_a_document(&self.save, super::listed_enums(self.profile.as_ref()));
        let (result, changed) = outcome?;
        self.apply_the_listed_enums();
        self.track.retire_all(members);
        changed.iter().for_each(|path| self.touch(path));
        self.forget_history();
        Ok(result)
    }

    /// Adds a key that a map lacks, with its value, or an element that a set lacks.
    pub fn add_key(
        &mut self,
        container: &Handle,
        key: &ScriptValue,
        value: Option<&ScriptValue>,
    ) -> Result<Outcome> {
        let hops = self.locate_to_change(container)?;
        let options = SetOptions::default();
        let typed_key = self
            .with_editor(&options, |editor| editor.key_for(&hops, key))
            .map_err(|error| error.in_path(self.path_at(&hops)))?;
        if self.position_of_value(&hops, &typed_key)?.is_some() {
            return Err(crate::property::duplicate(&typed_key).in_path(self.path_at(&hops)));
        }
        let place_info = PlaceInfo {
            key: Some(ValueSource::Value(&typed_key)),
            is_checked_later: true,
            ..PlaceInfo::default()
        };
        let append = Path::new().then(Segment::Append);
        self.assign(hops, &append, NewValue::Script(value.unwrap_or(key)), place_info, &options)
    }

    fn assign(
        &mut self,
        start: Vec<Hop>,
        below: &Path,
        value: NewValue<'_>,
        place_info: PlaceInfo<'_>,
        options: &SetOptions<'_>,
    ) -> Result<Outcome> {
        let above = self.path_at(&start);
        let path = above.join(below);
        let source = match value {
            NewValue::Typed(input) => ValueSource::Input(input),
            // The writer holds a save to its exact limit. This one keeps the tree shallow enough for the stack until then.
            NewValue::Script(given) if path.steps().len() + given.depth() > 2 * self.save.limits.depth => {
                return Err(crate::wire::support::too_deep(&self.save.limits));
            }
            NewValue::Script(given) => ValueSource::Script(given),
        };
        let place_info = PlaceInfo { start: (&start, above.steps().len()), ..place_info };
        let objections = self.save.objections.len();
        let apply = |this: &mut Self| {
            this.with_editor(options, |editor| editor.apply_undoably(&path, source, &place_info))
        };
        let (outcome, undone) = match apply(self) {
            // A failure makes the editor collect the tags afresh.
            Err(_) if std::mem::take(&mut self.has_new_tags) => apply(self)?,
            first_try => first_try?,
        };
        self.has_new_tags |=
            matches!(source, ValueSource::Script(given) if !matches!(given, ScriptValue::Scalar(_)));
        if self.save.objections.len() > objections {
            self.history.push(Reversal::KeepObjections(objections));
        }
        undone.into_iter().for_each(|step| self.note(step));
        outcome.edits.iter().for_each(|edit| self.touch(&edit.path));
        Ok(outcome)
    }

    pub(super) fn with_editor<R>(
        &mut self,
        options: &SetOptions<'_>,
        work: impl FnOnce(&mut Editor<'_>) -> R,
    ) -> R {
        let options = SetOptions { known: &self.known_tags, ..options.clone() };
        let mut type_sources = std::mem::take(&mut self.type_sources);
        if options.like.is_some() {
            type_sources.catalog = None;
        }
        let mut editor = Editor::resume(&mut self.save, &options, type_sources);
        let outcome = work(&mut editor);
        self.type_sources = editor.into_type_sources();
        outcome
    }

    /// Records one step of an assignment, and retires the handles into a container that it has replaced.
    fn note(&mut self, step: Undone) {
        match step {
            Undone::Added { parent, child } => {
                self.track.forget_keys_above(&parent);
                self.history.push(Reversal::Remove { parent, child });
            }
            Undone::Replaced { hops, old } => {
                self.track.forget_keys_above(&hops);
                let retired = hops.split_last().filter(|_| shape_of(Node::untyped(&old)).is_some());
                let id = retired.map(|(&hop, parent)| {
                    let gone = self.gone_from(&hops, Taken::Element(old.clone()));
                    let track = self.track.at_mut(parent);
                    let id = track.order_mut(hop).renew(position_of(hop));
                    track.child_mut(hop, id).gone = gone;
                    id
                });
                self.history.push(Reversal::Restore { hops, old, id });
            }
        }
    }

    /// `child` with the type of the place at `hops`.
    fn gone_from(&self, hops: &[Hop], child: Taken) -> Option<Removed> {
        let (layout, ty) =
            Node::root(self.save.properties()).at(hops, &mut |node| (node.layout, node.ty.cloned()))?;
        Some(Removed { child, layout, ty })
    }

    /// Removes what a path matches below a handle. A selection by content must pick one element, unless `all` is set.
    /// It returns the paths of the values that went, and why the game may misread that.
    pub fn remove_matches(
        &mut self,
        start: &Handle,
        path: &Path,
        all: bool,
    ) -> Result<(Vec<Path>, Vec<Warning>)> {
        self.locate_to_change(start)?;
        let targets = self.select(start, path, |located, selection| {
            if selection.found.is_empty() {
                return Err(selection.not_found(located.root, path));
            }
            if !all {
                selection.require_one_pick(path)?;
            }
            Ok(selection.found)
        })?;
        let (root, mut namer) = (Node::root(self.save.properties()), Namer::default());
        let paths = targets.iter().map(|hops| namer.path(root, hops)).collect();
        Ok((paths, self.remove_at(targets)?))
    }

    /// Removes properties, elements or entries, and returns why the game may misread that. The value of an entry
    /// stands for the entry.
    pub fn remove(&mut self, targets: &[Handle]) -> Result<Vec<Warning>> {
        let targets = targets.iter().map(|target| self.locate_to_change(target)).collect::<Result<_>>()?;
        self.remove_at(targets)
    }

    fn remove_at(&mut self, targets: Vec<Vec<Hop>>) -> Result<Vec<Warning>> {
        let mut groups: BTreeMap<(Vec<Hop>, bool), BTreeSet<Hop>> = BTreeMap::new();
        for hops in &targets {
            let (&child, parent) =
                hops.strip_suffix(&[Hop::Value]).unwrap_or(hops).split_last().ok_or_else(not_removable)?;
            groups.entry((parent.to_vec(), matches!(child, Hop::Removed(_)))).or_default().insert(child);
        }
        let mark = self.mark();
        let removes_a_field = targets.iter().any(|hops| self.is_a_field(hops));
        let cautions = self.review(targets);
        // Last first, so that the positions of the others stay valid.
        for ((parent, _), children) in groups.into_iter().rev() {
            let children = Vec::from_iter(children);
            let reversal = self.take_children(parent, &children).inspect_err(|_| self.undo_to(mark))?;
            self.history.push(reversal);
        }
        // A layout needs most of its fields. Otherwise only the next write would say so, long after the change.
        if removes_a_field
            && let Err(error) = self.save.to_payload()
            && error.remedy().is_none()
        {
            self.undo_to(mark);
            return Err(error);
        }
        Ok(cautions)
    }

    /// Notes the places as touched, and says what may depend on them.
    pub(super) fn review(&mut self, places: Vec<Vec<Hop>>) -> Vec<Warning> {
        if self.profile.is_some() {
            for hops in &places {
                let path = self.path_at(hops);
                self.touch(&path);
            }
        }
        // As a place that was missed, each is looked at from above only. What is inside it does not matter here.
        let missed = places.into_iter().map(|hops| (hops, 0)).collect();
        let selection = crate::path::Selection { missed, ..Default::default() };
        let mut cautions = self.type_sources.review.cautions(&self.save, &selection);
        cautions.retain(|caution| caution.kind != WarningKind::Guess);
        cautions
    }

    /// `children` ascend, and are in one list.
    pub(super) fn take_children(&mut self, parent: Vec<Hop>, children: &[Hop]) -> Result<Reversal> {
        let (&first, &last) = children.first().zip(children.last()).ok_or_else(not_removable)?;
        let positions: Vec<_> = children.iter().copied().map(position_of).collect();
        let root = Node::root(self.save.properties());
        let place_of = |child: &Hop| {
            root.at(&[&parent[..], &[*child]].concat(), &mut |node| (node.layout, node.ty.cloned()))
        };
        let places = children.iter().map(place_of).collect::<Option<Vec<_>>>().ok_or_else(stale)?;
        let mut taken = Vec::new();
        self.change_children(&parent, Some(children), |parent| {
            taken = Children::of(parent, first)?.take(&positions);
            Ok(())
        })?;

        let track = self.track.at_mut(&parent);
        let ids = children::take_from(track.order_mut(first).first_mut(position_of(last) + 1), &positions);
        for ((id, child), (layout, ty)) in ids.iter().zip(taken).zip(places) {
            track.child_mut(first, *id).gone = Some(Removed { child, layout, ty });
        }
        Ok(Reversal::PutBack { parent, first, positions, ids })
    }

    /// Runs `change` on the struct or container at `hops`, whose children may then have other positions.
    /// `removed` names the children that it takes out, if it does nothing else.
    pub(super) fn change_children(
        &mut self,
        hops: &[Hop],
        removed: Option<&[Hop]>,
        mut change: impl FnMut(&mut Value) -> Result<()>,
    ) -> Result<()> {
        update(self.save.properties_mut(), hops, &mut |parent| with_contents(parent, &mut change))?;
        self.track.forget_keys_above(hops);
        match removed {
            Some(&[Hop::Element(position)]) => self.type_sources.note_removal(hops, position),
            _ => self.type_sources.forget(hops),
        }
        Ok(())
    }
}
