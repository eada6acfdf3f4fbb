//! What an editor can offer its user: the names of an enum, and the properties that the game has omitted.

use super::{Document, Handle};
use crate::catalog::EnumPlace;
use crate::edit::SetOptions;
use crate::error::Result;
use crate::mappings::without_prefix;
use crate::path::{Hop, Node, Path};
use crate::property::walk::Contents;
use crate::property::{PropertyType, Value};
use serde::Serialize;
use std::collections::BTreeSet;

/// A property that a struct lacks, and that others of its kind have.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Omitted {
    /// Its name, as a path from the struct.
    pub name: String,
    /// Its type, in the short form for people.
    pub type_name: String,
    /// The names that it is known to take, if it is an enum.
    pub choices: Vec<String>,
}

impl Document {
    /// The names of a value's enum that the save holds anywhere, or that the mappings or the profile list. The game may know more.
    pub fn choices(&self, handle: &Handle) -> Result<Vec<String>> {
        let owner = self.locate(handle)?.with_node(enum_of)?;
        Ok(owner.map(|owner| self.names_of(&owner, &self.enum_names())).unwrap_or_default())
    }

    /// The same for the key and for the value of a container's next element.
    pub fn choices_inside(&self, container: &Handle) -> Result<[Vec<String>; 2]> {
        let owners = self.locate(container)?.with_node(|node| {
            let node = node.content();
            // Before UE 5.4, only an element shows which enum a container has.
            let side = |hops: &[Hop], parameter: usize| {
                let declared = || node.ty?.parameters.get(parameter).and_then(declared_enum);
                node.at(hops, &mut enum_of).flatten().or_else(declared)
            };
            match node.value() {
                Some(Value::Map(_)) => {
                    [side(&[Hop::Element(0), Hop::Key], 0), side(&[Hop::Element(0), Hop::Value], 1)]
                }
                _ => [None, side(&[Hop::Element(0)], 0)],
            }
        })?;
        Ok(owners
            .map(|owner| owner.map(|owner| self.names_of(&owner, &self.enum_names())).unwrap_or_default()))
    }

    /// The properties that a struct lacks, and whose types are known from this save, the profile or the mappings.
    /// [`set`](Self::set) adds one.
    pub fn omitted(&mut self, handle: &Handle) -> Result<Vec<Omitted>> {
        let hops = self.locate(handle)?.hops;
        let tags = self.with_editor(&SetOptions::default(), |editor| editor.omitted_at(&hops));
        let held = self.enum_names();
        let describe = |tag: &std::sync::Arc<crate::property::Tag>| Omitted {
            name: Path::new().member(tag.base_name()).to_string(),
            type_name: tag.ty.summary(),
            choices: declared_enum(&tag.ty).map(|owner| self.names_of(&owner, &held)).unwrap_or_default(),
        };
        Ok(tags.iter().map(describe).collect())
    }

    /// Every name of an enum that the save holds.
    pub fn enum_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        collect_names(self.save.properties().contents(), &mut names);
        names.into_iter().map(str::to_owned).collect()
    }

    /// The names of enums that the save has gained since it had those of `before`, and that neither the mappings nor the
    /// profile list. Nothing shows that the game knows them.
    pub fn unknown_enum_names(&self, before: &BTreeSet<String>) -> Vec<String> {
        let is_known = |name: &String| {
            let listed = name.rsplit_once("::").map(|(owner, _)| self.names_of(owner, &BTreeSet::new()));
            before.iter().chain(listed.iter().flatten()).any(|known| known.eq_ignore_ascii_case(name))
        };
        self.enum_names().difference(before).filter(|name| !is_known(name)).cloned().collect()
    }

    fn names_of(&self, owner: &str, held: &BTreeSet<String>) -> Vec<String> {
        let prefix = format!("{owner}::");
        let mapped = self.save.mappings().and_then(|mappings| mappings.enumerators(owner));
        let of_the_profile =
            self.type_sources.listed_enums.get(owner).into_iter().flatten().map(String::as_str);
        // The engine ends each enum with a name that only counts the others.
        let listed =
            mapped.into_iter().flatten().chain(of_the_profile).filter(|name| !name.ends_with("_MAX"));
        let listed = listed.map(|name| format!("{prefix}{}", without_prefix(name)));
        let held = held.iter().filter(|name| name.starts_with(&prefix)).cloned();
        Vec::from_iter(BTreeSet::from_iter(listed.chain(held)))
    }
}

fn enum_of(node: Node<'_>) -> Option<String> {
    let node = node.content();
    let Value::Enum(name) = node.value()? else { return None };
    name.rsplit_once("::").map(|(owner, _)| owner.to_owned()).or_else(|| declared_enum(node.ty?))
}

fn declared_enum(ty: &PropertyType) -> Option<String> {
    EnumPlace { ty: Some(ty), ..EnumPlace::default() }.enum_name().map(str::to_owned)
}

fn collect_names<'a>(contents: Contents<'a>, names: &mut BTreeSet<&'a str>) {
    contents.for_each_unpacked(|child| match child.value {
        Value::Enum(name) => drop(names.insert(name)),
        other => collect_names(other.contents(), names),
    });
}
