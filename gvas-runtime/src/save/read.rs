//! Reading a save.

use super::body::Body;
use super::decode::Decoder;
use super::{Codec, Save};
use crate::container::Wrapper;
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::memory;
use crate::property::tag::Role;
use crate::wire::{Reader, Wire};
use std::io::Read;

/// A smaller payload is read without asking first whether there is memory for its tree.
const LARGE: usize = 16 << 20;

/// How to read. Start from `default()` and set what differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Makes a misfit an error, and anything that would stay opaque.
    pub strict: bool,
    /// Leaves what is inside byte arrays and opaque structs until it is asked for: by [`Save::expand_at`],
    /// `Save::expand_differences` or [`Save::expand`]. Until then they are bytes to every method, and are written back
    /// as they were. An edit that needs them decodes them itself.
    ///
    /// A strict read decodes all at once, and so does the read of a file with a pack's preamble, trailer or wrapper.
    pub lazy: bool,
    /// Bounds on size and nesting. The save is later written under the same ones.
    pub limits: Limits,
}

impl Save {
    /// Reads a file's bytes, with any wrapper and the [built-in](Codec::built_in) packs. A value that cannot be decoded is kept as opaque
    /// bytes, and listed by [`diagnostics`](Self::diagnostics).
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        Self::from_bytes_with(file, &ReadOptions::default())
    }

    /// [`from_bytes`](Self::from_bytes) with options.
    pub fn from_bytes_with(file: &[u8], options: &ReadOptions) -> Result<Self> {
        Codec::built_in().from_bytes_with(file, options)
    }

    /// Reads a save from a stream, to its end.
    ///
    /// ```
    /// # use gvas_runtime::{Save, version::EngineRelease};
    /// # let file = Save::new(EngineRelease::V5_4, "/Script/Game.Slot").to_bytes()?;
    /// let save = Save::from_reader(std::io::Cursor::new(file))?;
    /// assert_eq!(save.class_name(), "/Script/Game.Slot");
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn from_reader(stream: impl Read) -> Result<Self> {
        Self::from_reader_with(stream, &ReadOptions::default())
    }

    /// [`from_reader`](Self::from_reader) with options. A stream may never end, so one that is longer
    /// than [`Limits::inflated_bytes`] is refused.
    pub fn from_reader_with(stream: impl Read, options: &ReadOptions) -> Result<Self> {
        let limit = options.limits.inflated_bytes;
        let mut file = Vec::new();
        stream.take((limit as u64).saturating_add(1)).read_to_end(&mut file)?;
        if file.len() > limit {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the stream exceeds the limit of {limit} bytes"),
            ));
        }
        Self::from_bytes_with(&file, options)
    }

    /// Gives a save, which has only its front so far, the body at the reader's position in `payload`.
    pub(super) fn read_body(&mut self, mut reader: Reader<'_>, payload: &[u8]) -> Result<()> {
        // Bytes and numbers are copied in bulk, with no check on the way.
        if payload.len() > LARGE {
            memory::require_room(payload.len())?;
        }
        let start = reader.position();
        self.body = Body::read(&mut reader, self.front.body_form())?;
        self.decoded.may_have_byte_arrays = reader.memory.has_met_a_byte_array;
        self.size_hint = payload.len();
        self.sizes = self.find_kept_sizes(start, payload.len());
        if !self.warnings_about_kept_bytes().is_empty() {
            self.digest = Some(Digest::of(payload));
        }
        if let Some(preamble) = self.front.preamble() {
            self.put_part(Role::Preamble, preamble.view.clone());
        }
        Ok(())
    }

    /// Whether the save encodes to the file that it was read from, which is `payload` in `wrapper`.
    pub(super) fn is_written_as(&self, wrapper: &Wrapper, payload: &[u8]) -> bool {
        let is_the_same_file = || Ok::<_, Error>(self.to_bytes()? == wrapper.wrap(payload)?.bytes);
        let is_the_same = if wrapper.own().is_some() { is_the_same_file() } else { self.encodes_to(payload) };
        is_the_same.unwrap_or(false)
    }

    /// The check of a strict read.
    pub(super) fn require_all_decoded(&self) -> Result<()> {
        self.misfits().first().cloned().map_or(Ok(()), Err)?;
        let Some(opaque) = self.diagnostics().into_iter().next() else { return Ok(()) };
        let is_damage = self.damage().iter().any(|damage| damage.path == opaque.path);
        let kind = if is_damage { ErrorKind::Malformed } else { ErrorKind::Unsupported };
        let error = Error::new(kind, format!("{} bytes are not decoded: {}", opaque.size, opaque.reason));
        Err(opaque.offset.into_iter().fold(error, Error::at).in_path(opaque.path))
    }
}

/// [`Save::from_bytes_with`] by the plain list loop alone, for the test that compares the two loops.
pub fn read_without_the_fast_path(file: &[u8], options: &ReadOptions) -> Result<Save> {
    let codec = Codec::built_in();
    let mut decoder = Decoder::new(&codec, options.limits)?;
    decoder.uses_the_fast_path = false;
    let (wrapper, payload) = decoder.unwrap(file)?;
    decoder.read(wrapper, &payload, options)
}
