//! The table behind the tag cache.
//!
//! A world repeats a few hundred tags in much the same order, so the cache first tries the tag that
//! came at this place last time, then those with the same name, and only then decodes.

use super::cache::{Found, Guess};
use super::pattern::Pattern;
use super::route::Route;
use super::{Form, Tag};
use crate::error::Result;
use crate::wire::support::peek;
use crate::wire::{Reader, peek_name};
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

const BUCKET_BITS: u32 = 10;
/// How many tags of one bucket are tried, so that a file cannot make lookups slow.
const SEARCHED: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Known {
    pub entries: Vec<Entry>,
    /// The entry last seen at each `Guess`.
    guesses: Vec<Cell<u32>>,
    buckets: Vec<u32>,
    pub has_met_an_odd_tag: bool,
    #[cfg(test)]
    is_off: bool,
}

pub(super) struct Entry {
    pattern: Pattern,
    pub tag: Arc<Tag>,
    pub route: Route,
    /// The same tag with the form that its route reads.
    pub routed: Arc<Tag>,
    /// The same tag with each form that inference has given it.
    inferred: Vec<Arc<Tag>>,
    size_at: u32,
    value_at: u32,
    /// With any inner tag, which counts only if it lies within the value.
    length: u32,
    next_in_bucket: u32,
    pub is_typical: bool,
}

fn variant(tag: &Tag, form: Form) -> Arc<Tag> {
    Arc::new(Tag { form, ..tag.clone() })
}

impl Known {
    #[cfg(test)]
    pub fn off() -> Self {
        Self { is_off: true, ..Self::default() }
    }

    pub fn with_form(&mut self, found: &Found, form: Form) -> Arc<Tag> {
        let Some(entry) = self.entries.get_mut(found.id as usize) else { return variant(&found.tag, form) };
        entry.inferred.iter().find(|tag| tag.form == form).cloned().unwrap_or_else(|| {
            let tag = variant(&found.tag, form);
            entry.inferred.push(tag.clone());
            tag
        })
    }

    pub fn tag(&mut self, reader: &mut Reader<'_>, guess: Guess) -> Result<Found> {
        let (input, span) = reader.span();
        let expected = self.expected(guess).filter(|(entry, _)| entry.matches(input, span.clone()));
        match expected.or_else(|| self.search(input, span, guess)) {
            Some((entry, id)) => Ok(Found { tag: entry.tag.clone(), id }),
            None => self.learn(reader, guess),
        }
    }

    #[inline(always)]
    fn expected(&self, guess: Guess) -> Option<(&Entry, u32)> {
        let id = self.guesses.get(guess.index())?.get();
        Some((self.entries.get(id as usize)?, id))
    }

    /// An entry that looks like the tag at the start of a span. Its lengths are yet to be checked.
    #[inline(always)]
    pub fn find(&self, input: &[u8], span: Range<usize>, guess: Guess) -> Option<(&Entry, u32)> {
        match self.expected(guess) {
            Some((entry, id)) if entry.pattern.starts(&input[span.start..]) => Some((entry, id)),
            _ => self.search(input, span, guess),
        }
    }

    #[inline(never)]
    fn search(&self, input: &[u8], span: Range<usize>, guess: Guess) -> Option<(&Entry, u32)> {
        let mut id = *self.buckets.get(bucket(&input[span.clone()])?)?;
        for _ in 0..SEARCHED {
            let entry = self.entries.get(id as usize)?;
            if entry.matches(input, span.clone()) {
                self.expect(guess, id);
                return Some((entry, id));
            }
            id = entry.next_in_bucket;
        }
        None
    }

    #[inline]
    fn expect(&self, guess: Guess, id: u32) {
        if let Some(expected) = self.guesses.get(guess.index()) {
            expected.set(id);
        }
    }

