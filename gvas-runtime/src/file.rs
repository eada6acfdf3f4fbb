//! Reading saves from disk, and replacing files so that a crash leaves the old one whole.

use crate::container::Warning;
use crate::error::{Error, ErrorKind, Result};
use crate::save::Save;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Whether to keep a copy of a file that is about to be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backup {
    /// Copy it to `NAME.bak`, or to `NAME.bak2` and so on; no earlier backup is overwritten.
    Keep,
    /// Make no copy.
    Skip,
}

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
}

/// What [`Save::write_file`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Where the replaced file was copied to.
    pub backup: Option<PathBuf>,
    /// Ways in which the file differs from what the game would write.
    pub warnings: Vec<Warning>,
}

/// Reads a whole file. The error names it.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    fs::read(&path).map_err(|error| Error::from(error).in_file(path))
}

impl Staged {
    /// Stages bytes for `target`.
    pub fn new(target: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::streamed(target, |file| Ok(file.write_all(bytes)?))
    }

    /// Stages what `write` writes. A link is followed, and an existing file's permissions are kept.
    pub fn streamed(target: impl AsRef<Path>, write: impl FnOnce(&mut File) -> Result<()>) -> Result<Self> {
        let named = target.as_ref();
        let stage = || {
            let is_link = fs::symlink_metadata(named).is_ok_and(|link| link.is_symlink());
            let target = if is_link { fs::canonicalize(named)? } else { named.to_owned() };
            let existing = fs::metadata(&target).ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Err(Error::new(
                    ErrorKind::Refused,
                    "this is not a regular file, so it cannot be replaced",
                ));
            }
            let (mut file, temporary) = temporary_beside(&target)?.into_parts();
            write(&mut file)?;
            file.sync_all()?;
            existing.map(|existing| file.set_permissions(existing.permissions())).transpose()?;
            Ok(Self { temporary, target })
        };
        stage().map_err(|error: Error| error.in_file(named))
    }

    /// Refuses if the target no longer holds the bytes that were read from it.
    pub fn require_unchanged(&self, read_earlier: &[u8]) -> Result<()> {
        let holds = || -> io::Result<bool> {
            let mut file = File::open(&self.target)?;
            let mut buffer = vec![0; 1 << 16];
            if file.metadata()?.len() != read_earlier.len() as u64 {
                return Ok(false);
            }
            read_earlier.chunks(buffer.len()).try_fold(true, |is_same, expected| {
                file.read_exact(&mut buffer[..expected.len()])?;
                Ok(is_same && buffer[..expected.len()] == *expected)
            })
        };
        if holds().unwrap_or(false) {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::Refused,
            "the file changed on disk since it was read; close the game and try again",
        )
        .in_file(&self.target))
    }

    /// Moves the new content into place, and returns the backup's path if one was made.
    pub fn commit(self, backup: Backup) -> Result<Option<PathBuf>> {
        let Self { temporary, target } = self;
        let commit = || -> io::Result<_> {
            let backup = (backup == Backup::Keep && target.exists()).then(|| back_up(&target)).transpose()?;
            temporary.persist(&target)?;
            // The rename is durable once the folder is synced, which not every system allows.
            let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
            Ok(backup)
        };
        commit().map_err(|error| Error::from(error).in_file(&target))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Creates `NAME.tmp`, which has the permissions of any new file and is deleted when it is dropped.
/// If another writer has that name, or a kill has left it behind, random letters follow the name.
fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let name = [path.file_name().unwrap_or_default(), OsStr::new(".tmp")].join(OsStr::new(""));
    let create = |random_letters| {
        tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(random_letters)
            .make_in(folder_of(path), |path| File::create_new(path))
    };
    create(0).or_else(|_| create(6))
}

fn back_up(path: &Path) -> io::Result<PathBuf> {
    let (backup, mut copy) = create_backup(path)?;
    let copied = File::open(path)
        .and_then(|mut original| io::copy(&mut original, &mut copy))
        .and_then(|_| copy.sync_all());
    drop(copy);
    copied.inspect_err(|_| drop(fs::remove_file(&backup))).map(|()| backup)
}

/// Creates the first of `NAME.bak`, `NAME.bak2`... that does not exist.
fn create_backup(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".bak{number}") });
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|file| (name.into(), file)),
        }
    }
}

impl Save {
    /// Reads a save from disk. Errors name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&read(&path)?).map_err(|error| error.in_file(path))
    }

    /// Encodes the save, reads that back, and only then puts it at `path`, in one step.
    pub fn write_file(&self, path: impl AsRef<Path>, backup: Backup) -> Result<Written> {
        let encoded = self.encode_verified().map_err(|error| error.in_file(&path))?;
        Ok(Written { backup: Staged::new(path, &encoded.bytes)?.commit(backup)?, warnings: encoded.warnings })
    }
}
