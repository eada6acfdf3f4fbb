//! The jobs of a Palworld server's admin: listing, checking, moving, copying, giving, cloning and deleting.
//!
//! A job works on a world's whole folder. It gives a [`Plan`], and nothing is written until that is committed. No result
//! has been loaded in the game. `docs/palworld.md` in the repository says what each job changes.
//!
//! ```no_run
//! use gvas_runtime::palworld::World;
//! use gvas_runtime::{Codec, file::Backup};
//!
//! let world = World::open("MyWorld", &Codec::built_in())?;
//! world.check().problems.iter().for_each(|problem| println!("{problem}"));
//! let player = world.player("Lexcellent")?.id;
//! let plan = world.give(player, "PalSphere", 50)?;
//! plan.account().for_each(|line| println!("{line}"));
//! plan.commit(Backup::Keep)?;
//! # Ok::<(), gvas_runtime::Error>(())
//! ```
//!
//! This module uses only the library's public API, so its source is an example of such jobs for another game.

// What a world is.
mod folder;
mod ids;
mod model;

// What is only read from the model.
mod check;
mod lists;

// What all jobs share.
mod account;
mod changing;
mod tree;

// The jobs.
mod clone;
mod copy;
mod delete;
mod exchange;
mod fix;
mod give;

pub use check::{Problem, ProblemKind, Report};
pub use delete::Target;
pub use fix::Fixed;
pub use folder::folder_of;
pub use gvas_runtime::edit::Plan;
pub use ids::{HOST, id_text, ids_of_a_steam_account};
pub use lists::{Base, Guild, Pal, Player, list_players};

use folder::{Folder, Opened, PlayerFile};
use gvas_runtime::file::Files;
use gvas_runtime::{Codec, ErrorKind, Guid, Result, Warning, WarningKind};
use model::Model;
use std::path::Path;

/// A world's folder, with its `Level.sav` and its players' own files read.
///
/// Each job but a move refuses a result in which [`check`](Self::check) would find a new problem.
pub struct World {
    folder: Folder,
    file: Opened,
    model: Model,
    is_forced: bool,
}

impl World {
    /// Opens the folder that holds `Level.sav`, or that file. A level with another name is opened alone, and no job can
    /// change it. The codec needs the Palworld pack, which [`Codec::built_in`] has.
    ///
    /// A folder in which a commit was interrupted is refused until it is [recovered](gvas_runtime::file::recover).
    pub fn open(world: impl AsRef<Path>, codec: &Codec) -> Result<Self> {
        Self::read(Folder::list(world.as_ref(), codec)?)
    }

    /// The same for a folder that may be in memory. Take the result of a job on that from [`Plan::into_files`].
    pub fn of(files: Files, codec: &Codec) -> Result<Self> {
        Self::read(Folder::of(files, codec)?)
    }

    fn read((folder, mut files): (Folder, Vec<PlayerFile>)) -> Result<Self> {
        let file = folder.open(&folder.level)?;
        files.iter_mut().for_each(|file| folder.read_the_data_of(file));
        let model = Model::of(&file.save, files).map_err(|error| folder.explain(&folder.level, error))?;
        Ok(Self { folder, file, model, is_forced: false })
    }

    /// With `force`, a job goes ahead where it would refuse with [`Remedy::WriteAnyway`](gvas_runtime::Remedy::WriteAnyway).
    #[must_use]
    pub fn forced(self, force: bool) -> Self {
        Self { is_forced: force, ..self }
    }

    /// Everyone who has a character, a place in a guild or a file, in that order. Any [stray characters](Player::stray_character) follow.
    pub fn players(&self) -> &[Player] {
        &self.model.players
    }

    /// The guilds, in the order of the file.
    pub fn guilds(&self) -> Vec<Guild> {
        lists::guilds_of(&self.model)
    }

    /// The bases, in the order of the file.
    pub fn bases(&self) -> Vec<Base> {
        lists::bases_of(&self.model)
    }

    /// The pals in `Level.sav`, in its order.
    pub fn pals(&self) -> Vec<Pal> {
        lists::pals_of(&self.model)
    }

