use super::Status;
use super::schema_import::Import;
use crate::files;
use crate::inputs;
use crate::output::{self, backup_unless, is_same_file, is_standard_output};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail, ensure};
use gvas_runtime::file::{self, Staged};
use gvas_runtime::shape::{self, Found, Generated, Shapes};
use gvas_runtime::{Codec, Mappings, Save};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Generate Rust structs from saves, and follow a game's or the engine's updates
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  gvas schema generate gvas.toml")]
pub enum Schema {
    Generate(Generate),
    Infer(Infer),
    Diff(Diff),
    Import(Import),
}

const GENERATE_EXAMPLE: &str = r#"Example, for `gvas schema generate`, in a file gvas.toml:
  format = 1
  output = "src/saves.rs"

  [[versions]]  # oldest first; each has saves, mappings or both
  name = "Early"
  saves = ["saves/early"]
  mappings = "early.usmap""#;

/// Write one Rust module that serves all the versions of a game that a gvas.toml lists
#[derive(clap::Args)]
#[command(after_help = GENERATE_EXAMPLE)]
pub struct Generate {
    /// The game's versions, and your choices. Without `output` in it, the module is printed
    #[arg(default_value = "gvas.toml")]
    config: PathBuf,
    /// Write nothing, and exit with 1 if the module is out of date
    #[arg(long)]
    check: bool,
    /// Make no backup of a file that is replaced
    #[arg(long)]
    no_backup: bool,
}

/// Print Rust structs for everything that these saves hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas schema infer Saved/SaveGames -o src/saves.rs")]
pub struct Infer {
    /// Saves, or folders to search for those
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write to this file; one that is replaced is backed up
    #[arg(short, long, value_name = "FILE.rs")]
    output: Option<PathBuf>,
    /// Write nothing, and exit with 1 if the file is out of date
    #[arg(long, requires = "output")]
    check: bool,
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
    /// From before the update: a save, a folder of saves, or a .usmap
    old: PathBuf,
    /// The same from after it
    new: PathBuf,
}

impl Schema {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        match self {
            Self::Generate(command) => command.run(codec, out),
            Self::Infer(command) => command.run(codec, out),
            Self::Diff(command) => command.run(codec, out),
            Self::Import(command) => command.run(out),
        }
    }
}

impl Generate {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let Generated { rust, output, inputs, notes, .. } = shape::generate(&self.config, codec)?;
        let config = self.config.display();
        if codec.mappings().is_some() {
            terminal::note(format_args!(
                "--mappings is not used here; each version in {config} takes `mappings = \"FILE\"`"
            ));
        }
        if !self.check {
            notes.iter().for_each(terminal::note);
        }
        match output {
            None if self.check => {
                bail!("{config}: --check compares with a file; add `output = \"src/saves.rs\"`")
            }
            None => Ok(out.write_all(rust.as_bytes()).map(|()| Status::Done)?),
            Some(target)
                if codec.finds(&target) || inputs.iter().any(|input| is_same_file(input, &target)) =>
            {
                bail!("{config}: `output` would replace {}; give it a .rs file", target.display())
            }
            Some(target) => {
                if let Some(folder) = target.parent().filter(|_| !self.check) {
                    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
                }
                update(&target, &rust, self.check, self.no_backup)
            }
        }
    }
}

impl Infer {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let files = files::saves_in(codec, &self.paths)?;
        let target = self.output.as_deref().filter(|target| !is_standard_output(target));
        if let Some(target) = target.filter(|target| files.iter().any(|file| is_same_file(file, target))) {
            bail!("{} is one of the saves; give -o a .rs file", target.display());
        }
        let rust = shape::infer(saves_among(codec, &self.paths)?)?;
        let Some(target) = target else {
            if self.check {
                bail!("--check compares with a file; give -o FILE.rs");
            }
            out.write_all(rust.as_bytes())?;
            return Ok(Status::Done);
        };
        update(target, &rust, self.check, self.no_backup)
    }
}

/// Opens one save at a time. What a folder holds beside its saves is skipped, with a note.
fn saves_among<'a>(
    codec: &'a Codec,
    paths: &[PathBuf],
) -> Result<impl Iterator<Item = gvas_runtime::Result<Save>> + use<'a>> {
    let mut all: Vec<Box<dyn Iterator<Item = gvas_runtime::Result<Save>>>> = Vec::new();
    for path in paths {
        if !path.is_dir() {
            let files = files::saves_in(codec, std::slice::from_ref(path))?;
            all.push(Box::new(files.into_iter().map(|file| inputs::open(codec, &file))));
            continue;
        }
        let mut saves = shape::saves_in(path, codec)?
            .filter_map(|found| match found.map(Found::into_save) {
                Ok(Ok((file, save))) => {
                    inputs::warn_of_newer_versions(&file, &save);
                    Some(Ok(save))
                }
                Ok(Err(why)) => {
                    terminal::note(why);
                    None
                }
                Err(error) => Some(Err(error)),
            })
            .peekable();
        ensure!(saves.peek().is_some(), "{}: no save that opens is in this folder", path.display());
        all.push(Box::new(saves));
    }
    Ok(all.into_iter().flatten())
}

/// Writes the module unless the file has it already. With `only_checks`, it says so instead.
fn update(target: &Path, rust: &str, only_checks: bool, no_backup: bool) -> Result<Status> {
    let Some(drift) = drift(target, rust)? else { return Ok(Status::Done) };
    if only_checks {
        terminal::note(format_args!(
            "{} is out of date: {drift}; run this without --check",
            target.display()
        ));
        return Ok(Status::No);
    }
    output::commit(Staged::new(target, rust.as_bytes())?, backup_unless(no_backup))?;
    Ok(Status::Done)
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

enum Side {
    Saves(Shapes),
    Mappings(Mappings),
}

impl Side {
    fn read(codec: &Codec, path: PathBuf) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("usmap")) {
            return Ok(Self::Mappings(Mappings::open(path)?));
        }
        // One save at a time, so that a folder of worlds takes no more memory than its largest.
        let mut shapes = Shapes::new();
        for save in saves_among(codec, &[path])? {
            shapes.add(&save?);
        }
        Ok(Self::Saves(shapes))
    }
}

impl Diff {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let differences = match (Side::read(codec, self.old)?, Side::read(codec, self.new)?) {
            (Side::Saves(old), Side::Saves(new)) => old.diff(&new),
            (Side::Saves(old), Side::Mappings(new)) => old.diff(&old.as_declared_by(&new)),
            (Side::Mappings(old), Side::Saves(new)) => new.as_declared_by(&old).diff(&new),
            (Side::Mappings(old), Side::Mappings(new)) => {
                Shapes::of_mappings(&old).diff(&Shapes::of_mappings(&new))
            }
        };
        differences.iter().try_for_each(|difference| out.line(difference))?;
        Ok(if differences.is_empty() { Status::Done } else { Status::No })
    }
}
