//! Turns differences into lines.

use super::identity::{content_of, ids_of};
use super::line::{Action, Anchor, FORMAT_VERSION, Line};
use crate::json::Plain;
use crate::json::typed_value::{TagEntry, types_of};
use crate::path::{Held, Hop, Match, Node, Step};
use crate::property::{Array, Properties, Value};
use crate::tools::diff::Change;
use std::collections::HashMap;

/// Calls `found` with one line of JSON for each change that [`Properties::diff`] lists, until it fails. Neither save
/// may have been read lazily, since the id of an element may lie in one of its byte arrays.
pub fn write<E>(
    old: &Properties,
    new: &Properties,
    mut found: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let mut writer = LineWriter {
        roots: [Node::root(old), Node::root(new)],
        id_counts: HashMap::new(),
        content_counts: HashMap::new(),
    };
    old.diff_each(new, |change| found(&serde_json::to_string(&writer.line(&change)).unwrap_or_default()))
}

struct LineWriter<'a> {
    /// The old tree, then the new.
    roots: [Node<'a>; 2],
    id_counts: HashMap<*const Array, Counts>,
    content_counts: HashMap<*const Array, Counts>,
}

/// The ids or the contents in one old array.
struct Counts {
    /// Those of each element.
    names: Vec<Vec<String>>,
    totals: HashMap<String, usize>,
}

impl Counts {
    fn of(array: &Array, names_of: impl Fn(&Value) -> Vec<String>) -> Self {
        let names: Vec<_> = array.unpacked().iter().map(names_of).collect();
        let mut totals = HashMap::new();
        names.iter().flatten().for_each(|name| *totals.entry(name.clone()).or_default() += 1);
        Self { names, totals }
    }

    /// Each name of an element, and whether it is repeated.
    fn at(&self, position: usize) -> impl Iterator<Item = (&String, bool)> {
        self.names.get(position).into_iter().flatten().map(|name| (name, self.totals[name] > 1))
    }
}

impl<'a> LineWriter<'a> {
    fn line<'c>(&mut self, change: &'c Change<'a>) -> Line<Plain<'c>> {
        let (before, after) = (change.before(), change.after());
        let action = match (before, after) {
            (Some(_), Some(_)) => Action::Changed,
            (Some(_), None) => Action::Removed,
            (None, _) => Action::Added,
        };
        let is_retyped =
            before.zip(after).is_some_and(|(old, new)| old.property_type() != new.property_type());
        let tag = &mut |node: Node<'_>| node.tag.map(TagEntry::with_its_layout);
        Line {
            gvas_patch: Some(FORMAT_VERSION),
            change: action,
            path: change.path().to_string(),
            old: before.map(Plain::from),
            new: after.map(Plain::from),
            at: self.anchors(change, action),
            position: (action == Action::Added).then(|| self.position(&change.hops[1])).flatten(),
            tag: (action == Action::Added || is_retyped)
                .then(|| self.roots[1].at(&change.hops[1], tag)?)
                .flatten(),
            types: after.map(Match::value).map(types_of).unwrap_or_default(),
        }
    }

    /// The path of an element shows its position already.
    fn position(&self, hops: &[Hop]) -> Option<usize> {
        let ([parent @ .., Hop::Member(position)] | [parent @ .., Hop::Element(position), Hop::Value]) = hops
        else {
            return None;
        };
        let count = &mut |node: Node<'_>| {
            node.content().members().map(Properties::len).or(node.content().element_count())
        };
        Some(*position).filter(|position| self.roots[1].at(parent, count).flatten() != Some(position + 1))
    }

    fn anchors(&mut self, change: &Change<'a>, action: Action) -> Vec<Anchor<Plain<'a>>> {
        let [old_hops, new_hops] = &change.hops;
        let mut anchors = Vec::new();
        let mut depth = 0;
        for step in change.path().steps() {
            if let Step::Position(shown) = step {
                let anchor = match action == Action::Added && depth == old_hops.len() {
                    true => self.anchor_of_an_addition(new_hops, depth),
                    false => self.anchor(old_hops, depth, *shown),
                };
                anchors.push(anchor.unwrap_or(Anchor::NONE));
            }
            // A key stands for an entry and its value.
            depth += if matches!(step, Step::Key(_)) { 2 } else { 1 };
        }
        if anchors.iter().all(Anchor::says_nothing) { Vec::new() } else { anchors }
    }

    fn anchor_of_an_addition(&self, hops: &[Hop], depth: usize) -> Option<Anchor<Plain<'a>>> {
        let Held::Entry(entry) = node_at(self.roots[1], hops.get(..=depth)?)?.held else { return None };
        Some(Anchor { key: Some(Plain::from(&entry.key)), types: types_of(&entry.key), ..Anchor::NONE })
    }

    fn anchor(&mut self, hops: &[Hop], depth: usize, shown: usize) -> Option<Anchor<Plain<'a>>> {
        let Hop::Element(position) = *hops.get(depth)? else { return None };
        let moved = Anchor { position: Some(position).filter(|position| *position != shown), ..Anchor::NONE };
        Some(match node_at(self.roots[0], &hops[..depth]).and_then(|node| node.content().value()) {
            Some(Value::Map(map)) => Anchor { key: Some(Plain::from(&map.entries[position].key)), ..moved },
            Some(Value::Set(set)) => {
                Anchor { key: set.elements.unpacked().get(position).map(Plain::from), ..moved }
            }
            Some(Value::Array(array)) => {
                Anchor { position: moved.position, ..self.anchor_in(array, position) }
            }
            _ => moved,
        })
    }

    fn anchor_in(&mut self, array: &Array, position: usize) -> Anchor<Plain<'a>> {
        let ids = self.id_counts.entry(array).or_insert_with(|| Counts::of(array, ids_of));
        if let Some((id, _)) = ids.at(position).find(|(_, is_repeated)| !is_repeated) {
            return Anchor { id: Some(id.clone()), ..Anchor::NONE };
        }
        let count = || Counts::of(array, |element| Vec::from_iter(content_of(element)));
        match self.content_counts.entry(array).or_insert_with(count).at(position).next() {
            Some((content, is_repeated)) => Anchor {
                content: Some(content.clone()),
                length: is_repeated.then_some(array.len()),
                ..Anchor::NONE
            },
            None => Anchor::NONE,
        }
    }
}

fn node_at<'a>(root: Node<'a>, hops: &[Hop]) -> Option<Node<'a>> {
    hops.iter().try_fold(root, |node, hop| node.content().borrowed_child(*hop))
}
