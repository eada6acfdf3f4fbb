use super::Status;
use crate::inputs::{self, Decoding};
use crate::preview::change_line;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::json::Plain;
use gvas_runtime::{Change, Codec, Error, Match, Save};
use std::path::{Path, PathBuf};

/// List the values that were added, removed or changed between two saves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas diff before.sav after.sav")]
pub struct Diff {
    a: PathBuf,
    b: PathBuf,
    /// Print one JSON object for each difference
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    change: &'static str,
    path: &'a str,
    old: Option<Plain<'a>>,
    new: Option<Plain<'a>>,
}

impl Diff {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let [a, b] = [&self.a, &self.b];
        let old_file = self.or_report(out, a, inputs::read(a))?;
        let new_file = self.or_report(out, b, inputs::read(b))?;
        if old_file == new_file {
            self.or_report(out, a, Decoding::Plain.read(codec, &old_file))?;
            return Ok(Status::Done);
        }
        let old = self.or_report(out, a, Decoding::Full.read(codec, &{ old_file }))?;
        let new = self.or_report(out, b, Decoding::Full.read(codec, &{ new_file }))?;
        let mut values_are_same = true;
        old.properties().diff_each(new.properties(), |change| {
            values_are_same = false;
            self.print(out, &change)
        })?;
        if values_are_same && !wrappers_differ(&old, &new) && old.encodes_to(&new.to_payload()?)? {
            return Ok(Status::Done);
        }
        if let Some((change, text)) = outside_the_values(&old, &new, values_are_same) {
            match self.json {
                true => out.line(serde_json::to_string(&Line { change, path: "", old: None, new: None })?)?,
                false => out.line(text)?,
            }
        }
        Ok(Status::No)
    }

    fn or_report<T>(&self, out: &mut Out, path: &Path, outcome: Result<T, Error>) -> Result<T, Error> {
        outcome.map_err(|error| error.in_file(path)).inspect_err(|error| {
            if self.json {
                let _ =
                    out.line(serde_json::json!({"path": path.to_string_lossy(), "error": error.to_string()}));
            }
        })
    }

    fn print(&self, out: &mut Out, change: &Change<'_>) -> Result<()> {
        let (before, after) = (change.before(), change.after());
        if !self.json {
            return Ok(out.line(change_line(
                change.path(),
                before.map(Match::value),
                after.map(Match::value),
            ))?);
        }
        let kind = match (before, after) {
            (Some(_), Some(_)) => "changed",
            (Some(_), None) => "removed",
            (None, _) => "added",
        };
        let line = Line {
            change: kind,
            path: change.path(),
            old: before.map(Plain::from),
            new: after.map(Plain::from),
        };
        Ok(out.line(serde_json::to_string(&line)?)?)
    }
}

/// Compression does not count, but data that a game keeps after the stream does.
fn wrappers_differ(old: &Save, new: &Save) -> bool {
    old.wrapper().kind() == new.wrapper().kind() && old.wrapper().suffix() != new.wrapper().suffix()
}

fn outside_the_values(old: &Save, new: &Save, values_are_same: bool) -> Option<(&'static str, &'static str)> {
    if (old.header(), old.class_name(), old.game_save_version())
        != (new.header(), new.class_name(), new.game_save_version())
    {
        Some(("header", "the headers differ; `gvas info` shows them"))
    } else if old.trailer() != new.trailer() {
        Some(("trailer", "the bytes after the properties differ"))
    } else if wrappers_differ(old, new) {
        Some(("trailer", "the bytes after the compressed stream differ"))
    } else {
        values_are_same.then_some((
            "encoding",
            "every value is the same, but their order, their tags or the bytes around them differ",
        ))
    }
}
