//! Replacing, adding and removing several files: all of them, or none.

use super::backup_names::BackupNames;
use super::journal::{self, FileStep, JOURNAL};
use super::lock::Lock;
use super::staged::{PATIENCE, Stamp};
use super::{Backup, Staged, backup, folder_of, hash_at, jobs};
use crate::error::{Error, Result};
use crate::path::Warning;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use tempfile::TempPath;

/// A job on several files. Dropping it changes nothing.
///
/// While it is being committed, its folder holds a journal. After a crash or a kill, the next write to any of its files
/// [puts them all back](super::recover). A job that kept backups can also be [undone](super::undo_the_last_job) later.
#[derive(Debug)]
#[must_use = "nothing is written until the transaction is committed"]
pub struct Transaction {
    folders: Vec<PathBuf>,
    files: Vec<Staged>,
}

/// What [`Transaction::commit`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Committed {
    /// A copy of each file that was replaced or removed.
    pub backups: Vec<PathBuf>,
    /// What showed only on replacing the files, such as a hard link that was broken.
    pub warnings: Vec<Warning>,
}

/// A folder that gets a journal, and the steps in that.
struct Journalled {
    folder: PathBuf,
    lock: Lock,
    steps: Vec<FileStep>,
}

impl Transaction {
    /// A job on what a user has named: folders, files or patterns. Its journal goes into the deepest folder that holds
    /// them all.
    pub fn new(named: &[impl AsRef<Path>]) -> Self {
        let folder =
            |path: &Path| path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("")).to_owned();
        let mut folders: Vec<_> = named.iter().map(|path| folder(path.as_ref())).collect();
        folders.sort();
        folders.dedup();
        Self { folders, files: Vec::new() }
    }

    /// Adds a file to the job.
    pub fn add(&mut self, file: Staged) {
        self.files.push(file);
    }

    /// [`Staged::forced`] for each file that is in the job so far.
    pub fn forced(self, force: bool) -> Self {
        Self { files: self.files.into_iter().map(|file| file.forced(force)).collect(), ..self }
    }

    /// The paths of the files in the job.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.named.as_path())
    }

    /// Changes all the files. If one fails, or has changed since it was read, all are as they were, and no backup is left.
    pub fn commit(mut self, backup: Backup) -> Result<Committed> {
        if self.files.is_empty() {
            return Ok(Committed::default());
        }
        self.files.iter().try_for_each(|file| journal::recover(&file.named).map(drop))?;
        let places = self.files.iter().map(|file| self.place_of(&file.named)).collect::<Result<Vec<_>>>()?;
        let mut journals = journals_for(places.iter().map(|(folder, _)| folder.as_path()))?;

        let mut committed = Committed::default();
        let mut names = BackupNames::default();
        let (mut stamps, mut copies) = (Vec::new(), Vec::new());
        for (file, (_, path)) in self.files.iter().zip(places) {
            let prepared = prepare(file, backup, &mut names).map_err(|error| error.in_file(&file.named));
            let (stamp, copy) = prepared?;
            let old = copy.as_deref().map_or(Ok(None), hash_at)?;
            let step =
                FileStep { path, old, new: file.new_hash()?, copy: copy.as_deref().map(Path::to_owned) };
            let position = journals.iter().position(|journal| step.path.starts_with(&journal.folder));
            journals[position.unwrap_or_default()].steps.push(step);
            committed.warnings.extend_from_slice(file.warnings());
            let name = copy.as_deref().and_then(Path::file_name).filter(|_| backup == Backup::Keep);
            committed.backups.extend(name.map(|name| file.target.with_file_name(name)));
            stamps.push(stamp);
            copies.extend(copy);
        }

        // From here on the copies are the way back, so only a finished job or an undone one may delete them.
        copies.iter_mut().for_each(|copy| copy.disable_cleanup(true));
        if let Err(error) = self.replace_all(&journals, &stamps, backup) {
            return Err(undo(&journals, error));
        }
        copies.iter_mut().for_each(|copy| copy.disable_cleanup(backup == Backup::Keep));
        self.files.iter().for_each(Staged::note_the_commit);
        Ok(committed)
    }

    /// The real path of the named folder that a file is in, and the file's path from there. Links below that folder are
    /// not resolved, since they belong to it.
    fn place_of(&self, file: &Path) -> Result<(PathBuf, PathBuf)> {
        let is_named =
            |folder: &&Path| self.folders.binary_search_by(|named| named.as_path().cmp(folder)).is_ok();
        let leads_down = |below: &Path| below.components().all(|part| matches!(part, Component::Normal(_)));
        let parent = file.parent().unwrap_or(file);
        let named = parent
            .ancestors()
            .filter(is_named)
            .find(|folder| file.strip_prefix(folder).is_ok_and(leads_down));
        let folder = named.unwrap_or(parent);
        let real = folder_of(&folder.join(JOURNAL))
            .canonicalize()
            .map_err(|error| Error::from(error).in_file(folder))?;
        Ok((real.clone(), real.join(file.strip_prefix(folder).unwrap_or(file))))
    }

    fn replace_all(
        &mut self,
        journals: &[Journalled],
        stamps: &[Option<Stamp>],
        backup: Backup,
    ) -> Result<()> {
        journals.iter().try_for_each(|one| journal::write(&one.folder, &one.steps, &one.lock))?;
        for (file, stamp) in self.files.iter_mut().zip(stamps) {
            let _lock = Lock::acquire(&file.target, PATIENCE)?;
            file.rename(stamp).map_err(|error| error.in_file(&file.named))?;
        }
        for Journalled { folder, steps, .. } in journals {
            let outcome = jobs::keep_the_journal(
                folder,
                backup == Backup::Keep && steps.iter().any(|step| step.old.is_some()),
            );
            outcome.map_err(|error| Error::from(error).in_file(folder.join(JOURNAL)))?;
        }
        Ok(())
    }
}

