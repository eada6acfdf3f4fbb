//! What differs between two trees.

use crate::path::{Held, Hop, Match, Namer, Node, Path};
use crate::property::{Number, Properties, Value};
use crate::structs::{Native, have_the_same_bits};
use std::collections::{HashMap, VecDeque};

/// One value that was added, removed or changed.
#[derive(Clone, Debug)]
pub struct Change<'a> {
    old: Option<Match<'a>>,
    new: Option<Match<'a>>,
    path: Path,
}

impl<'a> Change<'a> {
    /// Where the value is: in the new tree, or in the old one if it was removed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What was there; `None` if the value was added.
    pub fn before(&self) -> Option<&Match<'a>> {
        self.old.as_ref()
    }

    /// What is there now; `None` if the value was removed.
    pub fn after(&self) -> Option<&Match<'a>> {
        self.new.as_ref()
    }
}

impl Properties {
    /// The smallest values that differ in `new`. Properties are matched by name, map entries by key
    /// and set elements by value, so their order does not count. Floats are compared by their bits.
    ///
    /// ```
    /// use gvas_runtime::{Properties, Property};
    ///
    /// let old = Properties::from_iter([Property::new("Gold", 120)?]);
    /// let new = Properties::from_iter([Property::new("Gold", 95)?]);
    /// let changes = old.diff(&new);
    /// assert_eq!(changes[0].path().to_string(), "Gold");
    /// assert_eq!(changes[0].after().and_then(|after| after.value().as_i64()), Some(95));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn diff<'a>(&'a self, new: &'a Self) -> Vec<Change<'a>> {
        let roots = [Node::root(self), Node::root(new)];
        let mut differ =
            Differ { roots, hops: Default::default(), namers: Default::default(), changes: Vec::new() };
        differ.compare(roots[0], roots[1]);
        differ.changes
    }
}

/// Each pair is the old side, then the new.
struct Differ<'a> {
    roots: [Node<'a>; 2],
    hops: [Vec<Hop>; 2],
    namers: [Namer; 2],
    changes: Vec<Change<'a>>,
}

type Pair = [Option<usize>; 2];

impl Differ<'_> {
    fn report(&mut self, sides: [bool; 2]) {
        let [old, new] = [0, 1].map(|side| {
            sides[side]
                .then(|| Match::at(self.roots[side], &self.hops[side], &mut self.namers[side]))
                .flatten()
        });
        let path = new.as_ref().or(old.as_ref()).map(|found| found.path().clone()).unwrap_or_default();
        self.changes.push(Change { old, new, path });
    }

    fn compare(&mut self, old: Node<'_>, new: Node<'_>) {
        if let (Some(before), Some(after)) = (old.value(), new.value()) {
            if is_same(before, after) {
                return;
            }
            if !is_comparable_inside(before, after) {
                return self.report([true; 2]);
            }
        }
        let reported = self.changes.len();
        old.opened(|old| new.opened(|new| self.compare_children(old, new)));
        let is_leaf = matches!(old.content().value(), Some(Value::Native(_)));
        if is_leaf && self.changes.len() == reported {
            self.report([true; 2]);
        }
    }

    fn compare_children(&mut self, old: Node<'_>, new: Node<'_>) {
        let is_map = matches!(old.held, Held::Value(Value::Map(_)));
        for pair in pairs(old, new) {
            let depth = self.hops.each_ref().map(Vec::len);
            let hop = |position| {
                if old.members().is_some() { Hop::Member(position) } else { Hop::Element(position) }
            };
            for (hops, position) in self.hops.iter_mut().zip(pair) {
                hops.extend(position.map(hop).into_iter().chain(is_map.then_some(Hop::Value)));
            }
            if pair.iter().all(Option::is_some) {
                let [to_old, to_new] = [0, 1].map(|side| [self.hops[side][depth[side]], Hop::Value]);
                let length = 1 + usize::from(is_map);
                old.at(&to_old[..length], &mut |old| {
                    new.at(&to_new[..length], &mut |new| self.compare(old, new))
                });
            } else {
                self.report(pair.map(|position| position.is_some()));
            }
            self.hops.iter_mut().zip(depth).for_each(|(hops, depth)| hops.truncate(depth));
        }
    }
}

