use super::{Status, note_what_packs_missed};
use crate::inputs::Decoding;
use crate::preview::preview;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::Codec;
use std::path::PathBuf;

/// List the paths whose name or value contains some text
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas find Slot1.sav money --values")]
pub struct Find {
    file: PathBuf,
    /// Case is ignored
    #[arg(allow_negative_numbers = true)]
    text: String,
    /// Put a tab and the value after each path
    #[arg(long)]
    values: bool,
}

impl Find {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let save = Decoding::Full.open(codec, &self.file)?;
        let mut status = Status::No;
        save.properties().find(&self.text, |found| {
            status = Status::Done;
            if self.values {
                out.fields(&[found.path(), &preview(found.value())])
            } else {
                out.line(found.path())
            }
        })?;
        if status == Status::No {
            terminal::note(format_args!(
                "{}: no name or value contains {:?}",
                self.file.display(),
                self.text
            ));
            let unsearched = save.census().opaque_bytes;
            if unsearched > 0 {
                terminal::note(format_args!("{unsearched} opaque bytes could not be searched"));
            }
            note_what_packs_missed(&self.file, &save);
        }
        Ok(status)
    }
}
