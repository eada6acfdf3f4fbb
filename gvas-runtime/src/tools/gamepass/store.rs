//! Reading a store on disk.

use super::{Bundle, Container, Index, Manifest};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::file;
use crate::games::gamepass::names_its_file;
use crate::limits::Limits;
use crate::save::Save;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(super) const INDEX_NAME: &str = "containers.index";

/// The folder in which Game Pass keeps one player's saves of one game.
///
/// ```
/// use gvas_runtime::file::Backup;
/// use gvas_runtime::gamepass::Store;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::Save;
///
/// let folder = std::env::temp_dir().join(format!("gvas-store-{}", std::process::id()));
/// let blob = Save::new(EngineRelease::V5_4, "/Script/Game.Slot").to_bytes()?;
/// Store::open_or_new(&folder, "Studio.Game_1!App")?.update("Slot1", blob)?.commit(Backup::Keep)?;
///
/// let saves = Store::open(&folder)?.saves()?;
/// assert_eq!((saves[0].0.as_str(), saves[0].1.class_name()), ("Slot1", "/Script/Game.Slot"));
/// # std::fs::remove_dir_all(folder)?;
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) folder: PathBuf,
    pub(super) index: Index,
    /// False until a new store's first update.
    pub(super) is_on_disk: bool,
}

