//! Turns positions into the shortest path that finds exactly that place.

use super::{Held, Hop, Lookup, Node, Path, REMOVED, Step};
use crate::property::{Map, Tag, Value};
use std::collections::HashMap;

/// Names many places of one tree. It remembers the labels along the last path, so that a walk in
/// order labels each container once.
#[derive(Default)]
pub(crate) struct Namer {
    last: Vec<Hop>,
    /// The labels of the children of the node at each depth.
    labels: Vec<Option<Vec<Step>>>,
    /// Bytes by which the paths so far have been longer than usual.
    excess: usize,
}

/// No path in a real save takes more memory than this.
const USUAL_BYTES: usize = 1024;
/// A small file can hold many values under one huge path. Past this, long paths are cut short.
const MOST_EXCESS: usize = 32 << 20;

fn bytes(step: &Step) -> usize {
    size_of::<Step>() + if let Step::Name { name, .. } | Step::Key(name) = step { name.len() } else { 0 }
}

impl Namer {
    pub fn path(&mut self, root: Node<'_>, hops: &[Hop]) -> Path {
        self.path_with(root, hops, None)
    }

    /// The same, where a `lookup` saves labelling all of a wide container for the sake of one child.
    pub fn path_with(&mut self, root: Node<'_>, hops: &[Hop], lookup: Option<&mut Lookup>) -> Path {
        let shared = self.last.iter().zip(hops).take_while(|(old, new)| old == new).count();
        self.labels.truncate(shared + 1);
        hops.clone_into(&mut self.last);
        let mut steps = Vec::with_capacity(hops.len());
        let room = if self.excess < MOST_EXCESS { usize::MAX } else { USUAL_BYTES };
        self.descend(root, hops, 0, &mut steps, room, lookup);
        self.excess += steps.iter().map(bytes).sum::<usize>().saturating_sub(USUAL_BYTES);
        Path::of(steps)
    }

    fn descend(
        &mut self,
        node: Node<'_>,
        hops: &[Hop],
        depth: usize,
        steps: &mut Vec<Step>,
        room: usize,
        mut lookup: Option<&mut Lookup>,
    ) {
        let Some(&hop) = hops.get(depth) else { return };
        if self.labels.len() == depth {
            self.labels.push(None);
        }
        node.opened(|node| {
            let step = match hop {
                Hop::Element(position) if hops.get(depth + 1) != Some(&Hop::Value) => {
                    Some(Step::Position(position))
                }
                Hop::Member(position) | Hop::Element(position) => {
                    lookup.as_mut().and_then(|lookup| lookup.label(&hops[..depth], node, position)).or_else(
                        || self.labels[depth].get_or_insert_with(|| labels_in(node)).get(position).cloned(),
                    )
                }
                Hop::Removed(position) => {
                    steps.push(Step::name(REMOVED));
                    Some(Step::Position(position))
                }
                Hop::Key => Some(Step::name("key")),
                Hop::Value if matches!(steps.last(), Some(Step::Key(_))) => None,
                Hop::Value => Some(Step::name("value")),
            };
            let Some(room) = room.checked_sub(step.as_ref().map_or(size_of::<Step>(), bytes)) else {
                return steps.push(Step::name("..."));
            };
            steps.extend(step);
            node.child(hop, |child| self.descend(child, hops, depth + 1, steps, room, lookup));
        });
    }
}

fn labels_in(node: Node<'_>) -> Vec<Step> {
    match (node.members(), node.held) {
        (Some(members), _) => member_labels(members.iter().map(|member| &*member.tag)),
        (_, Held::Value(Value::Map(map))) => entry_labels(map),
        _ => Vec::new(),
    }
}

fn tally<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = K>) -> HashMap<K, usize> {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

pub(crate) fn member_labels<'t>(tags: impl Iterator<Item = &'t Tag> + Clone) -> Vec<Step> {
    let key = |name: &str, index: i32| (name.to_ascii_lowercase(), index);
    let bases = tally(tags.clone().map(|tag| key(tag.base_name(), tag.index())));
    let names = tally(tags.clone().map(|tag| key(tag.name(), tag.index())));
    let mut seen: HashMap<_, usize> = HashMap::new();
    let label = |tag: &Tag| {
        let index = tag.index();
        let base = key(tag.base_name(), index);
        let full = key(tag.name(), index);
        let base_is_enough = bases[&base] == 1 && !names.contains_key(&base);
        let occurrence =
            (names[&full] > 1).then(|| *seen.entry(full).and_modify(|count| *count += 1).or_insert(1));
        Step::Name {
            name: if base_is_enough { tag.base_name() } else { tag.name() }.into(),
            index,
            occurrence,
        }
    };
    tags.map(label).collect()
}

pub(super) fn entry_labels(map: &Map) -> Vec<Step> {
    let texts: Vec<_> = map.keys().map(Value::key_text).collect();
    let counts = tally(texts.iter().flatten().map(|text| text.to_ascii_lowercase()));
    let label = |(position, text): (usize, Option<String>)| match text {
        Some(text) if counts[&text.to_ascii_lowercase()] == 1 => Step::Key(text.into()),
        _ => Step::Position(position),
    };
    texts.into_iter().enumerate().map(label).collect()
}
