//! Handles, and how they follow a value while its siblings come and go.
//!
//! Each child has an id, which at first is its position. A [`Track`] mirrors just those parts of the tree in which that
//! has stopped being so. A handle is a list of ids, so edits need not know which handles exist.

use super::Document;
use super::children::Taken;
use super::keys::KeyIndex;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Held, Hop, Node};
use crate::property::{PropertyType, ValueLayout};
use std::collections::HashMap;
use std::sync::Arc;

/// A value in a [`Document`], which must be the one that gave it out. The default is the root.
#[derive(Clone, Default)]
pub struct Handle {
    /// Each hop as it was when the handle was made, which is where the search for its id starts.
    steps: Vec<(Hop, Id)>,
    is_frozen: bool,
    /// The copy that the steps start from, in place of the save's root.
    snapshot: Option<Arc<Removed>>,
}

impl Handle {
    /// A handle that can change nothing, and can still read its value once that is gone. So can those made from it.
    #[must_use]
    pub fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    /// A frozen handle on a value that is in no save.
    pub(super) fn of_snapshot(value: Removed) -> Self {
        Self { steps: Vec::new(), is_frozen: true, snapshot: Some(Arc::new(value)) }
    }

    /// Whether it is [frozen](Self::frozen).
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Whether the two stand for one value.
    pub fn is_same(&self, other: &Self) -> bool {
        let key = |(hop, id): &(Hop, Id)| (list_of(*hop), *id);
        self.snapshot.as_ref().map(Arc::as_ptr) == other.snapshot.as_ref().map(Arc::as_ptr)
            && self.steps.iter().map(key).eq(other.steps.iter().map(key))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Id {
    /// The child that would be at this position, had its parent only ever been appended to.
    Counted(usize),
    /// A child that took the place of another.
    Replacement(usize),
}

/// The ids of a list of children.
#[derive(Default)]
pub(super) struct Order {
    /// The ids at the first positions. All later children have counted ids, in order.
    first: Vec<Id>,
    /// The count of the first child after those.
    next: usize,
    replacements: usize,
}

impl Order {
    pub fn id_at(&self, position: usize) -> Id {
        self.first
            .get(position)
            .copied()
            .unwrap_or_else(|| Id::Counted(self.next + position - self.first.len()))
    }

    /// Removals move a child towards the start, so the search goes that way from `hint` first.
    pub fn position_of(&self, id: Id, hint: usize) -> Option<usize> {
        if let Id::Counted(count) = id
            && count >= self.next
        {
            return Some(self.first.len() + count - self.next);
        }
        let (before, after) = self.first.split_at(self.first.len().min(hint + 1));
        let in_after = || Some(before.len() + after.iter().position(|own| *own == id)?);
        before.iter().rposition(|own| *own == id).or_else(in_after)
    }

    /// The ids of at least the first `count` children, to change them.
    pub fn first_mut(&mut self, count: usize) -> &mut Vec<Id> {
        let missing = count.saturating_sub(self.first.len());
        self.first.extend((self.next..self.next + missing).map(Id::Counted));
        self.next += missing;
        &mut self.first
    }

    /// Gives the child at a position a new id, and returns the old one.
    pub fn renew(&mut self, position: usize) -> Id {
        self.replacements += 1;
        let new = Id::Replacement(self.replacements);
        std::mem::replace(&mut self.first_mut(position + 1)[position], new)
    }
}

/// A child that was removed or replaced. It is kept for undoing, and for frozen handles.
pub(super) struct Removed {
    pub child: Taken,
    pub layout: ValueLayout,
    pub ty: Option<PropertyType>,
}

impl Removed {
    fn node(&self) -> Node<'_> {
        let (held, tag) = match &self.child {
            Taken::Member(member) => (Held::Value(&member.value), Some(&*member.tag)),
            Taken::Element(element) => (Held::Value(element), None),
            Taken::Entry(entry) => (Held::Entry(entry), None),
        };
        Node { held, tag, layout: self.layout, ty: self.ty.as_ref() }
    }
}

/// What has happened to one node, and below it.
#[derive(Default)]
pub(super) struct Track {
    /// That of its children, and that of the keys which it removes from its class default.
    orders: [Order; 2],
    below: HashMap<(usize, Id), Box<Track>>,
    pub gone: Option<Removed>,
    pub keys: KeyIndex,
}

/// Which of a track's two orders a hop is in.
fn list_of(hop: Hop) -> usize {
    usize::from(matches!(hop, Hop::Removed(_)))
}

/// The two sides of an entry count as its children.
pub(super) fn position_of(hop: Hop) -> usize {
    match hop {
        Hop::Member(position) | Hop::Element(position) | Hop::Removed(position) => position,
        Hop::Key => 0,
        Hop::Value => 1,
    }
}

fn moved_to(hop: Hop, position: usize) -> Hop {
    match hop {
        Hop::Member(_) => Hop::Member(position),
        Hop::Element(_) => Hop::Element(position),
        Hop::Removed(_) => Hop::Removed(position),
        side => side,
    }
}

impl Track {
    pub fn order(&self, hop: Hop) -> &Order {
        &self.orders[list_of(hop)]
    }

