//! Changes a tree at a path. A change that fails leaves the tree as it was.

use super::{Hop, Namer, Node, Path, Selection, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::property::unfold::fold;
use crate::property::{Kind, Properties, Value, coerce, count_duplicates, edit, require_distinct};

type Change<'a> = &'a mut dyn FnMut(&mut Value) -> Result<()>;

/// Runs `change` on the value that `hops` lead to; the root is handed over as a struct. No set or
/// map on the way may gain a duplicate.
pub(crate) fn update(root: &mut Properties, hops: &[Hop], change: Change<'_>) -> Result<()> {
    let mut value = Value::Struct(std::mem::take(root));
    let outcome = descend(&mut value, hops, change);
    if let Value::Struct(properties) = value {
        *root = properties;
    }
    outcome.map_err(|error| error.in_path(Namer::default().path(Node::root(root), hops)))
}

/// Runs `change` on what is inside any wrappers, with a native struct unfolded into its fields.
pub(crate) fn with_contents(value: &mut Value, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<()> {
    let content = value.content_mut();
    let Value::Native(native) = content else { return change(content) };
    let Some(mut view) = native.unfolded() else { return change(content) };
    change(&mut view)?;
    let mut folded = native.kind().zero();
    fold(folded.fields(), &view).map(|()| *native = folded)
}

fn descend(value: &mut Value, hops: &[Hop], change: Change<'_>) -> Result<()> {
    let gone = || Error::new(ErrorKind::NotFound, "the value is no longer there");
    if hops.is_empty() {
        return change(value);
    }
    match (value.content_mut(), hops) {
        (native @ Value::Native(_), _) => with_contents(native, |view| {
            if matches!(view, Value::Native(_)) { Err(gone()) } else { descend(view, hops, change) }
        }),
        (Value::Struct(members), [Hop::Member(position), rest @ ..]) => {
            descend(&mut members.items.get_mut(*position).ok_or_else(gone)?.value, rest, change)
        }
        (Value::Array(array), [Hop::Element(position), rest @ ..]) => {
            array.update(*position, |element| descend(element, rest, change)).ok_or_else(gone)?
        }
        (Value::Set(set), [Hop::Element(position), rest @ ..]) => {
            let mut element = set.elements.get(*position).ok_or_else(gone)?.into_owned();
            descend(&mut element, rest, change)?;
            require_new(set.iter(), *position, &element)?;
            set.elements.update(*position, |old| *old = element).ok_or_else(gone)
        }
        (Value::Map(map), [Hop::Element(position), Hop::Key, rest @ ..]) => {
            let mut key = map.entries.get(*position).ok_or_else(gone)?.key.clone();
            descend(&mut key, rest, change)?;
            require_new(map.keys(), *position, &key)?;
            map.entries[*position].key = key;
            Ok(())
        }
        (container, [Hop::Removed(position), rest @ ..]) => {
            let removed = container.contents_mut().into_removed().ok_or_else(gone)?;
            removed.update(*position, |key| descend(key, rest, change)).ok_or_else(gone)?
        }
        // A whole entry stands for its value.
        (Value::Map(map), [Hop::Element(position), rest @ ..]) => descend(
            &mut map.entries.get_mut(*position).ok_or_else(gone)?.value,
            rest.get(1..).unwrap_or_default(),
            change,
        ),
        _ => Err(gone()),
    }
}

/// The value that `hops` lead to, if the tree holds it as a value that is free to change.
fn lend<'a>(value: &'a mut Value, hops: &[Hop]) -> Option<&'a mut Value> {
    if hops.is_empty() {
        return Some(value);
    }
    match (value.content_mut(), hops) {
        (Value::Struct(members), [Hop::Member(position), rest @ ..]) => {
            lend(&mut members.items.get_mut(*position)?.value, rest)
        }
        (Value::Array(array), [Hop::Element(position), rest @ ..]) => {
            lend(array.unpacked_mut().get_mut(*position)?, rest)
        }
        (
            Value::Map(map),
            [Hop::Element(position), Hop::Value, rest @ ..] | [Hop::Element(position), rest @ ..],
        ) => lend(&mut map.entries.get_mut(*position)?.value, rest),
        _ => None,
    }
}

fn require_new<V: std::borrow::Borrow<Value>>(
    keys: impl Iterator<Item = V>,
    position: usize,
    new: &Value,
) -> Result<()> {
    let identity = new.identity();
    let same: Vec<_> =
        keys.enumerate().filter(|(_, key)| key.borrow().identity() == identity).map(|(at, _)| at).collect();
    if same.is_empty() || same.contains(&position) { Ok(()) } else { require_distinct([new, new], 0) }
}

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
        let hops = &self.only_target(path)?;
        update(self, hops, &mut |value| {
            outcome = change.take().map(|change| change(value));
            Ok(())
        })?;
        outcome.ok_or_else(|| Error::new(ErrorKind::NotFound, "the value is no longer there").in_path(path))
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
    pub fn update_all(&mut self, path: &str, mut change: impl FnMut(&mut Value)) -> Result<usize> {
        let path: Path = path.parse()?;
        let targets = Selection::of(Node::root(self), path.steps())?.found;
        let mut change = |value: &mut Value| {
            change(value);
            Ok(())
        };
        self.all_or_none(targets.len(), |root| {
            targets.iter().try_for_each(|hops| update(root, hops, &mut change))
        })?;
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

    fn only_target(&self, path: &str) -> Result<Vec<Hop>> {
        let found = Selection::required(Node::root(self), &path.parse()?)?.found;
        let [hops] = <[_; 1]>::try_from(found)
            .map_err(|_| Error::new(ErrorKind::Ambiguous, "several values match").in_path(path))?;
        Ok(hops)
    }

    fn targets(&self, path: &Path, takes_all: bool) -> Result<Vec<Vec<Hop>>> {
        let selection = Selection::required(Node::root(self), path)?;
        if !takes_all {
            selection.require_one_pick(path)?;
        }
        Ok(selection.found)
    }

    /// One change undoes itself on failure; several need a copy to go back to.
    pub(crate) fn all_or_none(
        &mut self,
        changes: usize,
        run: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let before = (changes > 1).then(|| self.clone());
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
        self.all_or_none(targets.len(), |root| targets.iter().try_for_each(|hops| set_one(root, hops)))?;
        Ok(targets.len())
    }

    fn remove_matches(&mut self, path: &Path, takes_all: bool) -> Result<Vec<Path>> {
        let targets = self.targets(path, takes_all)?;
        let mut namer = Namer::default();
        let paths = targets.iter().map(|hops| namer.path(Node::root(self), hops)).collect();
        // Last first, so that the positions of the others stay valid.
        self.all_or_none(targets.len(), |root| targets.iter().rev().try_for_each(|hops| remove(root, hops)))?;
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
