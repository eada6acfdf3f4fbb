//! What a job will write, and its account of that.

use super::files::Opened;
use super::id_text;
use crate::error::Result;
use crate::file::Backup;
use crate::file::batch::Batch;
use crate::guid::Guid;
use crate::save::Save;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A job that has been worked out, and has written nothing yet. Each new file has been read back.
#[must_use]
pub struct Plan {
    folder: PathBuf,
    batch: Batch,
    account: Vec<String>,
    warnings: Vec<String>,
}

/// What [`Plan::commit`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Done {
    /// A copy of each file that was replaced or removed.
    pub backups: Vec<PathBuf>,
    /// What showed only on replacing the files, such as a hard link that was broken.
    pub warnings: Vec<String>,
}

impl Plan {
    /// What changes and what is left, in lines for people. Their wording may change.
    pub fn account(&self) -> impl Iterator<Item = &str> {
        self.account.iter().map(String::as_str)
    }

    /// Ways in which the new files differ from what the game would write.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Writes, renames and removes all the files, or none. It refuses if one has changed since it was read.
    /// After a crash or a kill, [`World::recover`](super::World::recover) puts them back.
    pub fn commit(self, backup: Backup) -> Result<Done> {
        let committed = self.batch.commit(backup)?;
        let warnings =
            committed.warnings.iter().map(|(path, warning)| format!("{}: {warning}", path.display()));
        Ok(Done { warnings: warnings.collect(), backups: committed.backups })
    }

    pub(super) fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            batch: Batch::new(folder),
            account: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn say(&mut self, line: impl AsRef<str>) {
        self.account.push(crate::printable(line.as_ref()).into_owned());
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
        let encoded = file.save.encode_verified().map_err(|error| error.in_file(&path))?;
        self.warnings.extend(encoded.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        self.batch.put(new_name, encoded.bytes, name);
        self.remove(name, file.bytes);
        Ok(())
    }

    pub(super) fn rename(&mut self, name: &Path, new_name: &Path, bytes: Vec<u8>) {
        self.batch.put(new_name, bytes.clone(), name);
        self.remove(name, bytes);
    }

    pub(super) fn remove(&mut self, name: &Path, bytes: Vec<u8>) {
        self.batch.take(name, bytes);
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
