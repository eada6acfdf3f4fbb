//! Prints the module: the version enums, the structs, and the game's enums.

use super::boundaries::{Boundary, oldest_number};
use super::fields::{Field, Planner};
use super::lines::{Lines, code, imports, item, spelt, stated_type, type_items};
use super::names::{Scope, camel_case, implied_by};
use super::plan::ModulePlan;
use super::types::length;
use crate::error::Result;
use crate::generate::shapes::model::{Id, Record, RecordMember, Shape};
use crate::version::{Axis, EngineRelease, Version};
use std::collections::{HashMap, HashSet};

pub(super) fn module(planner: &Planner<'_>, head: &[String]) -> Result<String> {
    let plan = ModulePlan::of(planner)?;
    let mut printer = Printer { planner, plan, gates: HashMap::new(), lines: Lines::default() };
    printer.version_enums();
    // In the order of their names, the structs stay in place when a game adds a member.
    let mut order = printer.plan.types.order.clone();
    order.sort_by_key(|id| (planner.shapes.record(*id).class.is_none(), &printer.plan.types.names[id]));
    for id in order {
        printer.record(id)?;
    }
    for (name, rust_name) in printer.plan.types.enums.clone() {
        printer.game_enum(&name, &rust_name);
    }
    let head: String = head.iter().map(|line| format!("// {line}\n")).collect();
    Ok(format!("{head}{}{}", imports(&printer.plan.types.imports), printer.lines.0))
}

struct Printer<'a> {
    planner: &'a Planner<'a>,
    plan: ModulePlan<'a>,
    /// The Rust path of each version that is told, by its position.
    gates: HashMap<usize, String>,
    lines: Lines,
}

