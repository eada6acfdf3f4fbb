//! The facts about one game, and which game a save belongs to.

use super::pattern::Pattern;
use super::{Verdict, source};
use crate::error::Result;
use crate::path::Path;
use crate::property::Tag;
use crate::save::Save;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The one area that is not a write, and that every kind has.
pub(crate) const INSPECTION: &str = "Inspection";

/// What is known about one game's builds, kinds of save, areas and properties. It is cheap to clone.
///
/// ```
/// use gvas_runtime::compat::Profile;
///
/// let profile = Profile::from_toml(
///     r#"
///     format = 1
///     id = "moon-farm"
///     name = "Moon Farm"
///     kinds = [{ name = "Slot", classes = ["/Script/MoonFarm.Slot"] }]
///     "#,
/// )?;
/// assert_eq!(profile.name(), "Moon Farm");
/// assert_eq!(Profile::from_toml("\nformat = 9").unwrap_err().line(), Some(2));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile(pub(crate) Arc<Facts>);

/// Profiles in order of precedence. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Profiles(pub(crate) Vec<Profile>);

#[derive(Debug)]
pub(crate) struct Facts {
    pub id: String,
    pub name: String,
    pub branches: BTreeSet<String>,
    pub class_prefixes: BTreeSet<String>,
    pub builds_look_alike: Option<String>,
    pub reload: Option<String>,
    /// By changelist.
    pub builds: BTreeMap<u32, Build>,
    pub kinds: Vec<Kind>,
    pub areas: Vec<Area>,
    pub enums: BTreeMap<String, BTreeSet<String>>,
    pub properties: Vec<(String, Tag)>,
}

#[derive(Debug)]
pub(crate) struct Build {
    pub standing: Standing,
    pub note: Option<String>,
    pub other_layout: bool,
    /// By area.
    pub lowered: BTreeMap<String, Lowered>,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    Validated,
    Observed,
}

#[derive(Debug)]
pub(crate) struct Lowered {
    pub verdict: Verdict,
    pub reason: String,
}

#[derive(Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub classes: BTreeSet<String>,
    pub version: Option<VersionRule>,
}

#[derive(Debug)]
pub(crate) struct VersionRule {
    pub known: RangeInclusive<i64>,
    pub own_bytes: bool,
    pub property: Option<Pattern>,
}

#[derive(Debug)]
pub(crate) struct Area {
    pub name: String,
    pub kinds: BTreeSet<String>,
    pub paths: Vec<Pattern>,
    pub except: Vec<Pattern>,
}

impl Area {
    /// Whether a change at `path` can alter anything in this area.
    pub fn is_touched_by(&self, path: &Path) -> bool {
        self.paths.iter().any(|pattern| pattern.overlaps(path))
            && !self.except.iter().any(|pattern| pattern.covers(path))
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.is_touched_by(path) && self.paths.iter().any(|pattern| pattern.covers(path))
    }
}

impl Profile {
    /// Reads a profile of at most 1 MiB. A mistake is reported with its [line](crate::Error::line).
    pub fn from_toml(text: &str) -> Result<Self> {
        source::parse(text).map(|facts| Self(Arc::new(facts)))
    }

    /// Reads a profile from a file in UTF-8 or UTF-16.
    #[cfg(feature = "fs")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let bytes = crate::file::read(&path)?;
        crate::text::decode(&bytes)
            .and_then(|text| Self::from_toml(&text))
            .map_err(|error| error.in_file(path))
    }

    /// The name for programs.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The game's name for people.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether the save is this game's, by its engine branch or its class.
    pub fn claims(&self, save: &Save) -> bool {
        save.header().is_some_and(|header| self.0.branches.contains(header.engine.branch.as_str()))
            || self.0.class_prefixes.iter().any(|prefix| save.class_name().starts_with(prefix))
            || self.kind_of(save).is_some()
    }

    /// The properties that may be added to this save, each after its owner: a struct's name, or the
    /// last part of the class name. There are none for a build that uses other names.
    pub fn known_tags(&self, save: &Save) -> impl Iterator<Item = (&str, &Tag)> {
        let latest = |changelist| self.0.builds.range(..=changelist).next_back();
        let build = save.header().and_then(|header| latest(header.engine.changelist_number()));
        let fits = build.is_none_or(|(_, build)| !build.other_layout);
        self.0.properties.iter().filter(move |_| fits).map(|(owner, tag)| (owner.as_str(), tag))
    }

    pub(crate) fn kind_of(&self, save: &Save) -> Option<&Kind> {
        self.0.kinds.iter().find(|kind| kind.classes.contains(save.class_name()))
    }

    /// The write areas that apply to a kind.
    pub(crate) fn areas_of<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = &'a Area> {
        self.0.areas.iter().filter(|area| area.kinds.contains(&kind.name))
    }
}

impl Profiles {
    /// Puts a profile before the others.
    pub fn prefer(&mut self, profile: Profile) {
        self.0.insert(0, profile);
    }

    /// The first profile that claims the save.
    pub fn claiming(&self, save: &Save) -> Option<&Profile> {
        self.0.iter().find(|profile| profile.claims(save))
    }
}
