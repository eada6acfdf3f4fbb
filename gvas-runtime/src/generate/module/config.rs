//! `gvas.toml`, and the mistakes that show before any save is read.

use super::names::{camel_case, is_a_keyword};
use crate::error::Result;
use crate::toml_text::TomlText;
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};
use toml::Spanned;

const FORMAT: i64 = 1;

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Config {
    #[serde(rename = "format")]
    _format: i64,
    pub output: Option<Text>,
    /// The save classes to take; if there are none, all that the saves and the mappings have.
    #[serde(default)]
    pub classes: Vec<Text>,
    pub versions: Spanned<Vec<GameVersion>>,
    #[serde(default)]
    pub types: BTreeMap<Text, TypeChoices>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameVersion {
    pub name: Text,
    #[serde(default)]
    pub saves: Vec<Text>,
    pub mappings: Option<Text>,
    // At most one of these three says how a save of this version is told from earlier ones.
    pub custom_version: Option<Spanned<CustomVersionChoice>>,
    pub changelist: Option<Spanned<i32>>,
    pub engine: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CustomVersionChoice {
    pub guid: Text,
    pub number: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TypeChoices {
    pub rename: Option<Text>,
    #[serde(default)]
    pub fields: BTreeMap<Text, FieldChoices>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub(super) struct FieldChoices {
    pub rename: Option<Text>,
    #[serde(rename = "type")]
    pub ty: Option<Text>,
    pub with: Option<Text>,
    pub since: Option<Text>,
    pub until: Option<Text>,
    #[serde(default)]
    pub omit: bool,
}

impl Config {
    pub fn parse(text: &str) -> Result<(Self, TomlText<'_>)> {
        let text = TomlText::of_format(text, "gvas.toml", FORMAT)?;
        let config: Self = text.deserialize()?;
        config.check_versions(text)?;
        config.check_types(text)?;
        Ok((config, text))
    }

    pub fn versions(&self) -> &[GameVersion] {
        self.versions.get_ref()
    }

    pub fn position_of(&self, version: &Text) -> Option<usize> {
        self.versions().iter().position(|known| known.name == *version)
    }

    fn check_versions(&self, text: TomlText<'_>) -> Result<()> {
        if self.versions().is_empty() {
            return Err(text.mistake(&self.versions, "list at least one version, as `[[versions]]`"));
        }
        let mut variants = HashSet::new();
        for (position, version) in self.versions().iter().enumerate() {
            let name = &version.name;
            text.require(!name.get_ref().trim().is_empty(), name, "a version needs a name")?;
            text.require(
                variants.insert(version.variant()),
                name,
                "an earlier version has the name `{}`, or one like it",
            )?;
            let has_evidence = !version.saves.is_empty() || version.mappings.is_some();
            text.require(has_evidence, name, "the version `{}` needs `saves`, `mappings` or both")?;
            let ways =
                [version.custom_version.is_some(), version.changelist.is_some(), version.engine.is_some()];
            let ways = ways.iter().filter(|is_given| **is_given).count();
            text.require(
                ways <= 1,
                name,
                "give the version `{}` only one of `custom_version`, `changelist` and `engine`",
            )?;
            let is_told_from_nothing = position == 0 && ways > 0;
            text.require(
                !is_told_from_nothing,
                name,
                "`{}` is the oldest version, so say on the next one what tells them apart",
            )?;
        }
        Ok(())
    }

    fn check_types(&self, text: TomlText<'_>) -> Result<()> {
        let mut type_names = HashSet::new();
        for choices in self.types.values() {
            check_rename(text, choices.rename.as_ref(), &mut type_names)?;
            let mut field_names = HashSet::from(["rest"]);
            for field in choices.fields.values() {
                check_rename(text, field.rename.as_ref(), &mut field_names)?;
                self.check_field(text, field)?;
            }
        }
        Ok(())
    }

    fn check_field(&self, text: TomlText<'_>, field: &FieldChoices) -> Result<()> {
        for rust in field.ty.iter().chain(&field.with) {
            let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_:<>, []();".contains(letter);
            let is_rust = !rust.get_ref().trim().is_empty() && rust.get_ref().chars().all(is_allowed);
            text.require(is_rust, rust, "expected a Rust path or type such as `crate::Health`, found `{}`")?;
        }
        if let Some(with) = &field.with {
            text.require(field.ty.is_some(), with, "`with` needs a `type`: the one that `{}` converts to")?;
        }
        for version in field.since.iter().chain(&field.until) {
            text.require(self.position_of(version).is_some(), version, "no version has the name `{}`")?;
            text.require(
                self.position_of(version) != Some(0),
                version,
                "`{}` is the oldest version, so nothing begins or ends there",
            )?;
        }
        if let (Some(since), Some(until)) = (&field.since, &field.until) {
            text.require(
                self.position_of(since) < self.position_of(until),
                until,
                "`until = \"{}\"` must be later than `since`",
            )?;
        }
        Ok(())
    }
}

impl GameVersion {
    /// Its name in the version enum. A number such as 1.0 becomes `V1_0`.
    pub fn variant(&self) -> String {
        let name = self.name.get_ref();
        let number = name.strip_prefix(['v', 'V']).unwrap_or(name);
        let is_a_number = number
            .split('.')
            .all(|part| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit()));
        match camel_case(name, "v") {
            _ if is_a_number => format!("V{}", number.replace('.', "_")),
            reserved if reserved == "Self" => "VSelf".to_owned(),
            variant => variant,
        }
    }
}

fn check_rename<'a>(
    text: TomlText<'_>,
    rename: Option<&'a Text>,
    taken: &mut HashSet<&'a str>,
) -> Result<()> {
    let Some(rename) = rename else { return Ok(()) };
    let name = rename.get_ref();
    let is_an_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !is_a_keyword(name);
    text.require(is_an_identifier, rename, "`{}` cannot be a name in Rust")?;
    text.require(taken.insert(name), rename, "the name `{}` is taken")
}

/// The end of a message about a name that is none of `known`.
pub(super) fn suggestion<'a>(wrong: &Text, known: impl Iterator<Item = &'a str>) -> String {
    let start = |text: &str| text.to_ascii_lowercase().chars().take(200).collect::<String>();
    let wrong = start(wrong.get_ref());
    let nearest = known.min_by_key(|known| {
        let start = start(known);
        (!start.contains(&wrong), strsim::damerau_levenshtein(&start, &wrong), *known)
    });
    nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default()
}
