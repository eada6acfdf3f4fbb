use super::Status;
use crate::inputs;
use crate::preview::change_line;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::json::Plain;
use gvas_runtime::{Match, Save};
use std::path::PathBuf;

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
    path: String,
    old: Option<Plain<'a>>,
    new: Option<Plain<'a>>,
}

impl Diff {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let mut open = |path: &PathBuf| {
            inputs::open(path).inspect_err(|error| {
                if self.json {
                    let _ = out.line(
                        serde_json::json!({"path": path.to_string_lossy(), "error": error.to_string()}),
                    );
                }
            })
        };
        let mut old = open(&self.a)?;
        let mut new = open(&self.b)?;
        if old.encodes_to(&new.to_payload()?)? {
            return Ok(Status::Done);
        }
        old.expand();
        new.expand();
        let changes = old.properties().diff(new.properties());
        for change in &changes {
            let path = change.path();
            let kind = match (change.before(), change.after()) {
                (Some(_), Some(_)) => "changed",
                (Some(_), None) => "removed",
                (None, _) => "added",
            };
            let text = change_line(path, change.before().map(Match::value), change.after().map(Match::value));
            self.print(
                out,
                &Line {
                    change: kind,
                    path: path.to_string(),
                    old: change.before().map(Plain::from),
                    new: change.after().map(Plain::from),
                },
                &text,
            )?;
        }
        if let Some((kind, text)) = outside_the_values(&old, &new, changes.is_empty()) {
            self.print(out, &Line { change: kind, path: String::new(), old: None, new: None }, text)?;
        }
        Ok(Status::No)
    }

    fn print(&self, out: &mut Out, line: &Line<'_>, text: &str) -> Result<()> {
        Ok(if self.json { out.line(serde_json::to_string(line)?) } else { out.line(text) }?)
    }
}

fn outside_the_values(old: &Save, new: &Save, values_are_same: bool) -> Option<(&'static str, &'static str)> {
    if (old.header(), old.class_name(), old.game_save_version())
        != (new.header(), new.class_name(), new.game_save_version())
    {
        Some(("header", "the headers differ; `gvas info` shows them"))
    } else if old.trailer() != new.trailer() {
        Some(("trailer", "the bytes after the properties differ"))
    } else {
        values_are_same.then_some((
            "encoding",
            "every value is the same, but their order, their tags or the bytes around them differ",
        ))
    }
}
