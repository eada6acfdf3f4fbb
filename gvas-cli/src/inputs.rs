//! Reading the files that a command is given.

use crate::files;
use gvas_runtime::{Codec, Error, ErrorKind, ReadOptions, Save};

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
        let other = scope.spawn(|| fill(size / 2, second));
        fill(0, first).ok().and(other.join().ok()?.ok())
    })?;
    // The halves are opened apart, so they could come from two versions of the file.
    let after = std::fs::metadata(path).ok()?;
    (after.len() == before.len() && after.modified().ok()? == before.modified().ok()?).then_some(bytes)
}

/// The save with no pack, for what needs only its header and its own properties.
pub fn open(path: &Path) -> Result<Save, Error> {
    Save::from_bytes(&read(path)?).map_err(|error| error.in_file(path))
}

/// The save with what the packs know decoded along these paths, and the rest left as bytes.
pub fn open_along(codec: &Codec, path: &Path, paths: &[gvas_runtime::Path]) -> Result<Save, Error> {
    let mut save = Decoding::Lazy.open(codec, path)?;
    save.expand_at(paths).map_err(|error| error.in_file(path))?;
    Ok(save)
}

/// For a save that is needed until the process ends, which frees a large tree much faster than dropping it does.
pub fn leave_to_the_end(save: Save) {
    std::mem::forget(save);
}

/// How much of a save is decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decoding {
    /// No more than it takes to open the file.
    Plain,
    /// That, and what version 1 of the JSON form shows inside byte arrays. Scripts rely on the rest being bytes.
    Expanded,
    /// With the packs, but what is inside the properties only once it is asked for.
    Lazy,
    /// All that the packs know.
    Full,
}

impl Decoding {
    pub fn for_json(decode: bool) -> Self {
        if decode { Self::Full } else { Self::Expanded }
    }

    pub fn read(self, codec: &Codec, file: &[u8]) -> Result<Save, Error> {
        let mut save = match self {
            Self::Full => return codec.from_bytes(file),
            Self::Lazy => return codec.from_bytes_lazily(file, &ReadOptions::default()),
            Self::Plain | Self::Expanded => codec.from_bytes_plainly(file, &ReadOptions::default())?,
        };
        if self == Self::Expanded && save.codec().is_none() {
            save.expand();
        }
        Ok(save)
    }

    pub fn open(self, codec: &Codec, path: &Path) -> Result<Save, Error> {
        self.read(codec, &read(path)?).map_err(|error| error.in_file(path))
    }
}
