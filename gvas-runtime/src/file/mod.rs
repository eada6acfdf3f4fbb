//! Reading saves from disk, and replacing files so that no crash and no second writer loses one.
//!
//! New content waits as a [`Staged`] file beside its target. Committing it replaces the target in one step. A
//! [`Transaction`] does that for several files, all of them or none.

pub(crate) mod backup;
mod backup_names;
mod files;
mod jobs;
pub(crate) mod journal;
pub(crate) mod lock;
mod migrate;
mod open;
mod retry;
pub(crate) mod rights;
mod staged;
mod transaction;

pub use backup_names::backups;
pub use files::Files;
pub use jobs::{Job, jobs, undo_the_last_job};
pub use journal::{recover, require_finished};
pub use staged::{Staged, require_writable};
pub use transaction::{Committed, Transaction};

use crate::digest::{Hash, hash_of};
use crate::error::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Whether to keep a copy of a file that is about to be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backup {
    /// Copy it to `NAME.bak`, or to `NAME.bak2` and so on; no earlier backup is overwritten. Each has a higher number
    /// than all that exist. After `.bak9` comes `.bak90010`, so that the names sort by age.
    Keep,
    /// Make no copy.
    Skip,
}

/// What follows the name of a file or a folder while it is being written.
pub(crate) const TEMPORARY_SUFFIX: &str = ".tmp";

/// Reads a whole file. The error names it.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    fs::read(&path).map_err(|error| Error::from(error).in_file(path))
}

/// The file that a write to `path` replaces: the path itself, or what it links to.
fn target_of(path: &Path) -> std::io::Result<PathBuf> {
    if path.is_symlink() { path.canonicalize() } else { Ok(path.to_owned()) }
}

/// The hash of what a file holds; `None` if there is no such file.
fn hash_at(path: &Path) -> Result<Option<Hash>> {
    match retry::while_held(|| fs::File::open(path)).and_then(hash_of) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(|error| Error::from(error).in_file(path)),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path with more letters after its last name.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Creates `NAME.tmp`, which is deleted when it is dropped. If another writer has that name, or a kill
/// has left it behind, random letters follow the name.
fn temporary_beside(path: &Path, is_private: bool) -> std::io::Result<tempfile::NamedTempFile> {
    let name = with_suffix(Path::new(path.file_name().unwrap_or_default()), TEMPORARY_SUFFIX);
    let create = |random_letters| {
        tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(random_letters)
            .make_in(folder_of(path), |path| rights::create(path, is_private))
    };
    create(0).or_else(|_| create(6))
}