    pub fn order_mut(&mut self, hop: Hop) -> &mut Order {
        &mut self.orders[list_of(hop)]
    }

    /// The track of the child that has this id, or had it, in the list that `hop` is in.
    pub fn child_mut(&mut self, hop: Hop, id: Id) -> &mut Self {
        self.below.entry((list_of(hop), id)).or_default()
    }

    pub fn at_mut(&mut self, hops: &[Hop]) -> &mut Self {
        hops.iter().fold(self, |track, hop| track.child_mut(*hop, track.order(*hop).id_at(position_of(*hop))))
    }

    /// Starts afresh with ids that no handle has. `members` is how many the root had.
    pub fn retire_all(&mut self, members: usize) {
        let order = &self.orders[0];
        let next = order.next + members.saturating_sub(order.first.len());
        let order = Order { first: Vec::new(), next, replacements: order.replacements };
        *self = Self { orders: [order, Order::default()], ..Self::default() };
    }

    /// Drops the index of each set or map whose keys a change at `hops` may have altered.
    pub fn forget_keys_above(&mut self, hops: &[Hop]) {
        let [hop, rest @ ..] = hops else { return };
        if matches!(hop, Hop::Element(_)) && rest.first() != Some(&Hop::Value) {
            self.keys = KeyIndex::default();
        }
        let id = self.order(*hop).id_at(position_of(*hop));
        if let Some(below) = self.below.get_mut(&(list_of(*hop), id)) {
            below.forget_keys_above(rest);
        }
    }
}

/// Where a handle's value is now.
pub(super) struct Located<'a> {
    /// The save's root, or else a value that is gone.
    pub root: Node<'a>,
    pub is_gone: bool,
    pub hops: Vec<Hop>,
    handle: &'a Handle,
    track: Option<&'a Track>,
}

impl Located<'_> {
    pub fn with_node<R>(&self, mut look: impl FnMut(Node<'_>) -> R) -> Result<R> {
        self.root.at(&self.hops, &mut look).ok_or_else(stale)
    }

    /// The handle of a value further down.
    pub fn handle_below(&self, hops: &[Hop]) -> Handle {
        let mut steps = Vec::with_capacity(self.handle.steps.len() + hops.len());
        steps.extend(&self.handle.steps);
        let mut track = self.track;
        for &hop in hops {
            let position = position_of(hop);
            let id = track.map_or(Id::Counted(position), |track| track.order(hop).id_at(position));
            steps.push((hop, id));
            track = track.and_then(|track| track.below.get(&(list_of(hop), id))).map(Box::as_ref);
        }
        Handle { steps, is_frozen: self.handle.is_frozen, snapshot: self.handle.snapshot.clone() }
    }
}

pub(super) fn stale() -> Error {
    Error::new(ErrorKind::NotFound, "this value has been removed or replaced")
}

impl Document {
    /// Whether the handle's value has been removed or replaced.
    pub fn is_gone(&self, handle: &Handle) -> bool {
        self.locate(handle).map_or(true, |located| located.is_gone)
    }

    /// The position of `child`, if it is one of the children that `parent` has now.
    pub fn position_in(&self, parent: &Handle, child: &Handle) -> Option<usize> {
        let hops = |handle| Some(self.locate(handle).ok().filter(|located| !located.is_gone)?.hops);
        match hops(child)?.strip_prefix(&hops(parent)?[..])? {
            [Hop::Member(position) | Hop::Element(position)] => Some(*position),
            _ => None,
        }
    }

    pub(super) fn locate<'a>(&'a self, handle: &'a Handle) -> Result<Located<'a>> {
        let mut root =
            handle.snapshot.as_ref().map_or(Node::root(self.save.properties()), |copy| copy.node());
        let mut is_gone = handle.snapshot.is_some();
        let mut hops = Vec::with_capacity(handle.steps.len() + 2);
        let mut track = Some(&self.track).filter(|_| !is_gone);
        for &(hop, id) in &handle.steps {
            let position = position_of(hop);
            let position = track.map_or(Some(position), |track| track.order(hop).position_of(id, position));
            track = track.and_then(|track| track.below.get(&(list_of(hop), id))).map(Box::as_ref);
            match position {
                Some(position) => hops.push(moved_to(hop, position)),
                None => {
                    let gone = track.and_then(|track| track.gone.as_ref()).filter(|_| handle.is_frozen);
                    root = gone.ok_or_else(stale)?.node();
                    is_gone = true;
                    hops.clear();
                }
            }
        }
        Ok(Located { root, is_gone, hops, handle, track })
    }

    /// The hops to a value that is to be changed.
    pub(super) fn locate_to_change(&self, handle: &Handle) -> Result<Vec<Hop>> {
        if handle.is_frozen {
            let message = "this is a frozen copy, which can only be read";
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        Ok(self.locate(handle)?.hops)
    }
}
