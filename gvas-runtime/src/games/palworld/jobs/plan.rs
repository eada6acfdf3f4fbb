//! What a job will write, and its account of that.

use super::files::Opened;
use super::id_text;
use crate::digest::{Hash, hash_of};
use crate::edit::WriteOptions;
use crate::error::Result;
use crate::file::{Backup, Committed, Staged, Transaction};
use crate::guid::Guid;
use crate::path::Warning;
use crate::save::Save;
use crate::warning_kind::WarningKind;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A job that has been worked out, and has written nothing yet. Each new file has been read back.
#[must_use]
pub struct Plan {
    folder: PathBuf,
    /// By the path below the folder.
    changes: BTreeMap<PathBuf, FileChange>,
    account: Vec<String>,
    warnings: Vec<Warning>,
    is_forced: bool,
}

/// What a file holds before and after. `None` means that there is no such file.
#[derive(Default)]
struct FileChange {
    old: Option<Hash>,
    new: Option<Vec<u8>>,
    /// The file whose owner and permissions a new one takes.
    model: Option<PathBuf>,
}

impl Plan {
    /// What changes and what is left, in lines for people. Their wording may change.
    pub fn account(&self) -> impl Iterator<Item = &str> {
        self.account.iter().map(String::as_str)
    }

    /// Ways in which the new files differ from what the game would write.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// With `force`, the commit replaces and removes read-only files too.
    pub fn forced(self, force: bool) -> Self {
        Self { is_forced: force, ..self }
    }

    /// Writes, renames and removes all the files, or none, as one [`Transaction`]. It refuses if a file has changed since
    /// it was read.
    pub fn commit(self, backup: Backup) -> Result<Committed> {
        let mut transaction = Transaction::new(&[&self.folder]);
        for (name, change) in &self.changes {
            let path = self.folder.join(name);
            let model = change.model.as_ref().and_then(|model| self.folder.join(model).metadata().ok());
            let mut staged = match &change.new {
                Some(new) => Staged::like(&path, model.as_ref(), |file| Ok(file.write_all(new)?))
                    .map_err(|error| error.in_file(&path))?,
                None => Staged::removal(&path),
            };
            staged.require(change.old);
            transaction.add(staged);
        }
        transaction.forced(self.is_forced).commit(backup)
    }

    pub(super) fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            changes: BTreeMap::new(),
            account: Vec::new(),
            warnings: Vec::new(),
            is_forced: false,
        }
    }

    pub(super) fn say(&mut self, line: impl AsRef<str>) {
        self.account.push(crate::escape::printable(line.as_ref()).into_owned());
    }

    /// Says where ids stand in bytes that are not decoded.
    pub(super) fn say_what_is_left(&mut self, name: &Path, save: &Save, ids: &[Guid]) {
        for &id in ids {
            for (path, count) in save.undecoded_matches(&id.to_bytes()) {
                let path = path.to_string();
                // These are tables of versions, in which the host's id is a frequent accident.
                if !path.ends_with("CustomVersionData") {
                    let place = if path.is_empty() {
                        "outside the properties".to_owned()
                    } else {
                        format!("at {path}")
                    };
                    self.say(format!(
                        "{}: {count} of {} left in undecoded bytes {place}",
                        name.display(),
                        id_text(id)
                    ));
                }
            }
        }
    }

    /// Puts a save that was read from `name` at `new_name`.
    pub(super) fn write(&mut self, name: &Path, new_name: &Path, file: Opened) -> Result<()> {
        let path = self.folder.join(new_name);
        let encoded =
            file.save.encode_under(&WriteOptions::default()).map_err(|error| error.in_file(&path))?;
        // The verdict is on the game, so it is the same for all its files.
        let is_new = |warning: &Warning| {
            warning.kind != WarningKind::Verdict
                || self.warnings.iter().all(|said| said.reason != warning.reason)
        };
        let warnings = Vec::from_iter(encoded.warnings.into_iter().filter(is_new));
        self.warnings.extend(warnings.into_iter().map(|warning| warning.in_file(&path)));
        self.put(name, new_name, &file.bytes, encoded.bytes)
    }

    /// Puts `new` at `new_name`, in the place of the file at `name` that was read as `old`.
    pub(super) fn put(&mut self, name: &Path, new_name: &Path, old: &[u8], new: Vec<u8>) -> Result<()> {
        let change = self.changes.entry(new_name.to_owned()).or_default();
        change.new = Some(new);
        change.model = Some(name.to_owned());
        self.remove(name, old)
    }

    /// Removes a file that was read as `old`, unless something is put there too.
    pub(super) fn remove(&mut self, name: &Path, old: &[u8]) -> Result<()> {
        self.changes.entry(name.to_owned()).or_default().old = Some(hash_of(old)?);
        Ok(())
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Plan").field(&self.account).finish()
    }
}

/// How often each kind of place was met.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<String, usize>);

impl Tally {
    pub fn add(&mut self, name: &str, count: usize) {
        if count > 0 {
            *self.0.entry(name.to_owned()).or_default() += count;
        }
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(
            &Vec::from_iter(self.0.iter().map(|(name, count)| format!("{name} {count}"))).join(", "),
        )
    }
}
