//! Writing a command's result to a file or to standard output.

use crate::commands::Status;
use crate::inputs;
use crate::progress::Progress;
use crate::terminal::{self, Out, Reader};
use anyhow::{Result, ensure};
use gvas_runtime::file::{self, Backup, Committed, Staged, Transaction};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Copy)]
pub struct WriteOptions {
    /// Say what would be done, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Make no backup of a file that is replaced
    #[arg(long)]
    pub no_backup: bool,
    /// Go ahead where the write would be refused: if it is unsupported, may be inconsistent, loses data or replaces a read-only file
    #[arg(long)]
    pub force: bool,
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
        let Some(mut staged) = self.stage(target, bytes)? else { return Ok(()) };
        if is_same_file(source, target) {
            staged.require_unchanged(read)?;
        }
        self.commit(staged)
    }

    /// `None` if nothing is left to commit: a dry run, or standard output.
    pub fn stage(self, target: &Path, bytes: &[u8]) -> Result<Option<Staged>> {
        self.stage_with(target, bytes, || Staged::new(target, bytes))
    }

    /// The same, where `stage` puts the bytes beside the target.
    pub fn stage_with(
        self,
        target: &Path,
        bytes: &[u8],
        stage: impl FnOnce() -> gvas_runtime::Result<Staged>,
    ) -> Result<Option<Staged>> {
        if !self.force && !is_standard_output(target) {
            file::require_writable(target)?;
        }
        if self.dry_run {
            terminal::note(format_args!("dry run: {} was not written", target.display()));
        } else if is_standard_output(target) {
            let mut out = Out::standard(Progress::default());
            out.write_all(bytes).and_then(|()| out.flush())?;
        } else {
            self.recover(target)?;
            return Ok(Some(stage()?.forced(self.force)));
        }
        Ok(None)
    }

    pub fn commit(self, staged: Staged) -> Result<()> {
        commit(staged, self.backup())
    }

    pub fn commit_all(self, transaction: Transaction) -> Result<()> {
        if !self.dry_run {
            print_the_outcome(&transaction.forced(self.force).commit(self.backup())?);
        }
        Ok(())
    }

    /// Undoes an interrupted job that a file or a folder is a part of, and says whether there was one.
    pub fn recover(self, path: &Path) -> Result<bool> {
        let was_interrupted = !self.dry_run && file::recover(path)?;
        if was_interrupted {
            terminal::note(format_args!("{}: an interrupted job was undone", path.display()));
        }
        Ok(was_interrupted)
    }
}

/// The options of a command whose output can go to a file. A shell's `>` may garble it on Windows.
#[derive(clap::Args)]
pub struct ExportOptions {
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// Make no backup of a file that is replaced
    #[arg(long, requires = "output")]
    no_backup: bool,
}

impl ExportOptions {
    /// Runs `print`, and puts what it prints in the file if one is named. After an error the file is as it was.
    pub fn redirect(
        &self,
        sources: &[impl AsRef<Path>],
        out: &mut Out,
        print: impl FnOnce(&mut Out) -> Result<Status>,
    ) -> Result<Status> {
        let Some(target) = self.output.as_deref().filter(|target| !is_standard_output(target)) else {
            return print(out);
        };
        let mut gathering = Out::gathering(Reader::File, out.progress());
        let status = print(&mut gathering)?;
        let bytes = gathering.into_gathered();
        if status != Status::Done && bytes.is_empty() {
            return Ok(status);
        }
        export(sources, target, self.no_backup, |file| Ok(file.write_all(&bytes)?))?;
        // Some of several files may have failed, but exit 2 would say that nothing was written.
        Ok(status.min(Status::No))
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    inputs::is_standard_stream(path) || path == Path::new("/dev/stdout")
}

pub fn backup_unless(no_backup: bool) -> Backup {
    if no_backup { Backup::Skip } else { Backup::Keep }
}

pub fn commit(staged: Staged, backup: Backup) -> Result<()> {
    let mut committed = Committed::default();
    committed.warnings = staged.warnings().to_vec();
    committed.backups.extend(staged.commit(backup)?);
    print_the_outcome(&committed);
    Ok(())
}

pub fn print_the_outcome(committed: &Committed) {
    committed.warnings.iter().for_each(terminal::warning);
    committed.backups.iter().for_each(|backup| terminal::note(format_args!("backup: {}", backup.display())));
}

/// Writes what was taken from `sources` to a file, which must not be one of them.
pub fn export(
    sources: &[impl AsRef<Path>],
    target: &Path,
    no_backup: bool,
    write: impl FnOnce(&mut File) -> gvas_runtime::Result<()>,
) -> Result<()> {
    let is_a_source = sources.iter().any(|source| is_same_file(source.as_ref(), target));
    ensure!(!is_a_source, "{}: the output would replace the save itself", target.display());
    // These commands have no flag that would force it.
    ensure!(file::require_writable(target).is_ok(), "{}: the file is read-only", target.display());
    let staged = Staged::streamed(target, write)?;
    // An earlier export that differs may hold someone's edits.
    let backup = backup_unless(no_backup || staged.changes_nothing());
    commit(staged, backup)
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
