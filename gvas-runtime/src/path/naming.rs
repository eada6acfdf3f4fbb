//! Turns positions into the shortest path that finds exactly that place.

use super::{Held, Hop, Node, Path, REMOVED, Step};
use crate::property::{Map, Tag, Value};
use std::collections::HashMap;

/// Names many places of one tree. It remembers the labels along the last path, so that a walk in
/// order labels each container once.
#[derive(Default)]
pub(crate) struct Namer {
    last: Vec<Hop>,
    /// The labels of the children of the node at each depth.
    labels: Vec<Vec<Step>>,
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
        let shared = self.last.iter().zip(hops).take_while(|(old, new)| old == new).count();
        self.labels.truncate(shared + 1);
        hops.clone_into(&mut self.last);
        let mut steps = Vec::new();
        let room = if self.excess < MOST_EXCESS { usize::MAX } else { USUAL_BYTES };
        self.descend(root, hops, 0, &mut steps, room);
        self.excess += steps.iter().map(bytes).sum::<usize>().saturating_sub(USUAL_BYTES);
        Path::of(steps)
    }

    fn descend(&mut self, node: Node<'_>, hops: &[Hop], depth: usize, steps: &mut Vec<Step>, room: usize) {
        let Some(&hop) = hops.get(depth) else { return };
        node.opened(|node| {
            if self.labels.len() == depth {
                self.labels.push(match (node.members(), node.held) {
                    (Some(members), _) => member_labels(members.iter().map(|member| &*member.tag)),
                    (_, Held::Value(Value::Map(map))) => entry_labels(map),
                    _ => Vec::new(),
                });
            }
            let labels = &self.labels[depth];
            let label = if let Hop::Member(position) | Hop::Element(position) = hop {
                labels.get(position)
            } else {
                None
            };
            let Some(room) = room.checked_sub(label.map_or(size_of::<Step>(), bytes)) else {
                return steps.push(Step::name("..."));
            };
            match hop {
                Hop::Element(position) if hops.get(depth + 1) != Some(&Hop::Value) => {
                    steps.push(Step::Position(position))
                }
                Hop::Member(_) | Hop::Element(_) => steps.extend(label.cloned()),
                Hop::Removed(position) => steps.extend([Step::name(REMOVED), Step::Position(position)]),
                Hop::Key => steps.push(Step::name("key")),
                Hop::Value if matches!(steps.last(), Some(Step::Key(_))) => {}
                Hop::Value => steps.push(Step::name("value")),
            }
            node.child(hop, |child| self.descend(child, hops, depth + 1, steps, room));
        });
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
            name: if base_is_enough { tag.base_name() } else { tag.name() }.to_owned(),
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
        Some(text) if counts[&text.to_ascii_lowercase()] == 1 => Step::Key(text),
        _ => Step::Position(position),
    };
    texts.into_iter().enumerate().map(label).collect()
}
