//! State that higher folders keep in a reader or a writer.
//!
//! Derived code hands only a reader or a writer from one field to the next. So a cache that must outlive one field has
//! to travel inside them. Each kind of state has a marker here, and the folder that owns the state implements
//! [`Carried`] for that marker. The types are settled when compiling, and this folder never names them.

use crate::version::Versions;

/// Gives a marker its type.
pub(crate) trait Carried {
    type State;
}

/// The type of the state that `Marker` stands for.
pub(crate) type State<Marker> = <Marker as Carried>::State;

/// What a reader has learnt about the tags of a file. It implements [`ReadsTags`].
pub(crate) struct ForReadingTags;
/// How a writer lays out tags. It implements [`WritesTags`].
pub(crate) struct ForWritingTags;
/// The tags that were read under one table of names.
pub(crate) struct ForNamedTags;
/// The tags that a writer has encoded afresh, where names are strings.
pub(crate) struct ForWrittenTags;
/// What all the compressed blobs of one save are inflated and deflated with.
pub(crate) struct ForCompression;

/// What helps a reader with tags.
pub(crate) trait ReadsTags {
    /// Forgets what does not hold for these versions.
    fn adapt_to(&mut self, versions: &Versions);

    /// All that decides how a tag is read, and nothing that was only learnt to save time.
    fn for_another_thread(&self) -> Self;
}

/// A way of laying out tags.
pub(crate) trait WritesTags: Copy {
    /// The way under a table of names.
    const WITH_INDEXES: Self;

    fn under(versions: &Versions) -> Self;
}
