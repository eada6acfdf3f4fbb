//! The one way in: every save is opened by a [`Codec`].

use super::decode::Decoder;
use super::{ReadOptions, Save};
use crate::container::Wrapper;
use crate::container::envelope::EnvelopeFormat;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::mappings::Mappings;
use crate::pack::Pack;
use std::borrow::Cow;
use std::sync::Arc;

/// A set of [`Pack`]s to open saves with. [`Save::open`] uses the [built-in](Self::built_in) one. The result is a [`Save`]
/// in which every layout that fits is decoded, and every byte array that is understood. A clone costs next to nothing.
///
/// What lies around the properties becomes the top-level members `preamble`, `trailer` and `wrapper`.
#[derive(Clone, Debug)]
pub struct Codec {
    /// The user's packs stand before the built-in ones, so that a search finds them first.
    pub(crate) packs: Arc<Vec<Pack>>,
    pub(crate) envelopes: &'static [EnvelopeFormat],
    pub(crate) mappings: Option<Mappings>,
    pub(crate) keeps_byte_arrays: bool,
}

// `games/mod.rs` has `Codec::new` and `Codec::built_in`, since only that folder knows the games.
impl Codec {
    /// This codec with one more pack. Where the pack and a built-in one have the same place or the same name, this pack
    /// wins. A mistake in it, or a place that two added packs claim, is reported on opening a save.
    #[must_use]
    pub fn with(mut self, pack: Pack) -> Self {
        let packs = Arc::make_mut(&mut self.packs);
        packs.retain(|known| !known.is_built_in || known.name != pack.name);
        packs.insert(packs.partition_point(|known| !known.is_built_in), pack);
        self
    }

    /// This codec, but it leaves every byte array as the engine stores it. What lies around the properties is still
    /// decoded, so sizes and checksums stay right.
    #[must_use]
    pub fn keeping_byte_arrays(self) -> Self {
        Self { keeps_byte_arrays: true, ..self }
    }

    /// Undoes [`keeping_byte_arrays`](Self::keeping_byte_arrays), for a job that needs what is inside them.
    #[must_use]
    pub fn decoding_byte_arrays(self) -> Self {
        Self { keeps_byte_arrays: false, ..self }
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
        Self { mappings: Some(mappings), ..self }
    }

    /// The mappings that it was given.
    pub fn mappings(&self) -> Option<&Mappings> {
        self.mappings.as_ref()
    }

    /// The packs that were added, in their order, and then the built-in ones.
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
        let (wrapper, payload) = self.unwrap(file, &options.limits)?;
        self.from_payload(wrapper, &payload, options)
    }

    /// [`from_bytes_with`](Self::from_bytes_with), with [`ReadOptions::lazy`] set.
    pub fn from_bytes_lazily(&self, file: &[u8], options: &ReadOptions) -> Result<Save> {
        self.from_bytes_with(file, &ReadOptions { lazy: true, ..*options })
    }

    /// The first half of a read. It takes any wrapper off a file, and returns it with the bare stream, which need not be
    /// a save. Bytes with no known wrapper come back as they are.
    pub fn unwrap<'a>(&self, file: &'a [u8], limits: &Limits) -> Result<(Wrapper, Cow<'a, [u8]>)> {
        Decoder::new(self, *limits)?.unwrap(file)
    }

    /// The second half of a read, for a caller that needs the payload too.
    pub fn from_payload(&self, wrapper: Wrapper, payload: &[u8], options: &ReadOptions) -> Result<Save> {
        Decoder::new(self, options.limits)?.read(wrapper, payload, options)
    }

    /// The wrapper of this [name](Wrapper::name), with the usual settings, and zeros in fields of unknown meaning.
    pub fn wrapper(&self, name: &str) -> Result<Wrapper> {
        self.wrappers().find(|wrapper| wrapper.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.wrappers().map(|wrapper| wrapper.name()).collect();
            Error::new(
                ErrorKind::Syntax,
                format!("unknown wrapper {name:?}; use one of {}", names.join(", ")),
            )
        })
    }

    /// Every wrapper that [`wrapper`](Self::wrapper) can give.
    pub fn wrappers(&self) -> impl Iterator<Item = Wrapper> {
        Wrapper::all(self.envelopes).into_iter()
    }

    /// Whether some pack takes the file for its wrapper or its whole format.
    pub(crate) fn recognizes(&self, file: &[u8]) -> bool {
        self.packs().any(|pack| pack.recognizes(file))
    }

    pub(crate) fn has_a_layout_for_all_of(&self, file: &[u8]) -> bool {
        self.packs().flat_map(|pack| &pack.files).any(|(recognize, ..)| recognize(file))
    }

    /// The tests check the built-in packs, so a read need not.
    pub(super) fn require_no_mistake(&self) -> Result<()> {
        for (position, pack) in self.packs().enumerate().filter(|(_, pack)| !pack.is_built_in) {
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
