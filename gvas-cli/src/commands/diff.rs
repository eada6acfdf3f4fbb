use super::Status;
use crate::inputs;
use crate::output::ExportOptions;
use crate::preview::change_lines;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::{Codec, Error, OtherDifference, ReadOptions, Save, patch};
use serde_json::json;
use std::path::{Path, PathBuf};

/// List the values that were added, removed or changed between two saves
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gvas diff before.sav after.sav\n  gvas diff before.sav after.sav --json -o changes.json"
)]
pub struct Diff {
    a: PathBuf,
    b: PathBuf,
    /// Print one JSON object for each difference, which `gvas patch` can apply
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    export: ExportOptions,
}

impl Diff {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        self.export.redirect(&[&self.a, &self.b], out, |out| self.compare(codec, out))
    }

    fn compare(&self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let [a, b] = [&self.a, &self.b];
        let old_file = self.or_report(out, a, inputs::read(a))?;
        let new_file = self.or_report(out, b, inputs::read(b))?;
        if old_file == new_file {
            self.or_report(out, a, codec.from_bytes_with(&old_file, &inputs::lazily()))?;
            return Ok(Status::Done);
        }
        // A patch names an element by an id, which may lie in a byte array that is the same in both saves.
        let options = if self.json { ReadOptions::default() } else { inputs::lazily() };
        let (old, new) = read_both(&options, codec, old_file, new_file);
        let mut old = self.or_report(out, a, old)?;
        let mut new = self.or_report(out, b, new)?;
        self.or_report(out, a, old.expand_differences(&mut new))?;
        let status = self.print(out, &old, &new);
        [old, new].into_iter().for_each(inputs::skip_drop);
        status
    }

    fn or_report<T>(&self, out: &mut Out, path: &Path, outcome: Result<T, Error>) -> Result<T, Error> {
        outcome.map_err(|error| error.in_file(path)).inspect_err(|error| {
            if self.json {
                let _ = out.json(json!({"path": path.to_string_lossy(), "error": error.to_string()}));
            }
        })
    }

    fn print(&self, out: &mut Out, old: &Save, new: &Save) -> Result<Status> {
        let mut values_are_same = true;
        if self.json {
            patch::write_between(old, new, |line| {
                values_are_same = false;
                out.json(line)
            })?;
        } else {
            old.properties().diff_each(new.properties(), |change| {
                values_are_same = false;
                change_lines(&change).into_iter().try_for_each(|line| out.line(line))
            })?;
        }
        let other = old.other_difference(new, values_are_same)?;
        match other {
            Some(other) if !self.json => out.line(other)?,
            // The patch has a line of its own for the bytes after the properties.
            None | Some(OtherDifference::Trailer) => {}
            Some(other) => {
                let change = match other {
                    OtherDifference::Header => "header",
                    OtherDifference::AfterTheStream => "trailer",
                    _ => "encoding",
                };
                out.json(json!({"change": change, "path": "", "old": null, "new": null, "gvas_patch": patch::FORMAT_VERSION}))?
            }
        }
        Ok(if values_are_same && other.is_none() { Status::Done } else { Status::No })
    }
}

/// Reads the two files at the same time.
fn read_both(
    options: &ReadOptions,
    codec: &Codec,
    old: Vec<u8>,
    new: Vec<u8>,
) -> (Result<Save, Error>, Result<Save, Error>) {
    let read = |file: &[u8]| codec.from_bytes_with(file, options);
    std::thread::scope(|scope| {
        let helper =
            std::thread::Builder::new().stack_size(crate::STACK_BYTES).spawn_scoped(scope, || read(&new));
        let old = read(&{ old });
        let finished =
            helper.map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (old, finished.unwrap_or_else(|_| read(&new)))
    })
}
