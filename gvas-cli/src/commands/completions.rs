use super::{Cli, Status};
use crate::terminal::Out;
use anyhow::Result;
use clap::CommandFactory;
use std::io::Write;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas completions bash > ~/.local/share/bash-completion/completions/gvas")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gvas", &mut script);
        out.write_all(&script)?;
        Ok(Status::Done)
    }
}
