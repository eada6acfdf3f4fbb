//! The one traversal: what a value's children are, and in which order.
//!
//! Counting, searching, replacing, expanding, comparing and exporting all come here to go one level
//! down. Children come in file order, and include the keys that a set or a map removes.

use super::kind::any_scalar;
use super::{Array, Entry, Properties, Property, Tag, Value};
use crate::error::Error;
use std::borrow::Cow;
use std::sync::Arc;

/// How a child stands to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Member(usize),
    /// A key or an element of the class default, which a map or a set drops.
    Removed(usize),
    /// An element of an array or a set.
    Element(usize),
    Key(usize),
    MapValue(usize),
    /// The value of an optional.
    Present,
    /// The content of an instanced struct or of an expanded byte array.
    Content,
}

/// One child. `V` is how its value is held.
pub(crate) struct Child<'a, V> {
    pub edge: Edge,
    /// The tag, if the child is a member.
    pub tag: Option<&'a Arc<Tag>>,
    pub value: V,
}

/// Whether a walk takes in packed elements. They hold nothing themselves, and there can be millions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PackedElements {
    Visit,
    Skip,
}

/// Where a value keeps its children, in file order. Each kind of value fills one or two fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents<'a> {
    members: &'a [Property],
    removed: Option<&'a Array>,
    elements: Option<&'a Array>,
    entries: &'a [Entry],
    only: Option<(Edge, &'a Value)>,
}

/// [`Contents`], to change them.
#[derive(Default)]
pub(crate) struct ContentsMut<'a> {
    members: &'a mut [Property],
    removed: Option<&'a mut Array>,
    elements: Option<&'a mut Array>,
    entries: &'a mut [Entry],
    only: Option<(Edge, &'a mut Value)>,
}

/// Fills `Contents` or `ContentsMut` from one match, so that the two cannot disagree. The match has no
/// wildcard, so a new container does not compile until it says what its children are.
macro_rules! contents_of {
    ($value:expr, $contents:ident, $as_option:ident, $($borrow:tt)+) => {{
        let nothing = $contents::default();
        match $value {
            Value::Struct(list) => $contents { members: $($borrow)+ list.items, ..nothing },
            Value::Array(array) => $contents { elements: Some(array), ..nothing },
            Value::Set(set) => {
                $contents { removed: Some($($borrow)+ set.head.removed), elements: Some($($borrow)+ set.elements), ..nothing }
            }
            Value::Map(map) => {
                $contents { removed: map.head.removed.$as_option(), entries: $($borrow)+ map.entries, ..nothing }
            }
            Value::Optional(Some(inner)) => $contents { only: Some((Edge::Present, inner)), ..nothing },
            Value::Instanced(instance) => {
                $contents { only: Some((Edge::Content, $($borrow)+ instance.value)), ..nothing }
            }
            Value::Nested(nested) => $contents { only: Some((Edge::Content, $($borrow)+ nested.content)), ..nothing },
            any_scalar!()
            | Value::Bool(_)
            | Value::Text(_)
            | Value::Native(_)
            | Value::Optional(None)
            | Value::Opaque(_) => nothing,
        }
    }};
}

impl Value {
    #[inline]
    pub(crate) fn contents(&self) -> Contents<'_> {
        contents_of!(self, Contents, as_ref, &)
    }

    #[inline]
    pub(crate) fn contents_mut(&mut self) -> ContentsMut<'_> {
        contents_of!(self, ContentsMut, as_mut, &mut)
    }

    /// Every child. A packed element is made into a value on the way.
    pub(crate) fn children(&self) -> impl Iterator<Item = Child<'_, Cow<'_, Self>>> {
        self.contents().children()
    }

    /// What is inside any optionals, instanced structs and expanded byte arrays. A path passes
    /// straight through those.
    pub(crate) fn content(&self) -> &Self {
        self.contents().only.map_or(self, |(_, inner)| inner.content())
    }

    pub(crate) fn content_mut(&mut self) -> &mut Self {
        if self.contents().only.is_none() {
            return self;
        }
        let (_, inner) = self.contents_mut().only.expect("one match gives both kinds of contents");
        inner.content_mut()
    }
}

impl Properties {
    pub(crate) fn contents(&self) -> Contents<'_> {
        Contents { members: &self.items, ..Contents::default() }
    }

    pub(crate) fn contents_mut(&mut self) -> ContentsMut<'_> {
        ContentsMut { members: &mut self.items, ..ContentsMut::default() }
    }
}

impl<'a> Contents<'a> {
    /// The edge to every child.
    fn edges(self) -> impl Iterator<Item = Edge> {
        (0..self.members.len())
            .map(Edge::Member)
            .chain((0..self.removed_count()).map(Edge::Removed))
            .chain((0..self.elements.map_or(0, Array::len)).map(Edge::Element))
            .chain((0..self.entries.len()).flat_map(|entry| [Edge::Key(entry), Edge::MapValue(entry)]))
            .chain(self.only.map(|(edge, _)| edge))
    }

