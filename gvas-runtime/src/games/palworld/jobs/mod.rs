//! The jobs of a Palworld server's admin: listing, moving and deleting players.
//!
//! A job works on a world's whole folder. It gives a [`Plan`], and nothing is written until that is committed. No result
//! has been loaded in the game. `docs/palworld.md` in the repository says what each job changes.
//!
//! ```no_run
//! use gvas_runtime::palworld::World;
//! use gvas_runtime::{Codec, file::Backup};
//!
//! let world = World::open("MyWorld", &Codec::built_in())?;
//! let host = world.player("Lexcellent")?.id;
//! let plan = world.move_player(host, "8C2F1930000000000000000000000000".parse()?)?;
//! plan.account().for_each(|line| println!("{line}"));
//! plan.commit(Backup::Keep)?;
//! # Ok::<(), gvas_runtime::Error>(())
//! ```

mod delete;
mod exchange;
mod files;
mod guests;
mod host;
mod listing;
mod model;
mod plan;
mod players;
mod possessions;
mod prune;
mod references;

pub use delete::LastMember;
pub use listing::list_players;
pub use plan::Plan;
pub use players::Player;

use crate::error::{Error, ErrorKind, Result};
use crate::file::journal;
use crate::guid::Guid;
use crate::save::Codec;
use files::{Folder, Opened};
use model::Level;
use std::path::Path;

/// The id of a co-op world's host. It is also what the game writes where it means no player in particular.
pub const HOST: Guid = Guid::new(0, 0, 0, 1);

/// A player's id as the name of their file has it: 32 hex digits in upper case.
pub fn id_text(id: Guid) -> String {
    id.to_string().replace('-', "").to_ascii_uppercase()
}

/// A world's folder, with its `Level.sav` read.
pub struct World {
    folder: Folder,
    file: Opened,
    level: Level,
    players: Vec<Player>,
}

impl World {
    /// Opens the folder that holds `Level.sav`. The codec needs the Palworld pack, which [`Codec::built_in`] has.
    /// A folder in which a commit was interrupted is refused until it is [recovered](crate::file::recover).
    pub fn open(folder: impl AsRef<Path>, codec: &Codec) -> Result<Self> {
        journal::require_finished(folder.as_ref())?;
        let folder = Folder::list(folder.as_ref(), codec)?;
        let file = folder.open(&folder.level)?;
        let level = Level::of(&file.save).map_err(|error| error.in_file(folder.path_of(&folder.level)))?;
        let players = players::list(&level, Some(&folder));
        Ok(Self { folder, file, level, players })
    }

    /// Everyone who has a character, a place in a guild or a file, in that order. Any [stray characters](Player::stray_character) follow.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player with this id, in either spelling, or the only one with this name. The error lists the candidates.
    pub fn player(&self, id_or_name: &str) -> Result<&Player> {
        players::find(&self.players, id_or_name).map_err(|error| error.in_file(self.folder.path()))
    }

    /// Gives a player an id that no other has. If one has it, the error's kind is [`ErrorKind::Duplicate`].
    pub fn move_player(self, id: Guid, new_id: Guid) -> Result<Plan> {
        match self.players.iter().find(|other| other.id == new_id && new_id != id) {
            Some(other) => {
                // A file that was renamed by hand only seems to be a player's, and a swap would not help.
                exchange::own_characters(&self, [id, new_id])?;
                Err(self.error(ErrorKind::Duplicate, format!("the new id is in use, by {other}")))
            }
            None => exchange::plan(self, id, new_id),
        }
    }

    /// Gives each of two players the other's id.
    pub fn swap_players(self, one: Guid, other: Guid) -> Result<Plan> {
        self.player_to_change(other)?;
        exchange::plan(self, one, other)
    }

    /// Removes a player, and what only they own.
    pub fn delete_player(self, id: Guid, last_member: LastMember) -> Result<Plan> {
        delete::plan(self, id, last_member)
    }

    /// Removes what [`player`](Self::player) has found. Of a stray character that is only the character, and its player stays.
    pub fn delete(self, found: &Player, last_member: LastMember) -> Result<Plan> {
        match found.stray_character {
            Some(character) => delete::plan_for_a_stray(self, found, character),
            None => self.delete_player(found.id, last_member),
        }
    }

    /// The player, unless a guild that is not decoded may have them. A job could not keep that guild right.
    fn player_to_change(&self, id: Guid) -> Result<&Player> {
        let groups =
            self.file.save.properties().select(&"worldSaveData.GroupSaveDataMap[*].value.RawData".parse()?);
        for group in groups.unwrap_or_default() {
            let bytes = group.value().as_array().and_then(|array| array.as_bytes()).unwrap_or_default();
            if bytes.windows(16).any(|window| window == id.to_bytes()) {
                let message = "the player may be in this group, and no layout fits it; `gvas check` says why";
                let error = Error::new(ErrorKind::Unsupported, message).in_path(group.path());
                return Err(error.in_file(self.folder.path_of(&self.folder.level)));
            }
        }
        self.player(&id_text(id))
    }

    fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::new(kind, message).in_file(self.folder.path())
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("World").field(&self.folder.path()).field(&self.players).finish()
    }
}
