//! New content that waits beside the file which it will replace.

use super::backup_names::BackupNames;
use super::lock::Lock;
use super::{Backup, backup, folder_of, retry, rights, temporary_beside};
use crate::container::Warning;
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use std::fs::{self, File, Metadata};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use tempfile::TempPath;

/// How long a commit waits for another one, which may be copying a large file to a slow disk.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// New content, synced to a temporary file beside its target. Dropping it changes nothing.
///
/// ```
/// use gvas_runtime::file::{Backup, Staged};
///
/// let target = std::env::temp_dir().join(format!("gvas-example-{}.sav", std::process::id()));
/// Staged::new(&target, b"new")?.commit(Backup::Skip)?;
/// assert_eq!(std::fs::read(&target)?, b"new");
/// # std::fs::remove_file(target)?;
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
    /// What the target must still hold when it is replaced.
    expected: Mutex<Option<Digest>>,
    warnings: Vec<Warning>,
}

impl Staged {
    /// Stages bytes for `target`.
    pub fn new(target: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::streamed(target, |file| Ok(file.write_all(bytes)?))
    }

    /// Stages what `write` writes. A link is followed, and an existing file's owner and permissions are kept.
    pub fn streamed(target: impl AsRef<Path>, write: impl FnOnce(&mut File) -> Result<()>) -> Result<Self> {
        Self::like(target.as_ref(), None, write).map_err(|error| error.in_file(target))
    }

    /// The same, where a file that does not exist yet gets the owner and the permissions of `model`.
    pub(crate) fn like(
        named: &Path,
        model: Option<&Metadata>,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Self> {
        let existing = fs::metadata(named).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let message = "this is not a regular file, so it cannot be replaced";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        let target = if named.is_symlink() { fs::canonicalize(named)? } else { named.to_owned() };
        let mut warnings = existing.as_ref().map(surprises_in_replacing).unwrap_or_default();

        let model = existing.as_ref().or(model);
        let (mut file, temporary) = temporary_beside(&target, model.is_some())?.into_parts();
        write(&mut file)?;
        if let Some(model) = model
            && !rights::copy(model, &file)?
        {
            warnings.push(Warning::OwnerChanged);
        }
        file.sync_all()?;
        Ok(Self { temporary, target, expected: Mutex::default(), warnings })
    }

    /// What the user should be told about replacing this file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Whether the target already holds the new content, so that committing would change nothing.
    pub fn changes_nothing(&self) -> bool {
        let size = |path: &Path| path.metadata().ok().map(|metadata| metadata.len());
        size(&self.target) == size(&self.temporary)
            && digest_of(&self.target).is_some_and(|old| digest_of(&self.temporary) == Some(old))
    }

    /// Refuses if the target no longer holds the bytes that were read from it. [`commit`](Self::commit)
    /// then checks this again, at the last moment.
    pub fn require_unchanged(&self, read_earlier: &[u8]) -> Result<()> {
        self.require_digest(Digest::of(read_earlier))
    }

    pub(super) fn require_digest(&self, expected: Digest) -> Result<()> {
        *self.expected.lock().unwrap_or_else(PoisonError::into_inner) = Some(expected);
        require_content(&self.target, expected)
    }

    /// Moves the new content into place, and returns the backup's path if one was made.
    ///
    /// Commits to one file take turns, also between processes. If the file changes while its backup is
    /// being made, the commit is refused.
    pub fn commit(self, backup: Backup) -> Result<Option<PathBuf>> {
        let lock = Lock::acquire(&self.target, PATIENCE)?;
        self.commit_under(&lock, backup)
    }

    /// The same for a caller whose lock already covers the target.
    pub(crate) fn commit_under(self, _lock: &Lock, backup: Backup) -> Result<Option<PathBuf>> {
        let target = self.target.clone();
        self.replace_target(backup).map_err(|error| error.in_file(target))
    }

    fn replace_target(self, backup: Backup) -> Result<Option<PathBuf>> {
        let (checked, copy) = self.check(backup == Backup::Keep)?;
        let publish = |copy| backup::publish(copy, &checked.target, &mut BackupNames::default());
        let backup = copy.map(publish).transpose()?;
        checked.rename().inspect_err(|_| backup.iter().for_each(|needless| drop(retry::remove(needless))))?;
        Ok(backup)
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    /// Copies the target if that is wanted, and then makes sure that it holds what was read from it.
    pub(super) fn check(self, wants_a_copy: bool) -> Result<(Checked, Option<TempPath>)> {
        let Self { temporary, target, expected, .. } = self;
        let before = Stamp::of(&target);
        let copy = (wants_a_copy && before.is_some()).then(|| backup::copy_file(&target)).transpose()?;
        if let Some(expected) = expected.into_inner().unwrap_or_else(PoisonError::into_inner) {
            require_content(&target, expected)?;
        }
        Ok((Checked { temporary, target, before }, copy))
    }
}

/// New content whose target was as expected a moment ago.
pub(super) struct Checked {
    temporary: TempPath,
    pub target: PathBuf,
    before: Option<Stamp>,
}

impl Checked {
    pub fn rename(self) -> Result<()> {
        let Self { temporary, target, before } = self;
        // A game takes no lock, so nothing slow may come between this look and the rename.
        if !retry::persist_if(temporary, &target, || Stamp::of(&target) == before)? {
            return Err(changed_on_disk(&target));
        }
        // The rename is durable once the folder is synced, which not every system allows.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// What changes when a file is written or replaced, and can be seen without reading it.
#[derive(PartialEq)]
pub(super) struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

fn surprises_in_replacing(existing: &Metadata) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if existing.permissions().readonly() {
        warnings.push(Warning::ReadOnlyReplaced);
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(existing) > 1 {
        warnings.push(Warning::HardLinkBroken);
    }
    warnings
}

pub(super) fn digest_of(path: &Path) -> Option<Digest> {
    retry::while_held(|| File::open(path)).and_then(Digest::of_stream).ok()
}

fn require_content(path: &Path, expected: Digest) -> Result<()> {
    if digest_of(path) == Some(expected) { Ok(()) } else { Err(changed_on_disk(path)) }
}

pub(super) fn changed_on_disk(path: &Path) -> Error {
    let message = "the file changed on disk since it was read; close the game and try again";
    Error::new(ErrorKind::Refused, message).in_file(path)
}
