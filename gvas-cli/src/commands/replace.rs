use super::Status;
use crate::inputs;
use crate::output::is_same_file;
use crate::session::{EditOptions, Session};
use crate::terminal::{self, Out};
use anyhow::{Result, bail, ensure};
use gvas_runtime::Guid;
use std::path::PathBuf;

const EXAMPLE: &str = "Example:
  gvas replace World/ --guid 00000000000000000000000000000001 8C2F1930000000000000000000000000";

/// Replace a GUID in every typed value and map key, in all the files or none
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Replace {
    /// Saves, or folders to search for *.sav
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The GUID to replace, and one that is not in use yet
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], required = true, action = clap::ArgAction::Set)]
    guid: Vec<Guid>,
    #[command(flatten)]
    edit: EditOptions,
}

impl Replace {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let old = self.guid[0];
        let new = self.guid[1];
        ensure!(old != new, "the old and the new GUID are the same");
        let files = inputs::saves_in(&self.paths)?;
        ensure!(
            !files.iter().any(|file| inputs::is_standard_stream(file)),
            "replace changes files in place, so it cannot take `-`"
        );
        let mut ready = Vec::new();
        let mut lines = Vec::new();
        for (position, file) in files.iter().enumerate() {
            if files[..position]
                .iter()
                .any(|earlier| earlier.file_name() == file.file_name() && is_same_file(earlier, file))
            {
                continue;
            }
            let mut session = Session::open(file, None)?;
            if let Some(path) = session.save.find_guid(new).first().filter(|_| !self.edit.force) {
                bail!("{}: {new} is already in use at {path}, so nothing was changed", file.display());
            }
            let replaced = session.save.replace_guid(old, new).map_err(|error| error.in_file(file))?;
            lines.push(format!("{}: {} replaced", file.display(), replaced.changed.len()));
            lines.extend(
                replaced
                    .left
                    .iter()
                    .map(|(path, count)| format!("  {count} left in undecoded bytes at {path}")),
            );
            if !replaced.changed.is_empty() {
                ready.push((session.stage(&self.edit, &replaced.changed)?, session));
            }
        }
        let status = if ready.is_empty() { Status::No } else { Status::Done };
        self.commit_all(
            ready.into_iter().filter_map(|(staged, session)| Some((staged?, session))).collect(),
        )?;
        lines.iter().try_for_each(|line| out.line(line))?;
        if status == Status::No {
            terminal::note(format_args!("no typed value is {old}"));
        }
        Ok(status)
    }

    /// Every file is already written beside its target. If one cannot be moved into place, those
    /// before it are put back.
    fn commit_all(&self, ready: Vec<(gvas_runtime::file::Staged, Session)>) -> Result<()> {
        ready.iter().try_for_each(|(staged, session)| session.require_unchanged(staged))?;
        let mut done: Vec<Session> = Vec::new();
        for (staged, session) in ready {
            if let Err(error) = self.edit.write.commit(staged) {
                done.iter().filter_map(|session| session.restore().err()).for_each(terminal::error);
                return Err(error);
            }
            done.push(session);
        }
        Ok(())
    }
}
