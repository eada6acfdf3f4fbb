//! Replacing, adding and removing several files below one folder: all of them, or none.
//!
//! Before the first file changes, the old and the new content of each is put in a journal, which is a folder beside
//! them. It is removed after the last. So a journal that a kill leaves behind says how to put everything back.

use super::lock::Lock;
use super::staged::{PATIENCE, changed_on_disk};
use super::{Backup, Staged, TEMPORARY_SUFFIX, backup, folder_of, read, retry};
use crate::container::Warning;
use crate::error::{Error, ErrorKind, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The number is the version of its format: the folders `old` and `new`, each with files under their own paths.
const JOURNAL: &str = "gvas-unfinished-1";
const OLD: &str = "old";
const NEW: &str = "new";

/// What a file holds before and after. `None` means that there is no such file.
#[derive(Default)]
struct Change {
    old: Option<Vec<u8>>,
    new: Option<Vec<u8>>,
    /// The file whose owner and permissions a new one takes.
    model: Option<PathBuf>,
}

pub(crate) struct Batch {
    folder: PathBuf,
    /// By the path below the folder.
    changes: BTreeMap<PathBuf, Change>,
}

/// What a commit did beside changing the files.
#[derive(Default)]
pub(crate) struct Committed {
    pub backups: Vec<PathBuf>,
    pub warnings: Vec<(PathBuf, Warning)>,
}

impl Batch {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), changes: BTreeMap::new() }
    }

    /// Removes a file that was read as `old`, unless something is put there too.
    pub fn take(&mut self, name: &Path, old: Vec<u8>) {
        self.changes.entry(name.to_owned()).or_default().old = Some(old);
    }

    /// Writes a file that comes from the file `model`. If it is not taken too, it must not exist.
    pub fn put(&mut self, name: &Path, new: Vec<u8>, model: &Path) {
        let change = self.changes.entry(name.to_owned()).or_default();
        change.new = Some(new);
        change.model = Some(model.to_owned());
    }

    pub fn commit(self, backup: Backup) -> Result<Committed> {
        let lock = lock(&self.folder)?;
        require_finished(&self.folder)?;
        let mut committed = Committed::default();
        let mut staged = Vec::new();
        for (name, change) in &self.changes {
            let path = self.folder.join(name);
            if content_of(&path)? != change.old {
                return Err(changed_on_disk(&path));
            }
            let waiting = self.stage(&path, change)?;
            let warnings = waiting.iter().flat_map(Staged::warnings);
            committed.warnings.extend(warnings.map(|warning| (path.clone(), *warning)));
            staged.push(waiting);
        }
        self.write_the_journal().map_err(|error| error.in_file(self.folder.join(JOURNAL)))?;

        let outcome = self.changes.iter().zip(staged).try_for_each(|((name, change), staged)| {
            let path = self.folder.join(name);
            committed.backups.extend(apply(&path, change, staged, backup)?);
            Ok(())
        });
        match outcome {
            Ok(()) => remove_the_journal(&self.folder).map(|()| committed),
            Err(error) => {
                // The file that failed may be the game's by now, and then it stays as the game wrote it.
                put_back(&self.folder, &lock, Strangers::Keep)?;
                committed.backups.iter().for_each(|needless| drop(retry::remove(needless)));
                Err(error)
            }
        }
    }

    fn stage(&self, path: &Path, change: &Change) -> Result<Option<Staged>> {
        let Some(new) = &change.new else { return Ok(None) };
        let model = change.model.as_ref().map(|model| self.folder.join(model));
        let staged = stage_like(path, new, model.as_deref());
        staged.map(Some).map_err(|error| error.in_file(path))
    }

    fn write_the_journal(&self) -> Result<()> {
        let mut journal = temporary_folder_in(&self.folder)?;
        for (name, change) in &self.changes {
            for (side, content) in [(OLD, &change.old), (NEW, &change.new)] {
                let path = journal.path().join(side).join(name);
                fs::create_dir_all(folder_of(&path))?;
                // The copy of a file that is removed keeps the owner and the permissions for putting it back.
                if let Some(content) = content {
                    stage_like(&path, content, Some(&self.folder.join(name)))?.commit(Backup::Skip)?;
                }
            }
        }
        retry::rename(journal.path(), &self.folder.join(JOURNAL))?;
        journal.disable_cleanup(true);
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Replaces or removes one file, and returns its backup.
fn apply(path: &Path, change: &Change, staged: Option<Staged>, backup: Backup) -> Result<Option<PathBuf>> {
    if content_of(path)? != change.old {
        return Err(changed_on_disk(path));
    }
    if let Some(staged) = staged {
        change.old.iter().try_for_each(|old| staged.require_unchanged(old))?;
        return staged.commit(backup);
    }
    let _lock = Lock::acquire(path, PATIENCE)?;
    let removed = match backup {
        Backup::Keep => backup::move_aside(path).map(Some),
        Backup::Skip => retry::remove(path).map(|()| None),
    };
    removed.map_err(|error| Error::from(error).in_file(path))
}

/// A file that does not exist yet takes the owner and the permissions of `model`, if that exists.
fn stage_like(path: &Path, content: &[u8], model: Option<&Path>) -> Result<Staged> {
    let model = model.and_then(|model| model.metadata().ok());
    Staged::like(path, model.as_ref(), |file| Ok(file.write_all(content)?))
}

fn lock(folder: &Path) -> Result<Lock> {
    Lock::acquire(&folder.join(JOURNAL), PATIENCE)
}

fn content_of(path: &Path) -> Result<Option<Vec<u8>>> {
    path.exists().then(|| read(path)).transpose()
}

fn temporary_folder_in(folder: &Path) -> std::io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(&format!("{JOURNAL}{TEMPORARY_SUFFIX}")).tempdir_in(folder)
}

