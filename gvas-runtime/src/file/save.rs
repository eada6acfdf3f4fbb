//! Opening a save, and writing it back.

use super::{Backup, Staged, read};
use crate::container::Warning;
use crate::digest::Digest;
use crate::error::Result;
use crate::save::{Codec, Save};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// What [`Save::write_file`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Where the replaced file was copied to.
    pub backup: Option<PathBuf>,
    /// Ways in which the file differs from what the game would write, or from the one that it replaced.
    pub warnings: Vec<Warning>,
}

/// The file that a save was opened from. The save's clones share it, since any of them may write there.
#[derive(Debug)]
pub(crate) struct SourceFile {
    canonical_path: PathBuf,
    /// What the file held when it was last read or written here.
    content: Mutex<Digest>,
}

impl Codec {
    /// Reads a save from disk, as [`from_bytes`](Self::from_bytes) does. Errors name the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Save> {
        Save::open_with(path.as_ref(), |bytes| self.from_bytes(bytes))
    }
}

impl Save {
    /// Reads a save from disk. Errors name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path.as_ref(), Self::from_bytes)
    }

    fn open_with(path: &Path, from_bytes: impl FnOnce(&[u8]) -> Result<Self>) -> Result<Self> {
        let bytes = read(path)?;
        let mut save = from_bytes(&bytes).map_err(|error| error.in_file(path))?;
        let content = Mutex::new(Digest::of(&bytes));
        save.source =
            path.canonicalize().ok().map(|canonical_path| Arc::new(SourceFile { canonical_path, content }));
        Ok(save)
    }

    /// Encodes the save, reads that back, and only then puts it at `path`, in one step.
    ///
    /// Someone else may have written the file since [`open`](Self::open) read it. With [`Backup::Skip`]
    /// their work would be lost, so the write is refused. With [`Backup::Keep`] it is in the backup, and
    /// the warnings hold [`Warning::ChangedSinceRead`].
    pub fn write_file(&self, path: impl AsRef<Path>, backup: Backup) -> Result<Written> {
        let path = path.as_ref();
        let encoded = self.encode_verified().map_err(|error| error.in_file(path))?;
        let written = self.put(path, &encoded.bytes, backup, backup == Backup::Skip)?;
        Ok(Written { warnings: [encoded.warnings, written.warnings].concat(), ..written })
    }

    /// Puts a verified file at `path`. `must_be_unchanged` refuses if that is the source, and someone else has written it.
    pub(crate) fn put(
        &self,
        path: &Path,
        file: &[u8],
        backup: Backup,
        must_be_unchanged: bool,
    ) -> Result<Written> {
        let staged = Staged::new(path, file)?;
        let mut warnings = staged.warnings().to_vec();

        let is_the_source =
            |source: &&SourceFile| path.canonicalize().is_ok_and(|path| path == source.canonical_path);
        let Some(source) = self.source.as_deref().filter(is_the_source) else {
            return Ok(Written { backup: staged.commit(backup)?, warnings });
        };
        let mut content = source.content.lock().unwrap_or_else(PoisonError::into_inner);
        if must_be_unchanged {
            staged.require_digest(*content)?;
        }
        let backup = staged.commit(backup)?;
        if backup.as_deref().is_some_and(|backup| super::staged::digest_of(backup) != Some(*content)) {
            warnings.push(Warning::ChangedSinceRead);
        }
        *content = Digest::of(file);
        Ok(Written { backup, warnings })
    }
}
