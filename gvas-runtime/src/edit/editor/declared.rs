//! The members that mappings declare and a save omits.

use crate::catalog::Catalog;
use crate::mappings::Mappings;
use crate::path::Step;
use crate::property::{Kind, Tag, ValueLayout};
use crate::save::Save;
use std::sync::Arc;

/// Gives each struct in the catalog the declared members that it lacks, and does the same for the structs in those.
pub(super) fn add_declared_members(catalog: &mut Catalog, mappings: &Mappings, save: &Save) {
    let mut scope = 0;
    while let Some(name) = catalog.scopes.get(scope).map(|scope| scope.name.clone()) {
        for member in mappings.find_struct(&name, None).iter().flat_map(|owner| owner.members()) {
            let tag = Tag::new(member.name, member.ty).into_new(save.versions());
            let is_missing = matches!(catalog.scopes[scope].named(&Step::name(tag.base_name())), Ok(None));
            if is_missing
                && tag.layout != ValueLayout::UNKNOWN
                && !has_an_unknown_form(&tag, catalog, mappings)
            {
                catalog.add_member(scope, None, Arc::new(tag));
            }
        }
        scope += 1;
    }
}

/// Whether a struct in it has a binary form, and no save shows that it is a property list all the same.
fn has_an_unknown_form(tag: &Tag, catalog: &Catalog, mappings: &Mappings) -> bool {
    let lists = tag.ty.sides().into_iter().zip(tag.layout.0).filter(|(_, kind)| *kind == Kind::List);
    lists.filter_map(|(side, _)| side.struct_name()).any(|name| {
        mappings.find_struct(name, None).is_some_and(|declared| declared.is_binary())
            && catalog.scopes[catalog.scope_of(name)].members.is_empty()
    })
}