fn pairs(old: Node<'_>, new: Node<'_>) -> Vec<Pair> {
    if let (Some(Value::Array(old)), Some(Value::Array(new))) = (old.value(), new.value()) {
        // Matching both ends first shows one insertion as one change.
        let alike =
            |at: [usize; 2]| old.get(at[0]).zip(new.get(at[1])).is_some_and(|(old, new)| is_same(&old, &new));
        let shortest = if old.len() == new.len() { 0 } else { old.len().min(new.len()) };
        let front = (0..shortest).take_while(|&at| alike([at, at])).count();
        let back = (1..=shortest - front).take_while(|&at| alike([old.len() - at, new.len() - at])).count();
        let ends = [old.len() - back, new.len() - back];
        return (front..ends[0].max(ends[1])).map(|at| ends.map(|end| (at < end).then_some(at))).collect();
    }
    let mut unmatched: HashMap<_, VecDeque<usize>> = HashMap::new();
    keys(old)
        .into_iter()
        .enumerate()
        .for_each(|(position, key)| unmatched.entry(key).or_default().push_back(position));
    let mut pairs: Vec<_> = keys(new)
        .iter()
        .enumerate()
        .map(|(at, key)| [unmatched.get_mut(key).and_then(VecDeque::pop_front), Some(at)])
        .collect();
    let mut removed: Vec<_> =
        unmatched.into_values().flatten().map(|position| [Some(position), None]).collect();
    removed.sort_unstable();
    pairs.extend(removed);
    pairs
}

fn keys(node: Node<'_>) -> Vec<Vec<u8>> {
    match (node.members(), node.value()) {
        (Some(members), _) => members
            .iter()
            .map(|one| {
                [&one.tag.name.utf8().to_ascii_lowercase()[..], &one.tag.index().to_le_bytes()].concat()
            })
            .collect(),
        (_, Some(Value::Set(set))) => set.iter().map(|element| element.identity()).collect(),
        (_, Some(Value::Map(map))) => map.keys().map(Value::identity).collect(),
        _ => Vec::new(),
    }
}

/// Whether all that differs can be told by comparing children.
fn is_comparable_inside(old: &Value, new: &Value) -> bool {
    if let (Value::Instanced(old), Value::Instanced(new)) = (old, new)
        && old.head != new.head
    {
        return false;
    }
    if !have_same_kept_bytes(old, new) {
        return false;
    }
    match (old.content(), new.content()) {
        (Value::Struct(old), Value::Struct(new)) => old.tail == new.tail,
        (Value::Array(old), Value::Array(new)) => {
            [old, new].iter().all(|array| array.is_empty() || array.as_bytes().is_none())
        }
        (Value::Set(old), Value::Set(new)) => old.head.removed == new.head.removed,
        (Value::Map(old), Value::Map(new)) => old.head.removed == new.head.removed,
        (old @ Value::Native(_), new) => old.kind() == new.kind() && old.key_text().is_none(),
        _ => false,
    }
}

/// Equality, except that floats are compared by their bits, and names without case.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        // This only saves the work of the next case, since a world is full of GUIDs.
        (Value::Native(Native::Guid(old)), Value::Native(Native::Guid(new))) => old == new,
        (Value::Native(old), Value::Native(new)) => have_the_same_bits(old, new),
        (Value::Text(old), Value::Text(new)) => old == new || have_the_same_bits(old, new),
        (Value::Array(old), Value::Array(new)) if old.as_bytes().is_some() => old == new,
        _ if old.kind() != new.kind() => false,
        _ if old.contents().is_empty() => is_same_leaf(old, new),
        _ => is_same_outside_children(old, new) && have_same_children(old, new),
    }
}

fn is_same_leaf(old: &Value, new: &Value) -> bool {
    match (old.as_number(), new.as_number()) {
        (Some(Number::Float(old)), Some(Number::Float(new))) => old.to_bits() == new.to_bits(),
        (Some(Number::Double(old)), Some(Number::Double(new))) => old.to_bits() == new.to_bits(),
        _ => old == new,
    }
}

fn is_same_outside_children(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Struct(old), Value::Struct(new)) => old.tail == new.tail,
        (Value::Map(old), Value::Map(new)) => old.head.replace_mark == new.head.replace_mark,
        (Value::Instanced(old), Value::Instanced(new)) => old.head == new.head,
        _ => have_same_kept_bytes(old, new),
    }
}

fn have_same_children(old: &Value, new: &Value) -> bool {
    // Counting first keeps a long list that gained a member from being compared at every level.
    if old.contents().len() != new.contents().len() {
        return false;
    }
    for (old, new) in old.children().zip(new.children()) {
        let is_same_name =
            old.tag.zip(new.tag).is_none_or(|(old, new)| old.is_named(new.name(), new.index()));
        if old.edge != new.edge || !is_same_name || !is_same(&old.value, &new.value) {
            return false;
        }
    }
    true
}

/// Whether two blobs have the same bytes around their lists.
fn have_same_kept_bytes(old: &Value, new: &Value) -> bool {
    let (Value::Nested(old), Value::Nested(new)) = (old, new) else { return true };
    old.frame.kept_bytes() == new.frame.kept_bytes()
}
