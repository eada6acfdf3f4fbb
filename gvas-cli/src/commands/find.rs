use super::{Status, note_what_packs_missed, nothing_found};
use crate::inputs;
use crate::preview::preview;
use crate::terminal::{self, Out};
use crate::{files, several};
use anyhow::Result;
use gvas_runtime::{Codec, Save};
use std::io::Write;
use std::path::{Path, PathBuf};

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
                &files::saves_in(codec, std::slice::from_ref(&self.file))?,
                out,
                |file, out| {
                    let save = inputs::open(codec, file)?;
                    let has_found = self.print(&save, out)?;
                    self.note_what_was_not_searched(file, &save);
                    if has_found { Ok(()) } else { Err(nothing_found(nothing(), file)) }
                },
            );
        }
        let save = inputs::open(codec, &self.file)?;
        let has_found = self.print(&save, out)?;
        if !has_found {
            terminal::note(format_args!("{}: {}", self.file.display(), nothing()));
            note_what_packs_missed(&self.file, &save);
        }
        out.flush()?;
        self.note_what_was_not_searched(&self.file, &save);
        inputs::skip_drop(save);
        Ok(if has_found { Status::Done } else { Status::No })
    }

    /// Bytes that nothing has decoded may hold the text as it is, and may hold it packed or as a number.
    fn note_what_was_not_searched(&self, file: &Path, save: &Save) {
        const MOST_PLACES: usize = 20;
        let census = save.census();
        let unsearched = census.undecoded_bytes() + census.byte_array_bytes;
        if unsearched == 0 {
            return;
        }
        let file = file.display();
        let places = save.find_in_undecoded_bytes(&self.text);
        for path in places.iter().take(MOST_PLACES) {
            let place =
                if path.is_empty() { "outside the properties".to_owned() } else { format!("at {path}") };
            terminal::note(format_args!("{file}: the text is in undecoded bytes {place}"));
        }
        if places.len() > MOST_PLACES {
            terminal::note(format_args!("{file}: it is in {} more such places", places.len() - MOST_PLACES));
        }
        terminal::note(format_args!(
            "{file}: {unsearched} bytes in byte arrays and opaque values could be searched only for plain text"
        ));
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
