//! Follows the marks of a trace through the tree, so that each gets the path which finds its value.

use crate::path::{Held, Hop, Node, Path, Segment};
use crate::property::Value;
use crate::wire::trace::Subject;

/// How many members are searched for a name. The one that is wanted is nearly always the next.
const REACH: usize = 256;

/// Where a mark stands.
#[derive(Clone)]
pub(super) struct Place<'t> {
    /// The value in the tree that the mark is.
    pub node: Option<Node<'t>>,
    /// They lead to the innermost value around the mark that the tree has.
    pub hops: Vec<Hop>,
    /// The rest of the path, for what the tree has as one value or not at all.
    pub beyond: Path,
    /// The names of fields that no path reaches, such as the head of a map.
    pub detail: Option<Path>,
    /// The declared type, without the containers around it.
    pub ty: &'static str,
    /// Whether the value was reached by its position, and has yet to give its name.
    pub awaits_its_name: bool,
}

impl<'t> Place<'t> {
    pub fn without_a_tree() -> Self {
        Self {
            node: None,
            hops: Vec::new(),
            beyond: Path::new(),
            detail: None,
            ty: "",
            awaits_its_name: false,
        }
    }

    pub fn at(root: Option<Node<'t>>) -> Self {
        Self { node: root, ..Self::without_a_tree() }
    }

    /// The place of a mark inside this one. `next_member` is where the search for a name starts, and it is moved on.
    pub fn inside(&self, subject: &Subject, next_member: &mut usize) -> Self {
        let mut named = |name: &str| {
            let hop = self.hop_to(name, *next_member);
            if let Some(Hop::Member(position)) = hop {
                // A field or a name that is written by hand may come again, and a property is there once.
                *next_member = position + usize::from(matches!(subject, Subject::Property(_)));
            }
            self.after(hop, member(name))
        };
        match subject {
            Subject::Field(field) if field.name.is_empty() => Self { ty: field.ty, ..self.clone() },
            Subject::Field(field) if self.awaits_its_name => {
                let detail = Some(Path::new().member(field.name));
                Self { node: None, detail, ty: field.ty, awaits_its_name: false, ..self.clone() }
            }
            Subject::Field(field) => Self { ty: field.ty, ..named(field.name) },
            Subject::Named(_) if self.awaits_its_name => {
                Self { awaits_its_name: false, ty: "", ..self.clone() }
            }
            Subject::Named(name) => Self { ty: "", ..named(name) },
            Subject::Property(label) => Self { ty: "", ..named(label.name()) },
            Subject::Variant(name) if self.node.is_none() || self.hop_to(name, 0).is_some() => named(name),
            // Named values are a sequence on the wire, and a struct in the tree.
            Subject::Element(position)
                if self.node.is_some_and(|node| node.content().members().is_some()) =>
            {
                Self {
                    awaits_its_name: true,
                    ..self.after(Some(Hop::Member(*position)), Segment::Element(*position))
                }
            }
            Subject::Element(position) => {
                self.after(Some(Hop::Element(*position)), Segment::Element(*position))
            }
            _ => self.clone(),
        }
    }

    fn hop_to(&self, name: &str, first: usize) -> Option<Hop> {
        let node = self.node?.content();
        if let Held::Entry(_) = node.held {
            // A layout's own map has pairs for its entries.
            return Some(if matches!(name, "key" | "0") { Hop::Key } else { Hop::Value });
        }
        let members = &node.members()?.items;
        let mut order = (first..members.len()).chain(0..first.min(members.len())).take(REACH);
        order.find(|position| members[*position].name() == name).map(Hop::Member)
    }

    fn after(&self, hop: Option<Hop>, segment: Segment<'_>) -> Self {
        let mut place = Self { node: None, awaits_its_name: false, ..self.clone() };
        match hop.and_then(|hop| Some((hop, self.node?.content().borrowed_child(hop)?))) {
            Some((hop, child)) => {
                place.node = Some(child);
                place.hops.push(hop);
            }
            None if self.detail.is_some() || self.has_all_its_parts(segment) => {
                place.detail = Some(place.detail.unwrap_or_default().then(segment));
            }
            None => place.beyond = place.beyond.then(segment),
        }
        place
    }

    /// Whether the tree would have this part if a path could reach it. It has no node for a part of a native struct or for a
    /// packed element.
    fn has_all_its_parts(&self, segment: Segment<'_>) -> bool {
        self.node.is_some_and(|node| match node.content().value() {
            Some(Value::Native(_)) => false,
            Some(Value::Array(_) | Value::Set(_)) => !matches!(segment, Segment::Element(_)),
            _ => true,
        })
    }
}

fn member(name: &str) -> Segment<'_> {
    Segment::Member { name, index: 0, occurrence: None }
}
