//! What a job on a folder of saves will write, and its account of that.

use super::WriteOptions;
use crate::digest::{Hash, hash_of};
use crate::error::{Error, Result};
use crate::file::{Backup, Committed, Staged, Transaction, rights};
use crate::path::Warning;
use crate::save::Save;
use crate::warning_kind::WarningKind;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A job on the files of one folder that has been worked out, and has written nothing yet. Dropping it is a dry run.
///
/// Each file is named by its path below the folder. To rename one, [`remove`](Self::remove) it and [`add`](Self::add) it.
///
/// ```
/// use gvas_runtime::{Save, edit::Plan, file::Backup};
/// # use gvas_runtime::{Property, version::EngineRelease};
/// # let temporary = tempfile::tempdir()?;
/// # let folder = temporary.path();
/// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// # save.properties_mut().push(Property::new("Gold", 120)?);
/// # std::fs::write(folder.join("Ada.sav"), save.to_bytes()?)?;
///
/// let read = std::fs::read(folder.join("Ada.sav"))?;
/// let mut save = Save::from_bytes(&read)?;
/// let mut plan = Plan::new(folder);
/// plan.add("Twins/Ada.sav", "Ada.sav", &save)?;
/// save.set("Gold", 0)?;
/// plan.replace("Ada.sav", &read, &save)?;
/// plan.say("Ada's twin has her gold");
///
/// plan.commit(Backup::Keep)?;
/// assert_eq!(Save::open(folder.join("Twins/Ada.sav"))?.get("Gold")?.as_i64(), Some(120));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Plan {
    folder: PathBuf,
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
    /// A plan that changes nothing.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let (changes, account, warnings, is_forced) = Default::default();
        Self { folder: folder.into(), changes, account, warnings, is_forced }
    }

    /// Adds a line to the [account](Self::account). Text from a save is safe in it, since control characters are escaped.
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.account.push(crate::escape::printable(line.as_ref()).into_owned());
    }

    /// Adds a [warning](Self::warnings).
    pub fn warn(&mut self, warning: Warning) {
        // The verdict is on the game, so it is the same for all its files.
        let is_the_same = |said: &Warning| said.reason == warning.reason;
        if warning.kind != WarningKind::Verdict || !self.warnings.iter().any(is_the_same) {
            self.warnings.push(warning);
        }
    }

    /// Puts a save in the place of the file that held `read`.
    pub fn replace(&mut self, name: impl AsRef<Path>, read: &[u8], save: &Save) -> Result<()> {
        self.remove(&name, read)?;
        self.add(&name, &name, save)
    }

    /// Adds a file, with the checks of [`Save::write_file`]. It gets the owner and the permissions of the file `like`.
    /// The commit refuses if the name is taken by a file that the plan does not remove.
    pub fn add(&mut self, name: impl AsRef<Path>, like: impl AsRef<Path>, save: &Save) -> Result<()> {
        let path = self.folder.join(&name);
        let encoded = save.encode_under(&WriteOptions::default()).map_err(|error| error.in_file(&path))?;
        encoded.warnings.into_iter().for_each(|warning| self.warn(warning.in_file(&path)));
        self.add_bytes(name, like, encoded.bytes);
        Ok(())
    }

    /// The same for bytes, which are not checked.
    pub fn add_bytes(&mut self, name: impl AsRef<Path>, like: impl AsRef<Path>, bytes: Vec<u8>) {
        let change = self.changes.entry(name.as_ref().to_owned()).or_default();
        change.new = Some(bytes);
        change.model = Some(like.as_ref().to_owned());
    }

    /// Removes the file that held `read`, unless the plan adds one of that name too.
    pub fn remove(&mut self, name: impl AsRef<Path>, read: &[u8]) -> Result<()> {
        self.changes.entry(name.as_ref().to_owned()).or_default().old = Some(hash_of(read)?);
        Ok(())
    }

    /// Takes over a plan for other files of the same folder, such as one that another thread has made.
    pub fn append(&mut self, other: Self) {
        self.changes.extend(other.changes);
        self.account.extend(other.account);
        other.warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// What changes and what is left, in lines for people. Their wording may change.
    pub fn account(&self) -> impl Iterator<Item = &str> {
        self.account.iter().map(String::as_str)
    }

    /// What was guessed, and ways in which the new files differ from what the game would write.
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
        let mut new_folders = Vec::new();
        let outcome = self.stage(&mut new_folders).and_then(|transaction| transaction.commit(backup));
        if outcome.is_err() {
            // The first error is the one to report, and an empty folder that stays does no harm.
            new_folders.iter().rev().for_each(|folder| _ = std::fs::remove_dir(folder));
        }
        outcome
    }

    /// What a commit would leave of each file that the plan touches: its bytes, or `None` if it goes. This is for
    /// [files in memory](crate::file::Files::in_memory).
    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Option<Vec<u8>>)> {
        self.changes.into_iter().map(|(name, change)| (name, change.new))
    }

    fn stage(&self, new_folders: &mut Vec<PathBuf>) -> Result<Transaction> {
        let mut transaction = Transaction::new(&[&self.folder]);
        for (name, change) in &self.changes {
            let path = self.folder.join(name);
            let mut staged = match &change.new {
                Some(new) => {
                    self.make_the_folders_of(name, new_folders)?;
                    let model =
                        change.model.as_ref().and_then(|model| self.folder.join(model).metadata().ok());
                    Staged::like(&path, model.as_ref(), |file| Ok(file.write_all(new)?))
                        .map_err(|error| error.in_file(&path))?
                }
                None => Staged::removal(&path),
            };
            staged.require(change.old);
            transaction.add(staged);
        }
        Ok(transaction.forced(self.is_forced))
    }

    fn make_the_folders_of(&self, name: &Path, new_folders: &mut Vec<PathBuf>) -> Result<()> {
        let mut folder = self.folder.clone();
        for part in name.parent().into_iter().flatten() {
            let above = folder.clone();
            folder.push(part);
            if !folder.is_dir() {
                let in_the_folder = |error| Error::from(error).in_file(&folder);
                std::fs::create_dir(&folder).map_err(in_the_folder)?;
                new_folders.push(folder.clone());
                // A server that runs as another user must be able to write there.
                above
                    .metadata()
                    .and_then(|model| rights::copy_to_folder(&model, &folder))
                    .map_err(in_the_folder)?;
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Plan").field(&self.account).finish()
    }
}
