use super::Status;
use crate::inputs;
use crate::output::{self, is_same_file, is_standard_output};
use crate::session::EditOptions;
use crate::terminal::{Out, warn};
use anyhow::{Result, ensure};

use gvas_runtime::{Codec, Document, Limits, Save, json};
use std::path::{Path, PathBuf};

/// Write a save as JSON that comes back byte for byte
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas to-json Slot1.sav -o Slot1.json")]
pub struct ToJson {
    file: PathBuf,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// Make no backup of a file that is replaced
    #[arg(long)]
    no_backup: bool,
}

/// Turn the JSON form back into a save
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas from-json Slot1.json -o Slot1.sav")]
pub struct FromJson {
    json: PathBuf,
    /// Where to write the save
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    edit: EditOptions,
}

impl ToJson {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let save = inputs::open(codec, &self.file)?;
        match self.output.filter(|output| !is_standard_output(output)) {
            None => out.stream_json(|stream| json::write(&save, stream))?,
            Some(output) => {
                output::export(&[&self.file], &output, self.no_backup, |file| json::write(&save, file))?
            }
        }
        inputs::skip_drop(save);
        Ok(Status::Done)
    }
}

impl FromJson {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        ensure!(
            !is_same_file(&self.json, &self.output),
            "{}: the save would replace the JSON itself",
            self.output.display()
        );
        let mut save = json::read_with(&inputs::read(&self.json)?, &Limits::default(), codec)
            .map_err(|error| error.in_file(&self.json))?;
        warn_beside_the_old_save(codec, &self.output, &mut save);
        let document = Document::of_import(save, self.edit.profile.load()?);
        self.edit.session(document, &self.json, &self.output).commit(&[], out).map(|()| Status::Done)
    }
}

/// Only the save that is replaced can show what the JSON has changed.
fn warn_beside_the_old_save(codec: &Codec, file: &Path, new: &mut Save) {
    let old = file.is_file().then(|| inputs::open(codec, file).ok()).flatten();
    if let Some(old) = old.filter(|old| old.class_name() == new.class_name()) {
        // The JSON may have a byte array as bytes, where the old save has it decoded.
        new.expand();
        let changed: Vec<_> =
            old.properties().diff(new.properties()).iter().map(|change| change.path().clone()).collect();
        warn(file, &old.cautions(&changed));
    }
}
