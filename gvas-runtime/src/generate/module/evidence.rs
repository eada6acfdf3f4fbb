//! Reads the saves and the mappings that `gvas.toml` lists, one at a time.

use super::config::{Config, GameVersion, Text, suggestion};
use super::folder::saves_in;
use crate::error::Result;
use crate::generate::shapes::Shapes;
use crate::generate::shapes::declare::Agreement;
use crate::generate::shapes::gather::Gatherer;
use crate::generate::shapes::model::Key;
use crate::mappings::Mappings;
use crate::property::retype::TypeName;
use crate::save::Codec;
use crate::toml_text::TomlText;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(super) struct Evidence<'a> {
    config: &'a Config,
    text: TomlText<'a>,
    /// The folder that paths count from.
    folder: &'a Path,
    shapes: Shapes,
    inputs: Vec<PathBuf>,
    /// The classes of the saves that `classes` leaves out.
    other_classes: BTreeSet<String>,
    skipped: Vec<String>,
}

/// All that is known about the game.
pub(super) struct Gathered {
    pub shapes: Shapes,
    /// The files and folders that it came from.
    pub inputs: Vec<PathBuf>,
    /// A sentence for each file that was skipped, and for each version whose mappings do not suit its saves.
    pub doubts: Vec<String>,
}

impl<'a> Evidence<'a> {
    pub fn gather(
        config: &'a Config,
        text: TomlText<'a>,
        folder: &'a Path,
        codec: &Codec,
    ) -> Result<Gathered> {
        let shapes = Shapes::new();
        let mut evidence = Self {
            config,
            text,
            folder,
            shapes,
            inputs: Vec::new(),
            other_classes: BTreeSet::new(),
            skipped: Vec::new(),
        };
        let mut all_mappings = Vec::new();
        for (position, version) in config.versions().iter().enumerate() {
            let mappings =
                version.mappings.as_ref().map(|path| Mappings::open(evidence.input(path)?)).transpose()?;
            let codec = Codec { mappings: mappings.clone(), ..codec.clone() };
            evidence.shapes.version = Some(position);
            version.saves.iter().try_for_each(|path| evidence.add_saves(path, &codec))?;
            all_mappings.extend(mappings.map(|mappings| (position, mappings)));
        }
        evidence.add_classes_without_saves(&all_mappings)?;
        let mut doubts = std::mem::take(&mut evidence.skipped);
        // The mappings come last, because they complete the structs that the saves of any version show.
        for (position, mappings) in &all_mappings {
            evidence.shapes.version = Some(*position);
            let agreement = evidence.shapes.add_mappings(mappings);
            doubts.extend(doubt_about(&config.versions()[*position], agreement));
        }
        Ok(Gathered { shapes: evidence.shapes, inputs: evidence.inputs, doubts })
    }

    fn input(&mut self, path: &Text) -> Result<PathBuf> {
        let full = self.folder.join(path.get_ref());
        self.text.require(full.exists(), path, "`{}` does not exist; paths count from this file's folder")?;
        self.inputs.push(full.clone());
        Ok(full)
    }

    fn add_saves(&mut self, path: &Text, codec: &Codec) -> Result<()> {
        let mut has_a_save = false;
        for found in saves_in(&self.input(path)?, codec)? {
            let save = match found?.into_save() {
                Ok((_, save)) => save,
                Err(why) => {
                    self.skipped.push(why);
                    continue;
                }
            };
            has_a_save = true;
            let classes = &self.config.classes;
            if classes.is_empty() || classes.iter().any(|wanted| is_class(wanted, save.class_name())) {
                self.shapes.add(&save);
            } else {
                self.other_classes.insert(save.class_name().to_owned());
            }
        }
        self.text.require(has_a_save, path, "no save that opens is in `{}`")
    }

    fn add_classes_without_saves(&mut self, all_mappings: &[(usize, Mappings)]) -> Result<()> {
        if self.config.classes.is_empty() {
            all_mappings.iter().for_each(|(_, mappings)| self.add_the_games_save_classes(mappings));
        }
        for wanted in &self.config.classes {
            if !self.shapes.classes().any(|(class, _)| is_class(wanted, class)) {
                let path = self.declared_class(wanted, all_mappings)?;
                Gatherer::new(&mut self.shapes).id(Key::Class(path));
            }
        }
        if self.shapes.classes().next().is_none() {
            let message = "neither saves nor mappings show a save class, so name the classes, as in `classes = [\"MySaveGame\"]`";
            return Err(self.text.mistake(&self.config.versions, message));
        }
        Ok(())
    }

    /// Other people have kinds of save that the listed ones may lack, and the mappings know them all.
    fn add_the_games_save_classes(&mut self, mappings: &Mappings) {
        const OF_THE_ENGINE: [&str; 2] = ["/Script/Engine", "/Script/EnhancedInput"];
        for class in mappings.structs().filter(|class| class.descends_from("SaveGame")) {
            let package = class.package().filter(|package| !OF_THE_ENGINE.contains(package));
            if let Some(package) = package.filter(|_| class.own_members().next().is_some()) {
                Gatherer::new(&mut self.shapes).id(Key::Class(format!("{package}.{}", class.name())));
            }
        }
    }

    /// The whole path of a class that only mappings have.
    fn declared_class(&self, wanted: &Text, all_mappings: &[(usize, Mappings)]) -> Result<String> {
        let TypeName { name, package } = TypeName::of_path(wanted.get_ref());
        let mut all = all_mappings.iter().rev().map(|(_, mappings)| mappings);
        let Some(declared) = all.clone().find_map(|mappings| mappings.find_struct(name, package)) else {
            let of_saves = self.other_classes.iter().map(|class| TypeName::of_path(class).name);
            let nearest = suggestion(wanted, of_saves.chain(all.by_ref().flat_map(Mappings::struct_names)));
            return Err(self
                .text
                .mistake(wanted, format!("no save and no mappings have the class `{name}`{nearest}")));
        };
        let package = package.or(declared.package()).ok_or_else(|| {
            self.text.mistake(
                wanted,
                format!(
                    "the mappings have no packages, so give the whole path, such as `/Script/Game.{name}`"
                ),
            )
        })?;
        Ok(format!("{package}.{}", declared.name()))
    }
}

fn doubt_about(version: &GameVersion, Agreement { same, different }: Agreement) -> Option<String> {
    let name = version.variant();
    if different > 0 {
        let both = same + different;
        return Some(format!(
            "The mappings of {name} differ from its saves in {different} of {both} members; are they of another build?"
        ));
    }
    (same == 0 && !version.saves.is_empty()).then(|| {
        format!("The mappings of {name} have no member that its saves have; are they of another game?")
    })
}

/// A class is named by its whole path, or by the last part with or without a Blueprint's `_C`.
fn is_class(wanted: &Text, class: &str) -> bool {
    let name = TypeName::of_path(class).name;
    [class, name, name.strip_suffix("_C").unwrap_or(name)]
        .iter()
        .any(|one| one.eq_ignore_ascii_case(wanted.get_ref()))
}
