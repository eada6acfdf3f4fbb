//! Finds the values of one file: by a scan where that can answer, and otherwise in the save, decoded along the path.

use super::Get;
use crate::commands::miss;
use crate::inputs;
use crate::terminal::{self, Out, Reader};
use anyhow::{Result, bail};
use gvas_runtime::json::Plain;
use gvas_runtime::{Codec, Error, Limits, Match, Path, Save, Segment, Value, printable};
use std::borrow::Borrow;
use std::io::{Cursor, Read, Seek, Write};

pub struct Query<'a> {
    pub get: &'a Get,
    pub codec: &'a Codec,
    pub file: &'a std::path::Path,
    pub is_the_only_file: bool,
}

impl Query<'_> {
    pub fn print(&self, out: &mut Out) -> Result<()> {
        let stream = inputs::seekable(self.file);
        let is_seekable = stream.is_some();
        if let Some(stream) = stream
            && self.print_scanned(out, stream)?
        {
            return Ok(());
        }
        let in_file = |error: Error| error.in_file(self.file);
        let bytes = inputs::read(self.file)?;
        let (wrapper, payload) = self.codec.unwrap(&bytes, &Limits::default()).map_err(in_file)?;
        let was_scanned = is_seekable && wrapper.is_bare();
        if !was_scanned && self.print_scanned(out, Cursor::new(&*payload))? {
            return Ok(());
        }
        let mut save = self.codec.from_payload(wrapper, &payload, &inputs::lazily()).map_err(in_file)?;
        inputs::warn_of_newer_versions(self.file, &save);
        drop(payload);
        drop(bytes);

        let path = &self.get.property;
        save.expand_at(std::slice::from_ref(path)).map_err(in_file)?;
        let found = save.properties().select_lazily(path).map_err(|error| miss(error, self.file, &save))?;
        self.print_matches(out, found, Some(&save))?;
        if self.is_the_only_file {
            inputs::skip_drop(save);
        }
        Ok(())
    }

    /// Prints what a scan finds, unless only the whole save can answer.
    fn print_scanned(&self, out: &mut Out, payload: impl Read + Seek) -> Result<bool> {
        // A scan gives all its matches at once, so it stops where they could become many.
        let segments = || self.get.property.segments();
        let is_single =
            |step: &Segment<'_>| !matches!(step, Segment::Every | Segment::Filter(..) | Segment::Compare(..));
        let start: Path = segments().take_while(is_single).collect();
        let below: Path = segments().skip_while(is_single).collect();

        let codec = if self.get.raw { &self.codec.clone().keeping_byte_arrays() } else { self.codec };
        match codec.scan(payload, &start, &Limits::default()).as_deref() {
            Some(found) if below.is_empty() => self.print_matches(out, found.iter(), None)?,
            Some([container]) => {
                let Ok(found) = container.select_lazily(&below) else { return Ok(false) };
                self.print_matches(out, found, None)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn print_matches<'a>(
        &self,
        out: &mut Out,
        matches: impl Iterator<Item = impl Borrow<Match<'a>>>,
        save: Option<&Save>,
    ) -> Result<()> {
        for found in matches {
            let found = found.borrow();
            if self.get.paths {
                out.label(found.path())?;
            }
            match (self.get.raw, self.get.text) {
                (true, _) => self.print_raw(out, found, save)?,
                // In a file of its own, a text has no terminal to act on, and keeps its line breaks.
                (_, true) if out.reader() == Reader::File => writeln!(out, "{}", Plain::from(found).text())?,
                (_, true) => self.print_text(out, found)?,
                _ => out.json(Plain::from(found))?,
            }
        }
        Ok(())
    }

    fn print_text(&self, out: &mut Out, found: &Match<'_>) -> Result<()> {
        let text = Plain::from(found).text();
        if found.value().as_str().is_some() && printable(&text) != text {
            terminal::warning(format_args!(
                "{}: {}: control characters are escaped, so `set` would not take this back; JSON keeps them",
                self.file.display(),
                found.path()
            ));
        }
        Ok(out.line(text)?)
    }

    fn print_raw(&self, out: &mut Out, found: &Match<'_>, save: Option<&Save>) -> Result<()> {
        match (found.value(), save) {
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
        Ok(())
    }
}
