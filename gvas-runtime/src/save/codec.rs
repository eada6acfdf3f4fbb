//! Opening a save with packs.

use super::decode::Decoder;
use super::{ReadOptions, Save};
use crate::container::Wrapper;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::mappings::Mappings;
use crate::pack::Pack;
use crate::wire::Checksums;
use std::borrow::Cow;
use std::sync::Arc;

/// A set of [`Pack`]s to open saves with. The result is an ordinary [`Save`], in which every layout that fits is
/// decoded, and every byte array is [expanded](Save::expand). A clone costs next to nothing.
///
/// What lies around the properties becomes the top-level members `preamble`, `trailer` and `wrapper`.
#[derive(Clone, Debug, Default)]
pub struct Codec {
    packs: Arc<Vec<Pack>>,
    mappings: Option<Mappings>,
}

impl Codec {
    /// A codec with no packs.
    pub fn new() -> Self {
        Self::default()
    }

    /// A codec with the packs of the games that the README lists.
    pub fn built_in() -> Self {
        Self { packs: Arc::new(crate::games::packs()), mappings: None }
    }

    /// This codec with one more pack. A mistake in it, or a place that two packs claim, is reported on opening a save.
    #[must_use]
    pub fn with(mut self, pack: Pack) -> Self {
        Arc::make_mut(&mut self.packs).push(pack);
        self
    }

    /// This codec without the pack of this name.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        Arc::make_mut(&mut self.packs).retain(|pack| pack.name != name);
        self
    }

    /// This codec with a game's mappings, which it [applies](Save::apply_mappings) to each save that it opens.
    #[must_use]
    pub fn with_mappings(self, mappings: Mappings) -> Self {
        self.with_these_mappings(Some(mappings))
    }

    pub(crate) fn with_these_mappings(self, mappings: Option<Mappings>) -> Self {
        Self { mappings, ..self }
    }

    /// The mappings that it was given.
    pub fn mappings(&self) -> Option<&Mappings> {
        self.mappings.as_ref()
    }

    /// The packs, in the order in which they were added.
    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter()
    }

    /// Reads a file's bytes. A layout that does not fit leaves its bytes, and is among the [`misfits`](Save::misfits).
    /// If the file cannot be read without that layout, the misfit is the error.
    pub fn from_bytes(&self, file: &[u8]) -> Result<Save> {
        self.from_bytes_with(file, &ReadOptions::default())
    }

    /// [`from_bytes`](Self::from_bytes) with options.
    pub fn from_bytes_with(&self, file: &[u8], options: &ReadOptions) -> Result<Save> {
        let save = Decoder::new(self, options.limits)?.read(file, false)?;
        strictly(save, options)
    }

    /// Reads a file's bytes, and leaves what is inside its byte arrays and opaque structs until it is asked for: by
    /// [`Save::expand_at`], [`Save::expand_differences`] or [`Save::expand`]. Until then they are bytes to every
    /// method, and are written back as they were. An [edit](crate::edit) that needs them decodes them itself.
    ///
    /// A strict read decodes all at once, and so does that of a file with a pack's preamble, trailer or wrapper.
    pub fn from_bytes_lazily(&self, file: &[u8], options: &ReadOptions) -> Result<Save> {
        let save = Decoder::new(self, options.limits)?.read(file, !options.strict)?;
        strictly(save, options)
    }

    /// Reads a file as [`Save::from_bytes_with`] does, and with the packs only if it needs them to be opened at all.
    /// [`Save::codec`] tells which it was.
    pub fn from_bytes_plainly(&self, file: &[u8], options: &ReadOptions) -> Result<Save> {
        let Some(mappings) = &self.mappings else { return self.with_packs_if_needed(file, options) };
        // The mappings may explain what a strict read would fail on.
        let mut save = self.with_packs_if_needed(file, &ReadOptions { strict: false, ..*options })?;
        save.apply_mappings(mappings);
        strictly(save, options)
    }

    fn with_packs_if_needed(&self, file: &[u8], options: &ReadOptions) -> Result<Save> {
        let lenient = ReadOptions { strict: false, ..*options };
        let plain = Save::from_bytes_with(file, options);
        let needs_no_pack = |save: &Save| save.header().is_some() || !self.recognizes(file);
        match &plain {
            Ok(save) if needs_no_pack(save) => plain,
            Err(error) if error.kind() == ErrorKind::Limit => plain,
            Err(_)
                if options.strict
                    && Save::from_bytes_with(file, &lenient).is_ok_and(|save| needs_no_pack(&save)) =>
            {
                plain
            }
            _ => self.from_bytes_with(file, options),
        }
    }

    /// [`container::unwrap`](crate::container::unwrap), with the wrappers of the packs first.
    pub fn unwrap<'a>(&self, file: &'a [u8], limits: &Limits) -> Result<(Wrapper, Cow<'a, [u8]>)> {
        Decoder::new(self, *limits)?.unwrap(file)
    }

    /// For a save that was changed without its packs, and so may have a stale checksum that one of them knows.
    /// `file` is what it encodes to. If it has such a checksum, the result is the save decoded, which writes the right one.
    pub fn mend(&self, save: &Save, file: &[u8]) -> Option<Save> {
        let has_a_trailer = |pack: &Pack| !pack.trailers.is_empty() && pack.applies_to(&save.identity());
        if !self.recognizes(file) && !self.packs().any(has_a_trailer) {
            return None;
        }
        let mut decoder = Decoder::new(self, save.limits).ok()?;
        decoder.checksums = Checksums::Tolerated;
        let mended = decoder.read_parts(file).ok()?;
        (decoder.checksums == Checksums::Stale && mended.misfits().is_empty()).then_some(mended)
    }

    /// Whether some pack takes the file for its wrapper or its whole format.
    fn recognizes(&self, file: &[u8]) -> bool {
        self.packs().any(|pack| {
            pack.wrappers.iter().any(|(recognize, _)| recognize(file))
                || pack.files.iter().any(|(recognize, ..)| recognize(file))
        })
    }

    pub(super) fn require_no_mistake(&self) -> Result<()> {
        for (position, pack) in self.packs().enumerate() {
            pack.require_no_mistake()?;
            if self.packs().take(position).any(|earlier| earlier.name == pack.name) {
                let message = format!(
                    "two packs are named `{}`; rename one, or drop the first with `Codec::without`",
                    pack.name
                );
                return Err(Error::new(ErrorKind::Ambiguous, message));
            }
        }
        Ok(())
    }
}

/// Refuses a save that was read leniently, if a strict read was asked for and something is not understood.
fn strictly(save: Save, options: &ReadOptions) -> Result<Save> {
    if options.strict {
        save.misfits().first().cloned().map_or(Ok(()), Err)?;
        if let Some(opaque) = save.diagnostics().first() {
            return Err(Error::new(ErrorKind::Unsupported, opaque.to_string()));
        }
    }
    Ok(save)
}
