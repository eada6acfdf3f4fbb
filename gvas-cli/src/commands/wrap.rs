use super::Status;
use crate::output::{WriteOptions, is_same_file};
use crate::{inputs, terminal};
use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use gvas_runtime::container::Wrapper;
use gvas_runtime::{Codec, Limits};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A game may or may not compress its database, and one recipe must serve for both.
const SQLITE: &[u8] = b"SQLite format 3\0";

/// Take the compression and any game header off a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas unwrap Level.sav -o Level.gvas")]
pub struct Unwrap {
    file: PathBuf,
    /// Where to write the bare stream
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    write: WriteOptions,
}

/// Put a bare stream into a wrapper
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gvas wrap Level.gvas --as plz2 -o Level.sav\n  gvas wrap edited.db --like original.bin -o edited.bin"
)]
pub struct Wrap {
    file: PathBuf,
    /// The kind of wrapper
    #[arg(long = "as", value_name = "KIND", required_unless_present = "like", ignore_case = true, value_parser = kinds())]
    kind: Option<String>,
    /// Copy the wrapper of this file, with all its settings
    #[arg(long, value_name = "FILE", conflicts_with = "kind")]
    like: Option<PathBuf>,
    /// Where to write the wrapped file
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    write: WriteOptions,
}

fn kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(Codec::built_in().wrappers().map(|wrapper| wrapper.name()))
}

fn unwrap<'a>(codec: &Codec, path: &Path, file: &'a [u8]) -> Result<(Wrapper, Cow<'a, [u8]>)> {
    let with = |codec: &Codec| codec.unwrap(file, &Limits::default()).map_err(|error| error.in_file(path));
    let found = with(codec)?;
    // To a pack for a whole file, an archive is only a field. It can still be taken off as any other is.
    Ok(if found.0.is_bare() { with(&Codec::new()).unwrap_or(found) } else { found })
}

impl Unwrap {
    pub fn run(self, codec: &Codec) -> Result<Status> {
        let file = inputs::read(&self.file)?;
        let (wrapper, payload) = unwrap(codec, &self.file, &file)?;
        if !wrapper.is_bare() {
            terminal::note(format_args!("wrapper: {}", wrapper.name()));
            leave_kept_bytes(&self.file, &wrapper, &self.output, self.write)?;
        } else if let (false, Err(error)) = (
            file.starts_with(b"GVAS") || file.starts_with(SQLITE),
            codec.from_bytes_with(&file, &inputs::lazily()),
        ) {
            bail!("{}: it has no known wrapper, and is {}", self.file.display(), error.message());
        } else {
            terminal::note(format_args!("{} has no wrapper", self.file.display()));
        }
        self.write.write_from(&self.file, &file, &self.output, &payload).map(|()| Status::Done)
    }
}

impl Wrap {
    pub fn run(self, codec: &Codec) -> Result<Status> {
        let file = inputs::read(&self.file)?;
        ensure!(!file.is_empty(), "{}: the file is empty, so there is nothing to wrap", self.file.display());
        // A file that is wrapped already changes its wrapper instead of gaining a second.
        let (old, payload) = unwrap(codec, &self.file, &file)?;
        let wrapper = match &self.like {
            Some(other) => unwrap(codec, other, &inputs::read(other)?)?.0,
            None => codec.wrapper(self.kind.as_deref().unwrap_or_default())?,
        };
        if (old.prefix(), old.suffix()) != (wrapper.prefix(), wrapper.suffix()) {
            leave_kept_bytes(&self.file, &old, &self.output, self.write)?;
        }
        let encoded = wrapper.wrap(&payload)?;
        ensure!(
            unwrap(codec, &self.output, &encoded.bytes)?.1 == payload,
            "the output does not unwrap to the input, so it was not written"
        );
        encoded.warnings.iter().for_each(terminal::warning);
        self.write.write_from(&self.file, &file, &self.output, &encoded.bytes).map(|()| Status::Done)
    }
}

/// The game's own bytes in a wrapper are not in the output. They are lost if that replaces the only file which has them.
fn leave_kept_bytes(file: &Path, wrapper: &Wrapper, output: &Path, write: WriteOptions) -> Result<()> {
    let kept = wrapper.prefix().len() + wrapper.suffix().len();
    if kept == 0 {
        return Ok(());
    }
    let left_out = format!("{}: {kept} bytes of the game's own are not in the output", file.display());
    ensure!(write.force || !is_same_file(file, output), "{left_out}; write to another file, or give --force");
    terminal::warning(format_args!("{left_out}; `gvas wrap --like` this file puts them back"));
    Ok(())
}
