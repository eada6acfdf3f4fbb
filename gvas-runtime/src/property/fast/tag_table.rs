//! The tags that a file has shown so far, found again by their bytes.
//!
//! A lookup first tries the tag that came at this place last time, and then those whose name has the
//! same hash. Only a tag that is new is decoded. All properties with one tag share it.

use super::fast_path::Shortcut;
use super::masked_compare::MaskedBytes;
use super::{Prediction, TagId};
use crate::error::Result;
use crate::property::list::TagAt;
use crate::property::tag::TagFormat;
use crate::property::{Tag, ValueLayout, looks_like_tag};
use crate::wire::Reader;
use crate::wire::support::peek;
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

const BUCKET_BITS: u32 = 10;
/// How many tags of one bucket are tried, so that a file cannot make lookups slow.
const MOST_SEARCHED: usize = 24;

#[derive(Default)]
pub(super) struct TagTable {
    known: Vec<KnownTag>,
    /// For each [`Prediction`], the tag that was last seen at that place.
    expected: Vec<Cell<TagId>>,
    /// For each hash of a name, the newest tag that has it.
    buckets: Vec<TagId>,
    /// Whether a tag was decoded that [`looks_like_tag`] would not accept.
    pub has_met_an_odd_tag: bool,
}

pub(super) struct KnownTag {
    bytes: MaskedBytes,
    /// The tag as it was decoded.
    pub tag: Arc<Tag>,
    pub shortcut: Shortcut,
    /// The same tag with the layout that its shortcut reads.
    pub tag_for_shortcut: Arc<Tag>,
    /// The same tag with each layout that inference has given it.
    inferred: Vec<Arc<Tag>>,
    // These three are copies of the tag's spans, so that a match need not follow a pointer.
    size_at: u32,
    value_at: u32,
    end: u32,
    next_in_bucket: TagId,
    pub looks_like_tag: bool,
}

/// The tag at the reader's position, from the table or else decoded and added to it. The reader
/// stays where it is.
pub(crate) fn find_tag(reader: &mut Reader<'_>, prediction: Prediction) -> Result<TagAt> {
    let (input, window) = reader.input_and_window();
    let table = &reader.memory.tags.fast_path.tags;
    let expected = table.predicted(prediction).filter(|(known, _)| known.matches(input, window.clone()));
    match expected.or_else(|| table.search(input, window, prediction)) {
        Some((known, id)) => Ok(TagAt { tag: known.tag.clone(), id }),
        None => learn(reader, prediction),
    }
}

#[inline(never)]
fn learn(reader: &mut Reader<'_>, prediction: Prediction) -> Result<TagAt> {
    let bytes = reader.rest();
    let TagAt { tag, .. } = TagAt::decode(reader)?;
    let may_be_a_packs = reader.memory.tags.named_layouts.has_one_for(&tag);
    let id = reader.memory.tags.fast_path.tags.add(&tag, bytes, prediction, may_be_a_packs);
    Ok(TagAt { tag, id })
}

/// The found tag with a layout that inference chose. It is shared if the tag is in the table.
pub(crate) fn with_layout(reader: &mut Reader<'_>, found: &TagAt, layout: ValueLayout) -> Arc<Tag> {
    let Some(known) = reader.memory.tags.fast_path.tags.known.get_mut(found.id.index()) else {
        return copy_with_layout(&found.tag, layout);
    };
    if let Some(shared) = known.inferred.iter().find(|tag| tag.layout == layout) {
        return shared.clone();
    }
    let tag = copy_with_layout(&found.tag, layout);
    known.inferred.push(tag.clone());
    tag
}

fn copy_with_layout(tag: &Tag, layout: ValueLayout) -> Arc<Tag> {
    Arc::new(tag.clone().with_layout(layout))
}

impl TagTable {
    /// The format of the tags in the table, if it has any.
    pub fn format(&self) -> Option<TagFormat> {
        self.known.first()?.tag.format()
    }

    pub fn get(&self, id: TagId) -> &KnownTag {
        &self.known[id.index()]
    }

    /// A known tag whose bytes the window starts with. The caller must still check the sizes, with
    /// [`KnownTag::value_window`].
    #[inline(always)]
    pub fn find(
        &self,
        input: &[u8],
        window: Range<usize>,
        prediction: Prediction,
    ) -> Option<(&KnownTag, TagId)> {
        match self.predicted(prediction) {
            Some((known, id)) if known.bytes.starts(&input[window.start..]) => Some((known, id)),
            _ => self.search(input, window, prediction),
        }
    }

