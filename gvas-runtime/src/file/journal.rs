//! The journal, which lets a job on several files be undone after a kill.
//!
//! Before the first file changes, each one is copied, and a journal lists them all with their hashes and their copies. The
//! journal loses its name after the last change. So a journal that is still there says how to put everything back.

use super::lock::Lock;
use super::staged::PATIENCE;
use super::{Backup, Staged, hash_at, migrate, read, retry, target_of};
use crate::container::header_versions;
use crate::digest::Hash;
use crate::error::{Error, ErrorKind, Result};
use crate::wire;
use gvas_derive::Wire;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

/// The number is the version of the format.
pub(super) const JOURNAL: &str = "gvas-unfinished-2";

#[derive(Wire)]
#[gvas(magic = b"gvas journal 2\n")]
pub struct Journal {
    entries: Vec<Entry>,
}

#[derive(Wire)]
pub struct Entry {
    /// The path below the journal's folder.
    path: Vec<u8>,
    #[gvas(flag = u8)]
    old: Option<[u8; 32]>,
    #[gvas(flag = u8)]
    new: Option<[u8; 32]>,
    /// The name of the copy, which lies beside the file.
    #[gvas(when = old.is_some())]
    copy: Option<Vec<u8>>,
}

/// What a job does to one file. A hash of `None` means that there is no such file.
pub(super) struct FileStep {
    pub path: PathBuf,
    pub old: Option<Hash>,
    pub new: Option<Hash>,
    /// The file that holds the old content.
    pub copy: Option<PathBuf>,
}

pub(super) fn lock(folder: &Path) -> Result<Lock> {
    Lock::acquire(&folder.join(JOURNAL), PATIENCE)
}

/// Writes the journal of `folder`, below which each step's path lies.
pub(super) fn write(folder: &Path, steps: &[FileStep], lock: &Lock) -> Result<()> {
    let bytes_of = |path: &Path| path.as_os_str().as_encoded_bytes().to_vec();
    let entry = |step: &FileStep| Entry {
        path: bytes_of(step.path.strip_prefix(folder).unwrap_or(&step.path)),
        old: step.old,
        new: step.new,
        copy: step.copy.as_deref().and_then(Path::file_name).map(|name| bytes_of(name.as_ref())),
    };
    let bytes = wire::to_bytes(&Journal { entries: steps.iter().map(entry).collect() }, &header_versions())?;
    let path = folder.join(JOURNAL);
    let staged = Staged::like(&path, None, |file| Ok(file.write_all(&bytes)?));
    staged.map_err(|error| error.in_file(path))?.commit_under(lock, Backup::Skip).map(drop)
}

/// The steps in a journal of `folder`.
pub(super) fn steps_in(journal: &Path, folder: &Path) -> Result<Vec<FileStep>> {
    let step = |entry: Entry| {
        let path = folder.join(relative_path(entry.path)?);
        let target = target_of(&path).unwrap_or_else(|_| path.clone());
        let beside = |name| relative_path(name).map(|name| target.with_file_name(name));
        Ok(FileStep { copy: entry.copy.map(beside).transpose()?, path, old: entry.old, new: entry.new })
    };
    let entries =
        wire::from_bytes::<Journal>(&read(journal)?, &header_versions()).map(|stored| stored.entries);
    entries
        .and_then(|entries| entries.into_iter().map(step).collect())
        .map_err(|error: Error| error.in_file(journal))
}

/// A journal may have come with someone else's folder, so it must not name anything outside.
fn relative_path(bytes: Vec<u8>) -> Result<PathBuf> {
    #[cfg(unix)]
    let path = PathBuf::from(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes));
    #[cfg(not(unix))]
    let path = PathBuf::from(String::from_utf8_lossy(&bytes).into_owned());
    if path.components().all(|part| matches!(part, Component::Normal(_))) {
        return Ok(path);
    }
    Err(Error::new(ErrorKind::Refused, "this journal names a file outside its folder"))
}

