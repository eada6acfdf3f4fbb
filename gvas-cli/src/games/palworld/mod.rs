//! The commands on a Palworld world.

mod check;
mod jobs;
mod lists;

use crate::commands::Status;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::palworld::HOST;
use gvas_runtime::{Codec, Game, Guid, Save};

const AFTER_HELP: &str =
    "A player is an id, its first eight digits, a Steam id, or a name that only one player has.

Examples:
  gvas palworld players MyWorld
  gvas palworld check MyWorld --fix
  gvas palworld give MyWorld Rex PalSphere 50
  gvas palworld delete MyWorld --offline-for 30d --dry-run";

/// List, check and change the players, guilds, bases and pals of a Palworld world
#[derive(clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub enum Palworld {
    Players(lists::Players),
    Guilds(lists::Guilds),
    Bases(lists::Bases),
    Pals(lists::Pals),
    Check(check::Check),
    Move(jobs::Move),
    Copy(jobs::CopyPlayer),
    Give(jobs::Give),
    Clone(jobs::ClonePal),
    Delete(jobs::Delete),
}

impl Palworld {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        match self {
            Self::Players(command) => command.run(codec, out)?,
            Self::Guilds(command) => command.run(codec, out)?,
            Self::Bases(command) => command.run(codec, out)?,
            Self::Pals(command) => command.run(codec, out)?,
            Self::Check(command) => return command.run(codec, out),
            Self::Move(command) => command.run(codec, out)?,
            Self::Copy(command) => command.run(codec, out)?,
            Self::Give(command) => command.run(codec, out)?,
            Self::Clone(command) => command.run(codec, out)?,
            Self::Delete(command) => command.run(codec, out)?,
        }
        Ok(Status::Done)
    }
}

pub fn objection_to_replacing(save: &Save, guids: &[Guid]) -> Option<&'static str> {
    let reason = "this is the id of a co-op host, which Palworld also writes as the default for every pal and wild object; \
                   to move a player, use `gvas palworld move`";
    (guids.contains(&HOST) && save.game() == Game::Palworld).then_some(reason)
}
