use super::Status;
use crate::files;
use crate::inputs;
use crate::output::{WriteOptions, is_same_file};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail, ensure};
use gvas_runtime::{Codec, file};
use jiff::Timestamp;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "What is there now becomes the newest backup, so restoring again undoes this.

Examples:
  gvas restore Slot1.sav
  gvas restore Slot1.sav --list
  gvas restore Slot1.sav Slot1.sav.bak2
  gvas restore MyWorld";

/// Put back the newest backup of a file, or undo the last job on several files in a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Restore {
    /// A file, or a folder
    file: PathBuf,
    /// Put back this backup instead
    backup: Option<PathBuf>,
    /// List a file's backups, or a folder's jobs, newest first
    #[arg(long, conflicts_with_all = ["backup", "dry_run", "force"])]
    list: bool,
    /// Say what would be done, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace a read-only file, replace a save with a backup that is not one, or undo a job whose files have been written since
    #[arg(long)]
    force: bool,
}

impl Restore {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        ensure!(!inputs::is_standard_stream(&self.file), "standard input has no backups");
        if self.file.is_dir() {
            ensure!(
                self.backup.is_none(),
                "{}: a folder is put back by its last job, and not from one backup",
                self.file.display()
            );
            return if self.list { self.list_jobs(out) } else { self.undo_a_job(out) };
        }
        ensure!(
            !files::names_several(&self.file),
            "{}: this takes one file or one folder, and no pattern",
            self.file.display()
        );
        let backups = file::backups(&self.file)?;
        let backups: Vec<_> =
            backups.iter().map(PathBuf::as_path).filter(|backup| backup.is_file()).collect();
        let has_none = || format!("{}: this file has no backup", self.file.display());
        if self.list {
            if backups.is_empty() {
                terminal::note(has_none());
                return Ok(Status::No);
            }
            for backup in backups.iter().rev() {
                let time = written_at(backup).map(|time| format!("{time:.0}")).unwrap_or_default();
                out.fields(&[&backup.display(), &time, &backup.metadata()?.len()])?;
            }
            return Ok(Status::Done);
        }
        let backup = match &self.backup {
            Some(named) => named,
            None => newest_of(&backups).with_context(has_none)?,
        };
        self.put_back(codec, backup)?;
        out.report([format!("{}: restored from {}", self.file.display(), backup.display())]);
        Ok(Status::Done)
    }

    fn write(&self) -> WriteOptions {
        WriteOptions { dry_run: self.dry_run, no_backup: false, force: self.force }
    }

    /// A line for each file of each job, after the job's number and time.
    fn list_jobs(&self, out: &mut Out) -> Result<Status> {
        file::require_finished(&self.file).unwrap_or_else(terminal::warning);
        let jobs = file::jobs(&self.file)?;
        if jobs.is_empty() {
            terminal::note(format_args!("{}: this folder has no job that was finished", self.file.display()));
            return Ok(Status::No);
        }
        for (number, job) in jobs.iter().enumerate().rev() {
            let time = format!("{:.0}", Timestamp::try_from(job.time)?);
            job.files.iter().try_for_each(|file| out.fields(&[&(number + 1), &time, &file.display()]))?;
        }
        Ok(Status::Done)
    }

    fn undo_a_job(&self, out: &mut Out) -> Result<Status> {
        // A job that was interrupted is the last one.
        if self.write().recover(&self.file)? {
            return Ok(Status::Done);
        }
        if self.dry_run && file::require_finished(&self.file).is_err() {
            terminal::note("dry run: an interrupted job would be undone");
            return Ok(Status::Done);
        }
        let transaction = file::undo_the_last_job(&self.file, self.force)?;
        let lines: Vec<_> =
            transaction.paths().map(|path| format!("{}: as before the last job", path.display())).collect();
        if self.dry_run {
            terminal::note("dry run: nothing was written");
        }
        self.write().commit_all(transaction)?;
        out.report(lines);
        Ok(Status::Done)
    }

    fn put_back(&self, codec: &Codec, backup: &Path) -> Result<()> {
        ensure!(!is_same_file(backup, &self.file), "{}: this is the file itself", backup.display());
        let bytes = inputs::read(backup)?;
        if !self.force
            && let Err(error) = codec.from_bytes_with(&bytes, &inputs::lazily())
            && inputs::open_along(codec, &self.file, &[]).is_ok()
        {
            bail!("{}; it would replace a save that opens, which --force allows", error.in_file(backup));
        }
        self.write().write(&self.file, &bytes)
    }
}

/// The number in the name decides, since copying a folder changes the times.
fn newest_of<'a>(backups: &[&'a Path]) -> Option<&'a Path> {
    let (newest, older) = backups.split_last()?;
    if let Some(later) = older.iter().rev().find(|older| written_at(older) > written_at(newest)) {
        terminal::warning(format_args!(
            "{} has a later time than {}, which has the highest number; to put that one back, name it after the file",
            later.display(),
            newest.display()
        ));
    }
    Some(newest)
}

fn written_at(file: &Path) -> Option<Timestamp> {
    file.metadata().ok()?.modified().ok()?.try_into().ok()
}
