//! A growing buffer of bytes.

use super::carried::{ForCompression, ForWritingTags, State, WritesTags};
use super::comparison::Comparison;
use super::{Floats, Scope};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::Versions;
use crate::warning_kind::WarningKind;

/// The bytes written so far, with the versions that they are written under.
/// [`Reader`](super::Reader) shows a whole part that is written by hand. This is a size that stands before what it measures:
///
/// ```
/// use gvas_runtime::version::{EngineRelease, Versions};
/// use gvas_runtime::wire::{Wire, Writer};
///
/// let versions = Versions::for_release(EngineRelease::V5_4);
/// let mut writer = Writer::new(&versions);
/// let record = writer.aside(|writer| (7_u16, 9_u16).write(writer, ()))?;
/// // This game counts in words of two bytes.
/// writer.put(&[record.len() as u8 / 2]);
/// writer.put(&record);
/// assert_eq!(writer.into_bytes(), [2, 7, 0, 9, 0]);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub struct Writer<'a> {
    /// What follows the bytes that were let go.
    pub(crate) output: Vec<u8>,
    let_go: usize,
    comparison: Option<Comparison<'a>>,
    versions: &'a Versions,
    /// What the versions make of a tag. It is worked out once, because every property asks.
    pub(crate) tag_format: State<ForWritingTags>,
    limits: Limits,
    depth: usize,
    pub(super) floats: Floats,
    /// What the user must be told about the output. One may be here several times.
    pub(crate) warnings: Vec<WarningKind>,
    pub(crate) scope: Scope,
    /// The stamp of the file's own versions, which a blob or a `governs` field may have added to.
    file_stamp: u64,
    /// Whether the top-level list holds members that the save writes elsewhere, such as `trailer`.
    pub(crate) skips_parts: bool,
    coders: Option<Box<State<ForCompression>>>,
}

impl<'a> Writer<'a> {
    /// An empty writer with the default limits.
    pub fn new(versions: &'a Versions) -> Self {
        Self::with_tag_format(versions, WritesTags::under(versions))
    }

    /// An empty writer with the versions and the limits of this one.
    pub(crate) fn empty_copy(&self) -> Self {
        Self::with_tag_format(self.versions, self.tag_format).with_limits(self.limits)
    }

    fn with_tag_format(versions: &'a Versions, tag_format: State<ForWritingTags>) -> Self {
        Self {
            output: Vec::new(),
            let_go: 0,
            comparison: None,
            versions,
            tag_format,
            limits: Limits::default(),
            depth: 0,
            floats: Floats::ByVersion,
            warnings: Vec::new(),
            scope: Scope::default(),
            file_stamp: versions.stamp(),
            skips_parts: false,
            coders: None,
        }
    }

    /// The same writer under other limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The versions that gates are tested against.
    #[inline]
    pub fn versions(&self) -> &'a Versions {
        self.versions
    }

    /// How many bytes are written.
    #[inline]
    pub fn position(&self) -> usize {
        self.let_go + self.output.len()
    }

    /// Appends bytes.
    #[inline]
    pub fn put(&mut self, bytes: &[u8]) {
        self.output.extend_from_slice(bytes);
    }

    /// Runs `write`, and takes back and returns what it wrote. That serves a part which must be known before what stands
    /// in front of it.
    pub fn aside(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<u8>> {
        let start = self.output.len();
        self.holding(write)?;
        Ok(self.output.split_off(start))
    }

    /// The bytes written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.output
    }

    /// An error at the current position.
    #[cold]
    pub fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::new(kind, message).at(self.position())
    }

    /// Whether `write` writes exactly `expected`. Only a little of the output is held at a time.
    pub(crate) fn compare(
        mut self,
        expected: &'a [u8],
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        self.comparison = Some(Comparison::new(expected));
        write(&mut self)?;
        self.let_go_of_output();
        Ok(self.comparison.is_some_and(|comparison| comparison.is_exact(self.let_go)))
    }

    /// Called between values, where no reserved size is half written.
    #[inline]
    pub(crate) fn checkpoint(&mut self) {
        const HELD: usize = 64 << 10;
        if self.comparison.is_some() && self.output.len() > HELD {
            self.let_go_of_output();
        }
    }

    fn let_go_of_output(&mut self) {
        if let Some(comparison) = &mut self.comparison {
            comparison.take(self.let_go, &self.output);
            self.let_go += self.output.len();
            self.output.clear();
        }
    }

    /// Overwrites bytes that were written earlier.
    #[inline]
    pub(crate) fn patch(&mut self, at: usize, bytes: &[u8]) {
        match (at.checked_sub(self.let_go), &mut self.comparison) {
            (Some(at), _) => self.output[at..at + bytes.len()].copy_from_slice(bytes),
            (None, comparison) => comparison.iter_mut().for_each(|comparison| comparison.take(at, bytes)),
        }
    }

    /// The bytes from `start` on. Those let go are the expected ones, or the comparison fails anyway.
    pub(super) fn written_from(&self, start: usize) -> &[u8] {
        match start.checked_sub(self.let_go) {
            Some(start) => &self.output[start..],
            None => self
                .comparison
                .as_ref()
                .and_then(|comparison| comparison.expected.get(start..))
                .unwrap_or_default(),
        }
    }

    pub(crate) fn coders(&mut self) -> &mut State<ForCompression> {
        self.coders.get_or_insert_default()
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Encodes a blob apart, at this writer's depth.
    pub(crate) fn apart(
        &mut self,
        versions: &Versions,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let coders = self.coders.take();
        let mut inner = Writer {
            depth: self.depth,
            limits: self.limits,
            file_stamp: self.file_stamp,
            coders,
            ..Writer::new(versions)
        };
        write(&mut inner)?;
        self.coders = inner.coders;
        self.warnings.append(&mut inner.warnings);
        Ok(inner.output)
    }

    /// Runs `write` on the same output, under other versions.
    pub(super) fn under(
        &mut self,
        versions: &Versions,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut inner = Writer {
            output: std::mem::take(&mut self.output),
            scope: std::mem::take(&mut self.scope),
            coders: self.coders.take(),
            let_go: self.let_go,
            limits: self.limits,
            depth: self.depth,
            floats: self.floats,
            file_stamp: self.file_stamp,
            ..Writer::new(versions)
        };
        if inner.scope.names.is_some() {
            inner.tag_format = self.tag_format;
        }
        let outcome = write(&mut inner);
        self.output = inner.output;
        self.scope = inner.scope;
        self.coders = inner.coders;
        self.warnings.append(&mut inner.warnings);
        outcome
    }

    /// Runs `write` with all of its output held, since a pack's layout may look back at it or code it.
    pub(crate) fn holding(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let comparison = self.comparison.take();
        let outcome = write(self);
        self.comparison = comparison;
        outcome
    }

    /// Whether bytes that were kept under versions with this stamp mean the same here.
    pub(crate) fn accepts_stamp(&self, stamp: u64) -> bool {
        stamp == self.versions.stamp() || stamp == self.file_stamp
    }

    /// Whether the save's top-level list is being written.
    pub(crate) fn is_in_the_root(&self) -> bool {
        self.depth == 1
    }

    /// Runs `write` one level deeper, so that nothing is written that could not be read.
    #[inline]
    pub fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth >= self.limits.depth {
            return Err(super::support::too_deep(&self.limits));
        }
        self.depth += 1;
        let outcome = write(self);
        self.depth -= 1;
        outcome
    }
}
