//! Tells a body in a game's own format from a property list that is cut or overwritten.

use crate::container::compressed_stream_in;
use crate::error::{Error, ErrorKind, Result};
use crate::property::TERMINATOR;
use crate::wire::support::peek;

/// A game's own header, and a damaged first tag, lie within so many bytes of the body's start.
const START: usize = 256;
const WORD: usize = size_of::<u32>();

/// Whether a body in which no list starts is the game's own. If not, reading it reports the damage.
pub(super) fn is_the_games_own(body: &[u8]) -> Result<bool> {
    if states_its_own_length(body) || records_end(body) == Some(body.len()) {
        return Ok(true);
    }
    if is_left_of_a_list(body) {
        return Ok(false);
    }
    let claimed = records_end(body).or_else(|| leading_length(body));
    match claimed.filter(|&claimed| claimed > body.len()) {
        None => Ok(true),
        Some(claimed) => {
            let message = format!(
                "the body is in the game's own format, and is probably truncated: \
                 it seems to declare {claimed} bytes, and {} are left",
                body.len()
            );
            Err(Error::new(ErrorKind::Truncated, message))
        }
    }
}

/// Whether a number near the start is the count of the bytes after it.
fn states_its_own_length(body: &[u8]) -> bool {
    /// The last words of a cut list could equal a smaller count by chance.
    const SHORTEST: usize = 16;
    let counts_the_rest =
        |rest: &[u8]| rest.len() >= SHORTEST && peek::<u32>(rest) as usize == rest.len() - WORD;
    !starts_like_a_tag(body) && (0..body.len().min(START)).any(|at| counts_the_rest(&body[at..]))
}

/// Where a run of records ends, if the body starts with one. Each is four capitals, a size and its bytes.
fn records_end(body: &[u8]) -> Option<usize> {
    /// No record of a real save is larger, so a larger number is something else after a magic word.
    const LARGEST: usize = 64 << 20;
    let mut end = 0;
    while let Some([name @ .., a, b, c, d]) = body.get(end..).and_then(<[u8]>::first_chunk::<8>) {
        let size = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
        if !name.iter().all(u8::is_ascii_uppercase) || size > LARGEST {
            break;
        }
        end += 2 * WORD + size;
    }
    Some(end).filter(|&end| end > 0)
}

/// The size that the first number gives the body, if it may be its length. In front of compressed data it
/// is more likely to be the inflated size.
fn leading_length(body: &[u8]) -> Option<usize> {
    /// A much larger number is more likely to be a magic word, or the start of scrambled data.
    const MOST_TIMES_THE_BODY: usize = 16;
    let number = peek::<u32>(body) as usize;
    let is_plausible = number / MOST_TIMES_THE_BODY <= body.len();
    (is_plausible && compressed_stream_in(body).is_none()).then(|| number + WORD)
}

fn is_left_of_a_list(body: &[u8]) -> bool {
    // A crash leaves zeros at the end, and they say nothing.
    let body = &body[..body.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let names_a_type =
        body[..body.len().min(START)].windows(b"Property".len()).any(|word| word == b"Property");
    names_a_type || body.ends_with(&TERMINATOR[..TERMINATOR.len() - 1]) || starts_like_a_tag(body)
}

/// Whether the bytes, after any control byte, are a name and a type that the end of the file cuts short.
fn starts_like_a_tag(body: &[u8]) -> bool {
    let is_cut_in_two_names =
        |bytes| after_a_name(bytes).and_then(after_a_name).is_some_and(<[u8]>::is_empty);
    is_cut_in_two_names(body) || body.strip_prefix(&[0]).is_some_and(is_cut_in_two_names)
}

/// What follows a name, which is nothing if the bytes end inside it.
fn after_a_name(bytes: &[u8]) -> Option<&[u8]> {
    const LONGEST_NAME: usize = 1024;
    let Some((length, rest)) = bytes.split_first_chunk::<WORD>() else { return Some(&[]) };
    let length =
        Some(u32::from_le_bytes(*length) as usize).filter(|length| (2..=LONGEST_NAME).contains(length))?;
    let letters = &rest[..rest.len().min(length - 1)];
    letters.iter().all(|letter| !letter.is_ascii_control()).then(|| rest.get(length..).unwrap_or_default())
}
