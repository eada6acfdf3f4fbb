//! Which files make up a world, and whose they are.

use super::super::pack;
use super::id_text;
use super::model::records::{SCENERY, WORLD};
use super::model::structs::{PlayerData, PlayerSave, Storage, StoredPal};
use gvas_runtime::file::Files;
use gvas_runtime::{Codec, Error, ErrorKind, Game, Guid, ReadOptions, Result, Save};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const LEVEL: &str = "Level.sav";
const PLAYERS: &str = "Players";
const SHARED: [&str; 2] = ["LocalData.sav", "GlobalPalStorage.sav"];
/// What follows the id in the name of a player's Dimensional Pal Storage.
const STORAGE: &str = "_dps";

/// Every file is known by its path below the folder.
pub struct Folder {
    files: Files,
    pub codec: Codec,
    pub level: PathBuf,
    /// Whether the level has another name, such as a backup's. The files around it may then be another world's.
    pub is_a_level_alone: bool,
    pub shared: Vec<PathBuf>,
    /// Where the players' files are, or where the first one will go.
    pub players: PathBuf,
}

#[derive(Clone)]
pub struct PlayerFile {
    pub name: PathBuf,
    /// The id in its name.
    pub owner: Guid,
    pub is_storage: bool,
    /// What a player's own file says, once it has been read.
    pub data: Option<Result<PlayerData>>,
}

pub struct Opened {
    pub bytes: Vec<u8>,
    pub save: Save,
}

/// The folder that [`World::open`](super::World::open) takes a path for: the path itself, or the folder of a `Level.sav`.
/// It is `None` for a file of any other name.
pub fn folder_of(world: &Path) -> Option<&Path> {
    if !world.is_file() {
        return Some(world);
    }
    let folder = world.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    world.file_name()?.eq_ignore_ascii_case(LEVEL).then_some(folder)
}

impl Folder {
    /// Finds the files, and reads none.
    pub fn list(world: &Path, codec: &Codec) -> Result<(Self, Vec<PlayerFile>)> {
        let Some(path) = folder_of(world) else {
            let files = Files::on_disk(world.parent().unwrap_or(world));
            let level = world.file_name().unwrap_or_default().into();
            let (codec, (shared, players)) = (codec_for_jobs(codec)?, Default::default());
            return Ok((Self { files, codec, level, is_a_level_alone: true, shared, players }, Vec::new()));
        };
        Self::of(Files::on_disk(path), codec)
    }

    /// The same for a folder that may be in memory.
    pub fn of(all: Files, codec: &Codec) -> Result<(Self, Vec<PlayerFile>)> {
        let (codec, path) = (codec_for_jobs(codec)?, all.path());
        all.require_finished()?;
        let names = all.names_in(Path::new(""))?;
        let named = |wanted: &str| {
            let mut found = names.iter().filter(|name| name.as_os_str().eq_ignore_ascii_case(wanted));
            let first = found.next().cloned();
            found.next().map_or(Ok(first), |twin| Err(has_a_twin(&path.join(twin))))
        };
        let level = named(LEVEL)?.ok_or_else(|| {
            let message = "no Level.sav is here; give a world's folder, which holds Level.sav";
            Error::new(ErrorKind::NotFound, message).in_file(path)
        })?;
        let shared = SHARED.into_iter().filter_map(|name| named(name).transpose()).collect::<Result<_>>()?;

        // Beside a folder `Players`, a file with a player's id for its name is somebody's copy.
        let own_folder = named(PLAYERS)?;
        let files = all.names_in(own_folder.as_deref().unwrap_or(Path::new("")))?;
        let files = Vec::from_iter(files.into_iter().filter_map(PlayerFile::named));
        let mut met = HashSet::new();
        if let Some(twin) = files.iter().find(|file| !met.insert((file.owner, file.is_storage))) {
            return Err(has_a_twin(&path.join(&twin.name)));
        }
        let players = own_folder.or(files.is_empty().then(|| PLAYERS.into())).unwrap_or_default();
        Ok((Self { files: all, codec, level, is_a_level_alone: false, shared, players }, files))
    }

    pub fn path(&self) -> &Path {
        self.files.path()
    }

    pub fn path_of(&self, name: &Path) -> PathBuf {
        self.path().join(name)
    }

    pub fn read(&self, name: &Path) -> Result<Vec<u8>> {
        self.files.read(name)
    }

    pub fn open(&self, name: &Path) -> Result<Opened> {
        let bytes = self.read(name)?;
        let save = self.decode(&bytes).map_err(|error| self.explain(name, error))?;
        Ok(Opened { bytes, save })
    }