impl Extend<Staged> for Transaction {
    fn extend<Files: IntoIterator<Item = Staged>>(&mut self, files: Files) {
        self.files.extend(files);
    }
}

/// Locks the one folder that holds all of `folders`. If nothing can be written there, each of them gets a journal.
fn journals_for<'a>(folders: impl Iterator<Item = &'a Path> + Clone) -> Result<Vec<Journalled>> {
    let open = |folder: &Path| {
        let lock = journal::lock(folder)?;
        journal::recover_under(folder, &lock)?;
        Ok::<_, Error>(Journalled { folder: folder.to_owned(), lock, steps: Vec::new() })
    };
    let first = folders.clone().next().unwrap_or(Path::new(""));
    let shared = first.ancestors().find(|above| folders.clone().all(|folder| folder.starts_with(above)));
    // Files that share only the root of a disk have nothing to do with it.
    match shared.filter(|shared| shared.parent().is_some()).map(open) {
        Some(Err(error)) if error.io_kind().is_some() => {}
        Some(outcome) => return outcome.map(|only| vec![only]),
        None => {}
    }
    let mut outermost = Vec::from_iter(BTreeSet::from_iter(folders));
    outermost.dedup_by(|inner, outer| inner.starts_with(outer));
    outermost.into_iter().map(open).collect()
}

/// Checks and copies one file. The copy is deleted when it is dropped, even once it has the name of a backup.
fn prepare(
    file: &Staged,
    backup: Backup,
    names: &mut BackupNames,
) -> Result<(Option<Stamp>, Option<TempPath>)> {
    // A process may hold only so many files open, so each is locked in turn. A writer in between changes the stamp.
    let _lock = Lock::acquire(&file.target, PATIENCE)?;
    match file.check(true)? {
        (stamp, Some(copy)) if backup == Backup::Keep => {
            Ok((stamp, Some(TempPath::try_from_path(backup::publish(copy, &file.target, names)?)?)))
        }
        prepared => Ok(prepared),
    }
}

/// Returns `cause`, with a word on what could not be put back.
fn undo(journals: &[Journalled], mut cause: Error) -> Error {
    for Journalled { folder, steps, .. } in journals {
        if let Err(error) = journal::undo(folder, steps) {
            cause = cause.with_hint(format_args!(
                "not all is put back yet ({error}); `gvas restore {}` does that",
                crate::escape::shell_word(folder)
            ));
        }
    }
    cause
}
