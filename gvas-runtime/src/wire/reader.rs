//! A cursor over bytes.

use super::carried::{ForReadingTags, ReadsTags, State};
use super::recent::Recent;
use super::{Floats, Scope};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::Versions;
use std::ops::Range;

/// A small input is never checked, and a large one after each step of this many bytes.
const CHECK_MEMORY_EVERY: usize = 1 << 20;

/// A position in a byte slice, with the versions and limits that it is read under.
///
/// A derive uses it for you. This is a part that no attribute describes, written by hand: texts that each end in a zero,
/// up to an empty one. `#[gvas(with = lines)]` puts it in a layout.
///
/// ```
/// use gvas_runtime::version::{EngineRelease, Versions};
/// use gvas_runtime::{Wire, wire};
///
/// mod lines {
///     use gvas_runtime::wire::{Reader, Writer};
///     use gvas_runtime::{ErrorKind, Result};
///
///     pub fn read(reader: &mut Reader<'_>) -> Result<Vec<String>> {
///         let mut lines = Vec::new();
///         loop {
///             // `field` names these bytes in an error and in `gvas explain`.
///             match reader.field("line", read_one)? {
///                 line if line.is_empty() => return Ok(lines),
///                 line => lines.push(line),
///             }
///         }
///     }
///
///     fn read_one(reader: &mut Reader<'_>) -> Result<String> {
///         // `rest` looks ahead, and `take` consumes. It fails if too few bytes are left.
///         let length = reader.rest().iter().take_while(|byte| **byte != 0).count();
///         let letters = &reader.take(length + 1)?[..length];
///         String::from_utf8(letters.to_vec()).map_err(|_| reader.error(ErrorKind::Malformed, "a line is not UTF-8"))
///     }
///
///     pub fn write(lines: &[String], writer: &mut Writer<'_>) -> Result<()> {
///         for line in lines {
///             // Refuse whatever would read back as something else.
///             if line.is_empty() || line.contains('\0') {
///                 return Err(writer.error(ErrorKind::Mismatch, "a line cannot be empty, or hold a zero"));
///             }
///             writer.put(line.as_bytes());
///             writer.put(&[0]);
///         }
///         writer.put(&[0]);
///         Ok(())
///     }
/// }
///
/// #[derive(Wire, Debug)]
/// struct Sign {
///     #[gvas(with = lines)]
///     text: Vec<String>,
///     colour: u8,
/// }
///
/// let versions = Versions::for_release(EngineRelease::V5_4);
/// let sign: Sign = wire::from_bytes(b"No\0entry\0\0\x07", &versions)?;
/// assert_eq!((sign.text.join(" ").as_str(), sign.colour), ("No entry", 7));
/// assert_eq!(wire::to_bytes(&sign, &versions)?, b"No\0entry\0\0\x07");
/// assert_eq!(wire::from_bytes::<Sign>(b"No", &versions).unwrap_err().path(), "text.line");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
///
/// Any [`Wire`](super::Wire) type reads itself from a reader:
///
/// ```
/// use gvas_runtime::version::{EngineRelease, Versions};
/// use gvas_runtime::wire::{Reader, Wire, Writer};
///
/// let versions = Versions::for_release(EngineRelease::V5_4);
/// let mut writer = Writer::new(&versions);
/// 7_u16.write(&mut writer, ())?;
/// writer.put(b"rest");
/// let bytes = writer.into_bytes();
///
/// let mut reader = Reader::new(&bytes, &versions);
/// assert_eq!(u16::read(&mut reader, ())?, 7);
/// assert_eq!((reader.position(), reader.rest()), (2, &b"rest"[..]));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub struct Reader<'a> {
    input: &'a [u8],
    /// What is left of the current window.
    rest: &'a [u8],
    window_end: usize,
    /// Where the input starts in the file that it is a part of.
    origin: usize,
    versions: &'a Versions,
    limits: Limits,
    depth: usize,
    /// The index past which it is checked again that memory is left.
    next_memory_check: usize,
    pub(super) floats: Floats,
    /// Whether every localized text is taken to end in notes. Nothing in a file says so.
    pub(crate) expects_text_notes: bool,
    pub(crate) memory: Memory,
    pub(crate) scope: Scope,
}

