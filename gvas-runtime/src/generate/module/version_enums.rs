//! Prints the enums that gates name: one for each axis that tells versions. The engine's releases have theirs in the library.

use super::boundaries::{Boundary, oldest_number};
use super::lines::{code, item};
use super::print::Printer;
use super::type_names::GAME_VERSION;
use crate::version::{Axis, EngineRelease, Version};

impl Printer<'_> {
    pub fn version_enums(&mut self) {
        let boundaries = self.planner.boundaries.iter().enumerate();
        let told: Vec<_> = boundaries.filter_map(|(position, one)| Some((position, (*one)?))).collect();
        let mut types = vec![None; self.planner.boundaries.len()];
        // A patch that is listed later often differs only by its changelist, which must not take the name from a custom version.
        let mut in_order = told.clone();
        in_order.sort_by_key(|(_, boundary)| boundary.axis == Axis::Changelist);
        for (position, Boundary { axis, number }) in in_order {
            if let Some(release) = EngineRelease::from_number(number).filter(|_| axis == Axis::Engine) {
                self.gates.insert(position, format!("EngineRelease::{release:?}"));
                types[position] = Some("EngineRelease".to_owned());
            } else if types[position].is_none() {
                let is_the_first = !types.iter().flatten().any(|name| name == GAME_VERSION);
                let name =
                    if is_the_first { GAME_VERSION.to_owned() } else { self.name_of_a_further_enum(axis) };
                let on_this_axis = told.iter().filter(|(_, other)| other.axis == axis);
                let versions = on_this_axis.map(|(position, one)| (*position, one.number)).collect();
                for position in self.version_enum(&name, axis, versions) {
                    types[position].get_or_insert_with(|| name.clone());
                }
            }
        }
        self.other_versions(&types);
    }

    fn name_of_a_further_enum(&mut self, axis: Axis) -> String {
        let ending = if let Axis::Custom(guid) = axis {
            guid.to_string()[..8].to_owned()
        } else {
            "ByChangelist".to_owned()
        };
        self.plan.types.names.scope.claim(format!("{GAME_VERSION}{ending}"), [], &ending)
    }

    /// Returns the positions of the versions that it has.
    fn version_enum(&mut self, name: &str, axis: Axis, mut versions: Vec<(usize, i32)>) -> Vec<usize> {
        let stated = oldest_number(self.planner.shapes, axis);
        let oldest = stated.unwrap_or(0);
        if (0..versions[0].1).contains(&oldest) {
            versions.insert(0, (0, oldest));
        }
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
        for (position, number) in &versions {
            let version = &self.planner.config.versions()[*position];
            self.lines.line(format!("    /// {}", code(version.name.get_ref())));
            if *position == 0 && stated.is_none() {
                self.lines.line("    /// Its saves may have no number, so test that `supports` is false for the next version.");
            }
            self.lines.line(format!("    {} = {number},", version.variant()));
            self.gates.entry(*position).or_insert_with(|| format!("{name}::{}", version.variant()));
        }
        self.lines.line("}");
        versions.into_iter().map(|(position, _)| position).collect()
    }

    /// Listing one more version can change what tells the others. With these constants, a program can name each version as
    /// `GameVersion::Name` all the same. `types` has the enum of each version that is a variant.
    fn other_versions(&mut self, types: &[Option<String>]) {
        let is_a_variant = |position: &usize| types[*position].as_deref() == Some(GAME_VERSION);
        let told_as = |position: usize| {
            (0..=position).rev().find_map(|told| Some((position, told, types[told].as_ref()?)))
        };
        let others =
            Vec::from_iter((0..types.len()).filter(|position| !is_a_variant(position)).filter_map(told_as));
        if others.is_empty() || !(0..types.len()).any(|position| is_a_variant(&position)) {
            return;
        }
        self.lines.line(format!("\n#[allow(dead_code, non_upper_case_globals)]\nimpl {GAME_VERSION} {{"));
        for (position, told, ty) in others {
            let how = if told == position {
                "Another number tells it."
            } else {
                "Nothing tells it from the version before."
            };
            self.lines.line(format!("    /// {how}"));
            let gate = self.gate(told);
            self.lines.wrapped(
                &format!("    pub const {}: {ty} =", self.version_name(position)),
                &format!("{gate};"),
            );
        }
        self.lines.line("}");
    }
}