    #[inline(always)]
    fn predicted(&self, prediction: Prediction) -> Option<(&KnownTag, TagId)> {
        let id = self.expected.get(prediction.index())?.get();
        Some((self.known.get(id.index())?, id))
    }

    #[inline(never)]
    fn search(
        &self,
        input: &[u8],
        window: Range<usize>,
        prediction: Prediction,
    ) -> Option<(&KnownTag, TagId)> {
        let mut id = *self.buckets.get(bucket(&input[window.clone()])?)?;
        for _ in 0..MOST_SEARCHED {
            let known = self.known.get(id.index())?;
            if known.matches(input, window.clone()) {
                self.remember(prediction, id);
                return Some((known, id));
            }
            id = known.next_in_bucket;
        }
        None
    }

    #[inline]
    fn remember(&self, prediction: Prediction, id: TagId) {
        if let Some(expected) = self.expected.get(prediction.index()) {
            expected.set(id);
        }
    }

    /// Files the tag that `bytes` starts with.
    fn add(&mut self, tag: &Arc<Tag>, bytes: &[u8], prediction: Prediction, may_be_a_packs: bool) -> TagId {
        let looks_like_tag = looks_like_tag(bytes);
        self.has_met_an_odd_tag |= !looks_like_tag;
        // A tag whose inner tag was unreadable would also match an array whose inner tag is fine.
        let can_be_matched = tag.layout == tag.declared && u32::try_from(tag.spans.end()).is_ok();
        let Some(bucket) = bucket(bytes).filter(|_| can_be_matched) else { return TagId::NONE };

        let id = TagId(self.known.len() as u32);
        self.buckets.resize(1 << BUCKET_BITS, TagId::NONE);
        let (shortcut, layout) =
            if may_be_a_packs { (Shortcut::Inferred, tag.layout) } else { Shortcut::of(tag) };
        let inferred = Vec::from_iter((layout != tag.layout).then(|| copy_with_layout(tag, layout)));
        self.known.push(KnownTag {
            bytes: MaskedBytes::of_tag(bytes, &tag.spans),
            tag: tag.clone(),
            shortcut,
            tag_for_shortcut: inferred.first().unwrap_or(tag).clone(),
            inferred,
            size_at: tag.spans.size_at as u32,
            value_at: tag.spans.value_at as u32,
            end: tag.spans.end() as u32,
            next_in_bucket: std::mem::replace(&mut self.buckets[bucket], id),
            looks_like_tag,
        });
        self.expected.resize(Prediction::count_for(self.known.len()), Cell::new(TagId::NONE));
        self.remember(prediction, id);
        id
    }
}

impl KnownTag {
    /// Whether the window starts with this tag. An inner tag counts only if it lies within the value.
    #[inline(always)]
    fn matches(&self, input: &[u8], window: Range<usize>) -> bool {
        self.bytes.starts(&input[window.start..])
            && self.end as usize <= window.len()
            && peek::<u32>(&input[window.start + self.size_at as usize..]) >= self.end - self.value_at
    }

    /// Where the value behind this tag lies, if its size fits the window.
    #[inline(always)]
    pub fn value_window(&self, input: &[u8], window: Range<usize>) -> Option<Range<usize>> {
        let size_at = self.size_at as usize;
        let size = input[window.start..].get(size_at..size_at + size_of::<i32>())?;
        let property_size = i64::from(self.value_at) + i64::from(i32::from_le_bytes(size.try_into().ok()?));
        if property_size < i64::from(self.end) || property_size as u64 > (window.end - window.start) as u64 {
            return None;
        }
        Some(window.start + self.value_at as usize..window.start + property_size as usize)
    }
}

/// Hashes the name that a tag starts with, by its length, its two ends and its middle.
#[inline]
fn bucket(bytes: &[u8]) -> Option<usize> {
    let length = peek::<i32>(bytes).unsigned_abs() as usize;
    let name = bytes.get(..length.checked_add(4)?.max(8))?;
    let sample = peek::<u64>(name)
        ^ peek::<u64>(&name[name.len() - 8..]).rotate_left(23)
        ^ peek::<u64>(&name[name.len() / 2..]);
    Some((sample.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BUCKET_BITS)) as usize)
}
