//! What a layout passes down to the fields inside it, on reading and on writing alike.

use super::coding::Streams;
use super::names::Names;

/// A reader or a writer holds one. A plain save leaves all of it at the default.
#[derive(Default)]
pub(crate) struct Scope {
    /// The position that offsets count from.
    pub base: usize,
    /// The table that names are indexes into, if they are not strings.
    pub names: Option<Box<Names>>,
    pub streams: Streams,
    /// The save inside a wrapper.
    pub payload: Option<Vec<u8>>,
    pub checksums: Checksums,
}

/// What a reader does with a checksum that is wrong.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Checksums {
    #[default]
    Required,
    /// It reads on, and changes this to `Stale`.
    Tolerated,
    Stale,
}
