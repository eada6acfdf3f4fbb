//! Everything that the module holds, with its Rust name: only what the save classes reach.

use super::config::{Config, TypeChoices, suggestion};
use super::fields::{Field, Planner};
use super::names::TYPES;
use super::type_names::GAME_VERSION;
use super::types::Types;
use crate::error::Result;
use crate::generate::shapes::model::{Id, Shape};
use std::collections::{BTreeSet, HashMap, HashSet};

pub(super) struct ModulePlan<'a> {
    pub types: Types<'a>,
    pub fields: HashMap<Id, Vec<Field<'a>>>,
}

impl<'a> ModulePlan<'a> {
    pub fn of(planner: &Planner<'a>) -> Result<Self> {
        let Planner { shapes, config, text, .. } = *planner;
        let mut choices = Choices { config, used: HashSet::new(), known: BTreeSet::new() };
        let mut renames = HashMap::new();
        let mut fields = HashMap::new();
        let mut mistake = None;
        let mut types = Types::of(shapes, &mut |id, rust_names| {
            let chosen = choices.of(shapes.record(id).short_name(), &rust_names);
            renames.extend(chosen.and_then(|chosen| chosen.rename.as_ref()).map(|rename| (id, rename)));
            let planned = planner.fields_of(id, chosen).unwrap_or_else(|error| {
                mistake.get_or_insert(error);
                Vec::new()
            });
            let members = planned.iter().map(|field| field.member.clone()).collect();
            fields.insert(id, planned);
            members
        });
        mistake.map_or(Ok(()), Err)?;

        let mut enums = BTreeSet::new();
        types.fields.values().flatten().for_each(|member| add_enums(&member.shape, &mut enums));
        types.names.of_enums.retain(|name, _| enums.contains(name.as_str()));

        let chosen_for_enums = types.names.of_enums.keys().filter_map(|name| config.types.get(name.as_str()));
        if let Some(field) = chosen_for_enums.flat_map(|chosen| chosen.fields.keys()).next() {
            return Err(text.mistake(field, "an enum has no fields; only `rename` applies to it"));
        }

        let of_structs = types.order.iter().filter_map(|id| Some((*renames.get(id)?, Renamed::Struct(*id))));
        let of_enums = types.names.of_enums.iter().filter_map(|(name, rust_name)| {
            Some((choices.of(Some(name), &[rust_name])?.rename.as_ref()?, Renamed::Enum(name.clone())))
        });
        let renamed = Vec::from_iter(of_structs.chain(of_enums));
        let names = &mut types.names;
        names.of_structs.retain(|id, _| fields.contains_key(id));
        names.of_classes.retain(|id, _| fields.contains_key(id));
        let generated =
            names.of_structs.values().chain(names.of_classes.values()).chain(names.of_enums.values());
        let mut taken: HashSet<String> = generated
            .cloned()
            .chain(TYPES.split_whitespace().chain([GAME_VERSION]).map(str::to_owned))
            .collect();
        for (rename, renamed) in renamed {
            let name = match renamed {
                Renamed::Struct(id) if names.of_classes.contains_key(&id) => {
                    names.of_classes.entry(id).or_default()
                }
                Renamed::Struct(id) => names.of_structs.entry(id).or_default(),
                Renamed::Enum(name) => names.of_enums.entry(name).or_default(),
            };
            let is_free = name == rename.get_ref() || taken.insert(rename.get_ref().clone());
            text.require(is_free, rename, "another type has the name `{}`")?;
            name.clone_from(rename.get_ref());
        }
        names.aliases.retain(|(alias, id)| fields.contains_key(id) && !taken.contains(alias));
        if let Some(unused) = config.types.keys().find(|name| !choices.used.contains(name.get_ref().as_str()))
        {
            let nearest = suggestion(unused, choices.known.iter().map(String::as_str));
            return Err(text
                .mistake(unused, format!("the save classes reach no type `{}`{nearest}", unused.get_ref())));
        }
        Ok(Self { types, fields })
    }

    /// Whether a byte array with a struct inside lies anywhere below a struct.
    pub fn reaches_a_blob(&self, root: Id, planner: &Planner<'_>) -> bool {
        let mut met = HashSet::from([root]);
        let mut waiting = vec![root];
        while let Some(id) = waiting.pop() {
            waiting.extend(planner.shapes.records[id].by_class.values().filter(|id| met.insert(**id)));
            for Field { member, .. } in &self.fields[&id] {
                if member.shape.any(&|shape| matches!(shape, Shape::Blob(_))) {
                    return true;
                }
                let inside = member.shape.structs().into_iter().map(|(id, _)| planner.shapes.resolve(id));
                waiting.extend(inside.filter(|id| met.insert(*id)));
            }
        }
        false
    }
}

enum Renamed {
    Struct(Id),
    Enum(String),
}

/// The tables under `types`, and which of them have been asked for.
struct Choices<'a> {
    config: &'a Config,
    used: HashSet<&'a str>,
    known: BTreeSet<String>,
}

impl<'a> Choices<'a> {
    /// A type goes by the game's name for it, or by one that it would have in Rust.
    fn of(&mut self, games_name: Option<&str>, rust_names: &[&str]) -> Option<&'a TypeChoices> {
        self.known.insert(games_name.unwrap_or(rust_names[0]).to_owned());
        let find = |name: &str| self.config.types.get_key_value(name);
        let (name, choices) = games_name.iter().chain(rust_names).find_map(|name| find(name))?;
        self.used.insert(name.get_ref());
        Some(choices)
    }
}

fn add_enums<'a>(shape: &'a Shape, enums: &mut BTreeSet<&'a str>) {
    match shape {
        Shape::Enum(name) => enums.extend(name.as_deref()),
        Shape::Container(_, inner) => inner.iter().for_each(|shape| add_enums(shape, enums)),
        _ => {}
    }
}
