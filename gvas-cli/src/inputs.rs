//! Reading the files that a command is given.

use crate::{files, terminal};
use gvas_runtime::{Codec, Error, ErrorKind, ReadOptions, Save, Warning, WarningKind};

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    if let Some(reason) = files::why_not_a_save(path) {
        return Err(Error::new(ErrorKind::NotASave, reason).in_file(path));
    }
    if !is_standard_stream(path) {
        return read_in_halves(path).map_or_else(|| gvas_runtime::file::read(path), Ok);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The file, if it can be read more than once, as a pipe cannot.
pub fn seekable(path: &Path) -> Option<File> {
    (!is_standard_stream(path) && path.is_file()).then(|| File::open(path).ok())?
}

/// Touching fresh memory costs more than the read itself, so a large file is read on two threads.
/// `None` if the file is small, or anything about it is unusual.
fn read_in_halves(path: &Path) -> Option<Vec<u8>> {
    const LARGE: usize = 8 << 20;
    let before = std::fs::metadata(path).ok()?;
    let size =
        usize::try_from(before.len()).ok().filter(|size| (LARGE..=i32::MAX as usize).contains(size))?;
    let fill = |start: usize, part: &mut [u8]| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.read_exact(part))
    };
    let mut bytes = vec![0; size];
    let (first, second) = bytes.split_at_mut(size / 2);
    std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, || fill(size / 2, second)).ok()?;
        fill(0, first).ok().and(other.join().ok()?.ok())
    })?;
    // The halves are opened apart, so they could come from two versions of the file.
    let after = std::fs::metadata(path).ok()?;
    (after.len() == before.len() && after.modified().ok()? == before.modified().ok()?).then_some(bytes)
}

/// The options for a save of which only some paths are needed.
pub fn lazily() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.lazy = true;
    options
}

/// The save with all that the packs know decoded.
pub fn open(codec: &Codec, path: &Path) -> Result<Save, Error> {
    let save = codec.from_bytes(&read(path)?).map_err(|error| error.in_file(path))?;
    warn_of_newer_versions(path, &save);
    Ok(save)
}

/// A version that is not known puts every answer in doubt. A stale checksum matters only to `check` and `info`.
pub fn is_always_told(notice: &Warning) -> bool {
    notice.kind == WarningKind::Guess
}

pub fn warn_of_newer_versions(path: &Path, save: &Save) {
    terminal::warn(path, &Vec::from_iter(save.notices().into_iter().filter(is_always_told)));
}

/// The save with only as much decoded as these paths need. With none, that is its header and its own properties.
pub fn open_along(codec: &Codec, path: &Path, paths: &[gvas_runtime::Path]) -> Result<Save, Error> {
    let mut save = codec.from_bytes_with(&read(path)?, &lazily()).map_err(|error| error.in_file(path))?;
    warn_of_newer_versions(path, &save);
    if !paths.is_empty() {
        save.expand_at(paths).map_err(|error| error.in_file(path))?;
    }
    Ok(save)
}

/// For a tree that is needed until the process ends, which frees it much faster than dropping it does.
pub fn skip_drop<T>(tree: T) {
    std::mem::forget(tree);
}
