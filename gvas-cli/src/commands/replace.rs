use super::Status;
use crate::inputs;

use crate::session::{EditOptions, Session};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail, ensure};
use gvas_runtime::file::{Backup, Staged};
use gvas_runtime::palworld::HOST;
use gvas_runtime::{Codec, Game, Guid, Replaced};
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const EXAMPLE: &str = "Example:
  gvas replace Saves/ --guid 5DE00645000000000000000000000000 8C2F1930000000000000000000000000";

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
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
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
        let mut seen = HashSet::new();
        let mut markers = Vec::new();
        let mut in_use = None;
        let mut has_work = false;
        let mut warns_of_the_host = self.guid.contains(&HOST);
        for file in files.iter().filter(|file| file.canonicalize().map_or(true, |real| seen.insert(real))) {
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
                markers.push(marker);
            }
            if !replaced.changed.is_empty() {
                let staged = session.stage(&self.edit, &replaced.changed)?;
                ready.extend(staged.map(|staged| Ready { staged, file, old_bytes: session.into_bytes() }));
            }
        }
        // With markers and no work, a run was killed while it took its markers away.
        if let Some(message) = in_use.filter(|_| markers.is_empty()) {
            bail!("{message}");
        }
        if !self.edit.write.dry_run {
            self.commit_marked(ready, &markers)?;
        }
        lines.iter().try_for_each(|line| out.line(line))?;
        if markers.is_empty() {
            terminal::note(format_args!("no typed value is {old}"));
            return Ok(Status::No);
        }
        Ok(Status::Done)
    }

    /// Commits the files while their markers exist. Markers stay only if some file may be left changed.
    fn commit_marked(&self, ready: Vec<Ready<'_>>, markers: &[PathBuf]) -> Result<()> {
        let new: Vec<_> = markers.iter().filter(|marker| !marker.exists()).collect();
        let marked = new.iter().try_for_each(|marker| {
            File::create_new(marker).map(drop).with_context(|| marker.display().to_string())
        });
        let mut done = Vec::new();
        let outcome = marked
            .and_then(|()| ready.into_iter().try_for_each(|one| self.commit(one).map(|one| done.push(one))));
        let obsolete = match outcome {
            Ok(()) => markers.iter().collect(),
            Err(_) if take_back(&done) => new,
            Err(_) => Vec::new(),
        };
        obsolete.into_iter().for_each(|marker| drop(fs::remove_file(marker)));
        outcome
    }

    fn commit<'a>(&self, Ready { staged, file, old_bytes }: Ready<'a>) -> Result<Done<'a>> {
        self.edit.write.commit(staged)?;
        Ok(Done { file, old_bytes, written_at: modified(file) })
    }
}

/// New content that waits beside its file.
struct Ready<'a> {
    staged: Staged,
    file: &'a Path,
    old_bytes: Vec<u8>,
}

/// A file that has been replaced.
struct Done<'a> {
    file: &'a Path,
    old_bytes: Vec<u8>,
    written_at: Option<SystemTime>,
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// Puts the files back as they were, and returns whether all of them are.
fn take_back(done: &[Done<'_>]) -> bool {
    let restore = |Done { file, old_bytes, written_at }: &Done<'_>| {
        ensure!(
            modified(file) == *written_at,
            "{}: it has been written again, so it is not put back",
            file.display()
        );
        Ok(Staged::new(file, old_bytes)?.commit(Backup::Skip)?)
    };
    done.iter().filter_map(|one| restore(one).err()).map(terminal::error).count() == 0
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
