//! What each type is called: after the game's name for it, or else after its owner and its property.
//!
//! Names are handed out in the order in which the types were met, oldest version first. So where two want the same,
//! the newcomer gives way.

use super::names::{Scope, TYPES, camel_case};
use crate::generate::shapes::Shapes;
use crate::generate::shapes::model::{Id, Key};
use std::collections::{BTreeMap, HashMap};

pub(super) const GAME_VERSION: &str = "GameVersion";

/// A longer name of a place loses its first words.
const LONGEST: usize = 72;

pub(super) struct TypeNames {
    pub of_structs: HashMap<Id, String>,
    /// For data whose class is named beside it, the enum with a variant for each class.
    pub of_classes: HashMap<Id, String>,
    /// By the game's name.
    pub of_enums: BTreeMap<String, String>,
    /// The later names of a struct that was met in several ways, as when a newer tag names what an older one did not.
    pub aliases: Vec<(String, Id)>,
    pub scope: Scope,
}

impl TypeNames {
    pub fn of(shapes: &Shapes) -> Self {
        let scope = Scope::without(TYPES.split_whitespace().chain([GAME_VERSION]), "");
        let (of_structs, of_classes, of_enums, aliases) = Default::default();
        let mut names = Self { of_structs, of_classes, of_enums, aliases, scope };
        let mut order = Vec::from_iter(0..shapes.births.len());
        order.sort_by_key(|id| shapes.births[*id].version);
        let mut given = vec![String::new(); order.len()];
        let mut enums = Vec::from_iter(&shapes.enums);
        enums.sort_by_key(|(_, record)| record.birth);
        let mut enums = enums.into_iter().peekable();
        for &id in &order {
            while let Some((name, _)) =
                enums.next_if(|(_, one)| (one.birth.0, one.birth.1) <= (shapes.births[id].version, id))
            {
                names.claim_for_an_enum(name);
            }
            given[id] = names.claim_for(shapes, id, &given);
        }
        // Within one version the order of the saves must not matter, so there the game's own name comes first.
        order.sort_by_key(|id| {
            (shapes.births[*id].version, matches!(shapes.births[*id].key, Key::Inside(..)), &given[*id])
        });
        for id in order {
            names.assign(shapes, shapes.resolve(id), &given[id]);
        }
        enums.for_each(|(name, _)| names.claim_for_an_enum(name));
        names
    }

    fn claim_for_an_enum(&mut self, name: &str) {
        let usual = camel_case(name, "enum");
        self.of_enums.insert(name.to_owned(), self.scope.claim(usual.clone(), [usual + "Enum"], name));
    }

    /// `given` has the names of the records that were met earlier.
    fn claim_for(&mut self, shapes: &Shapes, id: Id, given: &[String]) -> String {
        let birth = &shapes.births[id];
        match &birth.key {
            // A file that is all in a game's own layout names no class.
            Key::Class(path) if path.is_empty() => self.scope.claim("SaveFile".to_owned(), [], path),
            Key::Class(path) | Key::DataOf(path) => {
                let mut parts = path.rsplit(['.', '/']).map(|part| part.strip_suffix("_C").unwrap_or(part));
                let class = parts.next().unwrap_or_default();
                let in_its_package =
                    parts.find(|part| *part != class).map(|package| format!("{package} {class}"));
                let others = in_its_package.into_iter().chain([format!("{class} Class")]);
                self.scope.claim(
                    camel_case(class, "struct"),
                    others.map(|name| camel_case(&name, "struct")),
                    path,
                )
            }
            Key::Named(name) => {
                let usual = camel_case(name, "struct");
                self.scope.claim(usual.clone(), [usual + "Struct"], name)
            }
            Key::Inside(owner, ..) => {
                let whole = format!("{}{}", given[*owner], camel_case(&birth.place, "field"));
                let usual = end_of(&whole).to_owned();
                self.scope.claim(
                    usual.clone(),
                    [usual + "Field"],
                    &format!("{}.{}", given[*owner], birth.place),
                )
            }
        }
    }

    fn assign(&mut self, shapes: &Shapes, id: Id, name: &str) {
        if self.of_structs.contains_key(&id) {
            self.aliases.push((name.to_owned(), id));
        } else if shapes.records[id].class_in.is_some() {
            self.of_classes.insert(id, name.to_owned());
            self.of_structs.insert(id, self.scope.claim(format!("{name}Other"), [], name));
        } else {
            self.of_structs.insert(id, name.to_owned());
        }
    }

    /// The type of a field that holds this record.
    pub fn in_a_field(&self, id: Id) -> &str {
        self.of_classes.get(&id).unwrap_or(&self.of_structs[&id])
    }
}

/// As many of the last words as fit. A name is ASCII.
fn end_of(name: &str) -> &str {
    let mut starts = name.match_indices(|letter: char| letter.is_ascii_uppercase()).map(|(start, _)| start);
    starts.find(|start| name.len() - start <= LONGEST).map_or(name, |start| &name[start..])
}