    /// Where the property at the reader's position ends.
    #[inline(never)]
    pub fn skip_unfamiliar(&mut self, reader: &mut Reader<'_>, guess: Guess) -> Option<(usize, Guess)> {
        let bytes = Some(reader.rest()).filter(|bytes| looks_like_tag(bytes))?;
        let found = self.tag(reader, guess).ok()?;
        let length = found.tag.encoded.value_at + usize::try_from(found.size(bytes)).ok()?;
        (length <= bytes.len()).then(|| (reader.index() + length, found.next_sibling()))
    }

    #[inline(never)]
    fn learn(&mut self, reader: &mut Reader<'_>, guess: Guess) -> Result<Found> {
        let start = reader.rest();
        let tag = Arc::new(Tag::decode(reader).map_err(|error| match peek_name(start) {
            Some((name, _)) => error.in_field(&String::from_utf8_lossy(name)),
            None => error,
        })?);
        let is_typical = looks_like_tag(start);
        self.has_met_an_odd_tag |= !is_typical;
        // A tag whose inner tag was unreadable would also match an array whose inner tag is fine.
        let is_cacheable = tag.form == tag.declared && u32::try_from(tag.encoded.bytes.len()).is_ok();
        #[cfg(test)]
        let is_cacheable = is_cacheable && !self.is_off;
        let Some(bucket) = bucket(start).filter(|_| is_cacheable) else { return Ok(Found { tag, id: NONE }) };

        let id = self.entries.len() as u32;
        self.buckets.resize(1 << BUCKET_BITS, NONE);
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], id);
        self.entries.push(Entry::new(tag.clone(), next_in_bucket, is_typical));
        self.guesses.resize(Guess::after(id + 1).index(), Cell::new(NONE));
        self.expect(guess, id);
        Ok(Found { tag, id })
    }
}

impl Entry {
    fn new(tag: Arc<Tag>, next_in_bucket: u32, is_typical: bool) -> Self {
        let ((route, form), encoded) = (Route::of(&tag), &tag.encoded);
        let inferred = Vec::from_iter((form != tag.form).then(|| variant(&tag, form)));
        Self {
            pattern: Pattern::of(encoded),
            route,
            routed: inferred.first().unwrap_or(&tag).clone(),
            inferred,
            size_at: encoded.size_at as u32,
            value_at: encoded.value_at as u32,
            length: encoded.bytes.len() as u32,
            next_in_bucket,
            is_typical,
            tag,
        }
    }

    #[inline(always)]
    fn matches(&self, input: &[u8], span: Range<usize>) -> bool {
        self.pattern.starts(&input[span.start..])
            && self.length as usize <= span.len()
            && peek::<u32>(&input[span.start + self.size_at as usize..]) >= self.length - self.value_at
    }

    /// Where the value behind this tag lies, if its size fits the span.
    #[inline(always)]
    pub fn value(&self, input: &[u8], span: Range<usize>) -> Option<Range<usize>> {
        let (size_at, value_at) = (self.size_at as usize, self.value_at as usize);
        let size = i32::from_le_bytes(input[span.start..].get(size_at..size_at + 4)?.try_into().ok()?);
        let length = i64::from(self.value_at) + i64::from(size);
        if length < i64::from(self.length) || length as u64 > (span.end - span.start) as u64 {
            return None;
        }
        Some(span.start + value_at..span.start + length as usize)
    }
}

/// Hashes the name, by its length and its two ends.
#[inline]
fn bucket(bytes: &[u8]) -> Option<usize> {
    let length = peek::<i32>(bytes).unsigned_abs() as usize;
    let name = bytes.get(..length.checked_add(4)?.max(8))?;
    let sample = peek::<u64>(name)
        ^ peek::<u64>(&name[name.len() - 8..]).rotate_left(23)
        ^ peek::<u64>(&name[name.len() / 2..]);
    Some((sample.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BUCKET_BITS)) as usize)
}

/// Random bytes do not spell a name and then a type.
#[inline]
pub(crate) fn looks_like_tag(bytes: &[u8]) -> bool {
    peek_name(bytes).and_then(|(_, rest)| peek_name(rest)).is_some_and(|(ty, _)| ty.ends_with(b"Property"))
}
