//! The start of a save: which engine wrote it, and under which versions.

use crate::guid::Guid;
use crate::version::{Axis, EngineRelease, SaveGameVersion, Ue4, Ue5, Version, VersionTable, Versions};
use crate::wire::FString;
use gvas_derive::{Fields, Wire};
use std::fmt;

/// Everything before the class name.
///
/// ```
/// use gvas_runtime::Header;
/// use gvas_runtime::version::EngineRelease;
///
/// let header = Header::for_release(EngineRelease::V5_1);
/// assert_eq!((header.ue4_version, header.ue5_version), (522, Some(1008)));
/// assert!(header.versions().engine_at_least(5, 1));
/// ```
#[derive(Wire, Fields, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[gvas(magic = b"GVAS")]
#[non_exhaustive]
pub struct Header {
    /// 1, 2 or 3 in a stock engine. Games use other numbers, so what follows is found by looking.
    pub save_game_version: i32,
    /// The UE4 object version.
    pub ue4_version: i32,
    /// The UE5 object version. An engine's major and minor never read as a number in its range.
    #[gvas(peek(next: i32), when = *save_game_version == 3 || (1000..2000).contains(&next))]
    pub ue5_version: Option<i32>,
    /// The engine build.
    pub engine: FEngineVersion,
    /// The custom-version table. A class name is never short enough to pass for its format number.
    #[gvas(peek(next: i32), when = match save_game_version { 2 | 3 => true, 1 | 34 => false, _ => (1..=3).contains(&next) })]
    pub custom_versions: Option<CustomVersions>,
}

/// An engine build.
#[derive(Wire, Fields, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct FEngineVersion {
    /// The major version.
    pub major: u16,
    /// The minor version.
    pub minor: u16,
    /// The patch version.
    pub patch: u16,
    /// As stored: bit 31 marks a licensee's build, and the rest is the number.
    pub changelist: u32,
    /// The source branch; free text.
    pub branch: FString,
}

/// The header's custom versions in file order, in one of three formats.
#[derive(Wire, Fields, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[gvas(tag = i32)]
#[non_exhaustive]
pub enum CustomVersions {
    /// Format 1: each entry has its friendly name.
    #[gvas(is = 1)]
    Named(Vec<NamedVersionEntry>),
    /// Format 2: a number stands for the GUID.
    #[gvas(is = 2)]
    Numbered(Vec<NumberedVersionEntry>),
    /// Format 3, which every known save uses.
    #[gvas(is = 3)]
    Optimized(Vec<VersionEntry>),
}

/// An entry of [`CustomVersions::Optimized`].
#[derive(Wire, Fields, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct VersionEntry {
    /// Which custom version this is.
    pub guid: Guid,
    /// Its number.
    pub version: i32,
}

/// An entry of [`CustomVersions::Named`].
#[derive(Wire, Fields, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct NamedVersionEntry {
    /// Which custom version this is.
    pub guid: Guid,
    /// Its number.
    pub version: i32,
    /// Its friendly name.
    pub name: FString,
}

/// An entry of [`CustomVersions::Numbered`].
#[derive(Wire, Fields, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct NumberedVersionEntry {
    /// The last word of a GUID whose others are zero.
    pub key: u32,
    /// Its number.
    pub version: i32,
}

impl Header {
    /// The header of a stock build, with the custom versions that this crate has tables for.
    pub fn for_release(release: EngineRelease) -> Self {
        let save_game_version = SaveGameVersion::at_release(release).unwrap_or(1);
        let major = (release.number() / 100) as u16;
        let minor = (release.number() % 100) as u16;
        let entries =
            Versions::stock_custom(release).into_iter().map(|(guid, version)| VersionEntry { guid, version });
        Self {
            save_game_version,
            ue4_version: Ue4::at_release(release).unwrap_or(0),
            ue5_version: Ue5::at_release(release),
            engine: FEngineVersion {
                major,
                minor,
                branch: format!("++UE{major}+Release-{major}.{minor}").into(),
                ..Default::default()
            },
            custom_versions: (save_game_version >= 2).then(|| CustomVersions::Optimized(entries.collect())),
        }
    }

