//! Changes a tree at a path. A change that fails leaves the tree as it was.

use super::descend::{Check, KeyGuard, gone, lend, update, update_with, with_contents};
use super::keep::{keep_what_is_not_said, qualify_among};
use super::{Hop, Namer, Node, Path, Selection, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Kind, Properties, Value, coerce, count_duplicates, edit, retain_positions};
use std::collections::{BTreeMap, BTreeSet};

impl Properties {
    /// Replaces what a [`Path`] matches, and returns how many values that was. The type stays: a
    /// number or string that fits is converted to it, a double is rounded to a float, and anything
    /// else is refused.
    /// `[+]` appends to an array or a set.
    ///
    /// An enum's name gets the old one's prefix if it has none. What is opaque inside the old value, and
    /// the keys that a set or a map removes from its default, stay unless the new value has its own.
    ///
    /// A selection by content must pick one element; [`set_all`](Self::set_all) takes several.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<usize> {
        self.set_matches(path.parse()?, &value.into(), false)
    }

    /// Like [`set`](Self::set), for every element that a selection by content picks.
    pub fn set_all(&mut self, path: &str, value: impl Into<Value>) -> Result<usize> {
        self.set_matches(path.parse()?, &value.into(), true)
    }

    /// Runs `change` on the one value at a [`Path`].
    pub fn update<R>(&mut self, path: &str, change: impl FnOnce(&mut Value) -> R) -> Result<R> {
        let mut change = Some(change);
        let mut outcome = None;
        let hops = self.only_target(path)?;
        self.update_each(&[hops], |value| outcome = change.take().map(|change| change(value)))?;
        outcome.ok_or_else(|| gone().in_path(path))
    }

    /// Runs `change` on every value that a [`Path`] matches, and returns how many that was, which may
    /// be none. If a set or a map would gain a duplicate, nothing is changed.
    ///
    /// ```
    /// # use gvas_runtime::{Properties, Property, Value, property::Array};
    /// # let mut root = Properties::from_iter([Property::new("Scores", Array::from_iter([3, 5]))?]);
    /// root.update_all("Scores[*]", |score| {
    ///     if let Value::Int(score) = score {
    ///         *score *= 2;
    ///     }
    /// })?;
    /// assert_eq!(root["Scores"].to_string(), "[6, 10]");
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn update_all(&mut self, path: &str, change: impl FnMut(&mut Value)) -> Result<usize> {
        let path: Path = path.parse()?;
        let targets = Selection::of(Node::root(self), path.steps())?.found;
        self.update_each(&targets, change)?;
        Ok(targets.len())
    }

    /// The one value at a [`Path`], to change it.
    ///
    /// Some values cannot be lent: an element of a packed array, a field of a native struct, and
    /// anything in a key or a set. [`update`](Self::update) reaches those too.
    pub fn get_mut(&mut self, path: &str) -> Result<&mut Value> {
        let hops = self.only_target(path)?;
        let value = match &hops[..] {
            [Hop::Member(position), rest @ ..] => lend(&mut self.items[*position].value, rest),
            _ => None,
        };
        value.ok_or_else(|| {
            Error::new(ErrorKind::Refused, "this value cannot be lent to be changed; use `update`")
                .in_path(path)
        })
    }

    /// Removes the properties, elements or entries that a [`Path`] matches, and returns their paths.
    ///
    /// A selection by content must pick one element; [`remove_all`](Self::remove_all) takes several.
    pub fn remove(&mut self, path: &str) -> Result<Vec<Path>> {
        self.remove_matches(&path.parse()?, false)
    }

    /// Like [`remove`](Self::remove), for every element that a selection by content picks.
    pub fn remove_all(&mut self, path: &str) -> Result<Vec<Path>> {
        self.remove_matches(&path.parse()?, true)
    }

    /// Runs a caller's closure on each target. Only the end result must be free of new duplicates.
    fn update_each(&mut self, targets: &[Vec<Hop>], mut change: impl FnMut(&mut Value)) -> Result<()> {
        self.change_each(targets, |_, value| {
            change(value);
            Ok(())
        })
    }

    /// Runs `change` on each target, with its position among them. If one fails, nothing is changed.
    fn change_each(
        &mut self,
        targets: &[Vec<Hop>],
        mut change: impl FnMut(usize, &mut Value) -> Result<()>,
    ) -> Result<()> {
        if let [only] = targets
            && !only.is_empty()
        {
            return update(self, only, &mut |value| change(0, value));
        }
        let guard = KeyGuard::new(self, targets.iter());
        // Even one change to the root needs a copy to go back to.
        self.all_or_none(!targets.is_empty(), |root| {
            for (position, hops) in targets.iter().enumerate() {
                update_with(root, hops, Check::Later, &mut |value| change(position, value))?;
            }
            guard.check(root)
        })
    }

    fn only_target(&self, path: &str) -> Result<Vec<Hop>> {
        Selection::required(Node::root(self), &path.parse()?)?
            .into_only(path, |_| "several values match".to_owned())
    }

    fn targets(&self, path: &Path, takes_all: bool) -> Result<Vec<Vec<Hop>>> {
        let selection = Selection::required(Node::root(self), path)?;
        if !takes_all {
            selection.require_one_pick(path)?;
        }
        Ok(selection.found)
    }

    /// Runs `run`, and goes back to a copy if it fails. A single [`update`] undoes itself, and needs none.
    pub(crate) fn all_or_none(
        &mut self,
        needs_a_copy: bool,
        run: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let before = needs_a_copy.then(|| self.clone());
        run(self).inspect_err(|_| before.into_iter().for_each(|before| *self = before))
    }

    fn set_matches(&mut self, path: Path, value: &Value, takes_all: bool) -> Result<usize> {
        let appends = path.steps().last() == Some(&Step::Append);
        let path = if appends { path.parent().unwrap_or_default() } else { path };
        let targets = self.targets(&path, takes_all)?;
        let element_of = |hops: &Vec<Hop>| {
            Node::root(self)
                .at(hops, &mut |node| node.opened(|node| node.layout.inner().kind()))
                .unwrap_or(Kind::Unknown)
        };
        let elements: Vec<_> = targets.iter().map(element_of).collect();
        self.change_each(&targets, |position, old| match appends {
            true => with_contents(old, |container| append(container, value.clone(), elements[position])),
            false => replace(old, value.clone()),
        })?;
        Ok(targets.len())
    }

    fn remove_matches(&mut self, path: &Path, takes_all: bool) -> Result<Vec<Path>> {
        let targets = self.targets(path, takes_all)?;
        let mut namer = Namer::default();
        let paths = targets.iter().map(|hops| namer.path(Node::root(self), hops)).collect();

        // Each container is gone through once, however many of its children go.
        let mut children: BTreeMap<Vec<Hop>, BTreeSet<Hop>> = BTreeMap::new();
        for hops in &targets {
            let (parent, child) = split_off_child(hops)?;
            children.entry(parent.to_vec()).or_default().insert(child);
        }
        // Last first, so that the positions of the others stay valid.
        let (parents, children): (Vec<_>, Vec<_>) = children.into_iter().rev().unzip();
        self.change_each(&parents, |position, parent| remove_children(parent, &children[position]))?;
        Ok(paths)
    }
}

