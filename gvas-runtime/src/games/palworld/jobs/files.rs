//! Which files of a world can refer to a player, and whose they are.

use super::id_text;
use super::model::PlayerData;
use crate::error::{Error, ErrorKind, Result};
use crate::file;
use crate::games::palworld::pack;
use crate::guid::Guid;
use crate::save::{Codec, Save};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const SHARED: [&str; 2] = ["LocalData.sav", "GlobalPalStorage.sav"];
/// What follows the id in the name of a player's Dimensional Pal Storage.
const STORAGE: &str = "_dps";

/// Every file is known by its path below the folder.
pub(super) struct Folder {
    path: PathBuf,
    codec: Codec,
    pub level: PathBuf,
    pub shared: Vec<PathBuf>,
    pub of_players: Vec<PlayersFile>,
}

pub(super) struct PlayersFile {
    pub name: PathBuf,
    pub owner: Guid,
    pub is_storage: bool,
}

pub(super) struct Opened {
    pub bytes: Vec<u8>,
    pub save: Save,
}

impl Folder {
    pub fn list(path: &Path, codec: &Codec) -> Result<Self> {
        if codec.packs().all(|pack| pack.name() != pack::NAME) {
            return Err(Error::new(ErrorKind::Unsupported, "this needs a codec with the pack `Palworld`"));
        }
        let advice = "give a world's folder, which holds Level.sav";
        let no_world = |why| Error::new(ErrorKind::NotFound, format!("{why}; {advice}")).in_file(path);
        if path.is_file() {
            return Err(no_world("this is a file"));
        }
        let names = names_in(path, Path::new(""))?;
        let named = |wanted: &str| {
            let mut found = names.iter().filter(|name| name.as_os_str().eq_ignore_ascii_case(wanted));
            let first = found.next().cloned();
            found.next().map_or(Ok(first), |twin| Err(has_a_twin(&path.join(twin))))
        };
        let level = named("Level.sav")?.ok_or_else(|| no_world("no Level.sav is here"))?;
        let shared = SHARED.into_iter().filter_map(|name| named(name).transpose()).collect::<Result<_>>()?;
        // Beside a folder `Players`, a file with a player's id for its name is somebody's copy.
        let of_players = names_in(path, &named("Players")?.unwrap_or_default())?;
        let of_players: Vec<_> = of_players.into_iter().filter_map(PlayersFile::named).collect();
        let mut met = HashSet::new();
        if let Some(twin) = of_players.iter().find(|file| !met.insert((file.owner, file.is_storage))) {
            return Err(has_a_twin(&path.join(&twin.name)));
        }
        Ok(Self {
            path: path.to_owned(),
            codec: Codec { keeps_byte_arrays: false, ..codec.clone() },
            level,
            shared,
            of_players,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn path_of(&self, name: &Path) -> PathBuf {
        self.path.join(name)
    }

    pub fn files_of(&self, player: Guid) -> impl Iterator<Item = &PlayersFile> {
        self.of_players.iter().filter(move |file| file.owner == player)
    }

    pub fn open(&self, name: &Path) -> Result<Opened> {
        let path = self.path_of(name);
        let bytes = file::read(&path)?;
        let explained = |error: Error| match name == self.level {
            true => error,
            false => error.with_hint("to go on without this file, move it out of the folder"),
        };
        let save = self.codec.from_bytes(&bytes).map_err(|error| explained(error).in_file(&path))?;
        if save.game() != crate::games::Game::Palworld {
            let message = format!("this is not a save of Palworld: its class is `{}`", save.class_name());
            return Err(Error::new(ErrorKind::Unsupported, message).in_file(path));
        }
        Ok(Opened { bytes, save })
    }

    /// The character that a player's file names, if there is such a file and it can be read.
    pub fn character_of(&self, player: Guid) -> Option<Guid> {
        let file = self.files_of(player).find(|file| !file.is_storage)?;
        Some(self.player_data(file).ok()?.individual_id.instance)
    }

    /// Refuses a file that was renamed by hand. The id inside it is what the world knows, so no job could tell whose it is.
    pub fn require_its_own_name(&self, file: &PlayersFile, inside: Guid) -> Result<()> {
        if inside == Guid::ZERO || inside == file.owner {
            return Ok(());
        }
        let message = format!(
            "this file is of the player {}, so it was renamed or copied by hand; name it {} again, or move it out of the folder",
            id_text(inside),
            file.name_for(inside).display()
        );
        Err(Error::new(ErrorKind::Refused, message).in_file(self.path_of(&file.name)))
    }

    pub fn player_data(&self, file: &PlayersFile) -> Result<PlayerData> {
        self.open(&file.name)?
            .save
            .typed_at("SaveData")
            .map_err(|error| error.in_file(self.path_of(&file.name)))
    }
}

fn has_a_twin(path: &Path) -> Error {
    Error::new(
        ErrorKind::Ambiguous,
        "this name is here in another case too; move one of them out of the folder",
    )
    .in_file(path)
}

/// What is in a folder below `root`, in a fixed order.
fn names_in(root: &Path, below: &Path) -> Result<Vec<PathBuf>> {
    let folder = root.join(below);
    let list = || -> std::io::Result<Vec<PathBuf>> {
        folder.read_dir()?.map(|entry| Ok(below.join(entry?.file_name()))).collect()
    };
    let mut names = list().map_err(|error| Error::from(error).in_file(&folder))?;
    names.sort();
    Ok(names)
}

impl PlayersFile {
    fn named(name: PathBuf) -> Option<Self> {
        let lower = name.file_name()?.to_str()?.to_ascii_lowercase();
        let stem = lower.strip_suffix(".sav")?;
        let id = stem.strip_suffix(STORAGE).unwrap_or(stem);
        let owner = id.parse().ok().filter(|owner| id.len() == 32 && *owner != Guid::ZERO)?;
        Some(Self { name, owner, is_storage: id != stem })
    }

    /// Its name once its owner has another id.
    pub fn name_for(&self, owner: Guid) -> PathBuf {
        let suffix = if self.is_storage { STORAGE } else { "" };
        self.name.with_file_name(format!("{}{suffix}.sav", id_text(owner)))
    }
}
