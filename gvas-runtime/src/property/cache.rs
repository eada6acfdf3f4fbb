//! Interns tags by their bytes, in front of the derived decoder.
//!
//! A world repeats a few hundred tags in much the same order, so the cache first tries the tag that
//! came at this place last time, then those with the same name, and only then decodes.

use super::{Form, Property, Tag, Value};
use crate::error::Result;
use crate::wire::support::peek;
use crate::wire::{Reader, peek_name, push_in_place};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::Arc;

const CHUNK: usize = 32;
const BUCKET_BITS: u32 = 10;
/// How many tags of one bucket are tried, so that a file cannot make lookups slow.
const SEARCHED: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct TagCache {
    known: RefCell<Known>,
    /// Where the first tag of the next list is remembered.
    pub(super) first_child: Cell<Guess>,
    /// Children gather here, so that each list is allocated once, at its final size.
    pub(super) gathered: RefCell<Vec<Property>>,
}

/// A place in the sequence of tags: after some tag, or first inside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guess(u32);

/// A tag that is at the reader's position.
pub(crate) struct Found {
    pub tag: Arc<Tag>,
    id: u32,
}

#[derive(Default)]
struct Known {
    entries: Vec<Entry>,
    /// The entry last seen at each `Guess`.
    guesses: Vec<u32>,
    buckets: Vec<u32>,
    #[cfg(test)]
    is_off: bool,
}

struct Entry {
    /// The wanted bytes, and a mask of the bits that count.
    pattern: Box<[[Words; 2]]>,
    tag: Arc<Tag>,
    /// The same tag with each form that inference has given it.
    inferred: Vec<Arc<Tag>>,
    next_in_bucket: u32,
    is_typical: bool,
}

impl Found {
    #[inline]
    pub fn next_sibling(&self) -> Guess {
        Guess(self.id.wrapping_mul(2).wrapping_add(2))
    }

    #[inline]
    pub fn first_child(&self) -> Guess {
        Guess(self.id.wrapping_mul(2).wrapping_add(3))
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
        Self { known: RefCell::new(Known { is_off: true, ..Known::default() }), ..Self::default() }
    }

    /// The tag at the reader's position, which stays there.
    #[inline(always)]
    pub fn tag(&self, reader: &mut Reader<'_>, guess: Guess) -> Result<Found> {
        let mut known = self.known.borrow_mut();
        match known.find(reader, guess) {
            Some(id) => Ok(Found { tag: known.entries[id as usize].tag.clone(), id }),
            None => known.learn(reader, guess),
        }
    }

    /// Steps over one property without decoding its value, if the bytes plainly are one.
    #[inline]
    pub(super) fn skip(&self, reader: &mut Reader<'_>, guess: Guess) -> Option<Guess> {
        let mut known = self.known.borrow_mut();
        let learnt;
        let (tag, id) = match known.find(reader, guess) {
            Some(id) => (&Some(&known.entries[id as usize]).filter(|entry| entry.is_typical)?.tag, id),
            None if looks_like_tag(reader.rest()) => {
                learnt = known.learn(reader, guess).ok()?;
                (&learnt.tag, learnt.id)
            }
            None => return None,
        };
        let size = usize::try_from(peek::<i32>(&reader.rest()[tag.encoded.size_at..])).ok()?;
        reader.rewind(reader.rest().get(tag.encoded.value_at + size..)?);
        Some(Guess(id.wrapping_mul(2).wrapping_add(2)))
    }

    #[inline(always)]
    pub(super) fn gather(&self, tag: Arc<Tag>, value: Value) {
        let property = ManuallyDrop::new(Property { tag, value });
        push_in_place(&mut self.gathered.borrow_mut(), property, |gathered| gathered.reserve(1));
    }

    /// The found tag with a form that inference chose.
    pub(super) fn with_form(&self, found: &Found, form: Form) -> Arc<Tag> {
        let variant = || Arc::new(Tag { form, ..Tag::clone(&found.tag) });
        let mut known = self.known.borrow_mut();
        let Some(entry) = known.entries.get_mut(found.id as usize) else { return variant() };
        entry.inferred.iter().find(|tag| tag.form == form).cloned().unwrap_or_else(|| {
            let tag = variant();
            entry.inferred.push(tag.clone());
            tag
        })
    }
}

impl Known {
    #[inline(always)]
    fn find(&mut self, reader: &Reader<'_>, guess: Guess) -> Option<u32> {
        let id = self.guesses.get(guess.0 as usize).copied().unwrap_or(NONE);
        if self.entries.get(id as usize).is_some_and(|entry| entry.matches(reader)) {
            return Some(id);
        }
        self.search(reader, guess)
    }

