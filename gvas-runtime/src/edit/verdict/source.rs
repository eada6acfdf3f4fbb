//! A profile's TOML text, and the mistakes that it can hold.

use super::Verdict;
use super::pattern::Pattern;
use super::profile::{Area, Build, Facts, INSPECTION, Kind, Lowered, Standing, VersionRule};
use crate::error::Result;
use crate::property::Tag;
use crate::toml_text::TomlText;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use toml::Spanned;

const FORMAT: i64 = 1;

type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileFile {
    #[serde(rename = "format")]
    _format: i64,
    id: Text,
    name: String,
    #[serde(default)]
    branches: Vec<Text>,
    #[serde(default)]
    class_prefixes: Vec<Text>,
    builds_look_alike: Option<Text>,
    reload: Option<Reload>,
    #[serde(default)]
    builds: Vec<BuildSource>,
    kinds: Vec<KindSource>,
    #[serde(default)]
    areas: Vec<AreaSource>,
    #[serde(default)]
    enums: BTreeMap<String, BTreeSet<String>>,
    #[serde(default)]
    properties: BTreeMap<String, BTreeMap<String, Text>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reload {
    date: toml::value::Datetime,
    note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuildSource {
    changelist: Spanned<u32>,
    status: Standing,
    note: Option<String>,
    #[serde(default)]
    other_layout: bool,
    #[serde(default)]
    lower: Vec<LowerSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LowerSource {
    area: Text,
    verdict: Spanned<Verdict>,
    reason: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KindSource {
    name: Text,
    classes: Vec<Text>,
    version: Option<VersionSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VersionSource {
    min: Spanned<i64>,
    max: i64,
    #[serde(default)]
    own_bytes: bool,
    property: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaSource {
    name: Text,
    kinds: Vec<Text>,
    #[serde(default)]
    paths: Vec<Text>,
    #[serde(default)]
    except: Vec<Text>,
}

pub(crate) fn parse(text: &str) -> Result<Facts> {
    let text = TomlText::of_format(text, "profile", FORMAT)?;
    Checker { text }.facts(text.deserialize()?)
}

struct Checker<'a> {
    text: TomlText<'a>,
}

impl Checker<'_> {
    fn distinct<'t>(&self, texts: impl Iterator<Item = &'t Text>) -> Result<BTreeSet<String>> {
        let mut seen = BTreeSet::new();
        for text in texts {
            self.text.require(!text.get_ref().is_empty(), text, "this may not be empty")?;
            self.text.require(seen.insert(text.get_ref().clone()), text, "`{}` is listed twice")?;
        }
        Ok(seen)
    }

    fn facts(&self, source: ProfileFile) -> Result<Facts> {
        self.text.require(!source.id.get_ref().is_empty(), &source.id, "the id may not be empty")?;
        if let Some(note) = &source.builds_look_alike {
            self.text.require(
                source.builds.is_empty(),
                note,
                "builds that look alike cannot be listed in `builds`",
            )?;
        }
        self.distinct(source.kinds.iter().flat_map(|kind| &kind.classes))?;
        let kinds = self.distinct(source.kinds.iter().map(|kind| &kind.name))?;
        let areas = self.distinct(source.areas.iter().map(|area| &area.name))?;
        let mut builds = BTreeMap::new();
        for build in &source.builds {
            let is_new = builds.insert(*build.changelist.get_ref(), self.build(build, &areas)?).is_none();
            self.text.require(is_new, &build.changelist, "changelist {} is listed twice")?;
        }
        let mut properties = Vec::new();
        for (owner, members) in &source.properties {
            for (name, ty) in members {
                properties.push((owner.clone(), self.tag(name, ty)?));
            }
        }
        Ok(Facts {
            branches: self.distinct(source.branches.iter())?,
            class_prefixes: self.distinct(source.class_prefixes.iter())?,
            kinds: source.kinds.iter().map(|kind| self.kind(kind)).collect::<Result<_>>()?,
            areas: source.areas.iter().map(|area| self.area(area, &kinds)).collect::<Result<_>>()?,
            id: source.id.into_inner(),
            name: source.name,
            builds_look_alike: source.builds_look_alike.map(Spanned::into_inner),
            reload: source.reload.map(|reload| format!("{}: {}", reload.date, reload.note)),
            enums: source.enums,
            builds,
            properties,
        })
    }

    fn build(&self, build: &BuildSource, areas: &BTreeSet<String>) -> Result<Build> {
        let fits = *build.changelist.get_ref() < 1 << 31;
        self.text.require(
            fits,
            &build.changelist,
            "give the changelist without the licensee bit, as `gvas info` does",
        )?;
        self.distinct(build.lower.iter().map(|lower| &lower.area))?;
        let lowered = build.lower.iter().map(|LowerSource { area, verdict, reason }| {
            self.text.require(areas.contains(area.get_ref()), area, "no entry of `areas` is named `{}`")?;
            let lowers = *verdict.get_ref() != Verdict::Supported;
            self.text.require(
                lowers,
                verdict,
                "an area can be lowered to `Unverified` or `Unsupported`, not `{}`",
            )?;
            Ok((area.get_ref().clone(), Lowered { verdict: *verdict.get_ref(), reason: reason.clone() }))
        });
        Ok(Build {
            standing: build.status,
            note: build.note.clone(),
            other_layout: build.other_layout,
            lowered: lowered.collect::<Result<_>>()?,
        })
    }

    fn kind(&self, kind: &KindSource) -> Result<Kind> {
        self.text.require(!kind.classes.is_empty(), &kind.name, "kind `{}` lists no class")?;
        Ok(Kind {
            name: kind.name.get_ref().clone(),
            classes: self.distinct(kind.classes.iter())?,
            version: kind.version.as_ref().map(|version| self.version(version)).transpose()?,
        })
    }

    fn version(
        &self,
        VersionSource { min, max, own_bytes, property }: &VersionSource,
    ) -> Result<VersionRule> {
        self.text.require(min.get_ref() <= max, min, "`min` is {}, which is above `max`")?;
        let has_a_place = *own_bytes || property.is_some();
        self.text.require(
            has_a_place,
            min,
            "say where the version is: `property = \"Name\"` or `own_bytes = true`",
        )?;
        let property = property.as_ref().map(|path| self.text.parsed(path, Pattern::parse)).transpose()?;
        Ok(VersionRule { known: *min.get_ref()..=*max, own_bytes: *own_bytes, property })
    }

    fn area(&self, area: &AreaSource, kinds: &BTreeSet<String>) -> Result<Area> {
        self.text.require(
            area.name.get_ref() != INSPECTION,
            &area.name,
            "every kind has `{}` without listing it",
        )?;
        for kind in &area.kinds {
            self.text.require(kinds.contains(kind.get_ref()), kind, "no entry of `kinds` is named `{}`")?;
        }
        let patterns = |texts: &[Text]| {
            texts.iter().map(|text| self.text.parsed(text, Pattern::parse)).collect::<Result<_>>()
        };
        Ok(Area {
            name: area.name.get_ref().clone(),
            kinds: self.distinct(area.kinds.iter())?,
            paths: patterns(&area.paths)?,
            except: patterns(&area.except)?,
        })
    }

    fn tag(&self, name: &str, ty: &Text) -> Result<Tag> {
        let tag = Tag::new(name, self.text.parsed(ty, str::parse)?);
        let is_known = tag.declared.kind() != crate::property::Kind::Unknown;
        self.text.require(is_known, ty, "`{}` is not a property type, such as `IntProperty`")?;
        Ok(tag)
    }
}