    /// The child at an edge.
    #[inline]
    pub fn child(self, edge: Edge) -> Option<Child<'a, Cow<'a, Value>>> {
        let value = match edge {
            Edge::Member(position) => {
                let Property { tag, value } = self.members.get(position)?;
                return Some(Child { edge, tag: Some(tag), value: Cow::Borrowed(value) });
            }
            Edge::Removed(position) => self.removed?.get(position)?,
            Edge::Element(position) => self.elements?.get(position)?,
            Edge::Key(position) => Cow::Borrowed(&self.entries.get(position)?.key),
            Edge::MapValue(position) => Cow::Borrowed(&self.entries.get(position)?.value),
            Edge::Present | Edge::Content => Cow::Borrowed(self.only.filter(|(only, _)| *only == edge)?.1),
        };
        Some(Child { edge, tag: None, value })
    }

    /// Every child. A packed element is made into a value on the way.
    pub fn children(self) -> impl Iterator<Item = Child<'a, Cow<'a, Value>>> {
        self.edges().filter_map(move |edge| self.child(edge))
    }

    /// Calls `visit` on every child but the packed elements, which suits a search for lists.
    #[inline]
    pub fn for_each_unpacked(self, mut visit: impl FnMut(Child<'a, &'a Value>)) {
        for (position, Property { tag, value }) in self.members.iter().enumerate() {
            visit(Child { edge: Edge::Member(position), tag: Some(tag), value });
        }
        let mut untagged = |edge, value| visit(Child { edge, tag: None, value });
        for (position, key) in self.removed.map_or(&[][..], Array::unpacked).iter().enumerate() {
            untagged(Edge::Removed(position), key);
        }
        for (position, element) in self.elements.map_or(&[][..], Array::unpacked).iter().enumerate() {
            untagged(Edge::Element(position), element);
        }
        for (position, Entry { key, value }) in self.entries.iter().enumerate() {
            untagged(Edge::Key(position), key);
            untagged(Edge::MapValue(position), value);
        }
        if let Some((edge, value)) = self.only {
            untagged(edge, value);
        }
    }

    /// How many children there are.
    #[inline]
    pub fn len(self) -> usize {
        let elements = self.removed_count() + self.elements.map_or(0, Array::len);
        self.members.len() + elements + 2 * self.entries.len() + usize::from(self.only.is_some())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// How many keys or elements of the class default are removed.
    pub fn removed_count(self) -> usize {
        self.removed.map_or(0, Array::len)
    }
}

impl<'a> ContentsMut<'a> {
    /// The keys or elements of the class default that are removed.
    pub fn into_removed(self) -> Option<&'a mut Array> {
        self.removed
    }

    /// Calls `change` on each child, until it fails. Nothing keeps a key from becoming a duplicate.
    pub fn try_for_each<E>(
        self,
        packed: PackedElements,
        mut change: impl FnMut(Child<'_, &mut Value>) -> Result<(), E>,
    ) -> Result<(), E> {
        for (position, Property { tag, value }) in self.members.iter_mut().enumerate() {
            change(Child { edge: Edge::Member(position), tag: Some(tag), value })?;
        }
        let mut untagged = |edge, value: &mut Value| change(Child { edge, tag: None, value });
        let arrays = [(self.removed, Edge::Removed as fn(usize) -> Edge), (self.elements, Edge::Element)];
        for (array, edge) in arrays {
            let Some(array) = array else { continue };
            let count = if packed == PackedElements::Visit { array.len() } else { array.unpacked().len() };
            for position in 0..count {
                array.update(position, |element| untagged(edge(position), element)).transpose()?;
            }
        }
        for (position, Entry { key, value }) in self.entries.iter_mut().enumerate() {
            untagged(Edge::Key(position), key)?;
            untagged(Edge::MapValue(position), value)?;
        }
        self.only.map_or(Ok(()), |(edge, value)| untagged(edge, value))
    }

    /// Calls `change` on every child but the packed elements.
    pub fn for_each_unpacked(self, mut change: impl FnMut(Child<'_, &mut Value>)) {
        let Ok(()) = self.try_for_each(PackedElements::Skip, |child| {
            change(child);
            Ok::<(), std::convert::Infallible>(())
        });
    }
}

impl Edge {
    /// Which parameter of the parent's type is the child's type. A member and an instance state
    /// their own.
    pub fn type_parameter(self) -> Option<usize> {
        match self {
            Self::Removed(_) | Self::Element(_) | Self::Key(_) | Self::Present => Some(0),
            Self::MapValue(_) => Some(1),
            Self::Member(_) | Self::Content => None,
        }
    }

    /// Puts this step in front of the path of an error that arose in the child.
    pub fn locate(self, tag: Option<&Arc<Tag>>, error: Error) -> Error {
        match (self, tag) {
            (_, Some(tag)) => tag.locate(error),
            (Self::Removed(position), _) => error.in_element(position).in_field("removed"),
            (Self::Element(position), _) => error.in_element(position),
            (Self::Key(position), _) => error.in_field("key").in_element(position),
            (Self::MapValue(position), _) => error.in_field("value").in_element(position),
            (Self::Member(_) | Self::Present | Self::Content, _) => error,
        }
    }
}
