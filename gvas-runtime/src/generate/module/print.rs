//! Prints the module: the version enums, the structs, and the game's enums.

use super::fields::{Field, Planner};
use super::lines::{Lines, code, imports, item, spelt, stated_type, type_items};
use super::names::{Scope, field_name, implied_by, snake_case};
use super::plan::ModulePlan;
use super::types::length;
use crate::error::Result;
use crate::generate::shapes::model::{Id, Record, RecordMember, Shape};
use crate::version::Axis;
use std::collections::HashMap;

/// The text, and the names of the structs of the save classes.
pub(super) fn module(planner: &Planner<'_>, head: &[String]) -> Result<(String, Vec<String>)> {
    let plan = ModulePlan::of(planner)?;
    let mut printer = Printer { planner, plan, gates: HashMap::new(), lines: Lines::default() };
    printer.version_enums();
    // In the order of their names, the structs stay in place when a game adds a member.
    let mut order = printer.plan.types.order.clone();
    order.sort_by_key(|id| {
        (planner.shapes.record(*id).class.is_none(), printer.plan.types.names.in_a_field(*id))
    });
    for id in order {
        printer.enum_of_classes(id);
        printer.record(id)?;
    }
    for (name, rust_name) in printer.plan.types.names.of_enums.clone() {
        printer.game_enum(&name, &rust_name);
    }
    printer.aliases();
    let head: String = head.iter().map(|line| format!("// {line}\n")).collect();
    let roots = planner.shapes.classes().map(|(_, id)| printer.plan.types.names.of_structs[&id].clone());
    Ok((format!("{head}{}{}", imports(&printer.plan.types.imports), printer.lines.0), roots.collect()))
}

pub(super) struct Printer<'a> {
    pub planner: &'a Planner<'a>,
    pub plan: ModulePlan<'a>,
    /// The Rust path of each version that is told, by its position.
    pub gates: HashMap<usize, String>,
    pub lines: Lines,
}

impl Printer<'_> {
    pub fn version_name(&self, position: usize) -> String {
        self.planner.config.versions()[position].variant()
    }

    fn aliases(&mut self) {
        let names = &self.plan.types.names;
        let mut aliases =
            Vec::from_iter(names.aliases.iter().map(|(alias, id)| (alias, names.in_a_field(*id))));
        aliases.sort();
        for (alias, name) in aliases {
            self.lines.line("\n/// The same type, as other saves name it or place it.\n#[allow(dead_code)]");
            self.lines.wrapped(&format!("pub type {alias} ="), &format!("{name};"));
        }
    }

    pub fn gate(&mut self, position: usize) -> String {
        if self.planner.boundaries[position].is_some_and(|boundary| boundary.axis == Axis::Engine) {
            self.plan.types.imports.insert("version::EngineRelease");
        }
        self.gates[&position].clone()
    }

    fn record(&mut self, id: Id) -> Result<()> {
        let record = self.planner.shapes.record(id);
        let name = self.plan.types.names.of_structs[&id].clone();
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

    /// A field that a later one has replaced ends in the name of its first version. Of two that want one name, the one that
    /// was met first gets it.
    fn idents(&self, fields: &[Field<'_>]) -> Result<Vec<String>> {
        let mut scope = Scope::without(["rest"], "_");
        let mut order = Vec::from_iter(fields.iter().enumerate());
        order.sort_by_key(|(_, Field { member, .. })| {
            let first_save = member.sources.first().copied().unwrap_or(usize::MAX);
            (member.by_version.keys().next().copied(), first_save, member.stem().len())
        });
        let mut idents = vec![String::new(); fields.len()];
        for (position, field) in order {
            let rename = field.choices.and_then(|choices| choices.rename.as_ref());
            let (stem, whole) =
                (rename.map_or(field.member.stem(), |rename| rename.get_ref()), field.member.name());
            // Blueprint puts a number after the name, which tells two members of one name apart.
            let number = whole.strip_prefix(stem).and_then(|suffix| suffix.split('_').nth(1));
            let others = [snake_case(stem)]
                .into_iter()
                .chain(number.map(|number| snake_case(&format!("{stem} {number}"))));
            idents[position] = match (field.named_after, rename) {
                (Some(first), _) => {
                    scope.claim(field_name(&format!("{stem} {}", self.version_name(first))), [], whole)
                }
                (None, None) => scope.claim(field_name(stem), others, whole),
                (None, Some(_)) => stem.to_owned(),
            };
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
        let data = member.shape.structs().first().map(|(id, _)| self.planner.shapes.record(*id));
        items.extend(data.and_then(|data| data.class_in.as_ref()).map(|label| item("class_in", label)));
        items.extend(field.since.map(|since| format!("since = {}", self.gate(since))));
        items.extend(field.until.map(|until| format!("until = {}", self.gate(until))));
        match field.choices.and_then(|choices| choices.with.as_ref()) {
            Some(with) => items.push(format!("with = {}", with.get_ref().trim())),
            None if member.shape.any(&|shape| matches!(shape, Shape::Number { is_mixed: true, .. })) => {
                items.push("convert".to_owned())
            }
            None => {}
        }
        items.extend(member.shape.any(&Shape::has_a_container_inside).then(|| "of_a_layout".to_owned()));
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
}

fn about_an_unnamed(record: &Record) -> String {
    let layouts: Vec<_> = record.layouts.iter().map(|layout| code(layout)).collect();
    match &record.data_of {
        Some(class) => format!("The data of an object of the class {}.", code(class)),
        None if record.class_in.is_some() => {
            "The data of an object of any other class, or of none.".to_owned()
        }
        None if layouts.is_empty() => "A struct whose name the saves do not give.".to_owned(),
        None => format!("The fields of a pack's layout {}.", layouts.join(" or ")),
    }
}