/// The journal loses its name first, so that no kill leaves half of one.
fn remove_the_journal(folder: &Path) -> Result<()> {
    let journal = folder.join(JOURNAL);
    let moved = temporary_folder_in(folder).and_then(|bin| retry::rename(&journal, &bin.path().join(OLD)));
    moved.map_err(|error| Error::from(error).in_file(journal))
}

/// Refuses a folder that a batch has left half changed.
pub(crate) fn require_finished(folder: &Path) -> Result<()> {
    if !folder.join(JOURNAL).exists() {
        return Ok(());
    }
    let message = "a job was interrupted here, so the files may not belong together; the next one that writes puts them back first";
    Err(Error::new(ErrorKind::Refused, message).in_file(folder.join(JOURNAL)))
}

/// Undoes a batch that was interrupted, and returns whether there was one.
pub(crate) fn recover(folder: &Path) -> Result<bool> {
    if !folder.join(JOURNAL).exists() {
        return Ok(false);
    }
    // The journal may be that of a batch which is still running.
    let lock = lock(folder)?;
    let was_interrupted = folder.join(JOURNAL).exists();
    if was_interrupted {
        put_back(folder, &lock, Strangers::Refuse)?;
    }
    Ok(was_interrupted)
}

/// What to do about a file that holds neither its old nor its new content.
#[derive(PartialEq)]
enum Strangers {
    Keep,
    Refuse,
}

fn put_back(folder: &Path, _lock: &Lock, strangers: Strangers) -> Result<()> {
    let journal = folder.join(JOURNAL);
    let mut changed = Vec::new();
    for (name, change) in read_the_journal(&journal).map_err(|error| error.in_file(&journal))? {
        let path = folder.join(&name);
        let now = content_of(&path)?;
        if now == change.new {
            changed.push((name, change.old));
        } else if now != change.old && strangers == Strangers::Refuse {
            let message = format!(
                "a job was interrupted, and this file has been written since; the files from before that job are in {}. \
                 Copy them back or keep the present ones, and then delete {}",
                journal.join(OLD).display(),
                journal.display()
            );
            return Err(Error::new(ErrorKind::Refused, message).in_file(path));
        }
    }
    for (name, old) in changed {
        let path = folder.join(&name);
        let model = journal.join(OLD).join(name);
        let outcome = match old {
            Some(old) => {
                stage_like(&path, &old, Some(&model)).and_then(|staged| staged.commit(Backup::Skip)).map(drop)
            }
            None => retry::remove(&path).map_err(Error::from),
        };
        outcome.map_err(|error| error.in_file(path))?;
    }
    remove_the_journal(folder)
}

fn read_the_journal(journal: &Path) -> Result<BTreeMap<PathBuf, Change>> {
    let mut changes = BTreeMap::<_, Change>::new();
    for side in [OLD, NEW] {
        let root = journal.join(side);
        for entry in walkdir::WalkDir::new(&root) {
            let entry = entry.map_err(std::io::Error::from)?;
            if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(&root)) {
                let change = changes.entry(name.to_owned()).or_default();
                let content = if side == OLD { &mut change.old } else { &mut change.new };
                *content = Some(read(entry.path())?);
            }
        }
    }
    Ok(changes)
}