    fn decode(&self, bytes: &[u8]) -> Result<Save> {
        let mut save = self.codec.from_bytes_lazily(bytes, &ReadOptions::default())?;
        if save.game() != Game::Palworld {
            let message = format!("this is not a save of Palworld: its class is `{}`", save.class_name());
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let Some(sections) =
            save.properties().property(WORLD).and_then(|world| world.value().as_properties())
        else {
            save.expand();
            return Ok(save);
        };
        let needed = sections.iter().map(|section| section.name()).filter(|name| !SCENERY.contains(name));
        save.expand_at(&Vec::from_iter(
            needed.map(|name| gvas_runtime::Path::new().member(WORLD).member(name)),
        ))?;
        Ok(save)
    }

    /// Reads a player's own file. One that cannot be read keeps its error, since only some jobs need it.
    pub fn read_the_data_of(&self, file: &mut PlayerFile) {
        let read = || {
            let typed = self.codec.typed::<PlayerSave>(&self.read(&file.name)?);
            Ok(typed.map_err(|error| self.explain(&file.name, error))?.save_data)
        };
        file.data = (!file.is_storage).then(read);
    }

    pub fn stored_pals(&self, storage: &Path) -> Result<Vec<StoredPal>> {
        let typed = self.codec.typed::<Storage>(&self.read(storage)?);
        Ok(typed.map_err(|error| self.explain(storage, error))?.into_pals())
    }

    /// Says which file an error is in, and whether a job can do without it.
    pub fn explain(&self, name: &Path, error: Error) -> Error {
        let error = error.in_file(self.path_of(name));
        if name == self.level {
            error
        } else {
            error.with_hint("to go on without this file, move it out of the folder")
        }
    }

    /// An error that is about the world, and not about one of its files.
    pub fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        let world = if self.is_a_level_alone { self.path_of(&self.level) } else { self.path().to_owned() };
        Error::new(kind, message).in_file(world)
    }

    /// Refuses a file that cannot be read, or was renamed by hand. No job could tell whose that is.
    pub fn require_sound<'a>(&self, file: &'a PlayerFile) -> Result<&'a PlayerData> {
        match (&file.data, file.misnaming()) {
            (Some(Ok(data)), None) => Ok(data),
            (Some(Err(error)), _) => Err(error.clone()),
            (_, misnaming) => Err(Error::new(ErrorKind::Refused, misnaming.unwrap_or_default())
                .in_file(self.path_of(&file.name))),
        }
    }
}

fn has_a_twin(path: &Path) -> Error {
    Error::new(
        ErrorKind::Ambiguous,
        "this name is here in another case too; move one of them out of the folder",
    )
    .in_file(path)
}

fn codec_for_jobs(codec: &Codec) -> Result<Codec> {
    if codec.packs().all(|pack| pack.name() != pack::NAME) {
        return Err(Error::new(ErrorKind::Unsupported, "this needs a codec with the pack `Palworld`"));
    }
    Ok(codec.clone().decoding_byte_arrays())
}

impl PlayerFile {
    fn named(name: PathBuf) -> Option<Self> {
        let lower = name.file_name()?.to_str()?.to_ascii_lowercase();
        let stem = lower.strip_suffix(".sav")?;
        let id = stem.strip_suffix(STORAGE).unwrap_or(stem);
        let owner = id.parse().ok().filter(|owner| id.len() == 32 && *owner != Guid::ZERO)?;
        Some(Self { name, owner, is_storage: id != stem, data: None })
    }

    /// The name that the game gives such a file of a player, without its folder.
    pub fn file_name_for(&self, owner: Guid) -> String {
        format!("{}{}.sav", id_text(owner), if self.is_storage { STORAGE } else { "" })
    }

    /// Its name once its owner has another id.
    pub fn name_for(&self, owner: Guid) -> PathBuf {
        self.name.with_file_name(self.file_name_for(owner))
    }

    /// What it says, and of whom. A file that was copied or renamed by hand still describes the player whose id is in it.
    pub fn described(&self) -> Option<(Guid, &PlayerData)> {
        let data = self.data.as_ref()?.as_ref().ok()?;
        Some((Some(data.character.player).filter(|id| *id != Guid::ZERO).unwrap_or(self.owner), data))
    }

    /// What to tell the user if the id in its name is not the one inside it.
    pub fn misnaming(&self) -> Option<String> {
        let (inside, _) = self.described().filter(|(inside, _)| *inside != self.owner)?;
        Some(format!(
            "this file is of the player {}, so it was renamed or copied by hand; name it {} again, or move it out of the folder",
            id_text(inside),
            self.name_for(inside).display()
        ))
    }

    /// What to tell the user if its name is not in capitals.
    pub fn wrong_case(&self) -> Option<String> {
        let proper = self.name_for(self.owner);
        let (name, shown) = (self.name.display(), proper.display());
        (self.name != proper).then(|| {
            format!(
                "a server on Linux does not find {name}; its name must be {shown}, with the id in capitals"
            )
        })
    }
}
