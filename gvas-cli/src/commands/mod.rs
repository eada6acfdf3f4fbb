//! One module for each command.

mod check;
mod completions;
mod convert;
mod copy;
mod diff;
mod edit;
mod explain;
mod find;
mod gamepass;
mod get;
mod info;
mod json;
mod matrix;
mod new;
mod patch;
mod remove;
mod replace;
mod restore;
mod salvage;
mod schema;
mod schema_import;
mod set;
mod show;
mod wrap;

use crate::games;
use crate::help::with_paths;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::{Codec, Mappings};
use std::ffi::OsString;
use std::path::Path;

/// The exit code. Of several files' results, the worst counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A save came back different, two saves differ, or a path matched nothing.
    No = 1,
    Failed = 2,
}

impl Status {
    /// A path that matches nothing is an answer.
    pub fn of(error: &anyhow::Error) -> Self {
        if error.is::<NoMatch>() { Self::No } else { Self::Failed }
    }
}

/// Inspect, check, edit and convert Unreal Engine save games (GVAS, .sav)
#[derive(clap::Parser)]
#[command(
    name = "gvas",
    version,
    after_help = with_paths("Exit codes: 0 done, 1 the answer is no, 2 failure.\nEach command's --help has an example.")
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The game's own list of its types, for true types in old maps, omitted members, enums and packages
    #[arg(long, global = true, value_name = "FILE.usmap", env = "GVAS_MAPPINGS")]
    mappings: Option<OsString>,
    /// Decode all that the packs know. This is the default
    #[arg(long, global = true, overrides_with_all = ["decode", "no_decode"])]
    decode: bool,
    /// Leave byte arrays as the engine stores them
    #[arg(long, global = true, overrides_with_all = ["decode", "no_decode"])]
    no_decode: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Info(info::Info),
    Check(check::Check),
    Show(show::Show),
    Get(get::Get),
    Find(find::Find),
    Explain(explain::Explain),
    Set(set::Set),
    Remove(remove::Remove),
    Copy(copy::Copy),
    Replace(replace::Replace),
    Edit(edit::Edit),
    Diff(diff::Diff),
    Patch(patch::Patch),
    Restore(restore::Restore),
    ToJson(json::ToJson),
    FromJson(json::FromJson),
    Convert(convert::Convert),
    Unwrap(wrap::Unwrap),
    Wrap(wrap::Wrap),
    Salvage(salvage::Salvage),
    New(new::New),
    #[command(subcommand)]
    Schema(schema::Schema),
    #[command(subcommand)]
    Gamepass(gamepass::Gamepass),
    #[command(flatten)]
    Game(games::Command),
    Matrix(matrix::Matrix),
    Completions(completions::Completions),
}

impl Command {
    /// The other commands work on headers and wrappers, so a stale `GVAS_MAPPINGS` must not stop them.
    fn reads_values(&self) -> bool {
        !matches!(
            self,
            Self::Restore(_)
                | Self::Unwrap(_)
                | Self::Wrap(_)
                | Self::Gamepass(_)
                | Self::Matrix(_)
                | Self::Completions(_)
        )
    }
}

impl Cli {
    /// The last of the two flags wins. The parser leaves both set if the command's name stands between them.
    fn keeps_byte_arrays(&self) -> bool {
        let options = std::env::args_os().take_while(|word| word != "--");
        let last = options.filter(|word| word == "--decode" || word == "--no-decode").last();
        self.no_decode && (!self.decode || last.is_some_and(|word| word == "--no-decode"))
    }

    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let codec =
            if self.keeps_byte_arrays() { codec.clone().keeping_byte_arrays() } else { codec.clone() };
        // An empty variable is how a shell says that there are none.
        let mappings = self.mappings.filter(|path| !path.is_empty() && self.command.reads_values());
        let codec = &match &mappings {
            Some(path) => codec.with_mappings(Mappings::open(path)?),
            None => codec,
        };
        match self.command {
            Command::Info(command) => command.run(codec, out),
            Command::Check(command) => command.run(codec, out),
            Command::Show(command) => command.run(codec, out),
            Command::Get(command) => command.run(codec, out),
            Command::Find(command) => command.run(codec, out),
            Command::Explain(command) => command.run(codec, out),
            Command::Set(command) => command.run(codec, out),
            Command::Remove(command) => command.run(codec, out),
            Command::Copy(command) => command.run(codec, out),
            Command::Replace(command) => command.run(codec, out),
            Command::Edit(command) => command.run(codec, out),
            Command::Diff(command) => command.run(codec, out),
            Command::Patch(command) => command.run(codec, out),
            Command::Restore(command) => command.run(codec, out),
            Command::ToJson(command) => command.run(codec, out),
            Command::FromJson(command) => command.run(codec, out),
            Command::Convert(command) => command.run(codec, out),
            Command::Unwrap(command) => command.run(codec),
            Command::Wrap(command) => command.run(codec),
            Command::Salvage(command) => command.run(codec, out),
            Command::New(command) => command.run(codec, mappings.as_deref().map(Path::new), out),
            Command::Schema(command) => command.run(codec, out),
            Command::Gamepass(command) => command.run(codec, out),
            Command::Game(command) => command.run(codec, out),
            Command::Matrix(command) => command.run(out),
            Command::Completions(command) => command.run(out),
        }
    }
}

/// Marks the error of a path that matched nothing.
#[derive(Debug)]
struct NoMatch(gvas_runtime::Error);

impl std::fmt::Display for NoMatch {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&crate::terminal::with_its_flag(&self.0))
    }
}

impl std::error::Error for NoMatch {}

/// The error from following a path in `file`.
fn path_error(error: gvas_runtime::Error, file: &Path) -> anyhow::Error {
    match error.in_file(file) {
        error if error.kind() == gvas_runtime::ErrorKind::NotFound => NoMatch(error).into(),
        error => error.into(),
    }
}

/// The error for a search that found nothing in `file`.
fn nothing_found(message: String, file: &Path) -> anyhow::Error {
    path_error(gvas_runtime::Error::new(gvas_runtime::ErrorKind::NotFound, message), file)
}

/// Says why a pack has left bytes, since what was looked for may be in them.
fn note_what_packs_missed(file: &Path, save: &gvas_runtime::Save) {
    let near_misses = save.near_misses().into_iter().map(|warning| warning.to_string());
    for why in save.misfits().first().map(ToString::to_string).into_iter().chain(near_misses) {
        crate::terminal::note(format_args!("{}: {why}", file.display()));
    }
}

/// The error from following a path, with notes on the parts of the save where no path can lead.
fn miss(error: gvas_runtime::Error, file: &Path, save: &gvas_runtime::Save) -> anyhow::Error {
    if error.kind() != gvas_runtime::ErrorKind::NotFound {
        return path_error(error, file);
    }
    note_what_packs_missed(file, save);
    let census = save.census();
    if census.properties == 0 && census.opaque_bytes > 0 {
        crate::terminal::note(format_args!(
            "{}: all that this save holds is in {} opaque bytes",
            file.display(),
            census.opaque_bytes
        ));
    }
    path_error(error, file)
}
