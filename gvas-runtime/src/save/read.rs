//! Reading a save.

use super::body::Body;
use super::{Front, Save};
use crate::container::{self, Wrapper};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::memory;
use crate::property::fast::FastPath;
use crate::wire::{Reader, Wire};
use std::io::Read;

/// A smaller payload is read without asking first whether there is memory for its tree.
const LARGE: usize = 16 << 20;

/// How to read. Start from `default()` and set what differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Makes anything that would stay opaque an error.
    pub strict: bool,
    /// Bounds on size and nesting. The save is later written under the same ones.
    pub limits: Limits,
}

impl Save {
    /// Reads a file's bytes, with any wrapper. A value that cannot be decoded is kept as opaque
    /// bytes, and listed by [`diagnostics`](Self::diagnostics).
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        Self::from_bytes_with(file, &ReadOptions::default())
    }

    /// [`from_bytes`](Self::from_bytes) with options.
    pub fn from_bytes_with(file: &[u8], options: &ReadOptions) -> Result<Self> {
        let (wrapper, payload) = container::unwrap(file, &options.limits)?;
        Self::from_payload(wrapper, &payload, options)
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

    /// Reads the two results of [`container::unwrap`], for a caller that needs the payload too.
    pub fn from_payload(wrapper: Wrapper, payload: &[u8], options: &ReadOptions) -> Result<Self> {
        let (front, start) = read_front(&wrapper, payload)?;
        Self::read_body(wrapper, front, payload, start, options, FastPath::default())
    }

    /// Reads the body that starts at `start`.
    pub(crate) fn from_front(
        front: Front,
        payload: &[u8],
        start: usize,
        options: &ReadOptions,
    ) -> Result<Self> {
        Self::read_body(Wrapper::default(), front, payload, start, options, FastPath::default())
    }

    fn read_body(
        wrapper: Wrapper,
        front: Front,
        payload: &[u8],
        start: usize,
        options: &ReadOptions,
        fast_path: FastPath,
    ) -> Result<Self> {
        // Bytes and numbers are copied in bulk, with no check on the way.
        if payload.len() > LARGE {
            memory::require_room(payload.len())?;
        }
        let mut reader = Reader::new(payload, &front.versions).with_limits(options.limits);
        reader.is_strict = options.strict;
        reader.memory.fast_path = fast_path;
        reader.take(start)?;
        let body = Body::read(&mut reader, front.body_form())?;
        drop(reader);
        let mut save =
            Self { body, limits: options.limits, size_hint: payload.len(), ..Self::with_front(front) };
        save.set_wrapper(wrapper);
        save.sizes = save.find_kept_sizes(start, payload.len());
        if !save.warnings_about_kept_bytes().is_empty() {
            save.digest = Some(Digest::of(payload));
        }
        let loose = save.loose_bytes().next().filter(|_| options.strict);
        match loose.map(|(bytes, what)| format!("{} bytes are not decoded: {what}", bytes.len())) {
            Some(message) => Err(Error::new(ErrorKind::Unsupported, message)),
            None => Ok(save),
        }
    }
}

fn read_front(wrapper: &Wrapper, payload: &[u8]) -> Result<(Front, usize)> {
    Front::read(payload).map_err(|error| inside(wrapper, error))
}

/// Says which wrapper it was that held no save.
pub(super) fn inside(wrapper: &Wrapper, error: Error) -> Error {
    match error.kind() {
        ErrorKind::NotASave if !wrapper.is_bare() => {
            error.with_hint(format_args!("that is inside a `{}` wrapper", wrapper.kind()))
        }
        _ => error,
    }
}

/// [`Save::from_bytes_with`] by the plain list loop alone, for the test that compares the two.
pub fn read_without_the_fast_path(file: &[u8], options: &ReadOptions) -> Result<Save> {
    let (wrapper, payload) = container::unwrap(file, &options.limits)?;
    let (front, start) = read_front(&wrapper, &payload)?;
    Save::read_body(wrapper, front, &payload, start, options, FastPath::off())
}
