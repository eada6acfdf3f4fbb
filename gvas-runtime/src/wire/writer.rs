//! A growing buffer of bytes.

use super::Floats;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::Versions;

/// The bytes written so far, with the versions that they are written under.
pub struct Writer<'a> {
    pub(crate) output: Vec<u8>,
    versions: &'a Versions,
    limits: Limits,
    depth: usize,
    pub(super) floats: Floats,
    /// Whether a nested blob was written as stored Oodle blocks, which the user must be told.
    pub(crate) has_stored_oodle: bool,
}

impl<'a> Writer<'a> {
    /// An empty writer with the default limits.
    pub fn new(versions: &'a Versions) -> Self {
        Self {
            output: Vec::new(),
            versions,
            limits: Limits::default(),
            depth: 0,
            floats: Floats::ByVersion,
            has_stored_oodle: false,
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
        self.output.len()
    }

    /// Appends bytes.
    #[inline]
    pub fn put(&mut self, bytes: &[u8]) {
        self.output.extend_from_slice(bytes);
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

    /// Encodes a blob apart, at this writer's depth.
    pub(crate) fn apart(
        &mut self,
        versions: &Versions,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let mut inner = Writer { depth: self.depth, limits: self.limits, ..Writer::new(versions) };
        write(&mut inner)?;
        self.has_stored_oodle |= inner.has_stored_oodle;
        Ok(inner.output)
    }

    /// Runs `write` one level deeper, so that nothing is written that could not be read.
    #[inline]
    pub(crate) fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth >= self.limits.depth {
            return Err(super::support::too_deep(&self.limits));
        }
        self.depth += 1;
        let outcome = write(self);
        self.depth -= 1;
        outcome
    }
}
