//! Text files as editors and shells save them.

use crate::error::{Error, ErrorKind, Result};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

/// Decodes UTF-8, with or without a byte-order mark, or UTF-16 with one, which is what Windows
/// PowerShell's `>` writes.
///
/// ```
/// assert_eq!(gvas_runtime::text::decode(b"\xFF\xFE{\0}\0")?, "{}");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let wrong = |cause: &str| {
        Error::new(ErrorKind::Syntax, format!("the text's encoding is {cause}; save it as UTF-8"))
    };
    // UTF-16 without its mark would pass for UTF-8, with a zero beside each letter.
    if let [0, 1..=255, ..] | [1..=255, 0, ..] = bytes {
        return Err(wrong("not UTF-8, and it has no byte-order mark"));
    }
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) if encoding == UTF_8 => {
            let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
            Err(wrong("not UTF-8").on_line(valid.split(|&byte| byte == b'\n').count()))
        }
        (_, _, true) => Err(wrong("damaged UTF-16")),
    }
}
