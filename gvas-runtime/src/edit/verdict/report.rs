//! The rules that turn a file's evidence into verdicts.

use super::evidence::{self, BuildStatus, SaveVersion, VersionStatus};
use super::profile::{Area, INSPECTION, Kind, Profile};
use super::{Judgement, Verdict};
use crate::path::Path;
use crate::save::Save;

/// What one file's evidence proves. [`Profile::assess`] makes it.
///
/// ```
/// use gvas_runtime::compat::{Profiles, Verdict};
/// use gvas_runtime::{Header, Save, version::EngineRelease};
///
/// let mut header = Header::for_release(EngineRelease::V5_4);
/// (header.engine.branch, header.engine.changelist) = ("++DF+ABF".into(), 1030002);
/// let class = "/Game/Blueprints/Saves/Abiotic_CustomizationSave.Abiotic_CustomizationSave_C";
/// let save = Save::with_header(header, class);
///
/// let profiles = Profiles::built_in();
/// let report = profiles.claiming(&save).unwrap().assess(&save);
/// assert_eq!(report.area("Customization").unwrap().verdict(), Verdict::Supported);
/// assert_eq!(report.area("PlayerStats"), None);
/// assert_eq!(report.changing(&["Customization_Tie".parse()?]).verdict(), Verdict::Supported);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report<'a> {
    kind: Option<&'a Kind>,
    build: BuildStatus,
    version: SaveVersion<'a>,
    file: Judgement,
    inspection: Judgement,
    writes: Vec<(&'a Area, Judgement)>,
}

impl Profile {
    /// Judges one file by its own evidence.
    pub fn assess(&self, save: &Save) -> Report<'_> {
        let kind = self.kind_of(save);
        let build = evidence::build_status(self, save);
        let version = evidence::save_version(kind, save);
        let file = self.judge(save, kind, build, version);
        let inspection = match file.verdict() {
            Verdict::Unsupported if kind.is_some() => {
                Judgement::new(Verdict::Unverified, format!("it can be read, but {}", file.reason()))
            }
            _ => file.clone(),
        };
        let listed = evidence::listed_build(self, save);
        let judge_area = |area: &Area| match listed.and_then(|build| build.lowered.get(&area.name)) {
            Some(lowered) => {
                let reason = format!("{} in this build: {}", area.name, lowered.reason);
                file.clone().or_worse(Judgement::new(lowered.verdict, reason))
            }
            None => file.clone(),
        };
        let areas: Vec<_> =
            kind.map_or_else(|| self.0.areas.iter().collect(), |kind| self.areas_of(kind).collect());
        let writes = areas.into_iter().map(|area| (area, judge_area(area))).collect();
        Report { kind, build, version, file, inspection, writes }
    }

    /// The first rule that matches decides.
    fn judge(&self, save: &Save, kind: Option<&Kind>, build: BuildStatus, version: SaveVersion) -> Judgement {
        use {BuildStatus::*, Verdict::*, VersionStatus::*};
        let game = self.name();
        let number = version.number.unwrap_or_default();
        let changelist = save.header().map(|header| header.engine.changelist_number());
        let label = save.header().map(|header| header.engine.to_string()).unwrap_or_default();
        let is_too_old =
            changelist.zip(self.0.builds.keys().next()).is_some_and(|(this, oldest)| this < *oldest);
        let note = evidence::listed_build(self, save).and_then(|build| build.note.as_ref());
        let note = note.map(|note| format!(" ({note})")).unwrap_or_default();
        let (verdict, reason) = match (version.status, build, &self.0.builds_look_alike) {
            _ if kind.is_none() => {
                (Unsupported, format!("`{}` is not a known class of {game}", save.class_name()))
            }
            (Unreadable, ..) => (Unsupported, "the game's save version is unreadable".to_owned()),
            (OlderVersion, ..) => (Unsupported, format!("save version {number} is older than any known one")),
            _ if is_too_old => {
                (Unsupported, format!("build {label} is older than every known build of {game}"))
            }
            (NewerVersion, ..) => (Unverified, format!("save version {number} is newer than any known one")),
            (_, Unknown, _) => (Unverified, "there is no header to say which build wrote this".to_owned()),
            (_, UnrecognizedEngineBuild, Some(reason)) => (Unverified, reason.clone()),
            (_, UnrecognizedEngineBuild, None) => {
                (Unverified, format!("{label} is not a known build of {game}"))
            }
            (_, ObservedEngineBuild, _) => {
                (Unverified, format!("for build {label} round trips are proven, and edits are not{note}"))
            }
            (Known, ValidatedEngineBuild, _) => (Supported, format!("build {label} is validated{note}")),
        };
        Judgement::new(verdict, reason)
    }
}

impl Report<'_> {
    /// The kind of save, such as `World`; `None` if the class is not recognized.
    pub fn kind(&self) -> Option<&str> {
        self.kind.map(|kind| kind.name.as_str())
    }

    /// How the engine build stands.
    pub fn build(&self) -> BuildStatus {
        self.build
    }

    /// How the game's own save version stands.
    pub fn version(&self) -> VersionStatus {
        self.version.status
    }

    /// The game's own save version, if the file holds one.
    pub fn version_number(&self) -> Option<i64> {
        self.version.number
    }

    /// The property that the version was looked for in, if it is a property.
    pub fn version_property(&self) -> Option<&Path> {
        self.version.property.map(|pattern| pattern.path())
    }

    /// The verdict on writing this file at all. No write area has a better one.
    pub fn file(&self) -> &Judgement {
        &self.file
    }

    /// The verdict on one area; `None` if the area does not apply to this kind of save.
    pub fn area(&self, name: &str) -> Option<&Judgement> {
        self.areas().find(|(area, _)| *area == name).map(|(_, judgement)| judgement)
    }

    /// Every area that applies: `Inspection`, then the write areas in the profile's order.
    pub fn areas(&self) -> impl Iterator<Item = (&str, &Judgement)> {
        let writes = self.writes.iter().map(|(area, judgement)| (area.name.as_str(), judgement));
        [(INSPECTION, &self.inspection)].into_iter().chain(writes)
    }

    /// The places whose change gets a worse verdict than the file's own.
    pub(crate) fn watched_paths(&self) -> Vec<Path> {
        let lowered = self.writes.iter().filter(|(_, judgement)| judgement.verdict() < self.file.verdict());
        let patterns = lowered.flat_map(|(area, _)| &area.paths).chain(self.version.property);
        patterns.map(|pattern| pattern.path().clone()).collect()
    }

    /// The verdict on changing these paths: the worst of the file's and that of each area that a path
    /// is in or above.
    ///
    /// A change to the [property that holds the version](Self::version_property) is unsupported, since
    /// it alters the evidence. So a save gets the same answer before an edit and after it.
    pub fn changing(&self, paths: &[Path]) -> Judgement {
        let mut worst = self.file.clone();
        for (area, judgement) in &self.writes {
            if judgement.verdict() < worst.verdict() && paths.iter().any(|path| area.is_touched_by(path)) {
                worst = judgement.clone();
            }
        }
        match self.version.property.filter(|property| paths.iter().any(|path| property.overlaps(path))) {
            Some(property) => {
                let reason =
                    format!("`{}` holds the save version, and changing it converts nothing", property.path());
                Judgement::new(Verdict::Unsupported, reason)
            }
            None => worst,
        }
    }
}
