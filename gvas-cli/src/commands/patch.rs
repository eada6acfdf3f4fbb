use super::Status;
use crate::inputs::{self, is_standard_stream};
use crate::preview::edit_line;
use crate::session::SingleEditOptions;
use crate::terminal::{self, Out, warn};
use anyhow::{Context, Result, ensure};
use gvas_runtime::edit::SetOptions;
use gvas_runtime::{Codec, patch};
use std::path::PathBuf;

const EXAMPLE: &str = "Example:
  gvas diff before.sav after.sav --json -o changes.json
  gvas patch Other.sav changes.json";

/// Make the changes that `diff --json` lists: all of them, or none
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Patch {
    file: PathBuf,
    /// The output of `gvas diff --json`; - is standard input
    #[arg(value_name = "DIFF.json")]
    patch: PathBuf,
    /// Borrow a tag that neither the save nor the patch has from this save
    #[arg(long, value_name = "SAVE")]
    like: Option<PathBuf>,
    #[command(flatten)]
    options: SingleEditOptions,
}

impl Patch {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let reads_one_stream_twice = is_standard_stream(&self.file) && is_standard_stream(&self.patch);
        ensure!(!reads_one_stream_twice, "standard input can hold the save or the patch, but not both");
        let json = inputs::read(&self.patch)?;
        let like = self.like.as_deref().map(|like| inputs::open(codec, like)).transpose()?;
        let mut session = self.options.open(codec, &self.file, &[])?;
        let applied = session.document.change(|save, known| {
            let mut options = SetOptions::default();
            options.like = like.as_ref();
            options.known = known;
            let applied = patch::apply(save, &json, &options)?;
            let paths =
                applied.edits.iter().map(|edit| &edit.path).chain(&applied.removed).cloned().collect();
            Ok((applied, paths))
        });
        let applied = applied
            .map_err(|error| error.in_file(&self.patch))
            .with_context(|| format!("{} was not changed", self.file.display()))?;
        warn(&self.file, &applied.cautions);
        if applied.skipped > 0 {
            terminal::warning(format_args!(
                "{}: the two saves also differed outside their values, which a patch does not carry",
                self.patch.display()
            ));
        }
        let removals = applied.removed.iter().map(|path| format!("removed {path}"));
        let trailer =
            applied.has_changed_the_trailer.then(|| "replaced the bytes after the properties".to_owned());
        let lines: Vec<_> = applied.edits.iter().map(edit_line).chain(removals).chain(trailer).collect();
        if lines.is_empty() {
            terminal::note(format_args!("{}: this patch changes no value", self.patch.display()));
            if self.options.output.is_none() {
                return Ok(Status::Done);
            }
        }
        session.commit(&lines, out).map(|()| Status::Done)
    }
}
