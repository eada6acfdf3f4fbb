//! Changing a store, in an order that leaves it whole after every step.

use super::manifest::BlobEntry;
use super::store::INDEX_NAME;
use super::windows::WindowsGuid;
use super::{Container, Index, Manifest, Store, index, manifest};
use crate::error::{Error, ErrorKind, Result};
use crate::file::lock::Lock;
use crate::file::{Backup, Staged, backup, rights};
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use std::time::{Duration, SystemTime};
use std::{fs, io};

const FULLY_UPLOADED: u32 = 1;
const FULLY_DOWNLOADED: u32 = 2;
const MODIFIED: u32 = 2;
const DELETED: u32 = 3;
const CREATED: u32 = 5;

/// The steps that put blobs into a [`Store`]. Stopped after any of them, the store opens and holds
/// all the old blobs or all the new ones.
#[derive(Debug)]
#[must_use = "nothing is written until the update is committed"]
pub struct Update {
    store: Store,
    steps: VecDeque<StoreStep>,
    last_done: Option<StoreStep>,
}

#[derive(Debug)]
enum StoreStep {
    Write(PathBuf, Vec<u8>),

    Remove(PathBuf),
}

impl Store {
    /// Plans to make `blob` the content of the container `name`, which need not exist.
    pub fn update(self, name: &str, blob: Vec<u8>) -> Result<Update> {
        self.update_all(vec![(name.to_owned(), blob)], &[])
    }

    /// The same for several containers, and for deleting others. All that takes effect in one step.
    ///
    /// Xbox takes no blob of over 16 MiB, and no name with other signs than letters, digits, `_`, `-` and single dots
    /// that are not at its end. Either is refused.
    pub fn update_all(self, blobs: Vec<(String, Vec<u8>)>, deleted: &[String]) -> Result<Update> {
        let mut index = self.index.clone();
        let mut steps = VecDeque::new();
        if !self.is_on_disk {
            steps.push_back(StoreStep::Write(self.folder.join(INDEX_NAME), index.to_bytes()?));
        }
        let live: HashMap<_, _> = self.containers().map(|container| (container.name(), container)).collect();
        let mut obsolete = Vec::new();
        for (name, blob) in blobs {
            let old = live.get(&name).copied();
            require_what_xbox_takes(&name, &blob, old.is_none())
                .map_err(|error| error.in_file(&self.folder))?;
            steps.extend(self.steps_for(entry_for(&mut index, &name, old), old, blob)?);
            obsolete.extend(old.map(|old| self.files_of(old)).transpose()?.unwrap_or_default());
        }
        for (name, old) in deleted.iter().filter_map(|name| live.get_key_value(name)) {
            obsolete.extend(self.files_of(old).unwrap_or_default());
            // The cloud learns of a deletion from the entry, unless it has never had the container.
            index.containers.retain(|entry| entry.name() != *name || !entry.etag.0.is_empty());
            for entry in index.containers.iter_mut().filter(|entry| entry.name() == *name) {
                (entry.state, entry.size, entry.modified) = (DELETED, 0, now());
            }
        }
        index.modified = now().max(index.modified.saturating_add(1));
        index.sync_flags &= !FULLY_UPLOADED;
        // This is the moment at which the new blobs take the place of the old ones.
        steps.push_back(StoreStep::Write(self.folder.join(INDEX_NAME), index.to_bytes()?));
        steps.extend(obsolete.into_iter().map(StoreStep::Remove));
        Ok(Update { store: self, steps, last_done: None })
    }

    /// Writes a blob and its manifest beside the old ones, and notes them in the container's new entry.
    fn steps_for(
        &self,
        container: &mut Container,
        old: Option<&Container>,
        blob: Vec<u8>,
    ) -> Result<[StoreStep; 2]> {
        let mut manifest = old.map_or_else(|| Ok(new_manifest()), |old| self.manifest(old))?;
        let [entry] = &mut manifest.blobs[..] else {
            let message = format!("the container {} does not hold exactly one blob", container.name());
            return Err(Error::new(ErrorKind::Unsupported, message).in_file(&self.folder));
        };
        let id = random_guid();
        entry.cloud_id = id;
        entry.disk_id = id;
        container.manifest_number = container.manifest_number.wrapping_add(1);
        container.state = if container.etag.0.is_empty() { CREATED } else { MODIFIED };
        container.size = blob.len() as u64;
        container.modified = now();
        Ok([
            StoreStep::Write(self.folder.join(container.folder_name()).join(id.to_string()), blob),
            StoreStep::Write(self.manifest_path(container), manifest.to_bytes()?),
        ])
    }

    fn files_of(&self, container: &Container) -> Result<Vec<PathBuf>> {
        let blobs =
            self.blob_files(container)?.into_iter().map(|(_, file)| file).filter(|file| file.exists());
        Ok([self.manifest_path(container)].into_iter().chain(blobs).collect())
    }
}

impl Update {
    /// Runs every step that is left, and returns the backup's path if one was made.
    ///
    /// A backup is a copy of the whole store, `STORE.bak`, `STORE.bak2` and so on. The Xbox app owns
    /// the folder `wgs`, so for a store in there it is `wgs.bak`, beside that folder.
    ///
    /// While one update of a store is being committed, any other is refused before it writes anything.
    pub fn commit(mut self, backup: Backup) -> Result<Option<PathBuf>> {
        let lock = self.lock()?;
        let folder = &self.store.folder;
        let copy = (backup == Backup::Keep && self.store.is_on_disk).then(|| back_up(folder)).transpose();
        let copy =
            copy.map_err(|error| Error::from(error).with_hint("no backup could be made").in_file(folder))?;
        while self.run_step(&lock)? {}
        Ok(copy)
    }

