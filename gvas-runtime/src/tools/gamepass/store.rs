//! Reading a store on disk.

use super::{Bundle, Container, Index, Manifest};
use crate::error::{Error, ErrorKind, Result};
use crate::file;
use crate::limits::Limits;
use crate::save::Save;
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
pub struct Blob {
    /// The container's name; where that has several blobs, then `/` and the blob's own.
    pub name: String,
    /// The file that it was read from.
    pub file: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Store {
    /// The package that Abiotic Factor's stores name.
    pub const ABIOTIC_FACTOR: &str = "PlayStack.AbioticFactor_3wcqaesafpzfy!AppAbioticFactorShipping";

    /// Opens the folder that holds `containers.index`. One that is mid-sync or in conflict is refused.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref().to_owned();
        let path = folder.join(INDEX_NAME);
        if !path.is_file() {
            return Err(not_a_store(&folder));
        }
        let index = Index::from_bytes(&file::read(&path)?).map_err(|error| error.in_file(&path))?;
        let store = Self { folder, index, is_on_disk: true };
        store.require_at_rest().map(|()| store)
    }

    /// [`open`](Self::open), or a new store for `package` if the folder is missing or empty. Nothing
    /// is written before the first [`update`](Self::update).
    pub fn open_or_new(folder: impl AsRef<Path>, package: &str) -> Result<Self> {
        let folder = folder.as_ref();
        if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Self::open(folder);
        }
        Ok(Self { folder: folder.to_owned(), index: super::update::new_index(package), is_on_disk: false })
    }

    /// The index, which lists the containers.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Reads a container's blobs. Most have one.
    pub fn blobs(&self, container: &Container) -> Result<Vec<Blob>> {
        let manifest = self.manifest(container)?;
        let folder = self.folder.join(container.folder_name());
        let mut seen = std::collections::HashSet::new();
        let read = |(own_name, [disk, cloud]): (String, [String; 2])| {
            let is_only_in_cloud = !folder.join(&disk).exists() && folder.join(&cloud).exists();
            let file = folder.join(if is_only_in_cloud { cloud } else { disk });
            // Otherwise a small manifest could have one large file read any number of times.
            if !seen.insert(file.clone()) {
                return Err(Error::new(ErrorKind::Malformed, "two blobs name this file").in_file(file));
            }
            let name = match manifest.blobs.len() {
                1 => container.name(),
                _ => format!("{}/{own_name}", container.name()),
            };
            Ok(Blob { name, bytes: file::read(&file)?, file })
        };
        manifest.blobs().map(read).collect()
    }

    /// Every save with its name: `<container>/<member's path>` for a member of a bundle, which has no
    /// [`Save::header`], and the blob's name for the others. Blobs that are not saves are left out.
    pub fn saves(&self) -> Result<Vec<(String, Save)>> {
        let mut saves = Vec::new();
        for container in self.index.containers() {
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
        Manifest::from_bytes(&file::read(&path)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn require_at_rest(&self) -> Result<()> {
        let refuse = |message: String| Err(Error::new(ErrorKind::Refused, message).in_file(&self.folder));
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

impl Blob {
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
