//! Opening a save to change it, and putting it back safely.

use crate::inputs::{self, Decoding};
use crate::output::{WriteOptions, is_same_file, is_standard_output};
use crate::terminal::{self, Out};
use crate::verdicts::ProfileOptions;
use anyhow::Result;
use gvas_runtime::file::Staged;
use gvas_runtime::{Caution, Codec, Error, Save, Segment, Value};
use std::fmt::Display;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct EditOptions {
    #[command(flatten)]
    pub write: WriteOptions,
    #[command(flatten)]
    pub profile: ProfileOptions,
    /// Write even where the result is unsupported or may be inconsistent
    #[arg(long)]
    pub force: bool,
}

/// The options of a command that changes one save.
#[derive(clap::Args)]
pub struct SingleEditOptions {
    /// Write here instead of replacing the file
    #[arg(short, long)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub edit: EditOptions,
}

pub struct Session {
    codec: Codec,
    pub save: Save,
    pub source: PathBuf,
    pub target: PathBuf,
    /// The file as it was read, to notice if the game writes it meanwhile.
    bytes: Vec<u8>,
}

impl Session {
    pub fn open(codec: &Codec, source: &Path, output: Option<&Path>) -> Result<Self, Error> {
        Self::open_with(Decoding::Full, codec, source, output)
    }

    /// Decodes only what these paths lead through. Where one names a byte of an array that a pack decodes, the save is
    /// opened without the packs.
    pub fn open_for(
        paths: &[gvas_runtime::Path],
        codec: &Codec,
        source: &Path,
        output: Option<&Path>,
    ) -> Result<Self, Error> {
        let in_file = |error: Error| error.in_file(source);
        let mut session = Self::open_with(Decoding::Lazy, codec, source, output)?;
        session.save.expand_at(paths).map_err(in_file)?;
        let has_packs = session.save.packs().next().is_some();
        if has_packs && paths.iter().any(|path| names_a_decoded_byte(&session.save, path)) {
            session.save = Decoding::Expanded.read(codec, &session.bytes).map_err(in_file)?;
        }
        Ok(session)
    }

    /// A plain save is then expanded.
    pub fn open_with(
        decoding: Decoding,
        codec: &Codec,
        source: &Path,
        output: Option<&Path>,
    ) -> Result<Self, Error> {
        let bytes = inputs::read(source)?;
        let mut save = decoding.read(codec, &bytes).map_err(|error| error.in_file(source))?;
        let is_damaged = |save: &Save| save.census().opaque_bytes > 0 && !save.damage().is_empty();
        // What looks broken may be a struct that a pack has yet to decode.
        if is_damaged(&save) && (decoding != Decoding::Lazy || save.expand() == 0 || is_damaged(&save)) {
            terminal::warning(format_args!(
                "{}: this save is damaged; see `gvas check` and `gvas salvage`",
                source.display()
            ));
        }
        if save.codec().is_none() {
            save.expand();
        }
        Ok(Self {
            codec: codec.clone(),
            save,
            source: source.to_owned(),
            target: output.unwrap_or(source).to_owned(),
            bytes,
        })
    }

    /// Says what was changed, on standard error if the save itself goes to standard output.
    pub fn report(&self, out: &mut Out, line: impl Display) -> std::io::Result<()> {
        if !is_standard_output(&self.target) {
            return out.line(line);
        }
        terminal::note(line);
        Ok(())
    }

    pub fn stage(&mut self, options: &EditOptions, changed: &[gvas_runtime::Path]) -> Result<Option<Staged>> {
        let staged = options.stage(&self.codec, &mut self.save, &self.source, &self.target, changed)?;
        if let Some(staged) = staged.as_ref().filter(|_| is_same_file(&self.source, &self.target)) {
            staged.require_unchanged(&self.bytes)?;
        }
        Ok(staged)
    }

    /// The file as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Warns of what may depend on the values at these paths. Call it before they change.
    pub fn warn_of_dependents(&self, paths: &[gvas_runtime::Path]) {
        warn(&self.source, self.save.cautions(paths).iter().filter(|caution| !caution.is_a_guess()));
    }

    pub fn commit(&mut self, options: &EditOptions, changed: &[gvas_runtime::Path]) -> Result<()> {
        self.stage(options, changed)?.map_or(Ok(()), |staged| options.write.commit(staged))
    }
}

impl EditOptions {
    /// Every check that a save passes before it may replace a file.
    pub fn stage(
        &self,
        codec: &Codec,
        save: &mut Save,
        source: &Path,
        target: &Path,
        changed: &[gvas_runtime::Path],
    ) -> Result<Option<Staged>> {
        self.profile.permit(source, save, changed, self.force)?;
        if self.force {
            save.allow_resizing();
        }
        let mut encoded = save.encode().map_err(|error| error.in_file(source))?;
        // Version 1 of the JSON form has a checksum as bytes, which no edit there changes.
        if let Some(mended) = save.codec().is_none().then(|| codec.mend(save, &encoded.bytes)).flatten() {
            terminal::note(format_args!("{}: its checksum is worked out again", target.display()));
            encoded = mended.encode().map_err(|error| error.in_file(source))?;
            *save = mended;
        }
        encoded
            .warnings
            .iter()
            .for_each(|warning| terminal::warning(format_args!("{}: {warning}", target.display())));
        let verify = || save.verify(&encoded.bytes).map_err(|error| error.in_file(source));
        if self.write.dry_run || is_standard_output(target) {
            verify()?;
            return self.write.stage(target, &encoded.bytes);
        }
        // A staged file changes nothing until it is committed, so the disk can work meanwhile.
        std::thread::scope(|scope| {
            let staging = scope.spawn(|| self.write.stage(target, &encoded.bytes));
            let verified = verify();
            let staged = staging.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            verified?;
            staged
        })
    }
}

fn names_a_decoded_byte(save: &Save, path: &gvas_runtime::Path) -> bool {
    let mut segments = path.segments();
    if !matches!(segments.next_back(), Some(Segment::Element(_) | Segment::Append)) {
        return false;
    }
    let is_decoded =
        |value: &Value| matches!(value, Value::Nested(nested) if nested.content().as_array().is_none());
    let array: gvas_runtime::Path = segments.collect();
    save.properties()
        .select_lazily(&array)
        .is_ok_and(|mut found| found.any(|found| is_decoded(found.value())))
}

pub fn warn<'a>(file: &Path, cautions: impl IntoIterator<Item = &'a Caution>) {
    cautions.into_iter().for_each(|caution| terminal::warning(format_args!("{}: {caution}", file.display())));
}

/// Warns of what the game may misread where `new`, which came from JSON, takes the place of `old`.
pub fn warn_of_changes(file: &Path, old: &Save, new: &Save, changed: &[gvas_runtime::Path]) {
    warn(file, &old.cautions(changed));
    let census = new.census();
    if old.versions() != new.versions() && census.opaque_bytes + census.byte_array_bytes > 0 {
        terminal::warning(format_args!(
            "{}: the header's versions changed, but opaque values and byte arrays stay in the old format",
            file.display()
        ));
    }
}