impl Printer<'_> {
    fn version_name(&self, position: usize) -> String {
        self.planner.config.versions()[position].variant()
    }

    /// One enum for each axis that tells versions. The engine's releases have theirs in the library.
    fn version_enums(&mut self) {
        let boundaries = self.planner.boundaries.iter().enumerate();
        let told: Vec<_> = boundaries.filter_map(|(position, one)| Some((position, (*one)?))).collect();
        for (position, Boundary { axis, number }) in told.iter().copied() {
            if let Some(release) = EngineRelease::from_number(number).filter(|_| axis == Axis::Engine) {
                self.gates.insert(position, format!("EngineRelease::{release:?}"));
            } else if !self.gates.contains_key(&position) {
                let on_this_axis = told.iter().filter(|(_, other)| other.axis == axis);
                self.version_enum(
                    axis,
                    on_this_axis.map(|(position, one)| (*position, one.number)).collect(),
                );
            }
        }
    }

    fn version_enum(&mut self, axis: Axis, mut versions: Vec<(usize, i32)>) {
        let stated = oldest_number(self.planner.shapes, axis);
        let oldest = stated.unwrap_or(0);
        if (0..versions[0].1).contains(&oldest) {
            versions.insert(0, (0, oldest));
        }
        let name = self.plan.scope.type_name("GameVersion");
        self.plan.types.imports.insert("CustomVersion");
        self.lines.line("\n/// The versions of the game, by the number that a save's header has.\n#[allow(dead_code, clippy::enum_variant_names)]");
        self.lines.line("#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]");
        let key = if let Axis::Custom(guid) = axis {
            item("guid", &guid.to_string())
        } else {
            "changelist".to_owned()
        };
        self.lines.attribute("", &key);
        self.lines.line(format!("pub enum {name} {{"));
        for (position, number) in versions {
            let version = &self.planner.config.versions()[position];
            self.lines.line(format!("    /// {}", code(version.name.get_ref())));
            if position == 0 && stated.is_none() {
                self.lines.line("    /// Its saves may have no number, so test that `supports` is false for the next version.");
            }
            self.lines.line(format!("    {} = {number},", version.variant()));
            self.gates.insert(position, format!("{name}::{}", version.variant()));
        }
        self.lines.line("}");
    }

    fn gate(&mut self, position: usize) -> String {
        if self.planner.boundaries[position].is_some_and(|boundary| boundary.axis == Axis::Engine) {
            self.plan.types.imports.insert("version::EngineRelease");
        }
        self.gates[&position].clone()
    }

    fn record(&mut self, id: Id) -> Result<()> {
        let record = self.planner.shapes.record(id);
        let name = self.plan.types.names[&id].clone();
        let members = self.plan.types.fields[&id].clone();
        self.lines.struct_head(record, &about_an_unnamed(record), &members);
        let mut items = type_items(record);
        items.extend(record.class.iter().filter(|class| !class.is_empty()).map(|class| item("class", class)));
        items.push("keep_misfits".to_owned());
        if record.class.is_some() && self.plan.reaches_a_blob(id, self.planner) {
            items.push("expand".to_owned());
        }
        self.lines.attributes("", &items);
        self.lines.line(format!("pub struct {name} {{"));

        let fields = std::mem::take(self.plan.fields.entry(id).or_default());
        let idents = self.idents(&fields)?;
        for (field, ident) in fields.iter().zip(&idents) {
            self.field(id, field, ident);
        }
        self.plan.fields.insert(id, fields);
        self.lines.struct_end(&name, record, &members, &idents);
        Ok(())
    }

    /// A field that a later one has replaced ends in the name of its last version.
    fn idents(&self, fields: &[Field<'_>]) -> Result<Vec<String>> {
        let mut scope = Scope::of_fields();
        let mut idents = Vec::new();
        for field in fields {
            let rename = field.choices.and_then(|choices| choices.rename.as_ref());
            let stem = rename.map_or(field.member.stem(), |rename| rename.get_ref());
            idents.push(match (field.replaced_after, rename) {
                (Some(last), _) => scope.field_name(&format!("{stem} {}", self.version_name(last))),
                (None, None) => scope.field_name(stem),
                (None, Some(_)) => stem.to_owned(),
            });
        }
        for (field, ident) in fields.iter().zip(&idents) {
            if let Some(rename) = field.choices.and_then(|choices| choices.rename.as_ref()) {
                let is_alone = idents.iter().filter(|other| *other == ident).count() == 1;
                self.planner.text.require(is_alone, rename, "another field has the name `{}`")?;
            }
        }
        Ok(idents)
    }

    fn field(&mut self, owner: Id, field: &Field<'_>, ident: &str) {
        let member = &field.member;
        let names: Vec<_> = member.names.iter().map(|name| code(name)).collect();
        self.lines.line(format!("    /// {}: {}", names.join(" or "), self.history(member)));
        if !field.only_in.is_empty() {
            self.lines
                .line(format!("    /// It is known only in {}.", self.version_names(field.only_in.iter())));
        }
        self.cautions(owner, member);
        let items = self.items_of(field, ident);
        self.lines.attributes("    ", &items);
        let ty = match field.choices.and_then(|choices| choices.ty.as_ref()) {
            Some(own) => own.get_ref().trim().to_owned(),
            None => {
                self.plan.types.of_shape(&member.shape, member.sorted_types().first().copied(), Some(owner))
            }
        };
        match length(member) {
            1 => self.lines.field(ident, &format!("Option<{ty}>")),
            length => self.lines.field(ident, &format!("[Option<{ty}>; {length}]")),
        }
    }

    /// What a pack decides about a field, and no attribute can say.
    fn cautions(&mut self, owner: Id, member: &RecordMember) {
        let record = self.planner.shapes.record(owner);
        if matches!(member.shape, Shape::Blob(_)) {
            self.lines.line("    /// It lies in a byte array. To add one, clone one from the save.");
        }
        if record.layouts.is_empty() {
            return;
        }
        let is_in_all = record
            .members
            .values()
            .flat_map(|other| other.by_version.keys())
            .all(|version| member.by_version.contains_key(version));
        if !is_in_all {
            self.lines.line(format!(
                "    /// The saves show it only in {}.",
                self.version_names(member.by_version.keys())
            ));
        }
    }

    fn version_names<'v>(&self, versions: impl Iterator<Item = &'v usize>) -> String {
        Vec::from_iter(versions.map(|version| code(&self.version_name(*version)))).join(", ")
    }

    /// The type, and each that it has become since.
    fn history(&self, member: &RecordMember) -> String {
        let mut text = String::new();
        let mut previous = None;
        for (version, own) in &member.by_version {
            let Some(&ty) = own.sorted_types().first() else { continue };
            match previous.replace(ty) {
                None => text = code(&ty.summary()),
                Some(old) if old.agrees_with(ty) => {}
                Some(_) => {
                    text +=
                        &format!(", and {} since {}", code(&ty.summary()), code(&self.version_name(*version)))
                }
            }
        }
        text
    }

    fn items_of(&mut self, field: &Field<'_>, ident: &str) -> Vec<String> {
        let member = &field.member;
        let mut items = Vec::new();
        items.extend((implied_by(ident) != member.name()).then(|| item("name", member.name())));
        items.extend(field.since.map(|since| format!("since = {}", self.gate(since))));
        items.extend(field.until.map(|until| format!("until = {}", self.gate(until))));
        match field.choices.and_then(|choices| choices.with.as_ref()) {
            Some(with) => items.push(format!("with = {}", with.get_ref().trim())),
            None if member.shape.any(&|shape| matches!(shape, Shape::Number { is_mixed: true, .. })) => {
                items.push("convert".to_owned())
            }
            None => {}
        }
        // The user's own type may imply anything.
        let has_its_own_type = field.choices.is_some_and(|choices| choices.ty.is_some());
        let stated = if has_its_own_type {
            member.sorted_types().first().and_then(|ty| spelt(ty))
        } else {
            stated_type(member)
        };
        items.extend(stated.map(|ty| item("property_type", &ty)));
        let earlier = field
            .earlier_types
            .iter()
            .filter_map(|(ty, end)| Some(format!("({:?}, {})", spelt(ty)?, self.gate(*end))));
        let earlier: Vec<_> = earlier.collect();
        items.extend((!earlier.is_empty()).then(|| format!("earlier_types = [{}]", earlier.join(", "))));
        items
    }

    fn game_enum(&mut self, name: &str, rust_name: &str) {
        let record = &self.planner.shapes.enums[name];
        let mut met = HashSet::from([String::new()]);
        let mut scope = Scope::without(["Other", "Self"].into_iter());
        let names =
            record.declared.iter().chain(&record.seen).filter(|one| met.insert(one.to_ascii_lowercase()));
        let variants: Vec<_> = names.map(|one| (one, scope.claim(camel_case(one, "name"), ""))).collect();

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
                self.lines.attribute("    ", &item("name", own));
            }
            self.lines.line(format!("    {variant},"));
        }
        self.lines
            .line("    /// Any other name, as the save has it, with any prefix up to `::`.\n    #[gvas(other)]\n    Other(String),\n}");
    }
}

fn about_an_unnamed(record: &Record) -> String {
    let layouts: Vec<_> = record.layouts.iter().map(|layout| code(layout)).collect();
    match layouts.is_empty() {
        true => "A struct whose name the saves do not give.".to_owned(),
        false => format!("The fields of a pack's layout {}.", layouts.join(" or ")),
    }
}
