use super::{Status, path_error};
use crate::inputs;
use crate::terminal::Out;
use anyhow::{Result, bail};
use gvas_runtime::json::Plain;
use gvas_runtime::{Error, ErrorKind, Match, Path, ReadOptions, Save, Value, container, scan, scan_stream};
use std::io::Write;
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
        // Only byte arrays need the whole save, to see what is inside them.
        let suffices = |found: &[Match<'_>]| self.raw || !found.iter().any(touches_bytes);
        let (options, in_file) = (ReadOptions::default(), |error: Error| path_error(error, &self.file));
        let streamed =
            inputs::seekable(&self.file).and_then(|file| scan_stream(file, &self.property, &options));
        if let Some(found) = &streamed
            && suffices(found)
        {
            return self.print(out, found, None);
        }
        let file = inputs::read(&self.file)?;
        let (wrapper, payload) = container::unwrap(&file, &options.limits).map_err(in_file)?;
        // Any other payload could be taken for a second wrapper.
        let bare = if payload.starts_with(b"GVAS") { &*payload } else { &file };
        let scanned = match streamed.map_or_else(|| scan(bare, &self.property, &options), Ok) {
            Ok(found) if suffices(&found) => return self.print(out, &found, None),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(in_file(error)),
            scanned => scanned,
        };
        let mut save = Save::from_payload(wrapper, &payload, &options).map_err(in_file)?;
        save.expand();
        match (save.properties().select(&self.property), scanned) {
            (Ok(found), _) => self.print(out, &found, Some(&save)),
            (Err(_), Ok(bytes)) => self.print(out, &bytes, None),
            (Err(error), Err(_)) => Err(in_file(error)),
        }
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
    let is_element = matches!(found.value(), Value::Byte(_)) && found.path().to_string().ends_with(']');
    is_element || found.value().census().byte_array_bytes > 0
}
