//! What a save holds that its profile does not list.

use super::Profile;
use crate::property::{Properties, PropertyType, Value};
use crate::save::Save;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Content that is kept as it is, though nothing is known about it. It never lowers a verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnknownContent {
    /// How many runs of bytes were not decoded.
    pub opaque_values: usize,
    /// Their size in all.
    pub opaque_bytes: usize,
    /// Each as `Owner.Name`. `None` if the profile lists no properties to compare with.
    pub properties: Option<BTreeSet<String>>,
    /// Each as `Enum::Value`. `None` if the profile lists no enums to compare with.
    pub enum_values: Option<BTreeSet<String>>,
}

impl Profile {
    /// Searches a whole save for unknown content. Names are compared without case or Blueprint suffix.
    pub fn unknown_content(&self, save: &Save) -> UnknownContent {
        let mut search = Search::default();
        for (owner, tag) in &self.0.properties {
            let owners = search.owners.entry(tag.base_name().to_ascii_lowercase()).or_default();
            owners.insert(owner.to_ascii_lowercase());
        }
        for (name, values) in &self.0.enums {
            search.enums.extend(values.iter().map(|value| format!("{name}::{value}").to_ascii_lowercase()));
        }
        let lists_properties = !search.owners.is_empty();
        let lists_enums = !search.enums.is_empty();
        if lists_properties || lists_enums {
            search.list(save.properties(), save.class_name().rsplit(['.', '/']).next());
        }
        let opaque_bytes = save.census().opaque_bytes;
        UnknownContent {
            opaque_values: if opaque_bytes == 0 { 0 } else { save.diagnostics().len() },
            opaque_bytes,
            properties: lists_properties.then_some(search.unknown_properties),
            enum_values: lists_enums.then_some(search.unknown_values),
        }
    }
}

/// What is listed is held in lower case.
#[derive(Default)]
struct Search {
    owners: HashMap<String, HashSet<String>>,
    enums: HashSet<String>,
    unknown_properties: BTreeSet<String>,
    unknown_values: BTreeSet<String>,
}

impl Search {
    /// Before UE 5.4 a map does not name its structs; there, any owner will do.
    fn list(&mut self, properties: &Properties, owner: Option<&str>) {
        let lower = owner.map(str::to_ascii_lowercase);
        // The fields of a pack's layout are no properties of the game.
        for property in properties.iter().filter(|property| property.tag().role.is_none()) {
            let name = property.tag().base_name();
            let owners = self.owners.get(&name.to_ascii_lowercase());
            if !owners.is_some_and(|owners| lower.as_ref().is_none_or(|owner| owners.contains(owner))) {
                self.unknown_properties.insert(format!("{}.{name}", owner.unwrap_or("?")));
            }
            self.value(property.value(), Some(property.tag().property_type()));
        }
    }

    fn value(&mut self, value: &Value, ty: Option<&PropertyType>) {
        let parameter = |position: usize| ty.and_then(|ty| ty.parameters().get(position));
        match value {
            Value::Struct(members) => self.list(members, ty.and_then(PropertyType::struct_name)),
            Value::Enum(name) => {
                let full = match parameter(0).filter(|_| !name.contains("::")) {
                    Some(owner) => format!("{}::{name}", owner.name()),
                    None => name.to_string(),
                };
                if !self.enums.contains(&full.to_ascii_lowercase()) {
                    self.unknown_values.insert(full);
                }
            }
            _ => value.contents().for_each_unpacked(|child| {
                self.value(child.value, child.edge.type_parameter().and_then(parameter));
            }),
        }
    }
}