/// What a reader remembers to avoid repeated work. It can be handed to the next reader of a file.
#[derive(Default)]
pub(crate) struct Memory {
    pub(super) strings: Recent<str>,
    pub blobs: Recent<[u8]>,
    /// While this is false, the tree need not be searched for byte arrays to decode.
    pub has_met_a_byte_array: bool,
    pub tags: State<ForReadingTags>,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `input`, with the default limits.
    pub fn new(input: &'a [u8], versions: &'a Versions) -> Self {
        Self {
            input,
            rest: input,
            window_end: input.len(),
            origin: 0,
            versions,
            limits: Limits::default(),
            depth: 0,
            next_memory_check: CHECK_MEMORY_EVERY,
            floats: Floats::ByVersion,
            expects_text_notes: false,
            memory: Memory::default(),
            scope: Scope::default(),
        }
    }

    /// The same reader under other limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub(crate) fn with_origin(self, origin: usize) -> Self {
        Self { origin, ..self }
    }

    /// The versions that gates are tested against.
    #[inline]
    pub fn versions(&self) -> &'a Versions {
        self.versions
    }

    /// The offset from the start of the input.
    #[inline]
    pub fn position(&self) -> usize {
        self.origin + self.index()
    }

    /// The position within the input, whatever its origin.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.window_end - self.rest.len()
    }

    /// The unread bytes of the current window.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Consumes `size` bytes.
    #[inline(always)]
    pub fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(size) else { return Err(self.too_short(size)) };
        self.rest = rest;
        Ok(taken)
    }

    /// Runs `read` on the next `size` bytes, all of which it must consume. Once those bytes are
    /// known to be there, the reader ends up after them whether or not `read` succeeds.
    #[inline(always)]
    pub fn window<T>(&mut self, size: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Some((inside, after)) = self.rest.split_at_checked(size) else {
            return Err(self.window_too_large(size));
        };
        let outer_end = self.window_end;
        self.rest = inside;
        self.window_end = outer_end - after.len();
        let mut outcome = read(self);
        if !self.rest.is_empty() && outcome.is_ok() {
            outcome = Err(self.left_over());
        }
        self.rest = after;
        self.window_end = outer_end;
        outcome
    }

    /// An error at the current position.
    #[cold]
    pub fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::new(kind, message).at(self.position())
    }

    #[inline(always)]
    pub(crate) fn take_array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        let Some((taken, rest)) = self.rest.split_first_chunk() else { return Err(self.too_short(N)) };
        self.rest = rest;
        Ok(taken)
    }

    pub(crate) fn take_rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.rest)
    }

    /// The unread bytes of the whole input, so that fixed-width comparisons may overshoot a window.
    #[inline]
    pub(crate) fn ahead(&self) -> &'a [u8] {
        self.input.get(self.index()..).unwrap_or_default()
    }

    /// The whole input, and the part of it that is [`rest`](Self::rest).
    #[inline]
    pub(crate) fn input_and_window(&self) -> (&'a [u8], Range<usize>) {
        (self.input, self.index()..self.window_end)
    }

    /// Makes a part of the input the window, and goes to its start.
    #[inline(always)]
    pub(crate) fn set_window(&mut self, window: Range<usize>) {
        self.window_end = window.end;
        self.rest = &self.input[window];
    }

    /// Moves back or on, so that `rest` is what remains. It must be a part of this window, up to its end.
    #[inline]
    pub(crate) fn move_to(&mut self, rest: &'a [u8]) {
        self.rest = rest;
    }

    /// Runs `read` with a memory that outlives this reader.
    pub(crate) fn with_memory<T>(&mut self, memory: &mut Memory, read: impl FnOnce(&mut Self) -> T) -> T {
        memory.tags.adapt_to(self.versions);
        std::mem::swap(&mut self.memory, memory);
        let outcome = read(self);
        std::mem::swap(&mut self.memory, memory);
        outcome
    }

    /// Runs `read` from here on, under other versions.
    pub(super) fn under<T>(&mut self, versions: &Versions, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let mut inner = Reader::new(self.input, versions).with_origin(self.origin);
        inner.set_window(self.index()..self.window_end);
        inner.next_memory_check = self.next_memory_check;
        let outcome = self.lend_to(&mut inner, read);
        self.set_window(inner.index()..self.window_end);
        outcome
    }

    /// Runs `read` on bytes that were decoded from this input. Offsets count from their start.
    pub(super) fn over<T>(&mut self, input: &[u8], read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let base = std::mem::take(&mut self.scope.base);
        let wasted = std::mem::take(&mut self.scope.wasted);
        let outcome = self.lend_to(&mut Reader::new(input, self.versions), read);
        self.scope.base = base;
        self.scope.wasted = wasted;
        outcome
    }

    /// Lets another reader go on with all that this one knows, and with what is left of its limits.
    fn lend_to<T>(&mut self, inner: &mut Reader<'_>, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        inner.limits = self.limits;
        inner.depth = self.depth;
        inner.floats = self.floats;
        std::mem::swap(&mut self.scope, &mut inner.scope);
        let outcome = inner.with_memory(&mut self.memory, read);
        self.memory.tags.adapt_to(self.versions);
        std::mem::swap(&mut self.scope, &mut inner.scope);
        self.limits = inner.limits;
        outcome
    }

    /// A reader for another thread, which starts at an index within this window.
    pub(super) fn fork_at(&self, index: usize) -> Self {
        Self {
            rest: &self.input[index..self.window_end],
            // The limit holds for the whole file, so a fork may inflate nothing.
            limits: Limits { inflated_bytes: 0, ..self.limits },
            next_memory_check: index,
            memory: Memory { tags: self.memory.tags.for_another_thread(), ..Memory::default() },
            scope: self.scope.fork(),
            ..*self
        }
    }

    /// Goes on from where a fork has ended, with what that has found.
    pub(super) fn join(&mut self, fork: Self) {
        self.rest = fork.rest;
        self.memory.has_met_a_byte_array |= fork.memory.has_met_a_byte_array;
        fork.scope.notices.into_iter().for_each(|notice| self.scope.note(notice));
    }

    /// The bytes from an earlier position up to here.
    pub(super) fn read_since(&self, position: usize) -> &'a [u8] {
        &self.input[position.saturating_sub(self.origin)..self.index()]
    }

    /// Takes bytes that were inflated off the limit, which holds for all the streams of a file together.
    pub(super) fn charge(&mut self, inflated: usize) {
        self.limits.inflated_bytes -= inflated;
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Runs `read` one level deeper, unless that passes the limit on nesting. A layout that is written by hand, and
    /// holds itself, calls this at each level.
    #[inline(always)]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.limits.depth {
            return Err(super::support::too_deep(&self.limits).at(self.position()));
        }
        if self.index() > self.next_memory_check {
            self.check_memory()?;
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    /// Requires room for the largest tree that the input up to the next check could give.
    #[cold]
    fn check_memory(&mut self) -> Result<()> {
        /// An element of one byte becomes a whole value.
        const MOST_GROWTH: usize = 32;
        self.next_memory_check = self.index() + CHECK_MEMORY_EVERY;
        crate::memory::require_room(MOST_GROWTH * CHECK_MEMORY_EVERY)
            .map_err(|error| error.at(self.position()))
    }

    #[cold]
    pub(crate) fn too_short(&self, size: usize) -> Error {
        let left = self.rest.len();
        let cause = if self.window_end == self.input.len() {
            "the data is truncated"
        } else {
            "the enclosing size ends"
        };
        self.error(ErrorKind::Truncated, format!("{cause}: {size} bytes are needed and {left} are left"))
    }

    #[cold]
    fn window_too_large(&self, size: usize) -> Error {
        self.too_short(size).past_the_end(self.window_end == self.input.len())
    }

    #[cold]
    fn left_over(&self) -> Error {
        self.error(ErrorKind::Malformed, format!("{} bytes are left over after the value", self.rest.len()))
    }
}

/// A window that stays open over several fields. It holds where the outer one ends, or nothing if no size was given.
pub struct Span(Option<usize>);

impl Span {
    /// Narrows the reader to the next `size` bytes.
    pub fn enter(reader: &mut Reader<'_>, size: Option<usize>) -> Result<Self> {
        let Some(size) = size else { return Ok(Self(None)) };
        if size > reader.rest.len() {
            return Err(reader.window_too_large(size));
        }
        let (start, outer_end) = (reader.index(), reader.window_end);
        reader.set_window(start..start + size);
        Ok(Self(Some(outer_end)))
    }

    /// Requires that they were all read, and widens the reader again.
    pub fn leave(self, reader: &mut Reader<'_>) -> Result<()> {
        let Some(outer_end) = self.0 else { return Ok(()) };
        if !reader.rest.is_empty() {
            return Err(reader.left_over());
        }
        reader.set_window(reader.index()..outer_end);
        Ok(())
    }
}
