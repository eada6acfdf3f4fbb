use super::Status;
use crate::inputs::{self, is_standard_stream};
use crate::output::is_same_file;
use crate::session::EditOptions;
use crate::terminal::Out;
use anyhow::{Result, ensure};
use gvas_runtime::file::{Backup, Staged};
use gvas_runtime::{Limits, Save, json};
use std::path::{Path, PathBuf};

/// Write a save as JSON that comes back byte for byte
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas to-json Slot1.sav -o Slot1.json")]
pub struct ToJson {
    file: PathBuf,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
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
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let mut save = inputs::open(&self.file)?;
        save.expand();
        match self.output.filter(|output| !is_standard_stream(output)) {
            None => json::write(&save, out)?,
            Some(output) => {
                ensure!(
                    !is_same_file(&self.file, &output),
                    "{}: the JSON would replace the save itself",
                    output.display()
                );
                // An earlier export is simply replaced, but anything else may be someone's save.
                let backup = if is_an_export(&output) { Backup::Skip } else { Backup::Keep };
                Staged::streamed(&output, |file| json::write(&save, file))?.commit(backup)?;
            }
        }
        // The process is about to end, which frees a large tree much faster.
        std::mem::forget(save);
        Ok(Status::Done)
    }
}

fn is_an_export(path: &Path) -> bool {
    const START: &[u8; 14] = b"{\n\t\"gvas_json\"";
    let mut start = [0; START.len()];
    std::fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start)).is_ok()
        && start == *START
}

impl FromJson {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !is_same_file(&self.json, &self.output),
            "{}: the save would replace the JSON itself",
            self.output.display()
        );
        let mut save = json::read(&inputs::read(&self.json)?, &Limits::default())
            .map_err(|error| error.in_file(&self.json))?;
        if let Some(staged) = self.edit.stage(&mut save, &self.json, &self.output, &[])? {
            self.edit.write.commit(staged)?;
        }
        std::mem::forget::<Save>(save);
        Ok(Status::Done)
    }
}
