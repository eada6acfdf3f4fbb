//! Writing a command's result to a file or to standard output.

use crate::inputs::is_standard_stream;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::file::{Backup, Staged};
use std::io::Write;
use std::path::Path;

#[derive(clap::Args, Clone, Copy)]
pub struct WriteOptions {
    /// Say what would be done, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Make no backup of a file that is replaced
    #[arg(long)]
    pub no_backup: bool,
}

impl WriteOptions {
    pub fn backup(self) -> Backup {
        if self.no_backup { Backup::Skip } else { Backup::Keep }
    }

    pub fn write(self, target: &Path, bytes: &[u8]) -> Result<()> {
        self.stage(target, bytes)?.map_or(Ok(()), |staged| self.commit(staged))
    }

    /// `None` if nothing is left to commit: a dry run, or standard output.
    pub fn stage(self, target: &Path, bytes: &[u8]) -> Result<Option<Staged>> {
        if self.dry_run {
            terminal::note(format_args!("dry run: {} was not written", target.display()));
        } else if is_standard_stream(target) {
            let mut out = Out::new();
            out.write_all(bytes).and_then(|()| out.flush())?;
        } else {
            return Ok(Some(Staged::new(target, bytes)?));
        }
        Ok(None)
    }

    pub fn commit(self, staged: Staged) -> Result<()> {
        if let Some(backup) = staged.commit(self.backup())? {
            terminal::note(format_args!("backup: {}", backup.display()));
        }
        Ok(())
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
