//! Bytes that are kept because they are not understood.

use super::PropertyType;
use crate::error::{Error, ErrorKind, Result};
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};
use std::fmt;

/// Undecoded bytes. They mean something only under the versions that they were read with, so
/// writing them under others is refused.
#[derive(Clone)]
pub struct Opaque {
    bytes: Vec<u8>,
    reason: String,
    offset: Option<usize>,
    stamp: u64,
}

impl Opaque {
    /// Bytes that are already encoded for these versions.
    pub fn new(bytes: impl Into<Vec<u8>>, versions: &Versions) -> Self {
        Self {
            bytes: bytes.into(),
            reason: "given as bytes".to_owned(),
            offset: None,
            stamp: versions.stamp(),
        }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Why they were not decoded.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Where they started in the stream that they were read from.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// Keeps the rest of the window after `cause` stopped its decoding, unless that must be an error.
    #[cold]
    pub(super) fn keep_rest(reader: &mut Reader<'_>, cause: Error, ty: &PropertyType) -> Result<Self> {
        let reason = match ty.struct_name() {
            _ if cause.kind() == ErrorKind::Unsupported => format!("`{ty}` has no known layout"),
            Some(name) if !super::list::is_at_a_list(reader) => {
                format!("`{name}` has a binary form of its own")
            }
            _ => format!("{}: {cause}", ty.summary()),
        };
        Self::keep_unless_fatal(reader, cause, reason)
    }

    /// The same, where the value was decoded but did not fill its size.
    #[cold]
    pub(super) fn keep_left_over(reader: &mut Reader<'_>, cause: Error, ty: &PropertyType) -> Result<Self> {
        let reason = format!("{}: {cause}", ty.summary());
        Self::keep_unless_fatal(reader, cause, reason)
    }

    pub(crate) fn keep_unless_fatal(reader: &mut Reader<'_>, cause: Error, reason: String) -> Result<Self> {
        if cause.kind() == ErrorKind::Limit {
            return Err(cause);
        }
        Ok(Self::of_rest(reader, reason))
    }

    pub(super) fn of_rest(reader: &mut Reader<'_>, reason: String) -> Self {
        reader.scope.trace.iter_mut().for_each(|trace| trace.give_up(&reason));
        Self { offset: Some(reader.position()), reason, ..Self::new(reader.take_rest(), reader.versions()) }
    }
}

impl Wire for Opaque {
    /// Only a type that is not known leads here, and the list loop decides what to do about it.
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        Err(reader.error(ErrorKind::Unsupported, "the property's type has no known layout"))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        if !writer.accepts_stamp(self.stamp) {
            return Err(writer.error(
                ErrorKind::Version,
                "these opaque bytes were read under other versions, and may mean something else here",
            ));
        }
        writer.put(&self.bytes);
        Ok(())
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl fmt::Debug for Opaque {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Opaque(b\"{}\")", self.bytes.escape_ascii())
    }
}