/// The game's bytes in a container.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredFile {
    /// The container's name; where its blobs have names of their own, then `/` and the blob's.
    pub name: String,
    /// The file that it was read from.
    pub file: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Store {
    /// Opens the folder that holds `containers.index`. One that is mid-sync or in conflict is refused.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let store = Self::open_during_sync(folder)?;
        store.require_at_rest().map(|()| store)
    }

    /// [`open`](Self::open), also for a store that is mid-sync or in conflict. What is read from such a
    /// store is this machine's copy, which may not be the newest. Updating it is still refused.
    pub fn open_during_sync(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref().to_owned();
        let path = folder.join(INDEX_NAME);
        if !path.is_file() {
            return Err(not_a_store(&folder));
        }
        let index = Index::from_bytes(&file::read(&path)?).map_err(|error| error.in_file(&path))?;
        Ok(Self { folder, index, is_on_disk: true })
    }

    /// [`open`](Self::open), or a new store for `package` if the folder is missing or empty. Nothing
    /// is written before the first [`update`](Self::update).
    pub fn open_or_new(folder: impl AsRef<Path>, package: &str) -> Result<Self> {
        let folder = folder.as_ref();
        if folder.exists() && !holds_nothing(folder) {
            return Self::open(folder);
        }
        Ok(Self { folder: folder.to_owned(), index: super::update::new_index(package), is_on_disk: false })
    }

    /// The index, which lists the containers.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The live containers, in the order of the index. Of several with one name, that is the newest.
    ///
    /// Another editor counts the state up with each write, so a container that is marked as deleted
    /// is live all the same if its blobs are in place.
    pub fn containers(&self) -> impl Iterator<Item = &Container> {
        let has_blobs = |container: &Container| {
            self.blob_files(container)
                .is_ok_and(|blobs| !blobs.is_empty() && blobs.iter().all(|(_, file)| file.is_file()))
        };
        let mut newest = HashMap::new();
        for (position, container) in self.index.containers.iter().enumerate() {
            if !container.is_marked_deleted() || has_blobs(container) {
                let rank = (!container.is_marked_deleted(), container.modified, position);
                let best = newest.entry(container.name()).or_insert(rank);
                *best = rank.max(*best);
            }
        }
        let positions: BTreeSet<_> = newest.into_values().map(|(_, _, position)| position).collect();
        positions.into_iter().map(|position| &self.index.containers[position])
    }

    /// Reads a container's blobs. Most have one.
    pub fn blobs(&self, container: &Container) -> Result<Vec<StoredFile>> {
        let files = self.blob_files(container)?;
        let is_alone = files.len() == 1;
        let mut seen = HashSet::new();
        let read = |(own_name, file): (String, PathBuf)| {
            // Otherwise a small manifest could have one large file read any number of times.
            if !seen.insert(file.clone()) {
                return Err(Error::new(ErrorKind::Malformed, "two blobs name this file").in_file(file));
            }
            // Most games call their one blob `Data`, which says nothing.
            let says_nothing = own_name.is_empty()
                || [&container.name(), "Data"].iter().any(|name| name.eq_ignore_ascii_case(&own_name));
            let name = if is_alone && (says_nothing || names_its_file(&container.name())) {
                container.name()
            } else {
                format!("{}/{own_name}", container.name())
            };
            Ok(StoredFile { name, bytes: read_regular_file(&file)?, file })
        };
        files.into_iter().map(read).collect()
    }

    /// Each blob's own name, and its file. A single blob can have another file than its manifest names.
    pub(super) fn blob_files(&self, container: &Container) -> Result<Vec<(String, PathBuf)>> {
        let manifest = self.manifest(container)?;
        let folder = self.folder.join(container.folder_name());
        let locate = |(own_name, ids): (String, [String; 2])| {
            let named = ids.iter().map(|id| folder.join(id)).find(|file| file.exists());
            let found = named.or_else(|| (manifest.blobs.len() == 1).then(|| only_blob_in(&folder))?);
            (own_name, found.unwrap_or_else(|| folder.join(&ids[0])))
        };
        Ok(manifest.blobs().map(locate).collect())
    }

    /// Every save with its name: `<container>/<member's path>` for a member of a bundle, which has no
    /// [`Save::header`], and the blob's name for the others. Blobs that are not saves are left out.
    pub fn saves(&self) -> Result<Vec<(String, Save)>> {
        let mut saves = Vec::new();
        for container in self.containers() {
            for blob in self.blobs(container)? {
                let Some(bundle) = blob.bundle()? else {
                    saves.extend(blob.save()?.map(|save| (blob.name, save)));
                    continue;
                };
                for member in bundle.members().iter().filter(|member| !member.is_settings()) {
                    let name = format!("{}/{}", blob.name, member.path());
                    let place = || format!("{} ({name})", blob.file.display());
                    let save = member.save().map_err(|error| error.in_file(place()))?;
                    saves.push((name, save));
                }
            }
        }
        Ok(saves)
    }

    pub(super) fn manifest_path(&self, container: &Container) -> PathBuf {
        self.folder.join(container.folder_name()).join(container.manifest_name())
    }

    pub(super) fn manifest(&self, container: &Container) -> Result<Manifest> {
        let path = self.manifest_path(container);
        Manifest::from_bytes(&read_regular_file(&path)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn require_at_rest(&self) -> Result<()> {
        let refuse = |message: String| {
            Err(Error::new(ErrorKind::Refused, message)
                .with_remedy(Remedy::ReadDuringSync)
                .in_file(&self.folder))
        };
        if self.index.is_in_conflict() {
            return refuse(
                "the store is in conflict with the cloud; start the game and choose a copy".into(),
            );
        }
        for container in self.index.containers() {
            let folder = self.folder.join(container.folder_name());
            let has_two_copies =
                |ids: [String; 2]| ids[0] != ids[1] && ids.iter().all(|id| folder.join(id).exists());
            // A manifest that cannot be read is reported when its container is.
            if self
                .manifest(container)
                .is_ok_and(|manifest| manifest.blobs().any(|(_, ids)| has_two_copies(ids)))
            {
                let name = container.name();
                return refuse(format!("a sync of {name} is under way; close the game and let it finish"));
            }
        }
        Ok(())
    }
}

impl StoredFile {
    /// The bundle, if the blob is one.
    pub fn bundle(&self) -> Result<Option<Bundle>> {
        let bundle = Bundle::detect(&self.bytes).then(|| Bundle::from_bytes(&self.bytes, &Limits::default()));
        bundle.transpose().map_err(|error| error.in_file(&self.file))
    }

    /// The save, if the blob is one.
    pub fn save(&self) -> Result<Option<Save>> {
        match Save::from_bytes(&self.bytes) {
            Err(error) if error.kind() == ErrorKind::NotASave => Ok(None),
            outcome => outcome.map(Some).map_err(|error| error.in_file(&self.file)),
        }
    }
}

/// Reading a pipe would wait for ever.
fn read_regular_file(path: &Path) -> Result<Vec<u8>> {
    if path.exists() && !path.is_file() {
        return Err(Error::new(ErrorKind::Malformed, "this is not a regular file").in_file(path));
    }
    file::read(path)
}

/// The one file in a container's folder that is named like a blob.
fn only_blob_in(folder: &Path) -> Option<PathBuf> {
    let is_a_guid = |name: &[u8]| name.len() == 32 && name.iter().all(u8::is_ascii_hexdigit);
    let mut blobs =
        folder.read_dir().ok()?.flatten().filter(|entry| is_a_guid(entry.file_name().as_encoded_bytes()));
    blobs.next().filter(|_| blobs.next().is_none()).map(|entry| entry.path())
}

/// Whether a folder is empty, but for what a kill in the first step of making a store leaves there.
fn holds_nothing(folder: &Path) -> bool {
    let temporary = format!("{INDEX_NAME}{}", file::TEMPORARY_SUFFIX);
    let is_ours = |entry: std::fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(&temporary) || file::lock::is_a_lock(&entry.path())
    };
    folder.read_dir().is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(is_ours)))
}

/// People name the `wgs` folder, one level too high.
fn not_a_store(folder: &Path) -> Error {
    let error = Error::new(ErrorKind::NotFound, format!("this is not a folder that holds {INDEX_NAME}"));
    let below = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match below.filter(|path| path.join(INDEX_NAME).is_file()).min() {
        Some(store) => error.with_hint(format_args!("try {}", store.display())),
        None => error,
    }
    .in_file(folder)
}
