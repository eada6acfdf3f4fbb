//! What one file shows about the build and the version that wrote it.

use super::pattern::Pattern;
use super::profile::{Build, Kind, Profile, Standing};
use crate::header::Header;
use crate::save::{Origin, Save};
use crate::wire::{Wire, Writer};
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::fmt;

/// How a file's engine build stands with a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum BuildStatus {
    /// The file has no header. Nothing is inferred from an installed game.
    Unknown,
    /// Edits have been validated for this build.
    ValidatedEngineBuild,
    /// Round trips are proven for this build, and edits are not.
    ObservedEngineBuild,
    /// The profile does not list this build.
    UnrecognizedEngineBuild,
}

/// How the game's own save version stands with a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum VersionStatus {
    /// In the profile's range, or this kind of save has no version.
    Known,
    /// Below the profile's minimum.
    OlderVersion,
    /// Above the profile's maximum.
    NewerVersion,
    /// Not where it should be, or the class is not recognized.
    Unreadable,
}

/// The variant's name, as in JSON.
impl fmt::Display for BuildStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Unknown => "Unknown",
            Self::ValidatedEngineBuild => "ValidatedEngineBuild",
            Self::ObservedEngineBuild => "ObservedEngineBuild",
            Self::UnrecognizedEngineBuild => "UnrecognizedEngineBuild",
        })
    }
}

/// The variant's name, as in JSON.
impl fmt::Display for VersionStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Known => "Known",
            Self::OlderVersion => "OlderVersion",
            Self::NewerVersion => "NewerVersion",
            Self::Unreadable => "Unreadable",
        })
    }
}

/// Sixteen hex digits that stand for the header's custom-version table, if it has one: the start of
/// the SHA-256 of the entries as they are stored.
///
/// ```
/// use gvas_runtime::{CustomVersions, Header, compat::fingerprint, version::EngineRelease};
///
/// let mut header = Header::for_release(EngineRelease::V5_4);
/// header.custom_versions = Some(CustomVersions::Optimized(Vec::new()));
/// assert_eq!(fingerprint(&header).unwrap(), "E3B0C44298FC1C14");
/// ```
pub fn fingerprint(header: &Header) -> Option<String> {
    const FORMAT_AND_COUNT: usize = 8;
    let versions = header.versions();
    let mut writer = Writer::new(&versions);
    header.custom_versions.as_ref()?.write(&mut writer, ()).ok()?;
    let digest = Sha256::digest(writer.into_bytes().get(FORMAT_AND_COUNT..)?);
    Some(digest.iter().take(8).map(|byte| format!("{byte:02X}")).collect())
}

/// The profile's entry for a file's build. A changelist means nothing on another branch.
pub(crate) fn listed_build<'a>(profile: &'a Profile, save: &Save) -> Option<&'a Build> {
    let facts = &profile.0;
    let engine = &save.header()?.engine;
    let is_on_branch = facts.branches.is_empty() || facts.branches.contains(engine.branch.as_str());
    facts.builds.get(&engine.changelist_number()).filter(|_| is_on_branch)
}

pub(crate) fn build_status(profile: &Profile, save: &Save) -> BuildStatus {
    match listed_build(profile, save).map(|build| build.standing) {
        Some(Standing::Validated) => BuildStatus::ValidatedEngineBuild,
        Some(Standing::Observed) => BuildStatus::ObservedEngineBuild,
        None if save.header().is_some() => BuildStatus::UnrecognizedEngineBuild,
        None => BuildStatus::Unknown,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveVersion<'a> {
    pub status: VersionStatus,
    pub number: Option<i64>,
    /// Where it was looked for, if that is a place that an edit can reach.
    pub property: Option<&'a Pattern>,
}

pub(crate) fn save_version<'a>(kind: Option<&'a Kind>, save: &Save) -> SaveVersion<'a> {
    let own = save.game_save_version().map(i64::from);
    let Some(rule) = kind.and_then(|kind| kind.version.as_ref()) else {
        let status = if kind.is_some() { VersionStatus::Known } else { VersionStatus::Unreadable };
        return SaveVersion { status, number: own, property: None };
    };
    // A member of a bundle is stored without the game's own bytes, so their absence says nothing.
    let (number, property) = if rule.own_bytes && !matches!(save.front.origin, Origin::BodyOnly) {
        (own, None)
    } else if let Some(property) = &rule.property {
        let found = save.properties().select(property.path()).unwrap_or_default();
        (if let [only] = &found[..] { only.value().as_i64() } else { None }, Some(property))
    } else {
        return SaveVersion { status: VersionStatus::Known, number: None, property: None };
    };
    let status = match number {
        None => VersionStatus::Unreadable,
        Some(number) if number < *rule.known.start() => VersionStatus::OlderVersion,
        Some(number) if number > *rule.known.end() => VersionStatus::NewerVersion,
        Some(_) => VersionStatus::Known,
    };
    SaveVersion { status, number, property }
}
