//! Finds the values of one file with as little decoding as will do: by a scan, then in the plain tree, then with its
//! byte arrays expanded, and last with the packs. So what a script reads as bytes stays bytes.

use super::Get;
use crate::commands::{miss, path_error};
use crate::inputs::{self, Decoding};
use crate::terminal::{self, Out, Reader};
use anyhow::{Result, bail};
use gvas_runtime::json::Plain;
use gvas_runtime::{
    Codec, Error, ErrorKind, Match, Path, ReadOptions, Save, Segment, Value, container, printable,
    scan_stream,
};
use std::borrow::Borrow;
use std::io::{Cursor, Write};

pub struct Query<'a> {
    pub get: &'a Get,
    pub codec: &'a Codec,
    pub file: &'a std::path::Path,
    pub is_the_only_file: bool,
}

impl Query<'_> {
    pub fn print(&self, out: &mut Out) -> Result<()> {
        let options = ReadOptions::default();
        if self.get.decode {
            return self.print_decoded(out, &inputs::read(self.file)?);
        }
        // A scan does not see which struct it is in, so it cannot use mappings.
        if self.codec.mappings().is_some() {
            return self.print_from_the_whole_save(out, &inputs::read(self.file)?, None);
        }
        // A scan gives all its matches at once, so it stops where they could become many.
        let segments = || self.get.property.segments();
        let is_single =
            |step: &Segment<'_>| !matches!(step, Segment::Every | Segment::Filter(..) | Segment::Compare(..));
        let start: Path = segments().take_while(is_single).collect();
        let below: Path = segments().skip_while(is_single).collect();

        let stream = inputs::seekable(self.file);
        let is_seekable = stream.is_some();
        let mut scanned = stream.and_then(|file| scan_stream(file, &start, &options));
        if self.print_scanned(out, scanned.as_deref(), &below)? {
            return Ok(());
        }
        let bytes = inputs::read(self.file)?;
        let Ok((wrapper, payload)) = container::unwrap(&bytes, &options.limits) else {
            return self.print_decoded(out, &bytes);
        };
        if scanned.is_none() && !(is_seekable && wrapper.is_bare()) {
            scanned = scan_stream(Cursor::new(&*payload), &start, &options);
            if self.print_scanned(out, scanned.as_deref(), &below)? {
                return Ok(());
            }
        }
        drop(scanned);
        // Nearly every file needs no pack to be opened, and then it need not be inflated again.
        let plain = payload
            .starts_with(b"GVAS")
            .then(|| Save::from_payload(wrapper, &payload, &options).ok())
            .flatten();
        drop(payload);
        self.print_from_the_whole_save(out, &bytes, plain)
    }

    /// Prints what `below` matches in the scanned values, unless only the whole save can answer.
    fn print_scanned(&self, out: &mut Out, scanned: Option<&[Match<'_>]>, below: &Path) -> Result<bool> {
        match scanned {
            Some(found) if below.is_empty() && !self.may_hide_more(found.iter()) => {
                self.print_matches(out, found.iter(), None)?
            }
            Some([container]) if !below.is_empty() => {
                let select = || container.select_lazily(below);
                let holds_bytes = container.value().census().byte_array_bytes > 0;
                if holds_bytes && select().is_ok_and(|found| self.may_hide_more(found)) {
                    return Ok(false);
                }
                let Ok(found) = select() else { return Ok(false) };
                self.print_matches(out, found, None)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn print_from_the_whole_save(&self, out: &mut Out, bytes: &[u8], plain: Option<Save>) -> Result<()> {
        let save = self.without_needless_packs(bytes, plain).map_err(|error| path_error(error, self.file))?;
        let Ok(found) = save.properties().select_lazily(&self.get.property) else {
            drop(save);
            return self.print_decoded(out, bytes);
        };
        self.print_matches(out, found, Some(&save))?;
        self.finish_with(save);
        Ok(())
    }

    /// The save, expanded where that lets the path show more.
    fn without_needless_packs(&self, bytes: &[u8], plain: Option<Save>) -> Result<Save, Error> {
        let path = &self.get.property;
        let read = || Decoding::Plain.read(self.codec, bytes);
        let mut save = plain.map_or_else(read, Ok)?;
        let may_hide_more = save.properties().select_lazily(path).map(|found| self.may_hide_more(found));
        match may_hide_more {
            Ok(true) => {
                save.expand_at(std::slice::from_ref(path))?;
                // A position in a byte array leads nowhere once that is expanded.
                if save.properties().select_lazily(path).is_err() {
                    return read();
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                _ = save.expand_at(std::slice::from_ref(path))?
            }
            Ok(false) | Err(_) => {}
        }
        Ok(save)
    }

    fn print_decoded(&self, out: &mut Out, bytes: &[u8]) -> Result<()> {
        let path = &self.get.property;
        let in_file = |error: Error| error.in_file(self.file);
        let mut save = Decoding::Lazy.read(self.codec, bytes).map_err(in_file)?;
        save.expand_at(std::slice::from_ref(path)).map_err(in_file)?;
        let found = save.properties().select_lazily(path).map_err(|error| miss(error, self.file, &save))?;
        self.print_matches(out, found, Some(&save))?;
        self.finish_with(save);
        Ok(())
    }

    fn finish_with(&self, save: Save) {
        if self.is_the_only_file {
            inputs::leave_to_the_end(save);
        }
    }

    /// Whether the matches hold byte arrays whose content only the expanded save can show.
    fn may_hide_more<'a>(&self, mut found: impl Iterator<Item = impl Borrow<Match<'a>>>) -> bool {
        !self.get.raw && found.any(|found| touches_bytes(found.borrow()))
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

/// Whether the match holds a byte array, or may be a byte of one.
fn touches_bytes(found: &Match<'_>) -> bool {
    let is_element = matches!(found.path().segments().next_back(), Some(Segment::Element(_)));
    (is_element && matches!(found.value(), Value::Byte(_))) || found.value().census().byte_array_bytes > 0
}
