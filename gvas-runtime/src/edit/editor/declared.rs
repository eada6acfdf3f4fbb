//! What mappings add to an edit: the members that a save omits, and the names that an enum may have.

use crate::catalog::Catalog;
use crate::error::{Error, ErrorKind, Result};
use crate::mappings::{Mappings, without_prefix};
use crate::path::{Held, Hop, Node, Step};
use crate::property::retype::TypeName;
use crate::property::walk::Contents;
use crate::property::{PropertyType, Tag, Value, ValueLayout};
use crate::save::Save;
use std::collections::HashSet;
use std::sync::Arc;

/// Gives each struct in the catalog the declared members that it lacks, and does the same for the structs in those.
pub(super) fn add_declared_members(catalog: &mut Catalog, mappings: &Mappings, save: &Save) {
    let mut scope = 0;
    while let Some(name) = catalog.scopes.get(scope).map(|scope| scope.name.clone()) {
        for member in mappings.find_struct(&name, None).iter().flat_map(|owner| owner.members()) {
            let tag = Tag::new(member.name, member.ty).into_new(save.versions());
            let is_missing = matches!(catalog.scopes[scope].named(&Step::name(tag.base_name())), Ok(None));
            if is_missing && tag.layout != ValueLayout::UNKNOWN {
                catalog.add_member(scope, None, Arc::new(tag));
            }
        }
        scope += 1;
    }
}

/// Refuses a name that an enum lacks, since the game would fall back to a default.
pub(super) struct EnumCheck {
    mappings: Mappings,
    /// The save outranks the mappings, so any name that it had before the edits is allowed. They are in lower case.
    in_the_save: HashSet<String>,
}

impl EnumCheck {
    pub fn of(save: &Save) -> Option<Self> {
        let mappings = save.mappings()?.clone();
        let mut in_the_save = HashSet::from(["none".to_owned()]);
        collect_names(save.properties().contents(), &mut in_the_save);
        Some(Self { mappings, in_the_save })
    }

    /// Checks the value that `hops` lead to, and each key on the way, which may be new too.
    pub fn check_at(&self, root: Node<'_>, hops: &[Hop]) -> Result<()> {
        let entries = (0..hops.len()).filter(|at| hops[*at] == Hop::Value);
        let keys = entries.map(|at| [&hops[..at], &[Hop::Key]].concat());
        for place in keys.chain([hops.to_vec()]) {
            root.at(&place, &mut |node| self.check_node(node)).transpose()?;
        }
        Ok(())
    }

    fn check_node(&self, node: Node<'_>) -> Result<()> {
        let side = |position| node.ty?.parameters.get(position);
        match node.held {
            Held::Value(value) => self.check(value, node.ty),
            Held::Entry(entry) => self.check(&entry.key, side(0)).and(self.check(&entry.value, side(1))),
            Held::Root(_) => Ok(()),
        }
    }

    fn check(&self, value: &Value, ty: Option<&PropertyType>) -> Result<()> {
        if let Value::Enum(text) = value {
            return self.check_name(text, ty);
        }
        let mut outcome = Ok(());
        value.contents().for_each_unpacked(|child| {
            let side = child.edge.type_parameter().and_then(|side| ty?.parameters.get(side));
            if outcome.is_ok() {
                outcome = self.check(child.value, child.tag.map(|tag| &tag.ty).or(side));
            }
        });
        outcome
    }

    fn check_name(&self, text: &str, ty: Option<&PropertyType>) -> Result<()> {
        let prefix = text.rsplit_once("::").map(|(prefix, _)| prefix);
        let Some(owner) = ty.and_then(TypeName::of_type).map(|named| named.name).or(prefix) else {
            return Ok(());
        };
        let Some(names) = self.mappings.enumerators(owner) else { return Ok(()) };
        let own = without_prefix(text).to_ascii_lowercase();
        let is_declared = prefix.is_none_or(|prefix| prefix.eq_ignore_ascii_case(owner))
            && names.iter().any(|name| name.eq_ignore_ascii_case(&own));
        if is_declared || self.in_the_save.contains(&text.to_ascii_lowercase()) {
            return Ok(());
        }
        let start: String = own.chars().take(200).collect();
        let nearest =
            names.iter().min_by_key(|name| strsim::damerau_levenshtein(&name.to_ascii_lowercase(), &start));
        let advice = nearest.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
        Err(Error::new(
            ErrorKind::Mismatch,
            format!("the mappings have no `{text}` in the enum `{owner}`{advice}"),
        ))
    }
}

fn collect_names(contents: Contents<'_>, names: &mut HashSet<String>) {
    contents.for_each_unpacked(|child| match child.value {
        Value::Enum(text) => _ = names.insert(text.to_ascii_lowercase()),
        other => collect_names(other.contents(), names),
    });
}