    /// The only player with this id in either spelling, these first eight digits of it, this Steam id or this name.
    /// The error lists the candidates.
    pub fn player(&self, wanted: &str) -> Result<&Player> {
        lists::find(self.players(), wanted).map_err(|error| error.in_file(self.folder.path()))
    }

    /// The only guild with this id, these first eight digits of it or this name.
    pub fn guild(&self, wanted: &str) -> Result<Guild> {
        lists::find(&self.guilds(), wanted).cloned().map_err(|error| error.in_file(self.folder.path()))
    }

    /// The only base with this id, or these first eight digits of it.
    pub fn base(&self, wanted: &str) -> Result<Base> {
        lists::find(&self.bases(), wanted).cloned().map_err(|error| error.in_file(self.folder.path()))
    }

    /// The only pal with this id, these first eight digits of it or this name.
    pub fn pal(&self, wanted: &str) -> Result<Pal> {
        lists::find(&self.pals(), wanted).cloned().map_err(|error| error.in_file(self.folder.path()))
    }

    /// The id that a player is to get, from 32 hex digits or a Steam id. Of an account's [two ids](ids_of_a_steam_account)
    /// it is the one that a player here has. If none has either, it is a guess, and there is a warning.
    pub fn new_id(&self, text: &str) -> Result<(Guid, Option<Warning>)> {
        let Some([with_steam, without]) = ids_of_a_steam_account(text) else {
            let message = format!("expected 32 hex digits or a Steam id of 17 digits, found {text:?}");
            return Ok((
                text.parse().map_err(|_| gvas_runtime::Error::new(ErrorKind::Syntax, message))?,
                None,
            ));
        };
        if let Some(known) = [with_steam, without].into_iter().find(|id| self.model.player(*id).is_some()) {
            return Ok((known, None));
        }
        let reason = format!(
            "it is a guess that this account has the id {}; on a server that runs without Steam it has {}",
            id_text(with_steam),
            id_text(without)
        );
        Ok((with_steam, Some(Warning::of_the_save(WarningKind::Guess, reason))))
    }

    /// Finds what is inconsistent in the world's files.
    pub fn check(&self) -> Report {
        if self.folder.is_a_level_alone {
            return check::check_a_level_alone(&self.model);
        }
        check::check_the_storages(&self.model, &self.folder, check::check(&self.model))
    }

    /// Mends each problem that has one right answer, and gives the pals of a world with no host a server's handles.
    pub fn fix(self) -> Result<(Plan, Fixed)> {
        fix::plan(self)
    }

    /// Gives a player an id that no other has. If one has it, the error's kind is [`ErrorKind::Duplicate`].
    pub fn move_player(self, id: Guid, new_id: Guid) -> Result<Plan> {
        exchange::plan(self, id, new_id, false)
    }

    /// The same, but a player who has the new id gets the old one.
    pub fn swap_players(self, id: Guid, new_id: Guid) -> Result<Plan> {
        exchange::plan(self, id, new_id, true)
    }

    /// Adds a player of another world, with their pals, items and storage, in a guild of their own. The worlds must be of
    /// one generation. If a player here has `new_id`, the error's kind is [`ErrorKind::Duplicate`].
    pub fn copy_player(self, source: &Self, id: Guid, new_id: Guid) -> Result<Plan> {
        copy::plan(source, id, self, new_id)
    }

    /// Puts items into free slots of a player's bag. An item that the world has nowhere needs force.
    pub fn give(self, player: Guid, item: &str, count: u32) -> Result<Plan> {
        give::plan(self, player, item, count)
    }

    /// Puts a copy of a pal into a free slot of a player's box, or else of its owner's. It also returns the copy's id.
    pub fn clone_pal(self, pal: Guid, player: Option<Guid>) -> Result<(Plan, Guid)> {
        clone::plan(self, pal, player)
    }

    /// Removes the targets, and all that only they own, in one write.
    pub fn delete(self, targets: &[Target]) -> Result<Plan> {
        delete::plan(self, targets)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("World").field(&self.folder.path()).field(&self.players()).finish()
    }
}
