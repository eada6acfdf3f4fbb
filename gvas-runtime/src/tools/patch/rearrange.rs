//! The last step of a patch: it takes out what is removed, and moves what was appended to its place.
//!
//! Until then no position changes, so every line can be located in the save as it was.

use crate::error::Result;
use crate::path::{Check, Hop, update_with, with_contents};
use crate::property::{Array, Properties, Value, edit};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct Rearrangement(BTreeMap<Vec<Hop>, Moves>);

/// Those within one struct or container.
#[derive(Default)]
struct Moves {
    removed: BTreeSet<usize>,
    /// For each child that was appended, in order, the position that it should have. `usize::MAX` is the end.
    wanted: Vec<usize>,
}

impl Rearrangement {
    /// Returns whether `hops` lead to something that can be removed.
    pub fn remove(&mut self, hops: &[Hop]) -> bool {
        let ([parent @ .., Hop::Member(position) | Hop::Element(position)]
        | [parent @ .., Hop::Element(position), Hop::Value]) = hops
        else {
            return false;
        };
        self.0.entry(parent.to_vec()).or_default().removed.insert(*position)
    }

    pub fn place_the_last(&mut self, parent: &[Hop], position: Option<usize>) {
        self.0.entry(parent.to_vec()).or_default().wanted.push(position.unwrap_or(usize::MAX));
    }

    pub fn run(self, root: &mut Properties) -> Result<()> {
        // A parent comes after its children and its later siblings, so the way to it is still right.
        for (hops, moves) in self.0.iter().rev() {
            update_with(root, hops, Check::Later, &mut |parent| {
                with_contents(parent, |parent| {
                    match parent {
                        Value::Struct(members) => edit(&mut members.items, |members| moves.make(members)),
                        Value::Array(array) => moves.make_in(array),
                        Value::Set(set) => moves.make_in(&mut set.elements),
                        Value::Map(map) => moves.make(&mut map.entries),
                        _ => {}
                    }
                    Ok(())
                })
            })?;
        }
        Ok(())
    }
}

impl Moves {
    fn make_in(&self, array: &mut Array) {
        let mut elements = std::mem::take(array).into_vec();
        self.make(&mut elements);
        *array = elements.into();
    }

    fn make<T>(&self, children: &mut Vec<T>) {
        let appended = children.split_off(children.len().saturating_sub(self.wanted.len()));
        let mut added: Vec<_> = self.wanted.iter().copied().zip(appended).collect();
        added.sort_by_key(|(position, _)| *position);
        let old = std::mem::take(children).into_iter().enumerate();
        let mut kept = old.filter(|(position, _)| !self.removed.contains(position)).map(|(_, child)| child);
        for (position, child) in added {
            let missing = position.saturating_sub(children.len());
            children.extend(kept.by_ref().take(missing));
            children.push(child);
        }
        children.extend(kept);
    }
}
