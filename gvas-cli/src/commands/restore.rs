use super::Status;
use crate::files;
use crate::inputs::{self, Decoding};
use crate::output::{WriteOptions, is_same_file};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail, ensure};
use gvas_runtime::{Codec, file};
use jiff::Timestamp;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "The file as it is now becomes the newest backup, so restoring again undoes this.

Examples:
  gvas restore Slot1.sav
  gvas restore Slot1.sav --list
  gvas restore Slot1.sav Slot1.sav.bak2";

/// Put back the newest backup of a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Restore {
    file: PathBuf,
    /// Put back this backup instead
    backup: Option<PathBuf>,
    /// List the backups with their times and sizes, newest first
    #[arg(long, conflicts_with_all = ["backup", "dry_run", "force"])]
    list: bool,
    /// Say what would be done, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace a save even with a backup that is not one
    #[arg(long)]
    force: bool,
}

impl Restore {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        ensure!(!inputs::is_standard_stream(&self.file), "standard input has no backups");
        ensure!(
            !files::names_several(&self.file),
            "{}: this takes one file, and no folder or pattern",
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
        out.line(format_args!("{}: restored from {}", self.file.display(), backup.display()))?;
        Ok(Status::Done)
    }

    fn put_back(&self, codec: &Codec, backup: &Path) -> Result<()> {
        ensure!(!is_same_file(backup, &self.file), "{}: this is the file itself", backup.display());
        let bytes = inputs::read(backup)?;
        if !self.force
            && let Err(error) = Decoding::Plain.read(codec, &bytes)
            && Decoding::Plain.open(codec, &self.file).is_ok()
        {
            bail!("{}; it would replace a save that opens, which --force allows", error.in_file(backup));
        }
        WriteOptions { dry_run: self.dry_run, no_backup: false }.write(&self.file, &bytes)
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
