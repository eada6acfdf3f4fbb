//! Finds where two saves differ as bytes, so that only those places need to be decoded.

use super::align::without_equal_ends;
use super::pairs;
use super::same::{is_comparable_inside, is_same};
use crate::error::Result;
use crate::path::{Hop, Node};
use crate::property::{Array, Value};
use crate::save::Save;
use crate::save::nested::{Focus, has_a_byte_array};
use std::collections::BTreeMap;

const WHOLE: [Focus; 2] = [Focus::Whole, Focus::Whole];

impl Save {
    /// [Expands](Self::expand) both saves wherever they differ, ready for a [`diff`](crate::Properties::diff). Byte
    /// arrays that are equal stay bytes. It fails only if two packs claim one place.
    pub fn expand_differences(&mut self, other: &mut Self) -> Result<()> {
        if !self.decoded.is_lazy && !other.decoded.is_lazy {
            return Ok(());
        }
        let are_read_alike = self.versions().stamp() == other.versions().stamp()
            && self.decoded.is_lazy == other.decoded.is_lazy
            && self.packs().eq(other.packs());
        let [ours, theirs] = match are_read_alike {
            true => among_children(Node::root(self.properties()), Node::root(other.properties())),
            false => WHOLE,
        };
        self.expand_in(&ours)?;
        other.expand_in(&theirs).map(drop)
    }
}

/// The focus on each side; `None` if they are the same.
fn between(old: &Value, new: &Value) -> Option<[Focus; 2]> {
    if is_same(old, new) {
        return None;
    }
    Some(match (old.content(), new.content()) {
        _ if !is_comparable_inside(old, new) => WHOLE,
        (Value::Array(old), Value::Array(new)) => among_elements(old, new),
        (old @ (Value::Struct(_) | Value::Map(_)), new) => {
            among_children(Node::untyped(old), Node::untyped(new))
        }
        _ => WHOLE,
    })
}

/// For two structs or two maps.
fn among_children(old: Node<'_>, new: Node<'_>) -> [Focus; 2] {
    if [old, new].iter().any(|side| side.members().is_some_and(has_a_byte_array)) {
        return WHOLE;
    }
    let mut sides = [BTreeMap::new(), BTreeMap::new()];
    for pair in pairs(old, new) {
        let inside = match (value_at(old, pair[0]), value_at(new, pair[1])) {
            (Some(old), Some(new)) => between(old, new),
            _ => Some(WHOLE),
        };
        for ((side, position), focus) in sides.iter_mut().zip(pair).zip(inside.into_iter().flatten()) {
            side.extend(position.map(|position| (position, focus)));
        }
    }
    sides.map(Focus::Children)
}

fn value_at(node: Node<'_>, position: Option<usize>) -> Option<&Value> {
    match node.members() {
        Some(_) => node.borrowed_child(Hop::Member(position?))?.value(),
        None => node.borrowed_child(Hop::Element(position?))?.borrowed_child(Hop::Value)?.value(),
    }
}

/// Any two elements between the equal ends may be paired later, so all of those must be decoded alike.
fn among_elements(old: &Array, new: &Array) -> [Focus; 2] {
    if old.unpacked().is_empty() || new.unpacked().is_empty() {
        return WHOLE;
    }
    let [in_old, in_new] = without_equal_ends(old, new);
    if let ([before], [after]) = (&old.unpacked()[in_old.clone()], &new.unpacked()[in_new.clone()]) {
        let inside = between(before, after).unwrap_or(WHOLE);
        return inside.map(|focus| Focus::Children([(in_old.start, focus)].into()));
    }
    [in_old, in_new].map(|range| Focus::Children(range.map(|position| (position, Focus::Whole)).collect()))
}
