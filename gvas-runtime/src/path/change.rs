//! Changes a tree at a path. A change that fails leaves the tree as it was.

use super::descend::{Check, containers_above, gone, lend, update, update_with, with_contents};
use super::{Hop, Namer, Node, Path, Selection, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Kind, Properties, Value, coerce, count_duplicates, edit};
use std::collections::BTreeSet;

impl Properties {
    /// Replaces what a [`Path`] matches, and returns how many values that was. The type stays: a
    /// number or string that fits is converted to it, a double is rounded to a float, and anything
    /// else is refused.
    /// `[+]` appends to an array or a set.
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
        let mut change = |value: &mut Value| {
            change(value);
            Ok(())
        };
        if let [only] = targets
            && !only.is_empty()
        {
            return update(self, only, &mut change);
        }
        let containers: BTreeSet<_> = targets.iter().flat_map(|hops| containers_above(hops)).collect();
        let duplicates_in = |root: &Self, hops: &[Hop]| {
            Node::root(root).at(hops, &mut |node| {
                node.content().value().map(|value| count_duplicates(value.distinct_keys()))
            })
        };
        let tolerated: Vec<_> = containers.iter().map(|hops| duplicates_in(self, hops)).collect();
        // Even one change to the root needs a copy to go back to.
        self.all_or_none(!targets.is_empty(), |root| {
            targets.iter().try_for_each(|hops| update_with(root, hops, Check::Later, &mut change))?;
            match containers.iter().zip(tolerated).find(|(hops, before)| duplicates_in(root, hops) > *before)
            {
                Some((hops, _)) => {
                    Err(Error::new(ErrorKind::Duplicate, "a set or a map's keys cannot hold a duplicate")
                        .in_path(Namer::default().path(Node::root(root), hops)))
                }
                None => Ok(()),
            }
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
        let set_one = |root: &mut Self, hops: &Vec<Hop>| {
            let element =
                Node::root(root).at(hops, &mut |node| node.opened(|node| node.layout.inner().kind()));
            update(root, hops, &mut |old| match (appends, old) {
                (true, old) => with_contents(old, |container| {
                    append(container, value.clone(), element.unwrap_or(Kind::Unknown))
                }),
                (false, old) => replace(old, value.clone()),
            })
        };
        self.all_or_none(targets.len() > 1, |root| targets.iter().try_for_each(|hops| set_one(root, hops)))?;
        Ok(targets.len())
    }

    fn remove_matches(&mut self, path: &Path, takes_all: bool) -> Result<Vec<Path>> {
        let targets = self.targets(path, takes_all)?;
        let mut namer = Namer::default();
        let paths = targets.iter().map(|hops| namer.path(Node::root(self), hops)).collect();
        // Last first, so that the positions of the others stay valid.
        self.all_or_none(targets.len() > 1, |root| {
            targets.iter().rev().try_for_each(|hops| remove(root, hops))
        })?;
        Ok(paths)
    }
}

pub(crate) fn replace(old: &mut Value, new: Value) -> Result<()> {
    let is_bytes = |value: &Value| value.as_array().is_some_and(|array| array.as_bytes().is_some());
    let target = match (&*old, new.kind()) {
        (Value::Nested(_), _) if is_bytes(&new) => old,
        (_, kind) if kind == old.kind() => old,
        _ => old.content_mut(),
    };
    let kind = if matches!(target, Value::Nested(_)) { Kind::Array } else { target.kind() };
    let new = coerce(new, kind)?;
    if count_duplicates(new.distinct_keys()) > count_duplicates(target.distinct_keys()) {
        return Err(Error::new(ErrorKind::Duplicate, "the new value holds a duplicate"));
    }
    *target = new;
    Ok(())
}

fn append(container: &mut Value, element: Value, declared: Kind) -> Result<()> {
    let shown = Some(container.layout().inner().kind()).filter(|kind| *kind != Kind::Unknown);
    let coerced = |element: Value| coerce(element, shown.unwrap_or(declared));
    match container {
        Value::Array(array) => coerced(element).map(|element| array.push(element)),
        Value::Set(set) => set.insert(coerced(element)?),
        other => Err(Error::mismatch("an array or a set to append to", other.kind_name())),
    }
}

fn remove(root: &mut Properties, hops: &[Hop]) -> Result<()> {
    let (parent, position) = match hops {
        [parent @ .., Hop::Element(position), Hop::Value]
        | [parent @ .., Hop::Element(position) | Hop::Member(position)] => (parent, *position),
        _ => {
            return Err(Error::new(
                ErrorKind::Refused,
                "only a property, an element or a whole entry can be removed",
            ));
        }
    };
    let take_out = |parent: &mut Value| {
        match parent {
            Value::Struct(members) => drop(edit(&mut members.items, |items| items.remove(position))),
            Value::Array(array) => drop(array.remove(position)),
            Value::Set(set) => drop(set.elements.remove(position)),
            Value::Map(map) => drop(map.entries.remove(position)),
            _ => {}
        }
        Ok(())
    };
    update(root, parent, &mut |parent| with_contents(parent, take_out))
}
