//! Opening a save from disk, and remembering what the file held.

use super::{Staged, read};
use crate::digest::hash_of;
use crate::error::Result;
use crate::pack::Pack;
use crate::save::{Codec, ReadOptions, Save, SourceFile};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};

impl Codec {
    /// Reads a save from disk, as [`from_bytes`](Self::from_bytes) does. Errors name the file. The save remembers the
    /// file, so that writing it back is refused if someone else has written there meanwhile.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Save> {
        self.open_with(path, &ReadOptions::default())
    }

    /// Whether a search of a folder should take this file: it ends in `.sav` or in a pack's [ending](Pack::ending), or it
    /// has a [shared one](Pack::shared_ending) and that pack recognizes it. Only the last reads from the file.
    pub fn finds(&self, path: impl AsRef<Path>) -> bool {
        const START: u64 = 64 << 10;
        let path = path.as_ref();
        let is_its_ending = |ending: &&str| path.extension().unwrap_or_default().eq_ignore_ascii_case(ending);
        if self.packs().flat_map(|pack| &pack.endings).chain(&["sav"]).any(is_its_ending) {
            return true;
        }
        let sharers: Vec<&Pack> =
            self.packs().filter(|pack| pack.shared_endings.iter().any(is_its_ending)).collect();
        let mut start = Vec::new();
        // Opening a pipe would wait for ever.
        !sharers.is_empty()
            && path.is_file()
            && File::open(path).and_then(|file| file.take(START).read_to_end(&mut start)).is_ok()
            && sharers.iter().any(|pack| pack.recognizes(&start))
    }

    /// [`open`](Self::open) with options.
    pub fn open_with(&self, path: impl AsRef<Path>, options: &ReadOptions) -> Result<Save> {
        const LARGE: usize = 1 << 20;
        let path = path.as_ref();
        let bytes = read(path)?;
        let (save, hash) = crate::cores::both(
            bytes.len() > LARGE,
            || self.from_bytes_with(&bytes, options),
            || hash_of(&*bytes),
        );
        let mut save = save.map_err(|error| error.in_file(path))?;
        let content = Mutex::new(hash?);
        let absolute_path = std::path::absolute(path)?;
        save.source = path
            .canonicalize()
            .ok()
            .map(|canonical_path| Arc::new(SourceFile { absolute_path, canonical_path, content }));
        Ok(save)
    }
}

impl Save {
    /// Reads a save from disk, with the [built-in](Codec::built_in) packs. Errors name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Codec::built_in().open(path)
    }

    /// Stages this save's file. If `path` is where the save was opened from, the file there must still be the same.
    pub(crate) fn stage(&self, file: &[u8], path: &Path) -> Result<Staged> {
        let mut staged = Staged::new(path, file)?;
        let is_the_source = |source: &&Arc<SourceFile>| {
            std::path::absolute(path).is_ok_and(|path| path == source.absolute_path)
                || path.canonicalize().is_ok_and(|path| path == source.canonical_path)
        };
        if let Some(source) = self.source.as_ref().filter(is_the_source) {
            staged.take_the_place_of(source.clone(), hash_of(file)?);
        }
        Ok(staged)
    }
}
