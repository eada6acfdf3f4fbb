use super::{Status, note_what_packs_missed, nothing_found};
use crate::inputs;
use crate::preview::preview;
use crate::terminal::{self, Out};
use crate::{files, several};
use anyhow::Result;
use gvas_runtime::{Codec, Save};
use std::path::PathBuf;

/// List the paths whose name or value contains some text
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gvas find Slot1.sav money --values\n  gvas find SaveGames Rex")]
pub struct Find {
    /// A save, a folder or a quoted pattern. With the last two, each line starts with its file and a tab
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
        let nothing = || format!("no name or value contains {:?}", self.text);
        if files::names_several(&self.file) {
            return several::print_each(
                &files::saves_in(std::slice::from_ref(&self.file))?,
                out,
                |file, out| {
                    let has_found = self.print(&inputs::open(codec, file)?, out)?;
                    if has_found { Ok(()) } else { Err(nothing_found(nothing(), file)) }
                },
            );
        }
        let save = inputs::open(codec, &self.file)?;
        let has_found = self.print(&save, out)?;
        if !has_found {
            terminal::note(format_args!("{}: {}", self.file.display(), nothing()));
            let unsearched = save.census().opaque_bytes;
            if unsearched > 0 {
                terminal::note(format_args!("{unsearched} opaque bytes could not be searched"));
            }
            note_what_packs_missed(&self.file, &save);
        }
        inputs::skip_drop(save);
        Ok(if has_found { Status::Done } else { Status::No })
    }

    /// Returns whether there was a match.
    fn print(&self, save: &Save, out: &mut Out) -> Result<bool> {
        let mut has_found = false;
        save.properties().find(&self.text, |found| {
            has_found = true;
            if self.values {
                out.fields(&[found.path(), &preview(found.value())])
            } else {
                out.line(found.path())
            }
        })?;
        Ok(has_found)
    }
}
