use super::{Status, path_error};
use crate::inputs;
use crate::terminal::Out;
use anyhow::{Result, bail};
use gvas_runtime::json::Plain;
use gvas_runtime::{
    Error, ErrorKind, Match, Path, ReadOptions, Save, Segment, Value, container, scan_stream,
};
use std::io::{Cursor, Write};
use std::path::PathBuf;

/// Print a value as JSON, one line for each match
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gvas get Slot1.sav Stats.Health\n  gvas get Slot1.sav 'Items[*].Name' --paths"
)]
pub struct Get {
    file: PathBuf,
    /// A property path, such as Items[3].Count
    property: Path,
    /// Put each match's path and a tab before it
    #[arg(long)]
    paths: bool,
    /// Write the bytes of a byte array or an opaque value
    #[arg(long, conflicts_with = "paths")]
    raw: bool,
}

impl Get {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let options = ReadOptions::default();
        let in_file = |error: Error| path_error(error, &self.file);
        let stream = inputs::seekable(&self.file);
        let is_seekable = stream.is_some();
        let mut scanned = stream.and_then(|file| scan_stream(file, &self.property, &options));
        if let Some(found) = self.unless_bytes_hide_more(&scanned) {
            return self.print(out, found, None);
        }
        let file = inputs::read(&self.file)?;
        let (wrapper, payload) = container::unwrap(&file, &options.limits).map_err(in_file)?;
        if scanned.is_none() && !(is_seekable && wrapper.is_bare()) {
            scanned = scan_stream(Cursor::new(&*payload), &self.property, &options);
        }
        if let Some(found) = self.unless_bytes_hide_more(&scanned) {
            return self.print(out, found, None);
        }

        let mut save = Save::from_payload(wrapper, &payload, &options).map_err(in_file)?;
        if scanned.is_none() {
            scanned = match save.properties().select(&self.property) {
                Ok(found) => Some(found.into_iter().map(Match::into_owned).collect()),
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) => return Err(in_file(error)),
            };
        }
        if let Some(found) = self.unless_bytes_hide_more(&scanned) {
            return self.print(out, found, None);
        }
        save.expand();
        match (save.properties().select(&self.property), scanned) {
            (Ok(found), _) => self.print(out, &found, Some(&save)),
            (Err(_), Some(bytes)) => self.print(out, &bytes, None),
            (Err(error), None) => Err(in_file(error)),
        }
    }

    /// The matches, unless they hold byte arrays whose content only the expanded save can show.
    fn unless_bytes_hide_more<'a>(
        &self,
        found: &'a Option<Vec<Match<'static>>>,
    ) -> Option<&'a [Match<'static>]> {
        found.as_deref().filter(|found| self.raw || !found.iter().any(touches_bytes))
    }

    fn print(&self, out: &mut Out, matches: &[Match<'_>], save: Option<&Save>) -> Result<Status> {
        for found in matches {
            match (found.value(), save) {
                _ if self.paths => out.fields(&[found.path(), &Plain::from(found)])?,
                _ if !self.raw => out.line(Plain::from(found))?,
                (Value::Opaque(opaque), _) => out.write_all(opaque.bytes())?,
                (Value::Nested(nested), Some(save)) => out.write_all(&nested.to_bytes(save.versions())?)?,
                (value, _) => match value.as_array().and_then(|array| array.as_bytes()) {
                    Some(bytes) => out.write_all(bytes)?,
                    None => bail!(
                        "{}: --raw needs a byte array, and {} is of type {}",
                        self.file.display(),
                        found.path(),
                        value.kind_name()
                    ),
                },
            }
        }
        Ok(Status::Done)
    }
}

/// Whether the match holds a byte array, or may be a byte of one.
fn touches_bytes(found: &Match<'_>) -> bool {
    let is_element = matches!(found.path().segments().next_back(), Some(Segment::Element(_)));
    (is_element && matches!(found.value(), Value::Byte(_))) || found.value().census().byte_array_bytes > 0
}
