//! What is left of property lists in bytes that did not decode.

use crate::property::list::infer::candidates;
use crate::property::list::{TagAt, read_property, skip, take_terminator};
use crate::property::{Kind, TERMINATOR, Tag, ValueContext, ValueLayout, looks_like_tag};
use crate::version::Versions;
use crate::wire::{Reader, peek_name};

/// The lists that were found by searching for tags, and following each to its end.
pub(super) struct Remains<'a> {
    bytes: &'a [u8],
    versions: &'a Versions,
    /// Where each whole list ends.
    ends: Vec<usize>,
    /// Whether some list stops just where its terminator would end the bytes.
    lacks_its_terminator: bool,
    /// Whether some list stops short, after a whole property or before its first.
    breaks_later: bool,
    breaks_at_once: bool,
}

impl<'a> Remains<'a> {
    /// `inner_tag` is the size of an array's inner tag, which is no property.
    pub fn of(bytes: &'a [u8], inner_tag: usize, versions: &'a Versions) -> Self {
        let mut remains = Self {
            bytes,
            versions,
            ends: Vec::new(),
            lacks_its_terminator: false,
            breaks_later: false,
            breaks_at_once: false,
        };
        let mut reader = Reader::new(bytes, versions);
        let mut at = if inner_tag > 0 { size_of::<i32>() + inner_tag } else { 0 };
        while let Some(start) = (at..bytes.len()).find(|&at| starts_a_property(&bytes[at..])) {
            reader.move_to(&bytes[start..]);
            let end = remains.follow(&mut reader);
            // Going on from where the list ended keeps the search linear.
            at = end.max(start + 1);
            if remains.breaks_later {
                break;
            }
        }
        remains
    }

    /// Reads the list at the reader's position as far as it goes, and returns where that is.
    fn follow(&mut self, reader: &mut Reader<'_>) -> usize {
        let start = reader.position();
        while !take_terminator(reader) {
            let at = reader.position();
            let is_whole = looks_like_tag(reader.rest())
                && TagAt::decode(reader).and_then(|found| read_property(reader, found)).is_ok();
            if !is_whole {
                self.breaks_at_once |= at == start;
                self.breaks_later |= at > start;
                self.lacks_its_terminator |= at > start && self.bytes.len() - at == TERMINATOR.len();
                return at;
            }
        }
        self.ends.push(reader.position());
        reader.position()
    }

    /// A game may put its own bytes between lists, but never into one. It may write a name and a type of
    /// its own accord, though, so there must be more of a list than that.
    pub fn has_a_broken_list(&self) -> bool {
        let has_a_terminator = || self.bytes.windows(TERMINATOR.len()).any(|bytes| bytes == TERMINATOR);
        self.lacks_its_terminator
            || (self.breaks_later && has_a_terminator())
            || (self.breaks_at_once && (!self.ends.is_empty() || self.bytes.ends_with(TERMINATOR)))
    }

    /// Whether two entries of this container follow each other in the engine's own layout. If a game added
    /// bytes to each, none would.
    pub fn has_whole_entries(&self, tag: &Tag) -> bool {
        /// An entry has a list or two, so a few lists from either end are enough to find one.
        const TRIED: usize = 4;
        let [container, first, second, _] = tag.layout.0;
        let layouts: Vec<Vec<Kind>> = match container {
            Kind::Array | Kind::Set => vec![vec![Kind::List]],
            Kind::Map => candidates(first)
                .flat_map(|key| candidates(second).map(move |value| vec![key, value]))
                .collect(),
            _ => return false,
        };
        let starts = || self.ends.iter().take(TRIED).chain(self.ends.iter().rev().take(2 * TRIED));
        let mut reader = Reader::new(self.bytes, self.versions);
        layouts.iter().filter(|sides| sides.contains(&Kind::List)).any(|sides| {
            starts().any(|&start| {
                reader.move_to(&self.bytes[start..]);
                let mut two_entries = sides.iter().chain(sides);
                two_entries.all(|&side| {
                    (side != Kind::List || looks_like_tag(reader.rest()))
                        && skip(&mut reader, ValueContext::new(ValueLayout::of(side))).is_some()
                })
            })
        })
    }
}

/// Whether many names or paths follow each other somewhere, with nothing between them. A game that writes
/// references in its own way puts numbers or data beside each.
pub(super) fn has_a_run_of_names(bytes: &[u8]) -> bool {
    const MANY: usize = 6;
    let names_from = |at: usize| std::iter::successors(peek_name(&bytes[at..]), |(_, rest)| peek_name(rest));
    let is_a_run = |at: usize| names_from(at).take(MANY).count() == MANY;
    let holds_a_list = || (0..bytes.len()).any(|at| looks_like_tag(&bytes[at..]));
    (0..bytes.len()).any(is_a_run) && !holds_a_list()
}

/// The two type names in a classic map's tag pass for a tag, and are none.
fn starts_a_property(bytes: &[u8]) -> bool {
    looks_like_tag(bytes) && peek_name(bytes).is_some_and(|(name, _)| !name.ends_with(b"Property"))
}
