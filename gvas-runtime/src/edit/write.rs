//! The one way out: every check that a save passes before it becomes a file.
//!
//! [`Save::write_file`], a [`Document`](super::Document) and the jobs of games all come through [`encode_checked`].

use super::verdict::{Judgement, Profile, Profiles, Verdict};
use crate::catalog::EnumNames;
use crate::container::Encoded;
use crate::error::{Error, ErrorKind, Remedy, Result};
#[cfg(feature = "fs")]
use crate::file::Backup;
use crate::path::Warning;
use crate::save::Save;
use crate::warning_kind::WarningKind;

/// Follows the verdict, encodes the save with every size and checksum worked out, and reads the result back.
///
/// Whatever is known to lose data or to leave a wrong file is refused. `force` lets it pass with a warning.
pub(crate) fn encode_checked(save: &Save, judgement: Option<Judgement>, force: bool) -> Result<Encoded> {
    let mut refusals = Refusals { force, warnings: Vec::new() };
    if let Some(judgement) = judgement {
        match judgement.verdict() {
            Verdict::Supported => {}
            Verdict::Unverified => {
                refusals.warnings.push(Warning::of_the_save(WarningKind::Verdict, judgement.to_string()))
            }
            Verdict::Unsupported => refusals.add(Error::new(ErrorKind::Refused, judgement.to_string()))?,
        }
    }
    save.objections().into_iter().try_for_each(|objection| refusals.add(objection))?;

    let mut encoded = match encode_and_read_back(save, &mut refusals) {
        // A copy is forced, so that the next write is asked about again.
        Err(error) if error.remedy() == Some(Remedy::AllowResizing) => {
            refusals.add(error)?;
            let mut copy = save.clone();
            copy.allow_resizing();
            encode_and_read_back(&copy, &mut refusals)?
        }
        outcome => outcome?,
    };
    encoded.warnings.splice(..0, refusals.warnings);
    Ok(encoded)
}

/// Stops at the first refusal, or with force collects them all as warnings.
struct Refusals {
    force: bool,
    warnings: Vec<Warning>,
}

impl Refusals {
    fn add(&mut self, error: Error) -> Result<()> {
        if !self.force {
            return Err(if error.remedy().is_some() {
                error
            } else {
                error.with_remedy(Remedy::WriteAnyway)
            });
        }
        self.warnings.push(Warning::of_the_save(WarningKind::Forced, format!("{error}; forced")));
        Ok(())
    }
}

fn encode_and_read_back(save: &Save, refusals: &mut Refusals) -> Result<Encoded> {
    let followed = save.follow_measures()?;
    let mut encoded = followed.save.encode()?;
    let faults = followed.save.read_back(&encoded.bytes)?;
    followed.objections.into_iter().try_for_each(|objection| refusals.add(objection))?;
    for unconverted in encoded.warnings.extract_if(.., |one| one.kind == WarningKind::NestedDataNotConverted)
    {
        refusals.add(Error::new(ErrorKind::Refused, unconverted.reason))?;
    }
    faults.into_iter().try_for_each(|fault| refusals.add(fault))?;
    encoded.warnings.extend(followed.warnings);
    Ok(encoded)
}

impl Save {
    /// What the changes so far have done that a checked write refuses without force, such as dropping opaque bytes or
    /// moving elements that others name by position.
    pub fn objections(&self) -> Vec<Error> {
        let is_about_an_enum = self.objections.iter().any(|objection| objection.enum_name.is_some());
        let held = if is_about_an_enum { EnumNames::of(self.properties()) } else { EnumNames::default() };
        let standing =
            self.objections.iter().filter(|one| one.enum_name.is_none_or(|name| held.keys.contains(&name)));
        standing.map(|objection| objection.error.clone()).chain(self.shifted_positions()).collect()
    }
}

/// How to write a file. Start from `default()` and set what differs.
#[cfg(feature = "fs")]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions<'a> {
    /// Writes what would be refused, such as an unsupported change or a read-only file, with a warning instead.
    pub force: bool,
    /// The profiles that give the verdict, in place of the built-in ones.
    pub profiles: Option<&'a Profiles>,
}

/// What [`Save::write_file`] did.
#[cfg(feature = "fs")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Where the replaced file was copied to.
    pub backup: Option<std::path::PathBuf>,
    /// Ways in which the file differs from what the game would write, or from the one that it replaced.
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "fs")]
impl Save {
    /// Writes the save safely. It works out every size and checksum, reads the result back, and only then puts it at
    /// `path`, in one step.
    ///
    /// It refuses a change that the game's profile calls unsupported. If `path` is the file that the save was
    /// [opened](Self::open) from, it also refuses if someone else has written there since.
    pub fn write_file(&self, path: impl AsRef<std::path::Path>, backup: Backup) -> Result<Written> {
        self.write_file_with(path, backup, &WriteOptions::default())
    }

    /// [`write_file`](Self::write_file) with options.
    pub fn write_file_with(
        &self,
        path: impl AsRef<std::path::Path>,
        backup: Backup,
        options: &WriteOptions<'_>,
    ) -> Result<Written> {
        let path = path.as_ref();
        let encoded = self.encode_under(options).map_err(|error| error.in_file(path))?;
        let staged = self.stage(&encoded.bytes, path)?.forced(options.force);
        let warnings = [&encoded.warnings, staged.warnings()].concat();
        Ok(Written { backup: staged.commit(backup)?, warnings })
    }

    pub(crate) fn encode_under(&self, options: &WriteOptions<'_>) -> Result<Encoded> {
        let profile = match options.profiles {
            Some(profiles) => profiles.claiming(self).cloned(),
            None => Profiles::built_in().claiming(self).cloned(),
        };
        encode_checked(self, profile.and_then(|profile| self.judge_unseen_changes(&profile)), options.force)
    }

    /// A save does not record its edits. Where they could matter to the verdict, it is compared with the file that it was
    /// opened from. `None` means that it has not changed.
    fn judge_unseen_changes(&self, profile: &Profile) -> Option<Judgement> {
        let report = profile.assess(self);
        let watched = report.watched_paths();
        if watched.is_empty() && report.file().verdict() != Verdict::Unsupported {
            return Some(report.file().clone());
        }
        let Some(before) =
            self.source.as_ref().and_then(|source| self.codec().open(&source.canonical_path).ok())
        else {
            // Any area may have changed, but a version that was never read cannot be said to have.
            let areas = watched.into_iter().filter(|path| Some(path) != report.version_property());
            return Some(report.changing(&Vec::from_iter(areas)));
        };
        if self.to_payload().and_then(|payload| before.encodes_to(&payload)).unwrap_or(false) {
            return None;
        }
        let has_changed = |path: &crate::path::Path| {
            let [old, new] = [&before, self].map(|save| save.properties().select(path).unwrap_or_default());
            !old.iter().map(crate::path::Match::value).eq(new.iter().map(crate::path::Match::value))
        };
        let changed = Vec::from_iter(watched.into_iter().filter(has_changed));
        Some(report.changing(&changed).or_worse(profile.assess(&before).file().clone()))
    }
}
