//! A folder whose files are on disk or in memory.

use super::journal::JOURNAL;
use super::{read, require_finished};
use crate::error::{Error, ErrorKind, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What a job reads. Each file is named by its path below the folder.
#[derive(Clone)]
pub struct Files {
    path: PathBuf,
    in_memory: Option<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Files {
    /// The files of a folder. Each is read when it is asked for.
    pub fn on_disk(folder: impl Into<PathBuf>) -> Self {
        Self { path: folder.into(), in_memory: None }
    }

    /// Files that are on no disk, as in a browser. Messages call their folder `name`.
    pub fn in_memory(name: impl Into<PathBuf>, files: BTreeMap<PathBuf, Vec<u8>>) -> Self {
        Self { path: name.into(), in_memory: Some(files) }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes of a file.
    pub fn read(&self, name: &Path) -> Result<Vec<u8>> {
        let path = self.path.join(name);
        let Some(files) = &self.in_memory else { return read(path) };
        files
            .get(name)
            .cloned()
            .ok_or_else(|| Error::new(ErrorKind::NotFound, "there is no such file").in_file(path))
    }

    /// The files and folders right inside a folder below this one, in order. The empty path stands for this one.
    pub fn names_in(&self, below: &Path) -> Result<Vec<PathBuf>> {
        let folder = self.path.join(below);
        let list = || -> std::io::Result<BTreeSet<PathBuf>> {
            let Some(files) = &self.in_memory else {
                return folder.read_dir()?.map(|entry| Ok(below.join(entry?.file_name()))).collect();
            };
            Ok(files
                .keys()
                .filter_map(|name| Some(below.join(name.strip_prefix(below).ok()?.iter().next()?)))
                .collect())
        };
        Ok(Vec::from_iter(list().map_err(|error| Error::from(error).in_file(&folder))?))
    }

    /// Refuses a folder that a job has [left half changed](require_finished).
    pub fn require_finished(&self) -> Result<()> {
        let Some(files) = &self.in_memory else { return require_finished(&self.path) };
        if !files.contains_key(Path::new(JOURNAL)) {
            return Ok(());
        }
        let message = "a job was interrupted here, so the files may not belong together; `gvas restore` of this folder puts them back";
        Err(Error::new(ErrorKind::Refused, message).in_file(&self.path))
    }
}

impl std::fmt::Debug for Files {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Files").field(&self.path).finish()
    }
}