    #[inline(never)]
    fn search(&mut self, reader: &Reader<'_>, guess: Guess) -> Option<u32> {
        let mut id = *self.buckets.get(bucket(reader.rest())?)?;
        for _ in 0..SEARCHED {
            let entry = self.entries.get(id as usize)?;
            if entry.matches(reader) {
                self.expect(guess, id);
                return Some(id);
            }
            id = entry.next_in_bucket;
        }
        None
    }

    #[inline]
    fn expect(&mut self, guess: Guess, id: u32) {
        if let Some(expected) = self.guesses.get_mut(guess.0 as usize) {
            *expected = id;
        }
    }

    #[inline(never)]
    fn learn(&mut self, reader: &mut Reader<'_>, guess: Guess) -> Result<Found> {
        let start = reader.rest();
        let tag = Arc::new(Tag::decode(reader).map_err(|error| match peek_name(start) {
            Some((name, _)) => error.in_field(&String::from_utf8_lossy(name)),
            None => error,
        })?);
        // A tag whose inner tag was unreadable would also match an array whose inner tag is fine.
        let bucket = bucket(reader.rest()).filter(|_| tag.form == tag.declared);
        #[cfg(test)]
        let bucket = bucket.filter(|_| !self.is_off);
        let Some(bucket) = bucket else { return Ok(Found { tag, id: NONE }) };

        let id = self.entries.len() as u32;
        self.buckets.resize(1 << BUCKET_BITS, NONE);
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], id);
        let is_typical = looks_like_tag(reader.rest());
        self.entries.push(Entry {
            pattern: pattern(&tag),
            tag: tag.clone(),
            inferred: Vec::new(),
            next_in_bucket,
            is_typical,
        });
        self.guesses.resize(self.entries.len() * 2 + 2, NONE);
        self.expect(guess, id);
        Ok(Found { tag, id })
    }
}

fn pattern(tag: &Tag) -> Box<[[Words; 2]]> {
    let mut mask = vec![0xFF; tag.encoded.bytes.len()];
    tag.encoded.blank(&mut mask);
    tag.encoded
        .bytes
        .chunks(CHUNK)
        .zip(mask.chunks(CHUNK))
        .map(|(wanted, mask)| [words(&padded(wanted)), words(&padded(mask))])
        .collect()
}

fn padded(bytes: &[u8]) -> [u8; CHUNK] {
    let mut chunk = [0; CHUNK];
    chunk[..bytes.len()].copy_from_slice(bytes);
    chunk
}

impl Entry {
    #[inline(always)]
    fn matches(&self, reader: &Reader<'_>) -> bool {
        let encoded = &self.tag.encoded;
        let (chunks, _) = reader.ahead().as_chunks::<CHUNK>();
        let is_same = match chunks.get(..self.pattern.len()) {
            Some(chunks) => self.pattern.iter().zip(chunks).all(|(pattern, chunk)| agrees(pattern, chunk)),
            None => self.matches_near_the_end(reader.ahead()),
        };
        // An inner tag counts only if it lies within the value.
        is_same
            && encoded.bytes.len() <= reader.rest().len()
            && (encoded.inner_size_at.is_none()
                || peek::<i32>(&reader.rest()[encoded.size_at..]) as usize
                    >= encoded.bytes.len() - encoded.value_at)
    }

    #[cold]
    fn matches_near_the_end(&self, bytes: &[u8]) -> bool {
        self.pattern.iter().zip(bytes.chunks(CHUNK)).all(|(pattern, chunk)| agrees(pattern, &padded(chunk)))
    }
}

type Words = [u64; CHUNK / 8];

#[inline(always)]
fn words(chunk: &[u8; CHUNK]) -> Words {
    let (words, _) = chunk.as_chunks();
    [
        u64::from_ne_bytes(words[0]),
        u64::from_ne_bytes(words[1]),
        u64::from_ne_bytes(words[2]),
        u64::from_ne_bytes(words[3]),
    ]
}

/// No early exit inside a chunk, so that this compiles to a few vector instructions.
#[inline(always)]
fn agrees([wanted, mask]: &[Words; 2], chunk: &[u8; CHUNK]) -> bool {
    let found = words(chunk);
    let differs = |at: usize| (found[at] & mask[at]) ^ wanted[at];
    differs(0) | differs(1) | differs(2) | differs(3) == 0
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
