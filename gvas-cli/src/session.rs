//! Opening a save to change it, and putting it back safely.

use crate::output::{WriteOptions, is_same_file, is_standard_output};
use crate::profiles::ProfileOptions;
use crate::terminal::{self, Out, warn};
use crate::{files, inputs};
use anyhow::Result;
use gvas_runtime::file::{self, Staged};
use gvas_runtime::{Codec, Document, Save};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct EditOptions {
    #[command(flatten)]
    pub write: WriteOptions,
    #[command(flatten)]
    pub profile: ProfileOptions,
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

/// A save that was opened to be changed, and where it will be written.
pub struct Session<'a> {
    pub document: Document,
    pub source: PathBuf,
    pub target: PathBuf,
    options: &'a EditOptions,
}

impl SingleEditOptions {
    /// Opens a save as [`EditOptions::open`] does, to write it where `-o` says.
    pub fn open(&self, codec: &Codec, source: &Path, paths: &[gvas_runtime::Path]) -> Result<Session<'_>> {
        self.edit.open(codec, source, self.output.as_deref().unwrap_or(source), paths)
    }
}

impl EditOptions {
    /// Opens a save, and decodes what these paths lead through. With no paths, it decodes all of the save.
    pub fn open(
        &self,
        codec: &Codec,
        source: &Path,
        target: &Path,
        paths: &[gvas_runtime::Path],
    ) -> Result<Session<'_>> {
        let mut save = if source.is_file() && files::why_not_a_save(source).is_none() {
            if is_same_file(source, target) && !self.write.dry_run {
                self.write.recover(source)?;
            } else {
                file::require_finished(source).unwrap_or_else(terminal::warning);
            }
            // A save that the library has opened knows its file, and is not written over a later one.
            codec
                .open_with(source, &inputs::lazily())
                .inspect(|save| inputs::warn_of_newer_versions(source, save))?
        } else {
            inputs::open_along(codec, source, &[])?
        };
        let whole = [gvas_runtime::Path::new()];
        save.expand_at(if paths.is_empty() { &whole } else { paths })
            .map_err(|error| error.in_file(source))?;
        // What looks broken may be a struct that a pack has yet to decode.
        if !save.damage().is_empty() && (save.expand() == 0 || !save.damage().is_empty()) {
            terminal::warning(format_args!(
                "{}: this save is damaged; see `gvas check` and `gvas salvage`",
                source.display()
            ));
        }
        Ok(self.session(Document::new(save, self.profile.load()?), source, target))
    }

    pub fn session(&self, document: Document, source: &Path, target: &Path) -> Session<'_> {
        Session { document, source: source.to_owned(), target: target.to_owned(), options: self }
    }
}

impl Session<'_> {
    pub fn save(&self) -> &Save {
        self.document.save()
    }

    /// The session in which another save takes the place of this one, and differs from it at these paths.
    pub fn replaced_by(&self, save: Save, changed: &[gvas_runtime::Path]) -> Result<Self> {
        let document = self.document.replaced_by(save, changed, self.options.profile.load()?);
        Ok(self.options.session(document, &self.source, &self.target))
    }

    /// Takes the save through the library's checked write. `None` means that nothing is left to commit.
    pub fn stage(&self) -> Result<Option<Staged>> {
        let encoded =
            self.document.encode(self.options.write.force).map_err(|error| error.in_file(&self.source))?;
        warn(if is_standard_output(&self.target) { &self.source } else { &self.target }, &encoded.warnings);
        self.options
            .write
            .stage_with(&self.target, &encoded.bytes, || self.document.stage(&encoded, &self.target))
    }

    /// Writes the save, and prints the lines that say what was changed.
    pub fn commit(self, lines: &[String], out: &mut Out) -> Result<()> {
        self.stage()?.map_or(Ok(()), |staged| self.options.write.commit(staged))?;
        if is_standard_output(&self.target) {
            lines.iter().for_each(terminal::note);
        } else {
            out.report(lines);
        }
        inputs::skip_drop(self.document);
        Ok(())
    }
}