    /// This header as a build of another engine release would write it. The custom versions that this crate has tables
    /// for get that release's numbers. All others keep theirs, the game's own among them.
    ///
    /// A studio's own branch and changelist stay too, since they name the game's build and not the engine's.
    #[must_use]
    pub fn moved_to(&self, release: EngineRelease) -> Self {
        let mut moved = Self::for_release(release);
        if (moved.engine.major, moved.engine.minor) == (self.engine.major, self.engine.minor) {
            return self.clone();
        }
        if self.engine.is_licensee() || !self.engine.branch.starts_with("++UE") {
            moved.engine.branch = self.engine.branch.clone();
            moved.engine.changelist = self.engine.changelist;
        }
        let kept = self.custom_versions.iter().flat_map(CustomVersions::entries);
        if let Some(CustomVersions::Optimized(entries)) = &mut moved.custom_versions {
            entries.extend(kept.filter(|entry| !Versions::has_a_table_for(entry.guid)));
        }
        moved
    }

    /// This header with a custom version set, in a table of format 3.
    #[must_use]
    pub fn with<V: crate::version::CustomVersion>(mut self, version: V) -> Self {
        let others = self
            .custom_versions
            .iter()
            .flat_map(CustomVersions::entries)
            .filter(|entry| entry.guid != V::GUID);
        let entries = others.chain([VersionEntry { guid: V::GUID, version: version.number() }]).collect();
        self.custom_versions = Some(CustomVersions::Optimized(entries));
        self
    }

    /// The numbers that gates are tested against.
    ///
    /// A licensee may raise the UE4 version without taking the engine's later changes, so it is
    /// capped at the release's stock number. With no table, custom versions come from the release.
    pub fn versions(&self) -> Versions {
        let engine = Versions::engine_number(self.engine.major, self.engine.minor);
        let release = EngineRelease::from_number(engine);
        let ue4 =
            release.and_then(Ue4::at_release).map_or(self.ue4_version, |stock| stock.min(self.ue4_version));
        let custom = match &self.custom_versions {
            Some(table) => table.entries().iter().map(|entry| (entry.guid, entry.version)).collect(),
            None => release.map(Versions::stock_custom).unwrap_or_default(),
        };
        let layout =
            if self.ue5_version.is_some() { 3 } else { 1 + i32::from(self.custom_versions.is_some()) };
        Versions::new(layout, ue4, self.ue5_version.unwrap_or(0), engine, custom)
            .with_changelist(self.engine.changelist)
    }
}

impl VersionTable for Header {
    fn over(&self, _: &Versions) -> Versions {
        self.versions()
    }
}

/// The custom versions become those of a stock build of this release, or of the last known one before it.
impl VersionTable for FEngineVersion {
    fn over(&self, outer: &Versions) -> Versions {
        let number = Versions::engine_number(self.major, self.minor);
        let known = EngineRelease::MEMBERS.iter().rfind(|(known, _)| *known <= number);
        let release = known.and_then(|(known, _)| EngineRelease::from_number(*known));
        outer
            .with_number(Axis::Engine, number)
            .with_custom(release.map(Versions::stock_custom).unwrap_or_default())
    }
}

impl VersionTable for CustomVersions {
    fn over(&self, outer: &Versions) -> Versions {
        self.entries().over(outer)
    }
}

impl VersionTable for Vec<VersionEntry> {
    fn over(&self, outer: &Versions) -> Versions {
        outer.with_custom(self.iter().map(|entry| (entry.guid, entry.version)))
    }
}

impl CustomVersions {
    /// The entries in file order, whatever the format.
    pub fn entries(&self) -> Vec<VersionEntry> {
        match self {
            Self::Named(all) => {
                all.iter().map(|one| VersionEntry { guid: one.guid, version: one.version }).collect()
            }
            Self::Numbered(all) => all
                .iter()
                .map(|one| VersionEntry { guid: Guid::new(0, 0, 0, one.key), version: one.version })
                .collect(),
            Self::Optimized(all) => all.clone(),
        }
    }
}

impl FEngineVersion {
    const LICENSEE: u32 = 1 << 31;

    /// The changelist without the licensee bit.
    pub fn changelist_number(&self) -> u32 {
        self.changelist & !Self::LICENSEE
    }

    /// Whether a licensee built the engine, so that the changelist is its own and not Epic's.
    pub fn is_licensee(&self) -> bool {
        self.changelist & Self::LICENSEE != 0
    }
}

/// The engine's own label: `5.4.4-1030002+++DF+ABF`.
impl fmt::Display for FEngineVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}.{}-{}", self.major, self.minor, self.patch, self.changelist_number())?;
        if self.branch.is_empty() { Ok(()) } else { write!(out, "+{}", self.branch) }
    }
}
