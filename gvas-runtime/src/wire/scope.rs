//! What a layout passes down to the fields inside it, on reading and on writing alike.

use super::carried::{ForWrittenTags, State};
use super::coding::Streams;
use super::names::Names;
use super::references::References;
use super::trace::Trace;
use std::fmt;

/// A reader or a writer holds one. A plain save leaves all of it at the default.
#[derive(Default)]
pub(crate) struct Scope {
    /// The position that offsets count from.
    pub base: usize,
    /// The table that names are indexes into, if they are not strings.
    pub names: Option<Box<Names>>,
    /// How an object is referred to, if that is neither by one string nor as the table of names says.
    pub references: Option<References>,
    /// The tags that a writer had to encode afresh.
    pub written_tags: Option<Box<State<ForWrittenTags>>>,
    pub notices: Vec<Notice>,
    pub streams: Streams,
    /// The save inside a wrapper.
    pub payload: Option<Vec<u8>>,
    pub checksums: Checksums,
    /// Whether sequences are read here without being cut into pieces.
    pub stays_on_one_core: bool,
    /// Whether a compressed or scrambled field was met, even one that could not be decoded.
    pub has_met_a_coding: bool,
    /// How many bytes of the current input the failed attempts have read.
    pub wasted: usize,
    /// Only a reader that serves `explain` has one.
    pub trace: Option<Box<Trace>>,
}

impl Scope {
    /// Whether the bytes of a property mean something here that they do not mean elsewhere.
    #[inline]
    pub fn is_particular(&self) -> bool {
        self.names.is_some() || self.references.is_some()
    }

    /// A table of names gathers what is read under it, so it has one reader. So does a trace.
    pub fn can_be_forked(&self) -> bool {
        !self.stays_on_one_core && self.names.is_none() && self.trace.is_none()
    }

    /// The scope for the reader of one piece of a sequence.
    pub fn fork(&self) -> Self {
        let Self { base, references, checksums, .. } = *self;
        Self { base, references, checksums, stays_on_one_core: true, ..Self::default() }
    }

    /// Whether a fork has left alone all that would have changed how the pieces after it are read.
    pub fn can_join(&self, fork: &Self) -> bool {
        !fork.has_met_a_coding
            && fork.wasted == 0
            && fork.streams.is_empty()
            && fork.payload.is_none()
            && fork.checksums == self.checksums
    }

    /// Only the first few are kept, since a damaged file could have another number in each object.
    pub fn note(&mut self, notice: Notice) {
        const MOST: usize = 8;
        if self.notices.len() < MOST && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

/// What a reader has met that did not stop it, and that its user should know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notice {
    NewerVersion { name: &'static str, found: i32, newest: i32 },
    UnverifiedVersion { name: &'static str, found: i32 },
    LaterThanItsPlace { name: &'static str, found: i32, around: i32 },
    StaleChecksum,
}

impl Notice {
    /// Whether no real file has shown that the layout is right for this version.
    pub fn puts_the_layout_in_doubt(&self) -> bool {
        matches!(self, Self::NewerVersion { .. } | Self::UnverifiedVersion { .. })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NewerVersion { name, found, newest } => {
                write!(out, "{name} {found} is newer than the last that is known, so it is tried as {newest}")
            }
            Self::UnverifiedVersion { name, found } => {
                write!(out, "{name} {found} is unverified: no real file has confirmed its layout")
            }
            Self::LaterThanItsPlace { name, found, around } => {
                write!(out, "data of {name} {found} lies inside data of {around}, whose game may misread it")
            }
            Self::StaleChecksum => out.write_str(
                "the checksum is stale, as some editors leave it; it is kept until the file is changed",
            ),
        }
    }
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
