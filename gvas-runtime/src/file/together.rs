//! Commits several staged files, wherever they lie: all of them, or none.

use super::backup_names::BackupNames;
use super::lock::Lock;
use super::staged::{Checked, PATIENCE, Stamp};
use super::{Backup, Staged, backup, retry};
use crate::error::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file that has been replaced, and the way back.
struct Replaced {
    target: PathBuf,
    written: Option<Stamp>,
    /// `None` if there was no such file.
    old: Option<TempPath>,
}

impl Staged {
    /// [Commits](Self::commit) all the files, and returns the backups that were made. If one fails, those before it
    /// are put back, and no backup is left.
    ///
    /// Every file is checked and copied before the first is replaced. A kill among the renames that follow can leave
    /// some files replaced and others not, each of them whole and with its backup.
    pub fn commit_all(files: Vec<Self>, backup: Backup) -> Result<Vec<PathBuf>> {
        let mut names = BackupNames::default();
        let mut ready = Vec::new();
        // A process may hold only so many files open, so each is locked in turn. A writer in between changes the stamp.
        for staged in files {
            let target = staged.target().to_owned();
            let _lock = Lock::acquire(&target, PATIENCE)?;
            ready.push(prepare(staged, backup, &mut names).map_err(|error| error.in_file(target))?);
        }
        let mut done = Vec::new();
        for (checked, old) in ready {
            let target = checked.target.clone();
            let outcome = Lock::acquire(&target, PATIENCE).and_then(|_lock| {
                checked.rename()?;
                Ok(Stamp::of(&target))
            });
            match outcome {
                Ok(written) => done.push(Replaced { target, written, old }),
                Err(error) => return Err(put_back(done, error.in_file(target))),
            }
        }
        let copies = done.into_iter().filter_map(|replaced| replaced.old);
        Ok(copies.filter(|_| backup == Backup::Keep).map(keep).collect())
    }
}

/// The copy is deleted when it is dropped, even once it has the name of a backup.
fn prepare(staged: Staged, backup: Backup, names: &mut BackupNames) -> Result<(Checked, Option<TempPath>)> {
    match staged.check(true)? {
        (checked, Some(copy)) if backup == Backup::Keep => {
            let name = backup::publish(copy, &checked.target, names)?;
            Ok((checked, Some(TempPath::try_from_path(name)?)))
        }
        prepared => Ok(prepared),
    }
}

fn keep(mut copy: TempPath) -> PathBuf {
    copy.disable_cleanup(true);
    // A temporary path is absolute, and the user knows the file by a shorter one.
    let here = std::env::current_dir().unwrap_or_default();
    copy.strip_prefix(here).unwrap_or(&copy).to_owned()
}

/// Returns `cause`, with a word on each file that could not be put back.
fn put_back(done: Vec<Replaced>, mut cause: Error) -> Error {
    for Replaced { target, written, old } in done {
        let old = old.map(keep);
        if let Err(error) = put_one_back(&target, written, old.as_deref()) {
            let copy =
                old.map(|old| format!(", and its old content is in {}", old.display())).unwrap_or_default();
            cause = cause.with_hint(format_args!("{} is not put back ({error}){copy}", target.display()));
        }
    }
    cause
}

fn put_one_back(target: &Path, written: Option<Stamp>, old: Option<&Path>) -> Result<()> {
    let _lock = Lock::acquire(target, PATIENCE)?;
    if Stamp::of(target) != written {
        return Err(Error::new(ErrorKind::Refused, "it has been written again"));
    }
    Ok(old.map_or_else(|| retry::remove(target), |old| retry::rename(old, target))?)
}
