//! A place in a tree, and how to move from one to the next.

use crate::property::{Entry, Form, Kind, Properties, PropertyType, Tag, Value};

/// One move, by position. Optionals, instanced structs and nested blobs are passed through, and a
/// native struct's fields count as its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Hop {
    Member(usize),
    Element(usize),
    Key,
    Value,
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
    /// The form that the place demands; for an entry, that of its map.
    pub form: Form,
    pub ty: Option<&'a PropertyType>,
}

impl<'a> Node<'a> {
    pub fn root(properties: &'a Properties) -> Self {
        Self { held: Held::Root(properties), tag: None, form: Form::of(Kind::List), ty: None }
    }

    pub fn untyped(value: &'a Value) -> Self {
        Self { held: Held::Value(value), tag: None, form: value.form(), ty: None }
    }

    pub fn value(self) -> Option<&'a Value> {
        if let Held::Value(value) = self.held { Some(value) } else { None }
    }

    fn parameter(self, position: usize, held: Held<'a>) -> Self {
        let form = if position == 0 { self.form.inner() } else { self.form.map_value() };
        Self { held, tag: None, form, ty: self.ty.and_then(|ty| ty.parameters.get(position)) }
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

    /// The child of an opened node, unless it is a packed element.
    pub fn borrowed_child(self, hop: Hop) -> Option<Self> {
        Some(match (self.held, hop) {
            (_, Hop::Member(position)) => {
                let property = self.members()?.items.get(position)?;
                Self {
                    held: Held::Value(&property.value),
                    tag: Some(&property.tag),
                    form: property.tag.form,
                    ty: Some(&property.tag.ty),
                }
            }
            (Held::Value(Value::Array(array)), Hop::Element(position)) => {
                self.parameter(0, Held::Value(array.unpacked().get(position)?))
            }
            (Held::Value(Value::Set(set)), Hop::Element(position)) => {
                self.parameter(0, Held::Value(set.elements.unpacked().get(position)?))
            }
            (Held::Value(Value::Map(map)), Hop::Element(position)) => {
                Self { held: Held::Entry(map.entries.get(position)?), tag: None, ..self }
            }
            (Held::Entry(entry), Hop::Key) => self.parameter(0, Held::Value(&entry.key)),
            (Held::Entry(entry), Hop::Value) => self.parameter(1, Held::Value(&entry.value)),
            _ => return None,
        })
    }

    /// Runs `visit` on a child of an opened node.
    pub fn child<R>(self, hop: Hop, visit: impl FnOnce(Node<'_>) -> R) -> Option<R> {
        let packed = match (self.borrowed_child(hop), self.held, hop) {
            (Some(child), ..) => return Some(visit(child)),
            (None, Held::Value(Value::Array(array)), Hop::Element(position)) => array.get(position)?,
            (None, Held::Value(Value::Set(set)), Hop::Element(position)) => set.elements.get(position)?,
            _ => return None,
        };
        Some(visit(Node { form: packed.form(), ..self.parameter(0, Held::Value(&packed)) }))
    }

    /// Every move from an opened node.
    pub fn hops(self) -> impl Iterator<Item = Hop> {
        let members = (0..self.members().map_or(0, Properties::len)).map(Hop::Member);
        let sides = [Hop::Key, Hop::Value].into_iter().filter(move |_| matches!(self.held, Held::Entry(_)));
        members.chain((0..self.element_count().unwrap_or(0)).map(Hop::Element)).chain(sides)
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

    /// Visits every node below this one, and enters those for which `visit` says so.
    pub fn walk(self, hops: &mut Vec<Hop>, visit: &mut dyn FnMut(&[Hop], Node<'_>) -> bool) {
        self.opened(|opened| {
            for hop in opened.hops() {
                hops.push(hop);
                opened.child(hop, |child| visit(hops, child).then(|| child.walk(hops, visit)));
                hops.pop();
            }
        });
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
