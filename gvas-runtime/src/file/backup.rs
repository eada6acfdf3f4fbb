//! Copies of what is about to be replaced. A copy gets the name of a backup only once it is whole.

use super::backup_names::BackupNames;
use super::{TEMPORARY_SUFFIX, folder_of, lock, retry, rights, temporary_beside, with_suffix};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Copies the file at `path` to a temporary one beside `neighbour`.
pub(super) fn copy_beside(path: &Path, neighbour: &Path) -> io::Result<TempPath> {
    let (mut copy, temporary) = temporary_beside(neighbour, true)?.into_parts();
    fill(&mut copy, path)?;
    Ok(temporary)
}

fn fill(copy: &mut File, path: &Path) -> io::Result<()> {
    let mut original = retry::while_held(|| File::open(path))?;
    io::copy(&mut original, copy)?;
    rights::copy(&original.metadata()?, copy)?;
    copy.sync_all()
}

/// Makes a whole copy of `path` its backup. The caller holds the lock of `path`.
pub(super) fn publish(copy: TempPath, path: &Path, names: &mut BackupNames) -> io::Result<PathBuf> {
    let name = names.next(path)?;
    retry::persist_if(copy, &name, || true)?;
    Ok(name)
}

/// Backs up `folder` under the name of `root`, which is that folder or its parent. Returns the copy.
pub(crate) fn of_folder(folder: &Path, root: &Path) -> io::Result<PathBuf> {
    let prefix = with_suffix(Path::new(root.file_name().unwrap_or_default()), TEMPORARY_SUFFIX);
    let mut temporary = tempfile::Builder::new().prefix(&prefix).tempdir_in(folder_of(root))?;
    let below = folder.file_name().filter(|_| folder != root);
    let inside = |root: &Path| below.map_or_else(|| root.to_owned(), |name| root.join(name));

    rights::copy_to_folder(&root.metadata()?, temporary.path())?;
    copy_folder(folder, &inside(temporary.path()))?;
    let name = BackupNames::default().next(root)?;
    retry::rename(temporary.path(), &name)?;
    temporary.disable_cleanup(true);
    Ok(inside(&name))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    rights::copy_to_folder(&from.metadata()?, to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let path = entry.path();
        let target = to.join(entry.file_name());
        // The system ends a loop of links with an error.
        let kind = path.metadata()?;
        if kind.is_dir() {
            copy_folder(&path, &target)?;
        } else if kind.is_file() && !lock::is_a_lock(&path) {
            fill(&mut rights::create(&target, true)?, &path)?;
        }
    }
    Ok(())
}
