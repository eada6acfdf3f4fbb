//! A save that is dropped on the program, and so comes with no command.

use crate::commands::{Cli, Status};
use crate::terminal::{self, Out};
use anyhow::Result;
use clap::{CommandFactory, Parser};
use gvas_runtime::{Codec, shell_word};
use std::ffi::OsString;
use std::path::Path;

/// The arguments, if each is a file or a folder and the first is no command.
pub fn files() -> Vec<OsString> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let is_a_command = |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
    let is_a_path = |word: &OsString| Path::new(word).exists() && !word.to_string_lossy().starts_with('-');
    if arguments.iter().all(is_a_path) && !arguments.first().is_some_and(is_a_command) {
        arguments
    } else {
        Vec::new()
    }
}

/// Says what the saves are and whether they are whole, and what to try next. It writes nothing.
pub fn describe(files: &[OsString], codec: &Codec, out: &mut Out) -> Result<Status> {
    let run = |command: &str, out: &mut Out| {
        Cli::try_parse_from(["gvas", command].map(OsString::from).iter().chain(files))?.run(codec, out)
    };
    if run("info", out)? == Status::Failed {
        return Ok(Status::Failed);
    }
    out.line("")?;
    let status = run("check", out)?;
    out.line("")?;
    out.line("gvas is a program for the command line. To look inside a save or change it, open a terminal and try:")?;
    let file = files.iter().map(Path::new).find(|file| file.is_file()).unwrap_or(Path::new("FILE"));
    let file = shell_word(file);
    out.line(format_args!("  gvas show {file} --depth 2"))?;
    out.line(format_args!("  gvas find {file} gold --values"))?;
    out.line("  gvas --help")?;
    Ok(status)
}

/// Windows closes the window that it opened for the program as soon as that ends.
pub fn keep_the_window_open() {
    if cfg!(windows) && terminal::is_interactive() {
        terminal::note("Press Enter to close.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}
