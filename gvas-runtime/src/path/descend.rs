//! Goes down a tree by positions to change one value, and keeps sets and maps free of duplicates.

use super::{Hop, Namer, Node};
use crate::error::{Error, ErrorKind, Result};
use crate::property::unfold::fold;
use crate::property::{Properties, Value, count_duplicates, positions_of, require_distinct};
use std::collections::BTreeSet;

type Update<'a> = &'a mut dyn FnMut(&mut Value) -> Result<()>;

/// When a set or a map is checked for duplicates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    EachChange,
    /// The caller checks once, after all its changes.
    Later,
}

/// Runs `change` on the value that `hops` lead to; the root is handed over as a struct. No set or
/// map on the way may gain a duplicate.
pub(crate) fn update(root: &mut Properties, hops: &[Hop], change: Update<'_>) -> Result<()> {
    update_with(root, hops, Check::EachChange, change)
}

pub(crate) fn update_with(
    root: &mut Properties,
    hops: &[Hop],
    check: Check,
    change: Update<'_>,
) -> Result<()> {
    let outcome = match hops {
        [] => update_root(root, change),
        _ => descend_into_list(root, hops, check, change),
    };
    outcome.map_err(|error| error.in_path(Namer::default().path(Node::root(root), hops)))
}

/// If `change` puts anything else in the root's place, the caller must bring back a copy.
fn update_root(root: &mut Properties, change: Update<'_>) -> Result<()> {
    let mut value = Value::Struct(std::mem::take(root));
    let outcome = change(&mut value);
    let Value::Struct(properties) = value else {
        return Err(Error::mismatch("the root to stay a struct", value.kind_name()));
    };
    *root = properties;
    outcome
}

pub(super) fn gone() -> Error {
    Error::new(ErrorKind::NotFound, "the value is no longer there")
}

fn descend_into_list(members: &mut Properties, hops: &[Hop], check: Check, change: Update<'_>) -> Result<()> {
    let [Hop::Member(position), rest @ ..] = hops else { return Err(gone()) };
    descend(&mut members.items.get_mut(*position).ok_or_else(gone)?.value, rest, check, change)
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

fn descend(value: &mut Value, hops: &[Hop], check: Check, change: Update<'_>) -> Result<()> {
    if hops.is_empty() {
        return change(value);
    }
    match (value.content_mut(), hops) {
        (native @ Value::Native(_), _) => with_contents(native, |view| {
            if matches!(view, Value::Native(_)) { Err(gone()) } else { descend(view, hops, check, change) }
        }),
        (Value::Struct(members), _) => descend_into_list(members, hops, check, change),
        (Value::Array(array), [Hop::Element(position), rest @ ..]) => {
            array.update(*position, |element| descend(element, rest, check, change)).ok_or_else(gone)?
        }
        (Value::Set(set), [Hop::Element(position), rest @ ..]) => {
            let mut element = set.elements.get(*position).ok_or_else(gone)?.into_owned();
            descend(&mut element, rest, check, change)?;
            if check == Check::EachChange {
                require_new(set.iter(), *position, &element)?;
            }
            set.elements.update(*position, |old| *old = element).ok_or_else(gone)
        }
        (Value::Map(map), [Hop::Element(position), Hop::Key, rest @ ..]) => {
            let mut key = map.entries.get(*position).ok_or_else(gone)?.key.clone();
            descend(&mut key, rest, check, change)?;
            if check == Check::EachChange {
                require_new(map.keys(), *position, &key)?;
            }
            map.entries[*position].key = key;
            Ok(())
        }
        (container, [Hop::Removed(position), rest @ ..]) => {
            let removed = container.contents_mut().into_removed().ok_or_else(gone)?;
            removed.update(*position, |key| descend(key, rest, check, change)).ok_or_else(gone)?
        }
        // A whole entry stands for its value.
        (Value::Map(map), [Hop::Element(position), rest @ ..]) => descend(
            &mut map.entries.get_mut(*position).ok_or_else(gone)?.value,
            rest.get(1..).unwrap_or_default(),
            check,
            change,
        ),
        _ => Err(gone()),
    }
}

/// Checks the sets and maps above some changes once, after all of them. Checking after each change would
/// take a pass over the container every time.
pub(crate) struct KeyGuard {
    /// Each container, and how many duplicates it had before.
    tolerated: Vec<(Vec<Hop>, usize)>,
}

impl KeyGuard {
    pub fn new<'h>(root: &Properties, targets: impl Iterator<Item = &'h Vec<Hop>>) -> Self {
        let containers: BTreeSet<_> = targets.flat_map(|hops| containers_above(hops)).collect();
        let count = |hops: &[Hop]| {
            with_container(root, hops, |container| count_duplicates(container.distinct_keys()))
        };
        Self {
            tolerated: containers.into_iter().map(|hops| (hops.to_vec(), count(hops).unwrap_or(0))).collect(),
        }
    }

    pub fn check(&self, root: &Properties) -> Result<()> {
        for (hops, tolerated) in &self.tolerated {
            with_container(root, hops, |container| require_distinct(container.distinct_keys(), *tolerated))
                .transpose()
                .map_err(|error| error.in_path(Namer::default().path(Node::root(root), hops)))?;
        }
        Ok(())
    }
}

fn with_container<R>(root: &Properties, hops: &[Hop], look: impl Fn(&Value) -> R) -> Option<R> {
    Node::root(root).at(hops, &mut |node| node.content().value().map(&look)).flatten()
}

/// The way to each array, set or map that `hops` pass through, but for a map whose keys they leave alone.
fn containers_above(hops: &[Hop]) -> impl Iterator<Item = &[Hop]> {
    let may_change_a_key =
        |rest: &[Hop]| matches!(rest, [Hop::Element(_), ..]) && rest.get(1) != Some(&Hop::Value);
    (0..hops.len()).filter(move |&depth| may_change_a_key(&hops[depth..])).map(|depth| &hops[..depth])
}

/// The value that `hops` lead to, if the tree holds it as a value that is free to change.
pub(super) fn lend<'a>(value: &'a mut Value, hops: &[Hop]) -> Option<&'a mut Value> {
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
    let same: Vec<_> = positions_of(new, keys).collect();
    if same.is_empty() || same.contains(&position) { Ok(()) } else { require_distinct([new, new], 0) }
}
