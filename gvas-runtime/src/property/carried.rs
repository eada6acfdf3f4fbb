//! What a reader and a writer carry for the sake of properties.

use super::Property;
use super::fast::FastPath;
use super::own_layout::NamedLayouts;
use super::tag::{FieldTags, SharedTags, TagFormat, WrittenTags};
use super::untagged::MadeUpTags;
use crate::version::Versions;
use crate::wire::carried::{
    Carried, ForNamedTags, ForReadingTags, ForWritingTags, ForWrittenTags, ReadsTags, WritesTags,
};

#[derive(Default)]
pub(crate) struct KnownTags {
    pub(super) fast_path: FastPath,
    pub views: ViewMemory,
    pub named_layouts: NamedLayouts,
    /// A reader is made for each blob, and few need these.
    untagged: Option<Box<MadeUpTags>>,
}

/// What making one view leaves for the next.
#[derive(Default)]
pub(crate) struct ViewMemory {
    pub tags: FieldTags,
    /// The members of all the views that are being made, the innermost last. So each view is allocated once, at its final size.
    pub members: Vec<Property>,
    /// Whether one of them has been a byte array, which another layout may claim.
    pub has_a_byte_array: bool,
}

impl KnownTags {
    pub(super) fn untagged(&mut self) -> &mut MadeUpTags {
        self.untagged.get_or_insert_default()
    }

    /// Turns the fast path on or off, and says whether it was on. Without it, the plain loop does all the work.
    pub fn know_tags_by_their_bytes(&mut self, is_on: bool) -> bool {
        !std::mem::replace(&mut self.fast_path.is_off, !is_on)
    }
}

impl Carried for ForReadingTags {
    type State = KnownTags;
}

impl Carried for ForWritingTags {
    type State = TagFormat;
}

impl Carried for ForNamedTags {
    type State = SharedTags;
}

impl Carried for ForWrittenTags {
    type State = WrittenTags;
}

impl ReadsTags for KnownTags {
    fn adapt_to(&mut self, versions: &Versions) {
        self.fast_path.adapt_to(versions);
    }

    fn for_another_thread(&self) -> Self {
        let mut other = Self { named_layouts: self.named_layouts.without_its_tags(), ..Self::default() };
        other.fast_path.is_off = self.fast_path.is_off;
        other
    }
}

impl WritesTags for TagFormat {
    const WITH_INDEXES: Self = Self::OF_NO_TAG;

    fn under(versions: &Versions) -> Self {
        Self::of(versions)
    }
}
