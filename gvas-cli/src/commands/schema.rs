use super::Status;
use super::schema_import::Import;
use crate::inputs::{self, Decoding};
use crate::output::{self, backup_unless, is_same_file, is_standard_output, with_its_warnings};
use crate::terminal::{self, Out};
use anyhow::{Result, bail};
use gvas_runtime::Codec;
use gvas_runtime::file::{self, Staged};
use gvas_runtime::shape::Shapes;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Generate Rust structs from saves, and follow a game's or the engine's updates
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  gvas schema infer Saved/SaveGames -o src/saves.rs")]
pub enum Schema {
    Infer(Infer),
    Diff(Diff),
    Import(Import),
}

/// Print Rust structs for everything that these saves hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas schema infer Saved/SaveGames -o src/saves.rs")]
pub struct Infer {
    /// Saves, or folders to search for *.sav
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write to this file; one that is replaced is backed up
    #[arg(short, long, value_name = "FILE.rs")]
    output: Option<PathBuf>,
    /// Write nothing, and exit with 1 if the file is out of date
    #[arg(long, requires = "output")]
    check: bool,
    /// Also give structs for all that the packs decode
    #[arg(long)]
    decode: bool,
    /// Make no backup of a file that is replaced
    #[arg(long)]
    no_backup: bool,
}

/// List the versions that changed, and the properties added, removed, retyped or renamed
#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if anything changed.\n\nExample:\n  gvas schema diff saves-1.0 saves-1.1"
)]
pub struct Diff {
    /// A save from before the update, or a folder of them
    old: PathBuf,
    /// The same from after it
    new: PathBuf,
    /// Also compare all that the packs decode
    #[arg(long)]
    decode: bool,
}

impl Schema {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        match self {
            Self::Infer(command) => command.run(codec, out),
            Self::Diff(command) => command.run(codec, out),
            Self::Import(command) => command.run(out),
        }
    }
}

/// One save at a time, so that a folder of worlds takes no more memory than its largest.
fn shapes_of(codec: &Codec, files: &[PathBuf], decode: bool) -> Result<Shapes> {
    let decoding = if decode { Decoding::Full } else { Decoding::Plain };
    let mut shapes = Shapes::new();
    for file in files {
        shapes.add(&decoding.open(codec, file)?);
    }
    Ok(shapes)
}

impl Infer {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let files = inputs::saves_in(&self.paths)?;
        let target = self.output.as_deref().filter(|target| !is_standard_output(target));
        if let Some(target) = target.filter(|target| files.iter().any(|file| is_same_file(file, target))) {
            bail!("{} is one of the saves; give -o a .rs file", target.display());
        }
        let rust = shapes_of(codec, &files, self.decode)?.to_rust();
        let Some(target) = target else {
            if self.check {
                bail!("--check compares with a file; give -o FILE.rs");
            }
            out.write_all(rust.as_bytes())?;
            return Ok(Status::Done);
        };
        let Some(drift) = drift(target, &rust)? else { return Ok(Status::Done) };
        if self.check {
            terminal::note(format_args!(
                "{} is out of date: {drift}; run this without --check",
                target.display()
            ));
            return Ok(Status::No);
        }
        output::commit(
            with_its_warnings(Staged::new(target, rust.as_bytes())?, target),
            backup_unless(self.no_backup),
        )?;
        Ok(Status::Done)
    }
}

/// Where the file departs from `rust`. Line endings do not count, since Git may change them.
fn drift(target: &Path, rust: &str) -> Result<Option<String>> {
    if !target.is_file() {
        return Ok(Some("it does not exist".to_owned()));
    }
    let bytes = file::read(target)?;
    let old = String::from_utf8_lossy(&bytes);
    let shared = old.lines().zip(rust.lines()).take_while(|(old, new)| old == new).count();
    Ok((!old.lines().eq(rust.lines())).then(|| format!("line {} differs", shared + 1)))
}

impl Diff {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let [old, new] =
            [self.old, self.new].map(|side| shapes_of(codec, &inputs::saves_in(&[side])?, self.decode));
        let differences = old?.diff(&new?);
        differences.iter().try_for_each(|difference| out.line(difference))?;
        Ok(if differences.is_empty() { Status::Done } else { Status::No })
    }
}
