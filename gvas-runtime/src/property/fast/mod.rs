//! Speed alone. Nothing here decides what a save means, and every result is the same with it off.
//!
//! A world has millions of properties but only a few hundred distinct tags, which come in much the
//! same order each time. So a tag is decoded once, and after that it is recognized by its bytes.
//!
//! | Module | What it saves |
//! |---|---|
//! | `fast_path` | The list loop for tags that are known: start here |
//! | `tag_table` | Decoding and allocating a tag again |
//! | `prediction` | Searching that table |
//! | `masked_compare` | Comparing a tag field by field |
//! | `specialized` | Choosing the variant of a value at run time |
//! | `list_buffers` | Growing and shrinking each list |
//! | `speculative_map` | Probing a large map before reading it |
//! | `fast_drop` | A call for each value that is dropped |

mod fast_drop;
mod fast_path;
mod list_buffers;
mod masked_compare;
mod prediction;
mod specialized;
mod speculative_map;
mod tag_table;

pub(super) use fast_path::{read_list, skip_list};
pub(crate) use prediction::{Prediction, TagId};
pub(super) use specialized::{read_elements, read_entries};
pub(super) use speculative_map::read_map_speculatively;
pub(crate) use tag_table::find_tag;
pub(super) use tag_table::with_layout;

use super::tag::TagFormat;
use crate::version::Versions;
use crate::wire::Reader;

/// What the fast path has learnt about one file. The reader carries it from one list to the next.
#[derive(Default)]
pub(crate) struct FastPath {
    pub is_off: bool,
    tags: tag_table::TagTable,
    buffers: list_buffers::ListBuffers,
    speculation: speculative_map::Speculation,
}

impl FastPath {
    /// Forgets the known tags if these versions lay tags out in another way. A blob can have custom
    /// versions of its own, and is read with what was learnt from the blobs before it.
    pub fn adapt_to(&mut self, versions: &Versions) {
        if self.tags.format().is_some_and(|format| format != TagFormat::of(versions)) {
            self.tags = tag_table::TagTable::default();
        }
    }
}

#[inline(always)]
pub(super) fn is_on(reader: &Reader<'_>) -> bool {
    !reader.memory.tags.fast_path.is_off
}