/// The folders with the journal of an unfinished job that `path` is a part of. That is a file, or a folder of files.
fn unfinished_jobs_of(path: &Path) -> Result<Vec<PathBuf>> {
    // The job may have been given the file through a linked folder, or by its real path.
    let real = path
        .ancestors()
        .find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)));
    let mut folders = Vec::new();
    for spelling in [std::path::absolute(path).ok(), real].into_iter().flatten() {
        for folder in spelling.ancestors() {
            let journal = folder.join(JOURNAL);
            let lists_it = |steps: Vec<FileStep>| steps.iter().any(|step| step.path.starts_with(&spelling));
            let has_it = match steps_in(&journal, folder) {
                Ok(steps) => lists_it(steps),
                Err(_) if !journal.exists() => {
                    migrate::lists(folder, spelling.strip_prefix(folder).unwrap_or(&spelling))
                }
                Err(error) => return Err(error),
            };
            folders.extend(has_it.then(|| folder.to_owned()));
        }
    }
    Ok(folders)
}

/// Refuses a file or a folder that a job has left half changed. It changes nothing.
pub fn require_finished(path: &Path) -> Result<()> {
    if unfinished_jobs_of(path)?.is_empty() {
        return Ok(());
    }
    let message = "a job was interrupted here, so the files may not belong together; `gvas restore` of this folder, or the next write, puts them back";
    Err(Error::new(ErrorKind::Refused, message).in_file(path))
}

/// Undoes any job that a crash or a kill has interrupted, and that this file or folder is a part of. Returns whether there
/// was one. It refuses if a file of that job has been written since.
///
/// Every commit does this. Call it before reading a file to change it, or the commit will find that the file has changed.
pub fn recover(path: impl AsRef<Path>) -> Result<bool> {
    let mut was_interrupted = false;
    for folder in unfinished_jobs_of(path.as_ref())? {
        // The journal may be that of a job which is still running, so it is looked at again under the lock.
        was_interrupted |= recover_under(&folder, &lock(&folder)?)?;
    }
    Ok(was_interrupted)
}

pub(super) fn recover_under(folder: &Path, lock: &Lock) -> Result<bool> {
    migrate::bring_up_to_date(folder, lock)?;
    let journal = folder.join(JOURNAL);
    if !journal.exists() {
        return Ok(false);
    }
    let steps = steps_in(&journal, folder)?;
    require_undoable(&steps, &journal)?;
    undo(folder, &steps).map(|()| true)
}

/// Undoing a job must not take back what anyone has written since, nor put back a copy that is no longer whole.
pub(super) fn require_undoable(steps: &[FileStep], journal: &Path) -> Result<()> {
    for step in steps {
        let now = hash_at(&step.path)?;
        let (file, fault) = match &step.copy {
            _ if now == step.old => continue,
            _ if now != step.new => (&step.path, "this file has been written since"),
            Some(copy) if hash_at(copy)? != step.old => {
                (copy, "this copy of one of its files is gone or has changed")
            }
            _ => continue,
        };
        let copies: Vec<_> =
            steps.iter().filter_map(|step| Some(step.copy.as_ref()?.display().to_string())).collect();
        let message = format!(
            "a job was interrupted, and {fault}. The files from before that job are {}. \
             Copy them back or keep the present ones, and then delete {}",
            copies.join(", "),
            journal.display()
        );
        return Err(Error::new(ErrorKind::Refused, message).in_file(file));
    }
    Ok(())
}

/// Puts back each file that has its new content, and removes the journal. A file that someone else has written stays.
pub(super) fn undo(folder: &Path, steps: &[FileStep]) -> Result<()> {
    for step in steps {
        let target = target_of(&step.path)?;
        let _lock = Lock::acquire(&target, PATIENCE)?;
        if step.new != step.old && hash_at(&target)? == step.new {
            // A rename needs no room, so this works on a full disk too.
            let outcome = step
                .copy
                .as_ref()
                .map_or_else(|| retry::remove(&target), |copy| retry::rename(copy, &target));
            outcome.map_err(|error| Error::from(error).in_file(&target))?;
        }
    }
    let journal = folder.join(JOURNAL);
    if journal.exists() {
        retry::remove(&journal).map_err(|error| Error::from(error).in_file(journal))?;
    }
    // A copy is needless once its file holds the same again.
    let restored = steps.iter().filter(|step| hash_at(&step.path).is_ok_and(|now| now == step.old));
    restored.filter_map(|step| step.copy.as_ref()).for_each(|needless| drop(retry::remove(needless)));
    Ok(())
}
