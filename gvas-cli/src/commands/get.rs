use super::{Status, miss, path_error};
use crate::inputs::{self, Decoding};
use crate::terminal::Out;
use anyhow::{Result, bail};
use gvas_runtime::json::Plain;
use gvas_runtime::{
    Codec, Error, ErrorKind, Match, Path, ReadOptions, Save, Segment, Value, container, scan_stream,
};
use std::borrow::Borrow;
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
    /// Open all that the packs know, also where the path does not lead into it
    #[arg(long, conflicts_with = "raw")]
    decode: bool,
}

impl Get {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let options = ReadOptions::default();
        if self.decode {
            self.print_decoded(codec, out, &inputs::read(&self.file)?)?;
            return Ok(Status::Done);
        }
        // A scan does not see which struct it is in, so it cannot use mappings.
        if codec.mappings().is_some() {
            return self.print_from_the_whole_save(codec, out, &inputs::read(&self.file)?);
        }
        // A scan gives all its matches at once, so it stops where they could become many.
        let segments = || self.property.segments();
        let is_single = |step: &Segment<'_>| !matches!(step, Segment::Every | Segment::Filter(..));
        let start: Path = segments().take_while(is_single).collect();
        let below: Path = segments().skip_while(is_single).collect();

        let stream = inputs::seekable(&self.file);
        let is_seekable = stream.is_some();
        let mut scanned = stream.and_then(|file| scan_stream(file, &start, &options));
        if self.print_scanned(out, scanned.as_deref(), &below)? {
            return Ok(Status::Done);
        }
        let file = inputs::read(&self.file)?;
        let Ok((wrapper, payload)) = container::unwrap(&file, &options.limits) else {
            return self.print_decoded(codec, out, &file).map(|()| Status::Done);
        };
        if scanned.is_none() && !(is_seekable && wrapper.is_bare()) {
            scanned = scan_stream(Cursor::new(&*payload), &start, &options);
            if self.print_scanned(out, scanned.as_deref(), &below)? {
                return Ok(Status::Done);
            }
        }
        drop(scanned);
        drop((wrapper, payload));
        self.print_from_the_whole_save(codec, out, &file)
    }

    fn print_from_the_whole_save(&self, codec: &Codec, out: &mut Out, file: &[u8]) -> Result<Status> {
        if !self.print_from_the_tree(out, || Decoding::Plain.read(codec, file))? {
            self.print_decoded(codec, out, file)?;
        }
        Ok(Status::Done)
    }

    /// Prints what `below` matches in the scanned values, unless only the whole save can answer.
    fn print_scanned(&self, out: &mut Out, scanned: Option<&[Match<'_>]>, below: &Path) -> Result<bool> {
        match scanned {
            Some(found) if below.is_empty() && !self.may_hide_more(found.iter()) => {
                self.print(out, found.iter(), None)?
            }
            Some([container]) if !below.is_empty() => {
                let select = || container.select_lazily(below);
                let holds_bytes = container.value().census().byte_array_bytes > 0;
                if holds_bytes && select().is_ok_and(|found| self.may_hide_more(found)) {
                    return Ok(false);
                }
                let Ok(found) = select() else { return Ok(false) };
                self.print(out, found, None)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Prints what the path matches where packs have decoded nothing that they need not. False if that is nothing.
    fn print_from_the_tree(&self, out: &mut Out, read: impl Fn() -> Result<Save, Error>) -> Result<bool> {
        let in_file = |error: Error| path_error(error, &self.file);
        let mut save = read().map_err(in_file)?;
        let may_hide_more =
            save.properties().select_lazily(&self.property).map(|found| self.may_hide_more(found));
        match may_hide_more {
            Ok(false) => {}
            Ok(true) => {
                save.expand();
                // A position in a byte array leads nowhere once that is expanded.
                if save.properties().select_lazily(&self.property).is_err() {
                    save = read().map_err(in_file)?;
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => _ = save.expand(),
            Err(_) => return Ok(false),
        }
        let Ok(found) = save.properties().select_lazily(&self.property) else { return Ok(false) };
        self.print(out, found, Some(&save)).map(|()| true)
    }

    fn print_decoded(&self, codec: &Codec, out: &mut Out, file: &[u8]) -> Result<()> {
        let save = codec.from_bytes(file).map_err(|error| error.in_file(&self.file))?;
        let found = save
            .properties()
            .select_lazily(&self.property)
            .map_err(|error| miss(error, &self.file, &save))?;
        self.print(out, found, Some(&save))
    }

    /// Whether the matches hold byte arrays whose content only the expanded save can show.
    fn may_hide_more<'a>(&self, mut found: impl Iterator<Item = impl Borrow<Match<'a>>>) -> bool {
        !self.raw && found.any(|found| touches_bytes(found.borrow()))
    }

    fn print<'a>(
        &self,
        out: &mut Out,
        matches: impl Iterator<Item = impl Borrow<Match<'a>>>,
        save: Option<&Save>,
    ) -> Result<()> {
        for found in matches {
            let found = found.borrow();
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
        Ok(())
    }
}

/// Whether the match holds a byte array, or may be a byte of one.
fn touches_bytes(found: &Match<'_>) -> bool {
    let is_element = matches!(found.path().segments().next_back(), Some(Segment::Element(_)));
    (is_element && matches!(found.value(), Value::Byte(_))) || found.value().census().byte_array_bytes > 0
}
