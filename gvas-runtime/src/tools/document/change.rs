//! Changing a document through handles. Each change is made whole, or not at all.

use super::children::{self, Children, Taken, not_removable};
use super::handle::{Gone, position_of, stale};
use super::read::shape_of;
use super::undo::Reversal;
use super::{Document, Given, Handle};
use crate::edit::{Belongings, Editor, Input, Outcome, SetOptions, Source, Undone};
use crate::error::Result;
use crate::path::{Hop, Node, Path, Segment, update, with_contents};
use crate::property::Value;
use crate::tools::caution::Caution;
use std::collections::{BTreeMap, BTreeSet};

/// A new value, from a person or from a script.
#[derive(Clone, Copy, Debug)]
pub enum NewValue<'a> {
    /// As `gvas set` takes it.
    Typed(Input<'a>),
    /// As a script has it.
    Given(&'a Given),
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
        self.assign(hops, path, value, Belongings::default(), options)
    }

    /// Adds a key that a map lacks, with its value, or an element that a set lacks.
    pub fn add_key(&mut self, container: &Handle, key: &Given, value: Option<&Given>) -> Result<Outcome> {
        let hops = self.locate_to_change(container)?;
        let options = SetOptions::default();
        let typed_key = self
            .with_editor(&options, |editor| editor.key_for(&hops, key))
            .map_err(|error| error.in_path(self.path_at(&hops)))?;
        if self.position_of_value(&hops, &typed_key)?.is_some() {
            return Err(crate::property::duplicate(&typed_key).in_path(self.path_at(&hops)));
        }
        let belongings = Belongings {
            key: Some(Source::Value(&typed_key)),
            is_checked_later: true,
            ..Belongings::default()
        };
        let append = Path::new().then(Segment::Append);
        self.assign(hops, &append, NewValue::Given(value.unwrap_or(key)), belongings, &options)
    }

    fn assign(
        &mut self,
        start: Vec<Hop>,
        below: &Path,
        value: NewValue<'_>,
        belongings: Belongings<'_>,
        options: &SetOptions<'_>,
    ) -> Result<Outcome> {
        let above = self.path_at(&start);
        let path = above.join(below);
        let source = match value {
            NewValue::Typed(input) => Source::Input(input),
            // The writer holds a save to its exact limit. This one keeps the tree shallow enough for the stack until then.
            NewValue::Given(given) if path.steps().len() + given.depth() > 2 * self.save.limits.depth => {
                return Err(crate::wire::support::too_deep(&self.save.limits));
            }
            NewValue::Given(given) => Source::Given(given),
        };
        let belongings = Belongings { start: (&start, above.steps().len()), ..belongings };
        let apply = |this: &mut Self| {
            this.with_editor(options, |editor| editor.apply_undoably(&path, source, &belongings))
        };
        let (outcome, undone) = match apply(self) {
            // A failure makes the editor collect the tags afresh.
            Err(_) if std::mem::take(&mut self.has_new_tags) => apply(self)?,
            first_try => first_try?,
        };
        self.has_new_tags |= matches!(source, Source::Given(given) if !matches!(given, Given::Scalar(_)));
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
        let mut knowledge = std::mem::take(&mut self.knowledge);
        if options.like.is_some() {
            knowledge.catalog = None;
        }
        let mut editor = Editor::resume(&mut self.save, &options, knowledge);
        let outcome = work(&mut editor);
        self.knowledge = editor.into_knowledge();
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
    fn gone_from(&self, hops: &[Hop], child: Taken) -> Option<Gone> {
        let (layout, ty) =
            Node::root(self.save.properties()).at(hops, &mut |node| (node.layout, node.ty.cloned()))?;
        Some(Gone { child, layout, ty })
    }

    /// Removes what a path matches below a handle. A selection by content must pick one element, unless `all` is set.
    /// It returns how many values went, and why the game may misread that.
    pub fn remove_matches(
        &mut self,
        start: &Handle,
        path: &Path,
        all: bool,
    ) -> Result<(usize, Vec<Caution>)> {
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
        Ok((targets.len(), self.remove_at(targets)?))
    }

    /// Removes properties, elements or entries, and returns why the game may misread that. The value of an entry
    /// stands for the entry.
    pub fn remove(&mut self, targets: &[Handle]) -> Result<Vec<Caution>> {
        let targets = targets.iter().map(|target| self.locate_to_change(target)).collect::<Result<_>>()?;
        self.remove_at(targets)
    }

    fn remove_at(&mut self, targets: Vec<Vec<Hop>>) -> Result<Vec<Caution>> {
        let mut groups: BTreeMap<(Vec<Hop>, bool), BTreeSet<Hop>> = BTreeMap::new();
        for hops in &targets {
            // Otherwise only the next write would fail, long after the change that is to blame.
            if self.is_a_field(hops) {
                return Err(crate::property::unfold::field_left_out().in_path(self.path_at(hops)));
            }
            let (&child, parent) =
                hops.strip_suffix(&[Hop::Value]).unwrap_or(hops).split_last().ok_or_else(not_removable)?;
            groups.entry((parent.to_vec(), matches!(child, Hop::Removed(_)))).or_default().insert(child);
        }
        let mark = self.mark();
        let cautions = self.review(targets);
        // Last first, so that the positions of the others stay valid.
        for ((parent, _), children) in groups.into_iter().rev() {
            let children = Vec::from_iter(children);
            let reversal = self.take_children(parent, &children).inspect_err(|_| self.undo_to(mark))?;
            self.history.push(reversal);
        }
        Ok(cautions)
    }

    /// Notes the places as touched, and says what may depend on them.
    pub(super) fn review(&mut self, places: Vec<Vec<Hop>>) -> Vec<Caution> {
        if self.profile.is_some() {
            for hops in &places {
                let path = self.path_at(hops);
                self.touch(&path);
            }
        }
        // As a place that was missed, each is looked at from above only. What is inside it does not matter here.
        let missed = places.into_iter().map(|hops| (hops, 0)).collect();
        let selection = crate::path::Selection { missed, ..Default::default() };
        let root = Node::root(self.save.properties());
        let mut cautions = self.knowledge.review.cautions(root, &selection, self.save.versions());
        cautions.retain(|caution| !caution.is_a_guess());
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
            track.child_mut(first, *id).gone = Some(Gone { child, layout, ty });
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
            Some(&[Hop::Element(position)]) => self.knowledge.note_removal(hops, position),
            _ => self.knowledge.forget(hops),
        }
        Ok(())
    }
}
