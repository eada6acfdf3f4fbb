//! Writing a command's result to a file or to standard output.

use crate::inputs;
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
        backup_unless(self.no_backup)
    }

    pub fn write(self, target: &Path, bytes: &[u8]) -> Result<()> {
        self.stage(target, bytes)?.map_or(Ok(()), |staged| self.commit(staged))
    }

    /// The same where `target` may be `source`, which held `read` and must not have changed since.
    pub fn write_from(self, source: &Path, read: &[u8], target: &Path, bytes: &[u8]) -> Result<()> {
        let Some(staged) = self.stage(target, bytes)? else { return Ok(()) };
        if is_same_file(source, target) {
            staged.require_unchanged(read)?;
        }
        self.commit(staged)
    }

    /// `None` if nothing is left to commit: a dry run, or standard output.
    pub fn stage(self, target: &Path, bytes: &[u8]) -> Result<Option<Staged>> {
        if self.dry_run {
            terminal::note(format_args!("dry run: {} was not written", target.display()));
        } else if is_standard_output(target) {
            let mut out = Out::new();
            out.write_all(bytes).and_then(|()| out.flush())?;
        } else {
            return Ok(Some(with_its_warnings(Staged::new(target, bytes)?, target)));
        }
        Ok(None)
    }

    pub fn commit(self, staged: Staged) -> Result<()> {
        commit(staged, self.backup())
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    inputs::is_standard_stream(path) || path == Path::new("/dev/stdout")
}

pub fn backup_unless(no_backup: bool) -> Backup {
    if no_backup { Backup::Skip } else { Backup::Keep }
}

/// Prints what the user should know about replacing `target`.
pub fn with_its_warnings(staged: Staged, target: &Path) -> Staged {
    staged
        .warnings()
        .iter()
        .for_each(|warning| terminal::warning(format_args!("{}: {warning}", target.display())));
    staged
}

pub fn commit(staged: Staged, backup: Backup) -> Result<()> {
    if let Some(backup) = staged.commit(backup)? {
        terminal::note(format_args!("backup: {}", backup.display()));
    }
    Ok(())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
