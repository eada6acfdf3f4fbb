//! Puts right the name of a property type that has one wrong letter.
//!
//! The name decides how the rest of a tag is laid out, so such a letter would cost the whole value.

use crate::property::kind::misspelt_type;
use crate::wire::support::peek;
use std::borrow::Cow;

/// The lengths of the known type names, each with its NUL.
const LENGTHS: std::ops::RangeInclusive<u32> = 12..=32;

/// Mends each such name from `start` on, and returns a warning for it.
pub fn mend(payload: &mut Cow<'_, [u8]>, start: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    for at in start..payload.len() {
        let length = peek::<u32>(&payload[at..]);
        if !LENGTHS.contains(&length) {
            continue;
        }
        let name_at = at + size_of::<u32>();
        let name = payload.get(name_at..name_at + length as usize).and_then(|name| name.strip_suffix(&[0]));
        if let Some(known) = name.and_then(misspelt_type) {
            payload.to_mut()[name_at..][..known.len()].copy_from_slice(known.as_bytes());
            warnings.push(format!("the type at byte {at:#x} had a wrong letter, and is taken to be {known}"));
        }
    }
    warnings
}
