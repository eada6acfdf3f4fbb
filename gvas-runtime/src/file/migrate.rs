//! The journal of format 1: a folder with the folders `old` and `new`, each with whole files under their own paths.

use super::journal::{self, FileStep};
use super::lock::Lock;
use super::{TEMPORARY_SUFFIX, backup, hash_at, retry, target_of};
use crate::error::{Error, Result};
use std::collections::BTreeSet;
use std::path::Path;

const OLDER_JOURNAL: &str = "gvas-unfinished-1";

/// Whether `folder` has a journal of format 1 that lists this path below it.
pub(super) fn lists(folder: &Path, path: &Path) -> bool {
    ["old", "new"].iter().any(|side| folder.join(OLDER_JOURNAL).join(side).join(path).exists())
}

/// Replaces a journal of format 1 in `folder` by one of today's format.
pub(super) fn bring_up_to_date(folder: &Path, lock: &Lock) -> Result<()> {
    let older = folder.join(OLDER_JOURNAL);
    if older.is_dir() { convert(&older, folder, lock).map_err(|error| error.in_file(older)) } else { Ok(()) }
}

fn convert(older: &Path, folder: &Path, lock: &Lock) -> Result<()> {
    let [old_side, new_side] = ["old", "new"].map(|side| older.join(side));
    let mut names = BTreeSet::new();
    for side in [&old_side, &new_side].into_iter().filter(|side| side.exists()) {
        for entry in walkdir::WalkDir::new(side) {
            let entry = entry.map_err(std::io::Error::from)?;
            let name = entry.path().strip_prefix(side).ok().filter(|_| entry.file_type().is_file());
            names.extend(name.map(Path::to_owned));
        }
    }
    let mut steps = Vec::new();
    for name in names {
        let path = folder.join(&name);
        let [old, new] = [hash_at(&old_side.join(&name))?, hash_at(&new_side.join(&name))?];
        steps.push(FileStep { path, old, new, copy: old.map(|_| old_side.join(&name)) });
    }
    journal::require_undoable(&steps, older)?;
    // Undoing uses the copies up, and a folder with some of its files gone would say that those were new.
    for FileStep { path, copy, .. } in &mut steps {
        if let Some(copy) = copy {
            *copy = backup::copy_beside(copy, &target_of(path)?)?
                .keep()
                .map_err(|failure| Error::from(failure.error))?;
        }
    }
    journal::write(folder, &steps, lock)?;
    // The folder loses its name first, so that no kill leaves half of it.
    let bin =
        tempfile::Builder::new().prefix(&format!("{OLDER_JOURNAL}{TEMPORARY_SUFFIX}")).tempdir_in(folder)?;
    Ok(retry::rename(older, &bin.path().join(OLDER_JOURNAL))?)
}
