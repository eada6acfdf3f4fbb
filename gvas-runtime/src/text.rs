//! Text files as editors and shells save them.

use crate::error::{Error, ErrorKind, Result};
use std::borrow::Cow;

/// Decodes UTF-8, with or without a byte-order mark, or UTF-16 with one, which is what Windows
/// PowerShell's `>` writes.
///
/// ```
/// assert_eq!(gvas_runtime::text::decode(b"\xFF\xFE{\0}\0")?, "{}");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 without its mark passes for UTF-8, with a zero beside each letter.
    let has_zeros = text.chars().take(2).any(|letter| letter == '\0');
    if !has_errors && !has_zeros {
        return Ok(text);
    }
    let cause = match (encoding == encoding_rs::UTF_8, has_zeros) {
        (true, true) => "not UTF-8, and it has no byte-order mark",
        (true, false) => "not UTF-8",
        (false, _) => "damaged UTF-16",
    };
    let error = Error::new(ErrorKind::Syntax, format!("the text's encoding is {cause}; save it as UTF-8"));
    match text.split_once(char::REPLACEMENT_CHARACTER) {
        Some((before, _)) if !has_zeros => Err(error.on_line(1 + before.matches('\n').count())),
        _ => Err(error),
    }
}
