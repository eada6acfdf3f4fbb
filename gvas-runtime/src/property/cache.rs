//! Interns tags by their bytes, in front of the derived decoder.

use super::known::Known;
use super::list::ends_here;
use super::room::Room;
use super::route::Route;
use super::trial::Trials;
use super::{Form, TERMINATOR, Tag};
use crate::error::Result;
use crate::wire::Reader;
use crate::wire::support::peek;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct TagCache {
    known: RefCell<Known>,
    pub(super) room: Room,
    pub(super) trials: Trials,
}

/// A place in the sequence of tags: after some tag, or first in its lists, or in its map's values.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guess(u32);

/// A tag that is at the reader's position.
pub(crate) struct Found {
    pub tag: Arc<Tag>,
    pub(super) id: u32,
}

/// A property whose tag has been met before, and whose size is in order.
pub(super) struct Familiar {
    /// The tag as its route leaves it.
    pub found: Found,
    pub route: Route,
    pub value: Range<usize>,
}

impl Guess {
    const FOR_EACH_TAG: u32 = 4;

    #[inline]
    pub(super) fn after(id: u32) -> Self {
        Self(id.wrapping_add(1).wrapping_mul(Self::FOR_EACH_TAG))
    }

    #[inline]
    pub(super) fn inside(id: u32) -> Self {
        Self(Self::after(id).0 | 1)
    }

    #[inline]
    pub(super) fn of_map_values(self) -> Self {
        Self(self.0 | 2)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Found {
    #[inline]
    pub fn next_sibling(&self) -> Guess {
        Guess::after(self.id)
    }

    #[inline]
    pub fn first_child(&self) -> Guess {
        Guess::inside(self.id)
    }

    /// The size that the tag at the start of `bytes` states.
    #[inline]
    pub fn size(&self, bytes: &[u8]) -> i32 {
        peek(&bytes[self.tag.encoded.size_at..])
    }
}

impl TagCache {
    /// Runs `read` with the reader's cache, which lasts from one list to the next.
    pub fn of<'a, T>(reader: &mut Reader<'a>, read: impl FnOnce(&mut Reader<'a>, &Self) -> T) -> T {
        let cache =
            reader.caches.tags.take().and_then(|cache| cache.downcast::<Self>().ok()).unwrap_or_default();
        let outcome = read(reader, &cache);
        reader.caches.tags = Some(cache);
        outcome
    }

    /// A cache that remembers nothing, to show that it changes no result.
    #[cfg(test)]
    pub fn off() -> Self {
        Self { known: RefCell::new(Known::off()), ..Self::default() }
    }

    /// The tag at the reader's position, which stays there.
    pub fn tag(&self, reader: &mut Reader<'_>, guess: Guess) -> Result<Found> {
        self.known.borrow_mut().tag(reader, guess)
    }

    /// The property at the start of a span, if its tag is known.
    #[inline(always)]
    pub(super) fn familiar(&self, input: &[u8], span: Range<usize>, guess: Guess) -> Option<Familiar> {
        let known = self.known.borrow();
        let (entry, id) = known.find(input, span.clone(), guess)?;
        let value = entry.value(input, span)?;
        Some(Familiar { found: Found { tag: entry.routed.clone(), id }, route: entry.route, value })
    }

    /// Steps over one list without decoding its values, if the bytes plainly are one.
    pub(super) fn skip_list(&self, reader: &mut Reader<'_>, mut guess: Guess) -> Option<()> {
        let ((input, mut span), mut known) = (reader.span(), self.known.borrow_mut());
        while !ends_here(input, &span) {
            let familiar = known.find(input, span.clone(), guess).filter(|(entry, _)| entry.is_typical);
            (span.start, guess) =
                match familiar.and_then(|(entry, id)| Some((entry.value(input, span.clone())?, id))) {
                    Some((value, id)) => (value.end, Guess::after(id)),
                    None => {
                        reader.set_span(span.clone());
                        known.skip_unfamiliar(reader, guess)?
                    }
                };
        }
        reader.set_span(span.start + TERMINATOR.len()..span.end);
        Some(())
    }

    /// Whether some tag was decoded that [`skip_list`](Self::skip_list) would not step over.
    pub(super) fn has_met_an_odd_tag(&self) -> bool {
        self.known.borrow().has_met_an_odd_tag
    }

    /// Takes back the form that a route gave to a tag.
    pub(super) fn unroute(&self, tag: &mut Arc<Tag>, id: u32) {
        tag.clone_from(&self.known.borrow().entries[id as usize].tag);
    }

    /// The found tag with a form that inference chose.
    pub(super) fn with_form(&self, found: &Found, form: Form) -> Arc<Tag> {
        self.known.borrow_mut().with_form(found, form)
    }
}
