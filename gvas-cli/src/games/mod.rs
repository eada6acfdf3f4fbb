//! What the command does for one game only.

mod abiotic;
mod from_steam;
mod palworld;
mod palworld_store;

pub use abiotic::{BUILT_IN_HEADER, open_to_borrow};
pub use from_steam::FromSteam;
pub use palworld::objection_to_replacing;

use crate::commands::Status;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::Codec;

/// The commands that are named after a game.
#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Palworld(palworld::Palworld),
}

impl Command {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let Self::Palworld(command) = self;
        command.run(codec, out)
    }
}