pub(crate) fn replace(old: &mut Value, new: Value) -> Result<()> {
    let is_bytes = |value: &Value| value.as_array().is_some_and(|array| array.as_bytes().is_some());
    let target = match (&*old, new.kind()) {
        (Value::Nested(_), _) if is_bytes(&new) => old,
        (Value::Array(_), Kind::Nested) if is_bytes(old) => {
            *old = new;
            return Ok(());
        }
        (_, kind) if kind == old.kind() => old,
        _ => old.content_mut(),
    };
    let kind = if matches!(target, Value::Nested(_)) { Kind::Array } else { target.kind() };
    let is_a_name_as_text = new.kind() != Kind::Enum;
    let mut new = coerce(new, kind)?;
    if is_a_name_as_text {
        qualify_among(&mut new, [&*target].into_iter());
    }
    keep_what_is_not_said(target, &mut new);
    if count_duplicates(new.distinct_keys()) > count_duplicates(target.distinct_keys()) {
        return Err(Error::new(ErrorKind::Duplicate, "the new value holds a duplicate"));
    }
    *target = new;
    Ok(())
}

fn append(container: &mut Value, element: Value, declared: Kind) -> Result<()> {
    let shown = Some(container.layout().inner().kind()).filter(|kind| *kind != Kind::Unknown);
    let mut element = coerce(element, shown.unwrap_or(declared));
    if let Ok(element) = &mut element {
        qualify_among(element, container.children().map(|child| child.value));
    }
    match container {
        Value::Array(array) => element.map(|element| array.push(element)),
        Value::Set(set) => set.insert(element?),
        other => Err(Error::mismatch("an array or a set to append to", other.kind_name())),
    }
}

fn split_off_child(hops: &[Hop]) -> Result<(&[Hop], Hop)> {
    match hops {
        [parent @ .., child @ Hop::Element(_), Hop::Value]
        | [parent @ .., child @ (Hop::Element(_) | Hop::Member(_) | Hop::Removed(_))] => Ok((parent, *child)),
        _ => {
            Err(Error::new(ErrorKind::Refused, "only a property, an element or a whole entry can be removed"))
        }
    }
}

pub(crate) fn remove_children(parent: &mut Value, children: &BTreeSet<Hop>) -> Result<()> {
    let keeps = |hop: fn(usize) -> Hop| move |position| !children.contains(&hop(position));
    with_contents(parent, |parent| {
        if let Some(removed) = parent.contents_mut().into_removed() {
            removed.retain_positions(&keeps(Hop::Removed));
        }
        match parent {
            Value::Struct(members) => {
                edit(&mut members.items, |items| retain_positions(items, &keeps(Hop::Member)))
            }
            Value::Array(array) => array.retain_positions(&keeps(Hop::Element)),
            Value::Set(set) => set.elements.retain_positions(&keeps(Hop::Element)),
            Value::Map(map) => retain_positions(&mut map.entries, &keeps(Hop::Element)),
            _ => {}
        }
        Ok(())
    })
}
