//! Adds to a catalog the fields that layouts declare and the save does not show.

use super::scopes::Catalog;
use crate::property::declaration::{Declaration, DeclaredField};
use crate::property::own_layout::OwnLayout;
use crate::property::tag::Role;
use crate::property::{Tag, ValueLayout};
use crate::save::Save;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// The layouts in a save, each under the scope of its fields and its Rust type.
#[derive(Default)]
pub(crate) struct LayoutsInUse(BTreeMap<(usize, &'static str), fn() -> Declaration>);

impl LayoutsInUse {
    pub fn add(&mut self, scope: usize, layout: &OwnLayout) {
        self.0.insert((scope, layout.rust_type), layout.declaration);
    }

    /// Adds the layouts that a tag has. `scopes` is that of a map's keys, and that of any other struct.
    pub fn add_those_of(&mut self, tag: &Tag, scopes: [usize; 2]) {
        let Some(layouts) = &tag.own_layouts else { return };
        let last_side = tag.ty.sides().len() - 1;
        for (side, layout) in layouts.iter().enumerate() {
            if let Some(layout) = layout {
                self.add(if side == last_side { scopes[1] } else { scopes[0] }, layout);
            }
        }
    }

    /// Completes the catalog of a save. The members that it has keep their positions.
    pub fn declare_in(mut self, catalog: &mut Catalog, save: &Save) {
        let root = catalog.add_scope_of(save.class_name());
        if let Some(file) = &save.decoded.file {
            self.add(root, &file.layout);
        }
        for member in &catalog.scopes[root].members {
            let frame = match member.tag.role {
                Some(Role::Preamble) => save.front.preamble().map(|preamble| &preamble.frame),
                Some(Role::Trailer) => save.decoded.trailer.as_ref(),
                Some(Role::Wrapper) => save.wrapper.own().map(|own| &own.frame),
                _ => None,
            };
            if let Some(frame) = frame {
                self.add(member.place.scope(), &frame.layout);
            }
        }
        let shown = catalog.scopes.iter().map(|scope| !scope.members.is_empty()).collect();
        let mut declarer = Declarer { catalog, shown, done: HashSet::new(), unshown_above: Vec::new() };
        for ((scope, _), declaration) in self.0 {
            declarer.add_all(scope, declaration().fields);
        }
    }
}

struct Declarer<'a> {
    catalog: &'a mut Catalog,
    /// For each scope, whether the save has such a struct.
    shown: Vec<bool>,
    done: HashSet<(usize, &'static str, &'static str)>,
    /// The fields that lead here and that no struct of the save stands for.
    unshown_above: Vec<(&'static str, &'static str)>,
}

impl Declarer<'_> {
    fn add_all(&mut self, scope: usize, fields: Vec<DeclaredField>) {
        for field in fields {
            if self.done.insert((scope, field.name, field.rust_type)) {
                self.add(scope, &field);
            }
        }
    }

    fn add(&mut self, scope: usize, field: &DeclaredField) {
        let inside = (field.inside)();
        let Some(ty) = (field.ty)().filter(|_| !inside.is_hidden) else { return };
        let tag = Arc::new(Tag::of_field(field.name, ty, field.role));
        if tag.layout == ValueLayout::UNKNOWN {
            return;
        }
        let [key_scope, value_scope] = self.catalog.place_of(scope, &tag, tag.layout).scopes;
        if !self.catalog.scopes[scope].by_key.contains_key(field.name) {
            self.catalog.add_member(scope, None, tag);
        }
        // A type that holds itself is declared as deep as the save goes, and one level more.
        let identity = (field.name, field.rust_type);
        if self.unshown_above.contains(&identity) {
            return;
        }
        let above = self.unshown_above.len();
        if self.shown.get(value_scope) != Some(&true) {
            self.unshown_above.push(identity);
        }
        self.add_all(key_scope, inside.key_fields);
        self.add_all(value_scope, inside.fields);
        self.unshown_above.truncate(above);
    }
}
