//! Prints the game's enums, and those that have a variant for each class of some data.

use super::lines::{WIDTH, code, item};
use super::names::{Scope, camel_case};
use super::print::Printer;
use crate::generate::shapes::model::Id;
use std::collections::HashSet;

impl Printer<'_> {
    pub fn game_enum(&mut self, name: &str, rust_name: &str) {
        let record = &self.planner.shapes.enums[name];
        let mut met = HashSet::from([String::new()]);
        let mut scope = Scope::without(["Other", "Self"], "");
        let mut seen = Vec::from_iter(record.seen.keys());
        seen.sort_by_key(|one| record.seen[*one]);
        let names = record.declared.iter().chain(seen).filter(|one| met.insert(one.to_ascii_lowercase()));
        let mut claim =
            |one: &str| scope.claim(camel_case(one, "name"), [camel_case(one, "name") + "Name"], one);
        let mut variants: Vec<_> = names.map(|one| (one, claim(one))).collect();
        // They are named in the order in which they were met, and listed in one that no save changes.
        let declared: HashSet<_> = record.declared.iter().collect();
        variants.sort_by_key(|(one, _)| (!declared.contains(one)).then_some(*one));

        self.lines.line(format!("\n/// The enum {}.", code(name)));
        if variants.iter().any(|(_, variant)| variant.contains(rust_name) || variant.contains("Other")) {
            self.lines.line("#[allow(clippy::enum_variant_names)]");
        }
        self.lines.line("#[derive(Tagged, Clone, Debug, PartialEq, Eq, Hash)]");
        let package = record.package.iter().map(|package| item("package", package));
        self.lines.attributes("", &Vec::from_iter([item("type_name", name)].into_iter().chain(package)));
        self.lines.line(format!("pub enum {rust_name} {{"));
        for (own, variant) in variants {
            if *own != variant {
                self.lines.attribute_of_a_variant(&item("name", own));
            }
            self.lines.line(format!("    {variant},"));
        }
        self.lines
            .line("    /// Any other name, as the save has it, with any prefix up to `::`.\n    #[gvas(other)]\n    Other(String),\n}");
    }

    /// A variant has the name of its struct.
    pub fn enum_of_classes(&mut self, id: Id) {
        let (record, names) = (&self.planner.shapes.records[id], &self.plan.types.names);
        let Some((name, label)) = names.of_classes.get(&id).zip(record.class_in.as_ref()) else { return };
        self.lines.line(format!("\n/// The data of an object, by the class that {} names.", code(label)));
        self.lines.line("#[allow(clippy::enum_variant_names)]\n#[derive(Tagged, Clone, Debug, PartialEq)]");
        self.lines.line(format!("pub enum {name} {{"));
        let mut scope = Scope::without(["Other"], "");
        let classes =
            record.by_class.iter().map(|(class, own)| (item("class", class), &names.of_structs[own]));
        let mut variants =
            Vec::from_iter(classes.map(|(attribute, ty)| (scope.claim(ty.clone(), [], ty), attribute, ty)));
        variants.sort();
        variants.push(("Other".to_owned(), "other".to_owned(), &names.of_structs[&id]));
        for (variant, attribute, ty) in variants {
            self.lines.attribute_of_a_variant(&attribute);
            let line = format!("    {variant}(Box<{ty}>),");
            self.lines.line(if line.len() > WIDTH {
                format!("    {variant}(\n        Box<{ty}>,\n    ),")
            } else {
                line
            });
        }
        self.lines.line("}");
    }
}
