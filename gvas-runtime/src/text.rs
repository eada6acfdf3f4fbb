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
    let wrong = |cause: &str| {
        Error::new(ErrorKind::Syntax, format!("the text's encoding is {cause}; save it as UTF-8"))
    };
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, units @ ..] => (units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => (units, u16::from_be_bytes),
        [0, 1..=255, ..] | [1..=255, 0, ..] => return Err(wrong("not UTF-8, and it has no byte-order mark")),
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            let line = |at: usize| 1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
            return str::from_utf8(bytes)
                .map(Cow::Borrowed)
                .map_err(|error| wrong("not UTF-8").on_line(line(error.valid_up_to())));
        }
    };
    let (units, odd_byte) = units.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).map(Cow::Owned).ok_or_else(|| wrong("damaged UTF-16"))
}
