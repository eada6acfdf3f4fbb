//! The finished jobs of a folder, and undoing the last one.
//!
//! A job that has kept its backups leaves its journal in the folder `.gvas-jobs`, under the next number.

use super::journal::{FileStep, JOURNAL, steps_in};
use super::{Staged, Transaction, hash_at, retry, rights};
use crate::error::{Error, ErrorKind, Remedy, Result};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const JOBS: &str = ".gvas-jobs";

/// A finished job on several files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// When it ran.
    pub time: SystemTime,
    /// The files that it changed, added or removed.
    pub files: Vec<PathBuf>,
}

/// The numbers of the journals that are kept in a folder, in ascending order.
fn numbers(folder: &Path) -> Vec<u64> {
    let entries = folder.join(JOBS).read_dir().into_iter().flatten().flatten();
    let mut numbers: Vec<_> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}

fn path_of(folder: &Path, number: u64) -> PathBuf {
    folder.join(JOBS).join(number.to_string())
}

/// Finishes the job of `folder`, by moving its journal among the kept ones. A job without backups is kept only if earlier
/// ones are, so that none of those passes for the last.
pub(super) fn keep_the_journal(folder: &Path, has_backups: bool) -> io::Result<()> {
    let (journal, kept) = (folder.join(JOURNAL), folder.join(JOBS));
    if !kept.exists() {
        if !has_backups {
            return retry::remove(&journal);
        }
        fs::create_dir(&kept)?;
        // The owner of the folder must be able to keep a journal here too, even if root has made it.
        let _ = rights::copy_to_folder(&folder.metadata()?, &kept);
    }
    retry::rename(&journal, &path_of(folder, numbers(folder).last().map_or(1, |last| last.saturating_add(1))))
}

/// The finished jobs in a folder, oldest first.
pub fn jobs(folder: impl AsRef<Path>) -> Result<Vec<Job>> {
    let folder = folder.as_ref();
    let job = |number| {
        let journal = path_of(folder, number);
        let files = steps_in(&journal, folder)?.into_iter().map(|step| step.path).collect();
        Ok(Job { time: journal.metadata()?.modified()?, files })
    };
    numbers(folder).into_iter().map(job).collect()
}

/// The job that undoes the last one in a folder: changed files go back, removed ones return, and new ones go.
///
/// It refuses if a file has been written since that job, unless `force` is set.
pub fn undo_the_last_job(folder: impl AsRef<Path>, force: bool) -> Result<Transaction> {
    let folder = folder.as_ref();
    let message =
        "no job on several files has kept backups in this folder; to put one file back, name that file";
    let last =
        numbers(folder).pop().ok_or_else(|| Error::new(ErrorKind::NotFound, message).in_file(folder))?;
    let mut transaction = Transaction::new(&[folder]);
    for step in steps_in(&path_of(folder, last), folder)? {
        let now = hash_at(&step.path)?;
        if now == step.old {
            continue;
        }
        if now != step.new && !force {
            let message = "this file has been written since the last job, and undoing that job would take this back too";
            return Err(Error::new(ErrorKind::Refused, message)
                .with_remedy(Remedy::WriteAnyway)
                .in_file(step.path));
        }
        let mut staged = stage_the_old_content(&step).map_err(|error| error.in_file(&step.path))?;
        staged.require(now);
        transaction.add(staged);
    }
    Ok(transaction)
}

fn stage_the_old_content(step: &FileStep) -> Result<Staged> {
    let Some(copy) = &step.copy else { return Ok(Staged::removal(&step.path)) };
    if hash_at(copy)? != step.old {
        let message = "this backup is gone or has changed, or the last job kept none, so that job cannot be undone whole";
        // A job that keeps no backups has only a temporary copy, whose name the user has never seen.
        let is_a_backup =
            copy.extension().is_some_and(|ending| ending.as_encoded_bytes().starts_with(b"bak"));
        return Err(Error::new(ErrorKind::Refused, message).in_file(if is_a_backup {
            copy
        } else {
            &step.path
        }));
    }
    let mut content = File::open(copy)?;
    Staged::like(&step.path, Some(&content.metadata()?), |file| Ok(io::copy(&mut content, file).map(drop)?))
}
