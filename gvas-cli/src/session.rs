//! Opening a save to change it, and putting it back safely.

use crate::inputs::{self, is_standard_stream};
use crate::output::{WriteOptions, is_same_file};
use crate::terminal::{self, Out};
use crate::verdicts::ProfileOptions;
use anyhow::Result;
use gvas_runtime::file::{Backup, Staged};
use gvas_runtime::{Error, Save};
use std::fmt::Display;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct EditOptions {
    #[command(flatten)]
    pub write: WriteOptions,
    #[command(flatten)]
    pub profile: ProfileOptions,
    /// Write even where the result is unsupported or may be inconsistent
    #[arg(long)]
    pub force: bool,
}

/// The options of a command that changes one save.
#[derive(clap::Args)]
pub struct SingleEditOptions {
    /// Write here instead of replacing the file
    #[arg(short, long)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub edit: EditOptions,
}

pub struct Session {
    pub save: Save,
    pub source: PathBuf,
    pub target: PathBuf,
    /// The file as it was read, to notice if the game writes it meanwhile.
    bytes: Vec<u8>,
}

impl Session {
    pub fn open(source: &Path, output: Option<&Path>) -> Result<Self, Error> {
        let bytes = inputs::read(source)?;
        let mut save = Save::from_bytes(&bytes).map_err(|error| error.in_file(source))?;
        save.expand();
        Ok(Self { save, source: source.to_owned(), target: output.unwrap_or(source).to_owned(), bytes })
    }

    /// Says what was changed, on standard error if the save itself goes to standard output.
    pub fn report(&self, out: &mut Out, line: impl Display) -> std::io::Result<()> {
        if !is_standard_stream(&self.target) {
            return out.line(line);
        }
        terminal::note(line);
        Ok(())
    }

    pub fn stage(&mut self, options: &EditOptions, changed: &[gvas_runtime::Path]) -> Result<Option<Staged>> {
        let staged = options.stage(&mut self.save, &self.source, &self.target, changed)?;
        staged.iter().try_for_each(|staged| self.require_unchanged(staged))?;
        Ok(staged)
    }

    pub fn require_unchanged(&self, staged: &Staged) -> Result<(), Error> {
        if is_same_file(&self.source, &self.target) { staged.require_unchanged(&self.bytes) } else { Ok(()) }
    }

    /// Puts back the file as it was read.
    pub fn restore(&self) -> Result<(), Error> {
        Staged::new(&self.source, &self.bytes)?.commit(Backup::Skip).map(drop)
    }

    pub fn commit(&mut self, options: &EditOptions, changed: &[gvas_runtime::Path]) -> Result<()> {
        self.stage(options, changed)?.map_or(Ok(()), |staged| options.write.commit(staged))
    }
}

impl EditOptions {
    /// Every check that a save passes before it may replace a file.
    pub fn stage(
        &self,
        save: &mut Save,
        source: &Path,
        target: &Path,
        changed: &[gvas_runtime::Path],
    ) -> Result<Option<Staged>> {
        self.profile.permit(source, save, changed, self.force)?;
        if self.force {
            save.allow_resizing();
        }
        let encoded = save.encode().map_err(|error| error.in_file(source))?;
        encoded
            .warnings
            .iter()
            .for_each(|warning| terminal::warning(format_args!("{}: {warning}", target.display())));
        let verify = || save.verify(&encoded.bytes).map_err(|error| error.in_file(source));
        if self.write.dry_run || is_standard_stream(target) {
            verify()?;
            return self.write.stage(target, &encoded.bytes);
        }
        // A staged file changes nothing until it is committed, so the disk can work meanwhile.
        std::thread::scope(|scope| {
            let staging = scope.spawn(|| self.write.stage(target, &encoded.bytes));
            let verified = verify();
            let staged = staging.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            verified?;
            staged
        })
    }
}
