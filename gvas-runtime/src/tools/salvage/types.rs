//! Puts right the name of a property type that has one wrong letter.
//!
//! The name decides how the rest of a tag is laid out, so such a letter would cost the whole value. A game
//! can have strings that look like one, though, so a letter is changed only if that recovers more.

use crate::property::kind::misspelt_type;
use crate::wire::support::peek;
use std::borrow::Cow;
use std::collections::HashMap;

/// The lengths of the known type names, each with its NUL.
const LENGTHS: std::ops::RangeInclusive<u32> = 12..=32;
/// Each try repairs the whole save.
const MOST_TRIES: usize = 8;

/// Mends each such name from `start` on that raises the `score`, and returns a warning for it.
pub fn mend<S: Ord>(payload: &mut Cow<'_, [u8]>, start: usize, score: impl Fn(&[u8]) -> S) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut best = None;
    for (at, known) in suspects(payload, start).into_iter().take(MOST_TRIES) {
        let best = best.get_or_insert_with(|| score(payload));
        let mut mended = payload.to_vec();
        mended[at..][..known.len()].copy_from_slice(known.as_bytes());
        let new_score = score(&mended);
        if new_score > *best {
            *best = new_score;
            *payload = mended.into();
            warnings.push(format!("the type at byte {at:#x} had a wrong letter, and is taken to be {known}"));
        }
    }
    warnings
}

/// Where a string is one letter from a type name, and which. One that occurs again is a game's own.
fn suspects(payload: &[u8], start: usize) -> Vec<(usize, &'static str)> {
    let suspect_at = |at: usize| {
        let length = Some(peek::<u32>(&payload[at..])).filter(|length| LENGTHS.contains(length))?;
        let name_at = at + size_of::<u32>();
        let name = payload.get(name_at..name_at + length as usize)?.strip_suffix(&[0])?;
        Some((name_at, name, misspelt_type(name)?))
    };
    let all: Vec<_> = (start..payload.len()).filter_map(suspect_at).collect();
    let mut counts = HashMap::new();
    all.iter().for_each(|(_, name, _)| *counts.entry(name).or_insert(0) += 1);
    all.iter().filter(|(_, name, _)| counts[name] == 1).map(|&(at, _, known)| (at, known)).collect()
}
