//! New content that waits beside the file which it will replace.

use super::backup_names::BackupNames;
use super::lock::Lock;
use super::{Backup, backup, folder_of, hash_at, retry, rights, target_of, temporary_beside};
use crate::digest::{Hash, hash_of};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::path::Warning;
use crate::save::SourceFile;
use crate::warning_kind::WarningKind;
use std::fs::{self, File, Metadata};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};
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
    /// `None` if the target is to be removed.
    temporary: Option<TempPath>,
    /// The path that was given, which may be a link to the target.
    pub(super) named: PathBuf,
    pub(super) target: PathBuf,
    /// What the target must still hold when it is replaced, if that matters. The inner `None` means no file.
    expected: Option<Option<Hash>>,
    /// The record that a save keeps of the target, and what that becomes with the commit.
    source: Option<(Arc<SourceFile>, Hash)>,
    warnings: Vec<Warning>,
    is_forced: bool,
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
        let target = target_of(named)?;
        let mut warnings = Vec::from_iter(
            existing.as_ref().is_some_and(has_other_names).then_some(WarningKind::HardLinkBroken),
        );

        let model = existing.as_ref().or(model);
        let (mut file, temporary) = temporary_beside(&target, model.is_some())?.into_parts();
        write(&mut file)?;
        if let Some(model) = model
            && !rights::copy(model, &file)?
        {
            warnings.push(WarningKind::OwnerChanged);
        }
        file.sync_all()?;
        let warnings = warnings.into_iter().map(|kind| Warning::from(kind).in_file(named)).collect();
        Ok(Self { temporary: Some(temporary), target, warnings, ..Self::removal(named) })
    }

    /// The removal of a file.
    pub(crate) fn removal(path: &Path) -> Self {
        let (temporary, expected, source, warnings, is_forced) = Default::default();
        Self {
            temporary,
            named: path.to_owned(),
            target: path.to_owned(),
            expected,
            source,
            warnings,
            is_forced,
        }
    }

    /// With `force`, the commit replaces a read-only file, which then stays read-only. Otherwise it is refused.
    #[must_use]
    pub fn forced(self, force: bool) -> Self {
        Self { is_forced: force, ..self }
    }

    /// What the user should be told about replacing this file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Whether the target already holds the new content, so that committing would change nothing.
    pub fn changes_nothing(&self) -> bool {
        let size = |path: &Path| path.metadata().ok().map(|metadata| metadata.len());
        size(&self.target) == self.temporary.as_deref().and_then(size)
            && matches!((hash_at(&self.target), self.new_hash()), (Ok(old), Ok(new)) if old == new)
    }

    /// Makes the [`commit`](Self::commit) refuse if the target no longer holds the bytes that were read from it.
    pub fn require_unchanged(&mut self, read_earlier: &[u8]) -> Result<()> {
        self.require(Some(hash_of(read_earlier)?));
        Ok(())
    }

    /// Makes the commit refuse unless the target has this hash. `None` means that there must be no such file.
    pub(crate) fn require(&mut self, expected: Option<Hash>) {
        self.expected = Some(expected);
    }

    pub(super) fn take_the_place_of(&mut self, source: Arc<SourceFile>, new: Hash) {
        self.require(Some(*source.content.lock().unwrap_or_else(PoisonError::into_inner)));
        self.source = Some((source, new));
    }

    pub(super) fn new_hash(&self) -> Result<Option<Hash>> {
        match &self.source {
            Some((_, new)) => Ok(Some(*new)),
            None => self.temporary.as_deref().map_or(Ok(None), hash_at),
        }
    }

    /// Moves the new content into place, and returns the backup's path if one was made.
    ///
    /// Commits to one file take turns, also between processes. If the file changes while its backup is being made, the
    /// commit is refused. An interrupted job that the file is a part of is [undone](super::recover) first.
    pub fn commit(self, backup: Backup) -> Result<Option<PathBuf>> {
        super::recover(&self.named)?;
        let lock = Lock::acquire(&self.target, PATIENCE)?;
        self.commit_under(&lock, backup)
    }

    /// The same for a caller whose lock already covers the target.
    pub(crate) fn commit_under(self, _lock: &Lock, backup: Backup) -> Result<Option<PathBuf>> {
        let target = self.target.clone();
        self.replace_target(backup).map_err(|error| error.in_file(target))
    }

    fn replace_target(mut self, backup: Backup) -> Result<Option<PathBuf>> {
        let (before, copy) = self.check(backup == Backup::Keep)?;
        let publish = |copy| backup::publish(copy, &self.target, &mut BackupNames::default());
        let backup = copy.map(publish).transpose()?;
        self.rename(&before)
            .inspect_err(|_| backup.iter().for_each(|needless| drop(retry::remove(needless))))?;
        self.note_the_commit();
        Ok(backup)
    }

    /// Copies the target if that is wanted, and then makes sure that it holds what was read from it. Returns how the
    /// target looked before that, and the copy.
    pub(super) fn check(&self, wants_a_copy: bool) -> Result<(Option<Stamp>, Option<TempPath>)> {
        if !self.is_forced {
            require_writable(&self.named)?;
        }
        let before = Stamp::of(&self.target);
        let copy = (wants_a_copy && before.is_some())
            .then(|| backup::copy_beside(&self.target, &self.target))
            .transpose()?;
        match self.expected {
            Some(expected) if hash_at(&self.target)? != expected => Err(changed_on_disk(&self.target)),
            _ => Ok((before, copy)),
        }
    }

    /// Replaces or removes the target, if it still looks as it did `before` the check.
    pub(super) fn rename(&mut self, before: &Option<Stamp>) -> Result<()> {
        // A game takes no lock, so nothing slow may come between this look and the rename.
        let is_untouched = || Stamp::of(&self.target) == *before;
        let is_done = match self.temporary.take() {
            Some(temporary) => retry::persist_if(temporary, &self.target, is_untouched)?,
            None => is_untouched() && retry::remove(&self.target).map(|()| true)?,
        };
        if !is_done {
            return Err(changed_on_disk(&self.target));
        }
        // The rename is durable once the folder is synced, which not every system allows.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Lets the save that was opened from the target write there again.
    pub(super) fn note_the_commit(&self) {
        if let Some((source, new)) = &self.source {
            *source.content.lock().unwrap_or_else(PoisonError::into_inner) = *new;
        }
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

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// Refuses a read-only file. A rename would replace it all the same, but its owner has asked that nothing does.
pub fn require_writable(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly()) {
        let error = Error::new(ErrorKind::Refused, "the file is read-only");
        return Err(error.with_remedy(Remedy::WriteAnyway).in_file(path));
    }
    Ok(())
}

fn changed_on_disk(path: &Path) -> Error {
    let message = "the file changed on disk since it was read; close the game and try again";
    Error::new(ErrorKind::Refused, message).in_file(path)
}
