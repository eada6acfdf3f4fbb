//! A place in a tree, and how to move from one to the next.

use crate::property::walk::{Child, Contents, Edge};
use crate::property::{Entry, Kind, Properties, PropertyType, Tag, Value, ValueLayout};
use std::borrow::Cow;

/// One move, by position. Optionals, instanced structs and nested blobs are passed through, and a
/// native struct's fields count as its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Hop {
    Member(usize),
    Element(usize),
    /// A key or an element of the class default, which a map or a set drops.
    Removed(usize),
    Key,
    Value,
}

impl Hop {
    /// The same move in the tree's own terms. Those have no entries, whose sides a path reaches in two hops.
    fn edge(self) -> Option<Edge> {
        match self {
            Self::Member(position) => Some(Edge::Member(position)),
            Self::Element(position) => Some(Edge::Element(position)),
            Self::Removed(position) => Some(Edge::Removed(position)),
            Self::Key | Self::Value => None,
        }
    }

    fn push_edge(hops: &mut Vec<Self>, edge: Edge) {
        match edge {
            Edge::Member(position) => hops.push(Self::Member(position)),
            Edge::Element(position) => hops.push(Self::Element(position)),
            Edge::Removed(position) => hops.push(Self::Removed(position)),
            Edge::Key(position) => hops.extend([Self::Element(position), Self::Key]),
            Edge::MapValue(position) => hops.extend([Self::Element(position), Self::Value]),
            Edge::Present | Edge::Content => {}
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Held<'a> {
    Root(&'a Properties),
    Value(&'a Value),
    Entry(&'a Entry),
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub held: Held<'a>,
    /// The tag, if this is a property's own value.
    pub tag: Option<&'a Tag>,
    /// The layout that the place demands; for an entry, that of its map.
    pub layout: ValueLayout,
    pub ty: Option<&'a PropertyType>,
}

impl<'a> Node<'a> {
    pub fn root(properties: &'a Properties) -> Self {
        Self { held: Held::Root(properties), tag: None, layout: ValueLayout::of(Kind::List), ty: None }
    }

    pub fn untyped(value: &'a Value) -> Self {
        Self { held: Held::Value(value), tag: None, layout: value.layout(), ty: None }
    }

    pub fn value(self) -> Option<&'a Value> {
        if let Held::Value(value) = self.held { Some(value) } else { None }
    }

    fn parameter(self, position: usize, held: Held<'a>) -> Self {
        let layout = if position == 0 { self.layout.inner() } else { self.layout.map_value() };
        Self { held, tag: None, layout, ty: self.ty.and_then(|ty| ty.parameters.get(position)) }
    }

    /// The node inside any wrappers.
    pub fn content(self) -> Self {
        match self.held {
            Held::Value(Value::Optional(Some(inner))) => self.parameter(0, Held::Value(inner)).content(),
            Held::Value(wrapper @ (Value::Instanced(_) | Value::Nested(_))) => {
                Self::untyped(wrapper.content())
            }
            _ => self,
        }
    }

    /// Runs `visit` on the content, with a native struct unfolded into its fields.
    pub fn opened<R>(self, visit: impl FnOnce(Node<'_>) -> R) -> R {
        let content = self.content();
        match content
            .value()
            .and_then(|value| if let Value::Native(native) = value { native.unfolded() } else { None })
        {
            Some(view) => visit(Node::untyped(&view)),
            None => visit(content),
        }
    }

    pub fn members(self) -> Option<&'a Properties> {
        match self.held {
            Held::Root(properties) | Held::Value(Value::Struct(properties)) => Some(properties),
            _ => None,
        }
    }

    pub fn element_count(self) -> Option<usize> {
        match self.value()? {
            Value::Array(array) => Some(array.len()),
            Value::Set(set) => Some(set.len()),
            Value::Map(map) => Some(map.len()),
            _ => None,
        }
    }

    pub fn contents(self) -> Contents<'a> {
        match self.held {
            Held::Root(properties) => properties.contents(),
            Held::Value(value) => value.contents(),
            Held::Entry(_) => Contents::default(),
        }
    }

    /// The node of one of this node's children, whose value the caller holds.
    fn below<'v, V>(self, child: &Child<'a, V>, value: &'v Value) -> Node<'v>
    where
        'a: 'v,
    {
        let held = Held::Value(value);
        match child.tag {
            Some(tag) => Node { held, tag: Some(tag), layout: tag.layout, ty: Some(&tag.ty) },
            None => Node::parameter(self, child.edge.type_parameter().unwrap_or(0), held),
        }
    }

    /// The same for a child that may be a packed element, which shows its own layout.
    fn visit_child<R>(self, child: &Child<'a, Cow<'a, Value>>, visit: impl FnOnce(Node<'_>) -> R) -> R {
        let node = self.below(child, &child.value);
        match &child.value {
            Cow::Borrowed(_) => visit(node),
            Cow::Owned(packed) => visit(Node { layout: packed.layout(), ..node }),
        }
    }

    /// The child of an opened node, unless it is a packed element.
    pub fn borrowed_child(self, hop: Hop) -> Option<Self> {
        match (self.held, hop) {
            (Held::Value(Value::Map(map)), Hop::Element(position)) => {
                Some(Self { held: Held::Entry(map.entries.get(position)?), tag: None, ..self })
            }
            (Held::Entry(entry), Hop::Key) => Some(self.parameter(0, Held::Value(&entry.key))),
            (Held::Entry(entry), Hop::Value) => Some(self.parameter(1, Held::Value(&entry.value))),
            _ => {
                let child = self.contents().child(hop.edge()?)?;
                if let Cow::Borrowed(value) = child.value { Some(self.below(&child, value)) } else { None }
            }
        }
    }

    /// Runs `visit` on a child of an opened node.
    pub fn child<R>(self, hop: Hop, visit: impl FnOnce(Node<'_>) -> R) -> Option<R> {
        match self.borrowed_child(hop) {
            Some(child) => Some(visit(child)),
            None => Some(self.visit_child(&self.contents().child(hop.edge()?)?, visit)),
        }
    }

    /// Runs `visit` on the node that `hops` lead to.
    pub fn at<R>(self, hops: &[Hop], visit: &mut dyn FnMut(Node<'_>) -> R) -> Option<R> {
        match hops.split_first() {
            None => Some(visit(self)),
            Some((hop, rest)) => {
                self.opened(|opened| opened.child(*hop, |child| child.at(rest, visit))).flatten()
            }
        }
    }

    /// Visits every value below this node, and enters those for which `visit` says so.
    pub fn walk(self, hops: &mut Vec<Hop>, visit: &mut dyn FnMut(&[Hop], Node<'_>) -> bool) {
        self.opened(|opened| opened.walk_through(opened.contents().children(), hops, visit));
    }

    /// The same for some children of an opened node.
    pub fn walk_through(
        self,
        children: impl Iterator<Item = Child<'a, Cow<'a, Value>>>,
        hops: &mut Vec<Hop>,
        visit: &mut dyn FnMut(&[Hop], Node<'_>) -> bool,
    ) {
        let depth = hops.len();
        for child in children {
            Hop::push_edge(hops, child.edge);
            self.visit_child(&child, |node| {
                if visit(hops, node) {
                    node.walk(hops, visit);
                }
            });
            hops.truncate(depth);
        }
    }

    /// Whether anything below has a tag. Walking on past such nodes finds every property.
    pub fn may_hold_properties(self) -> bool {
        match self.content().value() {
            Some(Value::Array(array)) => !array.unpacked().is_empty(),
            Some(Value::Struct(_) | Value::Set(_) | Value::Map(_)) | None => true,
            Some(_) => false,
        }
    }
}
