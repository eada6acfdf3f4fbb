//! A profile's TOML text, and the mistakes that it can hold.

use super::Verdict;
use super::pattern::Pattern;
use super::profile::{Area, Build, Facts, INSPECTION, Kind, Lowered, Standing, VersionRule};
use crate::error::{Error, ErrorKind, Result};
use crate::property::Tag;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use toml::Spanned;

const FORMAT: i64 = 1;
const MOST_BYTES: usize = 1 << 20;

type Text = Spanned<String>;

#[derive(Deserialize)]
struct Versioned {
    format: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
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

pub(super) fn parse(text: &str) -> Result<Facts> {
    if text.len() > MOST_BYTES {
        return Err(Error::new(ErrorKind::Limit, format!("a profile may have at most {MOST_BYTES} bytes")));
    }
    let checker = Checker { text };
    // The format comes first: a later one may have keys that would look like mistakes.
    let Versioned { format } = checker.deserialize()?;
    if *format.get_ref() != FORMAT {
        let message = format!("this release reads profile format {FORMAT}, not {}", format.get_ref());
        return Err(checker.place(format.span().start, Error::new(ErrorKind::Unsupported, message)));
    }
    checker.facts(checker.deserialize()?)
}

struct Checker<'a> {
    text: &'a str,
}

impl Checker<'_> {
    fn place(&self, offset: usize, error: Error) -> Error {
        error.on_line(1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    fn deserialize<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            self.place(
                error.span().map_or(0, |span| span.start),
                Error::new(ErrorKind::Syntax, error.message()),
            )
        })
    }

    /// In `mistake`, `{}` stands for the value.
    fn require<T: ToString>(&self, holds: bool, value: &Spanned<T>, mistake: &str) -> Result<()> {
        if holds {
            return Ok(());
        }
        let message = mistake.replace("{}", &value.get_ref().to_string());
        Err(self.place(value.span().start, Error::new(ErrorKind::Syntax, message)))
    }

    fn distinct<'t>(&self, texts: impl Iterator<Item = &'t Text>) -> Result<BTreeSet<String>> {
        let mut seen = BTreeSet::new();
        for text in texts {
            self.require(!text.get_ref().is_empty(), text, "this may not be empty")?;
            self.require(seen.insert(text.get_ref().clone()), text, "`{}` is listed twice")?;
        }
        Ok(seen)
    }

    fn parsed<T>(&self, text: &Text, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        parse(text.get_ref()).map_err(|error| self.place(text.span().start, error))
    }

    fn facts(&self, source: Source) -> Result<Facts> {
        self.require(!source.id.get_ref().is_empty(), &source.id, "the id may not be empty")?;
        if let Some(note) = &source.builds_look_alike {
            self.require(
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
            self.require(is_new, &build.changelist, "changelist {} is listed twice")?;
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
        self.require(
            fits,
            &build.changelist,
            "give the changelist without the licensee bit, as `gvas info` does",
        )?;
        self.distinct(build.lower.iter().map(|lower| &lower.area))?;
        let lowered = build.lower.iter().map(|LowerSource { area, verdict, reason }| {
            self.require(areas.contains(area.get_ref()), area, "no entry of `areas` is named `{}`")?;
            let lowers = *verdict.get_ref() != Verdict::Supported;
            self.require(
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
        self.require(!kind.classes.is_empty(), &kind.name, "kind `{}` lists no class")?;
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
        self.require(min.get_ref() <= max, min, "`min` is {}, which is above `max`")?;
        let has_a_place = *own_bytes || property.is_some();
        self.require(
            has_a_place,
            min,
            "say where the version is: `property = \"Name\"` or `own_bytes = true`",
        )?;
        let property = property.as_ref().map(|path| self.parsed(path, Pattern::parse)).transpose()?;
        Ok(VersionRule { known: *min.get_ref()..=*max, own_bytes: *own_bytes, property })
    }

    fn area(&self, area: &AreaSource, kinds: &BTreeSet<String>) -> Result<Area> {
        self.require(
            area.name.get_ref() != INSPECTION,
            &area.name,
            "every kind has `{}` without listing it",
        )?;
        for kind in &area.kinds {
            self.require(kinds.contains(kind.get_ref()), kind, "no entry of `kinds` is named `{}`")?;
        }
        let patterns = |texts: &[Text]| {
            texts.iter().map(|text| self.parsed(text, Pattern::parse)).collect::<Result<_>>()
        };
        Ok(Area {
            name: area.name.get_ref().clone(),
            kinds: self.distinct(area.kinds.iter())?,
            paths: patterns(&area.paths)?,
            except: patterns(&area.except)?,
        })
    }

    fn tag(&self, name: &str, ty: &Text) -> Result<Tag> {
        let tag = Tag::new(name, self.parsed(ty, str::parse)?);
        let is_known = tag.declared.kind() != crate::property::Kind::Unknown;
        self.require(is_known, ty, "`{}` is not a property type, such as `IntProperty`")?;
        Ok(tag)
    }
}
