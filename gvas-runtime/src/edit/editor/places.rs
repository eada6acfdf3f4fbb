//! What is known about the types at each place of a save.

use super::declared::add_declared_members;
use super::{Assignment, SetOptions};
use crate::catalog::{Catalog, Collected, Place};
use crate::edit::carry::with_the_new_widths;
use crate::path::{Held, Hop, Node, Selection, Step};
use crate::property::tag::members_of_listed_structs;
use crate::property::{Kind, Properties, Value, ValueLayout};
use crate::save::Save;
use std::sync::Arc;

/// Whether an assignment adds something, or replaces a value that may hold properties.
pub(super) fn needs_tags(root: Node<'_>, selection: &Selection) -> bool {
    let is_plain = &mut |node: Node<'_>| {
        let layout = node.layout;
        !(layout.recurses() || layout.is_open() || layout == ValueLayout::BYTES)
            && node.value().is_some_and(|value| value.contents().is_empty())
    };
    !selection.missed.is_empty() || !selection.found.iter().all(|hops| root.at(hops, is_plain) == Some(true))
}

/// The save's own tags come first, so that they are the ones that get borrowed.
pub(super) fn catalog(save: &Save, options: &SetOptions<'_>) -> Catalog {
    let mut own = Collected::of(save);
    own.add_declared_fields(save);
    let mut catalog = own.catalog;
    let like = options.like.map(|like| Collected::of(like).catalog).unwrap_or_default();
    let of_this_engine =
        |tag| with_the_new_widths(tag, options.like.unwrap_or(save).versions(), save.versions());
    let borrowed = like.scopes.iter().flat_map(|scope| {
        scope.members.iter().map(|member| (scope.name.clone(), of_this_engine(&member.tag)))
    });
    let known = options.known.iter().map(|(owner, tag)| (owner.clone(), Arc::new(tag.clone())));
    let of_the_engine = members_of_listed_structs().map(|(owner, tag)| (owner.to_owned(), Arc::new(tag)));
    for (owner, tag) in borrowed.chain(known).chain(of_the_engine) {
        let scope = catalog.add_scope(owner);
        let base = Step::Name { name: tag.base_name().into(), index: tag.index(), occurrence: None };
        if tag.layout != ValueLayout::UNKNOWN && matches!(catalog.scopes[scope].named(&base), Ok(None)) {
            catalog.add_member(scope, None, tag);
        }
    }
    if let Some(mappings) = save.mappings() {
        add_declared_members(&mut catalog, mappings, save);
    }
    catalog
}

impl Assignment<'_> {
    /// The place of the value that `hops` lead to.
    pub(super) fn place_at(&mut self, root: &Properties, hops: &[Hop]) -> Place {
        self.descend(Node::root(root), Place::new(ValueLayout::of(Kind::List), self.root_scope), hops)
    }

    /// The place of what is inside any wrappers.
    pub(super) fn content_place(&mut self, value: Option<&Value>, place: Place) -> Place {
        match value {
            Some(Value::Optional(Some(inner))) => self.content_place(Some(inner), place.inner()),
            Some(Value::Instanced(instance)) => {
                Place::new(instance.value.layout(), self.catalog.add_scope_of(instance.path()))
            }
            Some(Value::Nested(nested)) => Place::new(nested.content.layout(), place.scope()),
            Some(Value::Native(native)) => match native.unfolded_example() {
                Some(example) => {
                    let scope = self.catalog.add_scope(format!(".{}", native.kind().name()));
                    self.declare_fields(&example, scope);
                    Place::new(example.layout(), scope)
                }
                None => place,
            },
            _ => place,
        }
    }

    /// No tag names the fields of a native struct, so the catalog learns them from a value that has them.
    fn declare_fields(&mut self, example: &Value, scope: usize) {
        example.contents().for_each_unpacked(|child| {
            let mut inner = scope;
            if let Some(tag) = child.tag {
                if !self.catalog.scopes[scope].by_key.contains_key(tag.name()) {
                    self.catalog.add_member(scope, None, tag.clone());
                }
                inner = self.catalog.place_of(scope, tag, tag.layout).scope();
            }
            self.declare_fields(child.value, inner);
        });
    }

    fn descend(&mut self, node: Node<'_>, place: Place, hops: &[Hop]) -> Place {
        let Some((&hop, rest)) = hops.split_first() else { return settled(place, node) };
        let place = self.content_place(node.value(), place);
        let inside = |node: Node<'_>| {
            node.child(hop, |child| {
                let place = match (child.tag, child.held, hop) {
                    (Some(tag), ..) => self.catalog.place_of(place.scope(), tag, tag.layout),
                    (_, Held::Entry(_), _) => place,
                    (_, _, Hop::Value) => place.map_value(),
                    _ => place.inner(),
                };
                self.descend(child, Place { layout: child.layout, ..place }, rest)
            })
        };
        node.opened(inside).unwrap_or(place)
    }
}

/// Where the tag leaves a kind open, the value that is there decides.
fn settled(mut place: Place, node: Node<'_>) -> Place {
    let held = node.value().map_or(ValueLayout::UNKNOWN, Value::layout);
    for (side, held) in place.layout.0.iter_mut().zip(held.0) {
        if side.is_open() && side.admits(held) {
            *side = held;
        }
    }
    place
}
