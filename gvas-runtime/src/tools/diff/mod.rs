//! What differs between two trees.

mod align;
mod outside;
mod same;
#[cfg(feature = "json")]
mod shown;
mod unequal;

pub use outside::OtherDifference;
#[cfg(feature = "json")]
pub use shown::Difference;

use crate::path::{Held, Hop, Match, Namer, Node, Path};
use crate::property::{Properties, Value};
use align::align;
use same::{have_one_type, is_comparable_inside, is_same};
use std::convert::Infallible;

use std::collections::{HashMap, VecDeque};

/// One value that was added, removed or changed.
#[derive(Clone, Debug)]
pub struct Change<'a> {
    old: Option<Match<'a>>,
    new: Option<Match<'a>>,
    /// The way to the value in the old tree and in the new. On a side that lacks it, the way ends at its parent.
    #[cfg_attr(not(feature = "json"), expect(dead_code, reason = "only a patch needs it"))]
    pub(crate) hops: [Vec<Hop>; 2],
}

impl<'a> Change<'a> {
    /// Where the value is: in the new tree, or in the old one if it was removed.
    pub fn path(&self) -> &Path {
        static ROOT: Path = Path::ROOT;
        self.new.as_ref().or(self.old.as_ref()).map_or(&ROOT, Match::path)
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
    /// and set elements by value, so their order does not count. Arrays are aligned, so that a removed
    /// element is one change. Floats are compared by their bits. A property whose type has changed is one change.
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
        let mut changes = Vec::new();
        let Ok(()) = self.diff_each(new, |change| {
            changes.push(change);
            Ok::<(), Infallible>(())
        });
        changes
    }

    /// Calls `found` with each change that [`diff`](Self::diff) would list, until it fails. No change
    /// is kept, so millions of them take no more memory than one.
    pub fn diff_each<'a, E>(
        &'a self,
        new: &'a Self,
        mut found: impl FnMut(Change<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        let mut go_on = |change| {
            outcome = found(change);
            outcome.is_ok()
        };
        let roots = [Node::root(self), Node::root(new)];
        let mut differ = Differ {
            roots,
            hops: Default::default(),
            namers: Default::default(),
            go_on: &mut go_on,
            reported: 0,
            has_stopped: false,
        };
        differ.compare(roots[0], roots[1]);
        outcome
    }
}

/// Each pair is the old side, then the new.
struct Differ<'a, 'f> {
    roots: [Node<'a>; 2],
    hops: [Vec<Hop>; 2],
    namers: [Namer; 2],
    /// Takes each change, and says whether more are wanted.
    go_on: &'f mut dyn FnMut(Change<'a>) -> bool,
    reported: usize,
    has_stopped: bool,
}

type Pair = [Option<usize>; 2];

impl Differ<'_, '_> {
    fn report(&mut self, sides: [bool; 2]) {
        if self.has_stopped {
            return;
        }
        let [old, new] = [0, 1].map(|side| {
            sides[side]
                .then(|| Match::at(self.roots[side], &self.hops[side], &mut self.namers[side]))
                .flatten()
        });

        self.reported += 1;
        self.has_stopped = !(self.go_on)(Change { old, new, hops: self.hops.clone() });
    }

    fn compare(&mut self, old: Node<'_>, new: Node<'_>) {
        if let (Some(before), Some(after)) = (old.value(), new.value()) {
            if !have_one_type(before, old.tag, new.tag) {
                return self.report([true; 2]);
            }
            if is_same(before, after) {
                return;
            }
            if !is_comparable_inside(before, after) {
                return self.report([true; 2]);
            }
        }
        let reported = self.reported;
        old.opened(|old| new.opened(|new| self.compare_children(old, new)));
        let is_leaf = matches!(old.content().value(), Some(Value::Native(_)));
        if is_leaf && self.reported == reported {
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
                hops.extend(
                    position.map(hop).into_iter().chain(position.filter(|_| is_map).map(|_| Hop::Value)),
                );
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
        return align(old, new);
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
