use super::Status;
use crate::{files, output};

use crate::session::{EditOptions, Session};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail, ensure};
use gvas_runtime::file::Staged;
use gvas_runtime::palworld::HOST;
use gvas_runtime::{Codec, Game, Guid, Replaced};

use std::fs::{self, File};
use std::path::{Path, PathBuf};

const EXAMPLE: &str = "Example:
  gvas replace Saves/ --guid 5DE00645000000000000000000000000 8C2F1930000000000000000000000000";

/// Replace a GUID in every typed value and map key, in all the files or none
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Replace {
    /// Saves, patterns such as *.sav, or folders to search for those
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The GUID to replace, and one that is not in use yet
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], required = true, action = clap::ArgAction::Set)]
    guid: Vec<Guid>,
    #[command(flatten)]
    edit: EditOptions,
}

impl Replace {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let old = self.guid[0];
        let new = self.guid[1];
        ensure!(old != new, "the old and the new GUID are the same");
        let files = files::saves_to_change(&self.paths)?;
        let mut ready = Vec::new();
        let mut lines = Vec::new();

        let mut markers = Vec::new();
        let mut in_use = None;
        let mut has_work = false;
        let mut warns_of_the_host = self.guid.contains(&HOST);
        for (done, file) in files.iter().enumerate() {
            out.progress().count_files(done, files.len());
            let mut session = Session::open(codec, file, None)?;
            if warns_of_the_host && session.save.game() == Game::Palworld {
                warns_of_the_host = false;
                terminal::warning(
                    "this is the id of a co-op host, which Palworld also writes as the default for every pal and wild object; to move a player, use `gvas palworld move`",
                );
            }
            let marker = marker_of(file, old, new);
            let places = session.save.find_guid(old);
            // A file that still has the old GUID was not replaced, whatever its marker says.
            let was_interrupted = places.is_empty() && marker.exists();
            if let Some(path) =
                session.save.find_guid(new).first().filter(|_| !self.edit.force && !was_interrupted)
            {
                in_use.get_or_insert(format!(
                    "{}: {new} is already in use at {path}, so nothing was changed",
                    file.display()
                ));
            }
            has_work |= !places.is_empty();
            if let Some(message) = in_use.as_ref().filter(|_| has_work) {
                bail!("{message}");
            }
            session.warn_of_dependents(&places);
            let replaced = session.save.replace_guid(old, new).map_err(|error| error.in_file(file))?;
            lines.extend(report(file, &replaced, was_interrupted));
            if was_interrupted || !replaced.changed.is_empty() {
                markers.push((marker, file.as_path()));
            }
            if !replaced.changed.is_empty() {
                ready.extend(session.stage(&self.edit, &replaced.changed)?);
            }
        }
        // With markers and no work, a run was killed while it took its markers away.
        if let Some(message) = in_use.filter(|_| markers.is_empty()) {
            bail!("{message}");
        }
        if !self.edit.write.dry_run {
            self.commit_marked(codec, ready, &markers)?;
        }
        lines.iter().try_for_each(|line| out.line(line))?;
        if markers.is_empty() {
            terminal::note(format_args!("no typed value is {old}"));
            return Ok(Status::No);
        }
        Ok(Status::Done)
    }

    /// Commits the files while their markers exist. A marker stays only if its file is left changed by a failure.
    fn commit_marked(&self, codec: &Codec, ready: Vec<Staged>, markers: &[(PathBuf, &Path)]) -> Result<()> {
        let mut new = markers.iter().filter(|(marker, _)| !marker.exists());
        let outcome = new
            .try_for_each(|(marker, _)| {
                File::create_new(marker).map(drop).with_context(|| marker.display().to_string())
            })
            .and_then(|()| output::commit_all(ready, self.edit.write.backup()));
        let is_replaced =
            |file: &Path| codec.open(file).is_ok_and(|save| save.find_guid(self.guid[0]).is_empty());
        for (marker, _) in markers.iter().filter(|(_, file)| outcome.is_ok() || !is_replaced(file)) {
            let _ = fs::remove_file(marker);
        }
        outcome
    }
}

/// An empty file that stands beside a save while it is being replaced. If a kill leaves it there, it tells
/// the next run that the new GUID in that save is this command's own work.
fn marker_of(file: &Path, old: Guid, new: Guid) -> PathBuf {
    let mut name = file.canonicalize().unwrap_or_else(|_| file.to_owned()).into_os_string();
    name.push(format!(".replacing-{old}-by-{new}"));
    name.into()
}

fn report(file: &Path, replaced: &Replaced, was_interrupted: bool) -> Vec<String> {
    let earlier = if was_interrupted && replaced.changed.is_empty() {
        ", since an interrupted run did that"
    } else {
        ""
    };
    let left = replaced.left.iter().map(|(path, count)| match path.is_empty() {
        true => format!("  {count} left in undecoded bytes outside the properties"),
        false => format!("  {count} left in undecoded bytes at {path}"),
    });
    [format!("{}: {} replaced{earlier}", file.display(), replaced.changed.len())]
        .into_iter()
        .chain(left)
        .collect()
}
