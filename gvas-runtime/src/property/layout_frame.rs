//! What turns the view of a pack's layout back into the bytes that it came from.

use super::own_layout::OwnLayout;
use super::{Frame, Nested, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::version::Versions;
use crate::wire::{Reader, Streams, Writer};
use std::sync::Arc;

/// A layout, and all that its view does not hold.
#[derive(Clone)]
pub(crate) struct LayoutFrame {
    pub layout: OwnLayout,
    /// The custom versions that a blob has beyond the file's.
    pub versions: Vec<(Guid, i32)>,
    /// The file's versions with those, and the stamp of the file's. Working them out costs more than a small blob does.
    pub combined: Option<(u64, Arc<Versions>)>,
    pub streams: Streams,
}

impl LayoutFrame {
    pub fn new(layout: OwnLayout) -> Self {
        Self { layout, versions: Vec::new(), combined: None, streams: Streams::default() }
    }

    /// The frame of what `reader` has just read.
    pub fn after(layout: OwnLayout, reader: &mut Reader<'_>) -> Self {
        Self { streams: std::mem::take(&mut reader.scope.streams), ..Self::new(layout) }
    }

    /// The versions of the blob in a file with these, if it has some of its own.
    pub fn versions_in(&self, file: &Versions) -> Option<Arc<Versions>> {
        match &self.combined {
            _ if self.versions.is_empty() => None,
            Some((stamp, combined)) if *stamp == file.stamp() => Some(combined.clone()),
            _ => Some(Arc::new(file.with_custom(self.versions.iter().copied()))),
        }
    }

    /// Writes a view. The writer must have the frame's versions already.
    pub fn write(&self, view: &Value, writer: &mut Writer<'_>) -> Result<()> {
        writer.scope.streams = self.streams.clone();
        (self.layout.write)(view, writer)
    }

    /// A layout is accepted only if it gives its bytes back.
    pub fn require_same(written: &[u8], read: &[u8]) -> Result<()> {
        if written == read {
            return Ok(());
        }
        let same = written.iter().zip(read).take_while(|(ours, theirs)| ours == theirs).count();
        Err(Error::new(ErrorKind::Mismatch, "the fields are read, but would be written as other bytes")
            .at(same))
    }
}

impl Frame for LayoutFrame {
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        let file = outer.versions();
        let own = self.versions_in(file);
        outer.apart(own.as_deref().unwrap_or(file), |writer| {
            // Growing from nothing would allocate four times for a record of the usual size.
            const USUAL_SIZE: usize = 256;
            writer.output.reserve(USUAL_SIZE);
            self.write(&nested.content, writer)
        })
    }

    fn describe(&self) -> String {
        format!("{} {}", self.layout.pack, self.layout.name)
    }

    fn read_again(&self, reader: &mut Reader<'_>) -> Result<()> {
        (self.layout.read)(reader).map(drop)
    }

    fn growth(&self) -> usize {
        self.streams.iter().map(|(plain, stored)| plain.length.saturating_sub(stored.len())).sum()
    }

    fn of_a_layout(&self) -> Option<&Self> {
        Some(self)
    }

    #[cfg(feature = "json")]
    fn json_form(&self) -> &dyn erased_serde::Serialize {
        self
    }
}