    /// Runs one step, with no backup. Returns `false` if none was left. A step that fails stays next.
    #[doc(hidden)]
    pub fn step(&mut self) -> Result<bool> {
        let lock = self.lock()?;
        self.run_step(&lock)
    }

    fn lock(&self) -> Result<Lock> {
        let folder = &self.store.folder;
        fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        // Waiting would not help, since the other update changes the store.
        let lock = Lock::acquire(&folder.join(INDEX_NAME), Duration::ZERO)?;
        if let Some(StoreStep::Write(..)) = self.steps.front() {
            self.require_unchanged()?;
        }
        Ok(lock)
    }

    fn run_step(&mut self, lock: &Lock) -> Result<bool> {
        match self.steps.front() {
            None => return Ok(false),
            Some(StoreStep::Write(path, bytes)) => {
                let staged = self.stage(path, bytes).map_err(|error| error.in_file(path))?;
                self.require_unchanged()?;
                staged.commit_under(lock, Backup::Skip)?;
            }
            // The update has happened, and a file that nothing names does no harm.
            Some(StoreStep::Remove(path)) => drop(fs::remove_file(path)),
        }
        self.last_done = self.steps.pop_front();
        Ok(true)
    }

    /// A new file or folder belongs to whoever owns the store, even if root makes it.
    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<Staged> {
        if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
            fs::create_dir(folder)?;
            rights::copy_to_folder(&self.store.folder.metadata()?, folder)?;
        }
        let index = self.store.folder.join(INDEX_NAME).metadata().ok();
        Staged::like(path, index.as_ref(), |file| Ok(file.write_all(bytes)?))
    }

    fn require_unchanged(&self) -> Result<()> {
        let is_still_new = !self.store.is_on_disk && !self.store.folder.join(INDEX_NAME).exists();
        // The game takes no lock, and its own update would have the same name for its manifest.
        let is_overwritten = matches!(&self.last_done, Some(StoreStep::Write(path, bytes)) if !fs::read(path).is_ok_and(|now| now == *bytes));
        if !is_overwritten && (is_still_new || Store::open(&self.store.folder)?.index == self.store.index) {
            return Ok(());
        }
        let message = "the store changed on disk since it was read; close the game and try again";
        Err(Error::new(ErrorKind::Refused, message).in_file(&self.store.folder))
    }
}

/// A container that the game has made shows that its name is taken, whatever that is.
fn require_what_xbox_takes(name: &str, blob: &[u8], is_new: bool) -> Result<()> {
    const LARGEST_BLOB: usize = 16 << 20;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    let is_valid =
        !name.is_empty() && name.chars().all(is_allowed) && !name.contains("..") && !name.ends_with('.');
    let message = if is_new && !is_valid {
        format!(
            "Xbox takes no container named {name:?}; give the world a name of only A-Z, a-z, 0-9, _, - and single dots"
        )
    } else if blob.len() > LARGEST_BLOB {
        format!("{name} would have {} bytes, and Xbox takes no blob of over 16 MB", blob.len())
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Refused, message))
}

/// A deleted container is revived, because the cloud still knows it by its ETag.
fn entry_for<'a>(index: &'a mut Index, name: &str, live: Option<&Container>) -> &'a mut Container {
    let is_it = |entry: &Container| live.map_or(entry.name() == name, |live| entry == live);
    let position = index.containers.iter().position(is_it).unwrap_or_else(|| {
        index.containers.push(Container {
            name: name.into(),
            second_name: name.into(),
            ..Container::default()
        });
        index.containers.len() - 1
    });
    let container = &mut index.containers[position];
    if live.is_none() && container.folder == WindowsGuid::default() {
        container.folder = random_guid();
    }
    container
}

pub(super) fn new_index(package: &str) -> Index {
    let id = random_guid().to_string().to_ascii_lowercase();
    Index {
        version: index::VERSION,
        display_name: "".into(),
        package: package.into(),
        modified: now(),
        sync_flags: FULLY_DOWNLOADED,
        store_id: [&id[..8], &id[8..12], &id[12..16], &id[16..20], &id[20..]].join("-").as_str().into(),
        unknown: [0, 0, 0, 0x10, 0, 0, 0, 0],
        containers: Vec::new(),
        rest: Vec::new(),
    }
}

fn new_manifest() -> Manifest {
    let name = std::array::from_fn(|at| b"Data".get(at).map_or(0, |&letter| letter.into()));
    let entry = BlobEntry { name, cloud_id: WindowsGuid::default(), disk_id: WindowsGuid::default() };
    Manifest { version: manifest::VERSION, blobs: vec![entry], rest: Vec::new() }
}

/// A Windows file time, in whole milliseconds.
fn now() -> i64 {
    const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
    UNIX_EPOCH + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64 * 10_000
}

/// A GUID of version 4. The standard library seeds its hashers from the system's random source.
fn random_guid() -> WindowsGuid {
    let [high, low] = [0, 1].map(|half| RandomState::new().hash_one(half));
    let last = (low >> 2 | 1 << 63).to_be_bytes();
    WindowsGuid((high >> 32) as u32, (high >> 16) as u16, high as u16 & 0x0FFF | 0x4000, last)
}

/// The Xbox app owns the folder `wgs`, so a store in there is copied to a folder beside that.
fn back_up(store: &Path) -> io::Result<PathBuf> {
    let store = store.canonicalize()?;
    let is_wgs = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("wgs"));
    backup::of_folder(&store, store.parent().filter(is_wgs).unwrap_or(&store))
}
