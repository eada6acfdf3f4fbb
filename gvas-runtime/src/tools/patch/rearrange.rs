//! The last step of a patch: it takes out what is removed, and moves what was appended to its place.
//!
//! Until then no position changes, so every line can be located in the save as it was.

use crate::error::Result;
use crate::path::{Check, Hop, update_with, with_contents};
use crate::property::{Array, Properties, Property, Value, edit};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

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
                        Value::Struct(members) => {
                            edit(&mut members.items, |members| moves.make_among(members))
                        }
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

    /// Members of one name keep their order among themselves, since the engine takes the last of them.
    fn make_among(&self, members: &mut Vec<Property>) {
        let mut numbered = Vec::from_iter(std::mem::take(members).into_iter().enumerate());
        self.make(&mut numbered);
        let name_of = |member: &Property| (member.name().to_ascii_lowercase(), member.tag.index());
        let names = Vec::from_iter(numbered.iter().map(|(_, member)| name_of(member)));
        numbered.sort_by_key(|(number, _)| *number);
        let mut namesakes = HashMap::<_, VecDeque<_>>::new();
        for (_, member) in numbered {
            namesakes.entry(name_of(&member)).or_default().push_back(member);
        }
        members.extend(names.iter().filter_map(|name| namesakes.get_mut(name)?.pop_front()));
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
