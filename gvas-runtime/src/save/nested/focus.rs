//! Which parts of a tree an expansion goes into.

use crate::path::{Hop, Lookup, Node, Path, Selection};
use crate::property::walk::{Contents, Edge};
use crate::property::{Properties, Property, Value};
use std::collections::BTreeMap;

/// A struct that has a byte array among its members is always taken whole. A layout may depend on the array's
/// siblings, so they must be decoded together and in order, and a change to one may change what the array means.
pub(crate) enum Focus {
    Whole,
    /// Some members, elements or entries, by their positions. Optionals and instanced structs are passed through.
    Children(BTreeMap<usize, Focus>),
}

impl Focus {
    pub const NOTHING: Self = Self::Children(BTreeMap::new());

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Children(children) if children.is_empty())
    }

    /// The focus within one child; `None` if that is left out.
    #[inline]
    pub fn child(&self, position: usize) -> Option<&Self> {
        match self {
            Self::Whole => Some(self),
            Self::Children(children) => children.get(&position),
        }
    }

    /// All that these paths could lead through or match, once it is decoded.
    pub fn along(root: &Properties, paths: &[Path]) -> Self {
        let root = Node::root(root);
        let mut focus = Self::NOTHING;
        let mut lookup = Lookup::default();
        for path in paths {
            // Which elements a selection picks may depend on what is inside their bytes.
            let single = path.steps().iter().take_while(|step| !step.may_pick_several()).count();
            let Ok(selection) = Selection::with_lookup(root, &path.steps()[..single], &mut lookup) else {
                return Self::Whole;
            };
            for hops in selection.found.iter().chain(selection.missed.iter().map(|(hops, _)| hops)) {
                focus.add(root, hops);
            }
        }
        focus
    }

    fn add(&mut self, node: Node<'_>, hops: &[Hop]) {
        let Self::Children(children) = self else { return };
        let node = node.content();
        // A struct that has children in focus has been looked through already.
        let has_bytes = children.is_empty() && node.members().is_some_and(has_a_byte_array);
        let child = hops.first().and_then(|hop| node.borrowed_child(*hop)).filter(|_| !has_bytes);
        match (hops, child) {
            // A text may say which layout the byte arrays further down have.
            ([Hop::Member(_)], Some(child)) if child.value().and_then(Value::as_str).is_some() => {
                *self = Self::Whole
            }
            ([Hop::Member(position) | Hop::Element(position), rest @ ..], Some(child)) => {
                children.entry(*position).or_insert(Self::NOTHING).add(child, rest)
            }
            ([Hop::Value, rest @ ..], Some(child)) => self.add(child, rest),
            _ => *self = Self::Whole,
        }
    }

    /// The places in which something is decoded.
    pub fn of_what_is_decoded(contents: Contents<'_>) -> Self {
        let mut children = BTreeMap::new();
        let mut instead = None;
        contents.for_each_unpacked(|child| {
            if instead.is_some() {
                return;
            }
            if matches!(child.value, Value::Nested(_))
                || child.tag.is_some_and(|tag| tag.own_layouts.is_some())
            {
                instead = Some(Self::Whole);
            } else if !child.value.contents().is_empty() {
                match (child.edge, Self::of_what_is_decoded(child.value.contents())) {
                    (_, inner) if inner.is_nothing() => {}
                    (Edge::Member(at) | Edge::Element(at) | Edge::MapValue(at), inner) => {
                        children.insert(at, inner);
                    }
                    _ => instead = Some(Self::Whole),
                }
            }
        });
        instead.unwrap_or(Self::Children(children))
    }
}

/// Whether a member is a byte array that is not empty, decoded or not.
pub(crate) fn has_a_byte_array(members: &Properties) -> bool {
    let is_one = |member: &Property| {
        matches!(member.value, Value::Nested(_)) || member.bytes().is_some_and(|bytes| !bytes.is_empty())
    };
    members.iter().any(is_one)
}
