//! Text together with how it was stored.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// The longest text that is kept without an allocation.
pub(super) const INLINE: usize = 22;

/// An Unreal string or name. It reads as a `str`, and remembers what a `String` would lose: its
/// width, which of the two empty forms it had, a missing terminator, and lone surrogates.
///
/// New text is stored as the engine would store it: one byte a character if it is all ASCII,
/// otherwise UTF-16. Two strings are equal if they are stored alike.
///
/// ```
/// use gvas_runtime::version::{EngineRelease, Versions};
/// use gvas_runtime::{FString, wire};
///
/// let versions = Versions::for_release(EngineRelease::V4_27);
/// let latin1: FString = wire::from_bytes(b"\x02\0\0\0\xE9\0", &versions)?;
/// assert_eq!(latin1, "é");
/// assert_eq!(wire::to_bytes(&latin1, &versions)?, b"\x02\0\0\0\xE9\0");
/// assert_eq!(wire::to_bytes(&FString::from("é"), &versions)?, b"\xFE\xFF\xFF\xFF\xE9\0\0\0");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct FString(pub(super) Repr);

#[derive(Clone)]
pub(super) enum Repr {
    /// ASCII; the bytes past `length` mean nothing.
    Inline {
        length: u8,
        bytes: [u8; INLINE],
    },
    Ascii(Arc<str>),
    /// Holds a character beyond ASCII.
    Unicode(Arc<str>),
    /// Empty, but stored as a terminator. Text namespaces make this too common to allocate.
    Terminator,
    Unusual(Arc<Unusual>),
}

pub(super) struct Unusual {
    text: String,
    width: Width,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Narrow,
    Wide,
    Utf8,
}

/// The bytes after the length of a string that the engine would have stored another way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spelling<'a> {
    pub width: Width,
    pub bytes: &'a [u8],
}

impl FString {
    /// The text. A lone surrogate or invalid UTF-8 shows as U+FFFD, and is still written back as found.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Inline { .. } | Repr::Terminator => str::from_utf8(self.utf8()).unwrap_or_default(),
            Repr::Ascii(text) | Repr::Unicode(text) => text,
            Repr::Unusual(unusual) => &unusual.text,
        }
    }

    /// Gives up any memory that the string owns, and with it the text.
    #[inline(always)]
    pub(crate) fn release(&mut self) {
        if !matches!(self.0, Repr::Inline { .. }) {
            self.0 = Repr::Terminator;
        }
    }

    /// The text's bytes, without the cost of checking them.
    #[inline]
    pub(crate) fn utf8(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline { length, bytes } => &bytes[..usize::from(*length)],
            Repr::Terminator => &[],
            Repr::Ascii(text) | Repr::Unicode(text) => text.as_bytes(),
            Repr::Unusual(unusual) => unusual.text.as_bytes(),
        }
    }

    #[inline]
    pub(crate) fn spelling(&self) -> Option<Spelling<'_>> {
        match &self.0 {
            Repr::Terminator => Some(Spelling { width: Width::Narrow, bytes: &[0] }),
            Repr::Unusual(unusual) => Some(Spelling { width: unusual.width, bytes: &unusual.bytes }),
            _ => None,
        }
    }

    pub(crate) fn spelt(Spelling { width, bytes }: Spelling<'_>) -> Self {
        let (text, is_usual): (String, bool) = match (width, bytes) {
            (_, []) => return Self::default(),
            (Width::Narrow, [0]) => return Self(Repr::Terminator),
            (Width::Narrow, _) => {
                let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
                (text.iter().copied().map(char::from).collect(), text.len() < bytes.len() && text.is_ascii())
            }
            (Width::Wide, _) => {
                let units: Vec<_> =
                    bytes.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]])).collect();
                let text = units.strip_suffix(&[0]).unwrap_or(&units);
                match String::from_utf16(text) {
                    Ok(valid) if text.len() < units.len() && !valid.is_ascii() => (valid, true),
                    _ => (String::from_utf16_lossy(text), false),
                }
            }
            (Width::Utf8, _) => match String::from_utf8_lossy(bytes) {
                Cow::Borrowed(valid) => return valid.into(),
                Cow::Owned(lossy) => (lossy, false),
            },
        };
        if is_usual {
            text.into()
        } else {
            Self(Repr::Unusual(Arc::new(Unusual { text, width, bytes: bytes.to_vec() })))
        }
    }
}

impl Default for FString {
    #[inline]
    fn default() -> Self {
        Self(Repr::Inline { length: 0, bytes: [0; INLINE] })
    }
}

impl From<&str> for FString {
    fn from(text: &str) -> Self {
        Self(match text.len() {
            _ if !text.is_ascii() => Repr::Unicode(text.into()),
            length @ ..=INLINE => {
                let mut bytes = [0; INLINE];
                bytes[..length].copy_from_slice(text.as_bytes());
                Repr::Inline { length: length as u8, bytes }
            }
            _ => Repr::Ascii(text.into()),
        })
    }
}

impl From<String> for FString {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<FString> for String {
    fn from(text: FString) -> Self {
        text.as_str().to_owned()
    }
}

impl Deref for FString {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for FString {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for FString {
    fn eq(&self, other: &Self) -> bool {
        self.utf8() == other.utf8() && self.spelling() == other.spelling()
    }
}

impl Eq for FString {}

/// By the text, and then by how it is stored.
impl Ord for FString {
    fn cmp(&self, other: &Self) -> Ordering {
        self.utf8().cmp(other.utf8()).then_with(|| self.spelling().cmp(&other.spelling()))
    }
}

impl PartialOrd for FString {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Lets a `&str` find a key in a map. If two keys have the same text but are stored differently,
/// it finds one of them.
impl Borrow<str> for FString {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq<str> for FString {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.utf8() == other.as_bytes()
    }
}

impl PartialEq<&str> for FString {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl Hash for FString {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl fmt::Display for FString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self)
    }
}

impl fmt::Debug for FString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling() {
            None => self.as_str().fmt(out),
            Some(Spelling { width, bytes }) => write!(out, "{width:?}(b\"{}\")", bytes.escape_ascii()),
        }
    }
}

impl FString {
    /// Whether a name has a byte that the engine never writes there: a control character, or one beyond
    /// ASCII in the narrow form.
    pub(crate) fn has_a_stray_byte(&self) -> bool {
        let is_narrow = self.spelling().is_some_and(|spelling| spelling.width == Width::Narrow);
        self.utf8().iter().any(u8::is_ascii_control) || (is_narrow && !self.is_ascii())
    }
}
