//! One module for each command.

mod check;
mod completions;
mod gamepass;
mod info;
mod matrix;
mod salvage;
mod schema;
mod schema_import;
mod wrap;

use crate::terminal::Out;
use anyhow::Result;
use std::io::Write;

/// The exit code. Of several files' results, the worst counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A save came back different, two saves differ, or a path matched nothing.
    No = 1,
    Failed = 2,
}

/// Inspect, check, edit and convert Unreal Engine save games (GVAS, .sav)
#[derive(clap::Parser)]
#[command(
    name = "gvas",
    version,
    after_help = "Exit codes: 0 done, 1 the answer is no, 2 failure.\nEach command's --help has an example."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Info(info::Info),
    Check(check::Check),
    Unwrap(wrap::Unwrap),
    Wrap(wrap::Wrap),
    Salvage(salvage::Salvage),
    #[command(subcommand)]
    Schema(schema::Schema),
    #[command(subcommand)]
    Gamepass(gamepass::Gamepass),
    Matrix(matrix::Matrix),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let out = &mut Out::new();
        let status = match self.command {
            Command::Info(command) => command.run(out),
            Command::Check(command) => command.run(out),
            Command::Unwrap(command) => command.run(),
            Command::Wrap(command) => command.run(),
            Command::Salvage(command) => command.run(out),
            Command::Schema(command) => command.run(out),
            Command::Gamepass(command) => command.run(out),
            Command::Matrix(command) => command.run(out),
            Command::Completions(command) => command.run(out),
        };
        out.flush()?;
        status
    }
}
