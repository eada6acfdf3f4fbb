//! Gives a new file the owner and the permissions of the one that it stands in for.

use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::path::Path;

/// Creates a file that must not exist. A private one is closed to others until it is given its rights,
/// so that nobody can open the copy of a save which they may not read.
pub(super) fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(path)
}

/// Returns whether the owner could be given too. Only root may give a file to another user.
pub(super) fn copy(model: &Metadata, file: &File) -> io::Result<bool> {
    let has_the_owner = copy_owner(model, file);
    file.set_permissions(model.permissions())?;
    Ok(has_the_owner)
}

/// The same for a folder. On Windows a new folder inherits its rights, and cannot be opened as a file.
pub(crate) fn copy_to_folder(model: &Metadata, folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        copy(model, &File::open(folder)?)?;
    }
    Ok(())
}

#[cfg(unix)]
fn copy_owner(model: &Metadata, file: &File) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    // A user who may not change the owner may still be allowed to change the group.
    let _ =
        fchown(file, Some(model.uid()), Some(model.gid())).or_else(|_| fchown(file, None, Some(model.gid())));
    file.metadata().is_ok_and(|now| (now.uid(), now.gid()) == (model.uid(), model.gid()))
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> bool {
    true
}
