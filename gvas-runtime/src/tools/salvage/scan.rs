//! Finding the way back into a list after damage.
//!
//! The first tag behind a gap may belong to any list that the gap reaches into. Following the sizes
//! from it tells which: only the list that is being repaired ends where its enclosing size does.

use super::repair::{Repair, Window};
use crate::error::Result;
use crate::property::list::{Prediction, find_tag, skip};
use crate::property::{TERMINATOR, Tag, ValueContext, ValueLayout, looks_like_tag};
use crate::wire::peek_name;
use crate::wire::support::peek;
use std::sync::Arc;

/// Properties that follow each other by their sizes.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: usize,
    pub end: usize,
    /// Whether it ends in a terminator, and not in damage.
    pub is_closed: bool,
}

impl<'a> Repair<'a> {
    /// The tag at `at`, and where it says that its value ends.
    pub fn tag(&self, at: usize, window: Window) -> Result<Option<(Arc<Tag>, usize)>> {
        let bytes = self.bytes(at, window);
        if !looks_like_tag(bytes) {
            return Ok(None);
        }
        match self.read(at, window, |reader| find_tag(reader, Prediction::default())) {
            Ok(found) => {
                self.spend(found.tag.spans.end())?;
                let end = found.property_size(bytes).map_or(usize::MAX, |size| at.saturating_add(size));
                Ok(Some((found.tag, end)))
            }
            Err(error) => {
                self.spend(error.offset().unwrap_or(window.limit).saturating_sub(at)).map(|()| None)
            }
        }
    }

    /// The name of the property at `at`.
    pub fn name(&self, at: usize, window: Window) -> Option<&'a [u8]> {
        let bytes = Some(self.bytes(at, window)).filter(|bytes| looks_like_tag(bytes))?;
        peek_name(bytes).map(|(name, _)| name)
    }

    /// Where the value at `at` ends, going by its content. Lists inside it are stepped over by size.
    pub fn measure(&self, at: usize, layout: ValueLayout, window: Window) -> Result<Option<usize>> {
        let first_length = peek::<i32>(self.bytes(at, window)).unsigned_abs() as usize;
        let (is_whole, end) = self.read(at, window, |reader| {
            let is_whole = at < window.limit && skip(reader, ValueContext::new(layout)).is_some();
            (is_whole, reader.position())
        });
        // A string that is refused may have been looked at in full.
        let unseen =
            if is_whole || first_length > window.limit.saturating_sub(at) { 0 } else { first_length / 16 };
        self.spend(end.saturating_sub(at) / 8 + unseen + 8)?;
        Ok(is_whole.then_some(end))
    }

    pub fn run(&self, start: usize, window: Window) -> Result<Run> {
        let mut at = start;
        while !self.bytes(at, window).starts_with(TERMINATOR) {
            match self.tag(at, window)? {
                Some((_, end)) if end < window.end => at = end.min(window.limit),
                _ => return Ok(Run { start, end: at, is_closed: false }),
            }
        }
        Ok(Run { start, end: at + TERMINATOR.len(), is_closed: true })
    }

    pub fn next_run(&self, from: usize, window: Window) -> Result<Option<Run>> {
        let mut at = from;
        while at < window.limit {
            let bytes = self.bytes(at, window);
            self.spend(1 + peek_name(bytes).map_or(0, |(name, _)| name.len() / 16))?;
            // The two type names in a classic map's tag pass for a tag.
            let is_tag = self.name(at, window).is_some_and(|name| !name.ends_with(b"Property"));
            if is_tag && self.is_inner_tag(at) {
                at = self.tag(at, window)?.map_or(at + 1, |(_, end)| end.min(window.limit));
                continue;
            }
            if is_tag || bytes.starts_with(TERMINATOR) {
                let run = self.run(at, window)?;
                if run.end > at {
                    return Ok(Some(run));
                }
            }
            at += 1;
        }
        Ok(None)
    }

    /// A classic array of structs has the end of its own tag, and then a count, before its inner tag.
    fn is_inner_tag(&self, at: usize) -> bool {
        let before_count = &self.data[..at.saturating_sub(size_of::<i32>())];
        self.before_an_inner_tag.as_ref().is_some_and(|end_of_tag| before_count.ends_with(end_of_tag))
    }

    /// The next members, after damage, of the list that fills the window.
    pub fn next_members(&self, from: usize, window: Window, parent: &[u8]) -> Result<Option<Run>> {
        let mut next = self.next_run(from, window)?;
        while let Some(run) = next {
            if run.is_closed && window.is_exact && run.end == window.end {
                break;
            }
            next = self.next_run(run.end, window)?;
            // No size encloses the top-level list, but it is the last to end. A run that more damage
            // breaks off proves nothing, so it is taken unless its name is known from another place.
            let may_be_ours = !run.is_closed || (self.path.is_empty() && next.is_none());
            let seen_in = self.name(run.start, window).and_then(|name| self.parents.get(name));
            if may_be_ours && seen_in.is_none_or(|parents| parents.contains(parent)) {
                return Ok(Some(run));
            }
        }
        Ok(next)
    }
}
