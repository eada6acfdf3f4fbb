//! Unreal's 128-bit identifier.

use crate::error::{Error, ErrorKind};
use gvas_derive::Wire;
use std::fmt;
use std::str::FromStr;

/// An `FGuid`: four little-endian words, which is neither RFC 4122 nor Windows byte order.
///
/// ```
/// use gvas_runtime::Guid;
///
/// let guid: Guid = "E4B068ED-F49442E9-A231DA0B-2E46BB41".parse()?;
/// assert_eq!(guid.to_string(), "e4b068ed-f494-42e9-a231-da0b2e46bb41");
/// assert_eq!(guid.to_bytes()[..4], [0xED, 0x68, 0xB0, 0xE4]);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Wire, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Guid([u32; 4]);

impl Guid {
    /// All zeros, which Unreal treats as "no GUID".
    pub const ZERO: Self = Self([0; 4]);

    /// The GUID that C++ writes as `FGuid(a, b, c, d)`.
    pub const fn new(a: u32, b: u32, c: u32, d: u32) -> Self {
        Self([a, b, c, d])
    }

    /// The words A, B, C and D.
    pub const fn words(self) -> [u32; 4] {
        self.0
    }

    /// The 16 bytes as a save holds them.
    pub fn to_bytes(self) -> [u8; 16] {
        std::array::from_fn(|at| self.0[at / 4].to_le_bytes()[at % 4])
    }

    pub(crate) const fn to_number(self) -> u128 {
        let [a, b, c, d] = self.0;
        (a as u128) << 96 | (b as u128) << 64 | (c as u128) << 32 | d as u128
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Worlds hold hundreds of thousands of these, and `{:08x}` is several times slower.
        let mut text = [b'-'; 36];
        let places = (0..36).filter(|place| !matches!(place, 8 | 13 | 18 | 23));
        for (digit, place) in places.enumerate() {
            text[place] = b"0123456789abcdef"[(self.0[digit / 8] >> (28 - digit % 8 * 4)) as usize & 15];
        }
        out.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Guid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Reads 32 hex digits in either case, with any hyphens and optional braces.
impl FromStr for Guid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
        let mut digits = bare.chars().filter(|&letter| letter != '-').map(|letter| letter.to_digit(16));
        let mut word = || (0..8).try_fold(0, |word, _| Some(word << 4 | digits.next()??));
        match ([word(), word(), word(), word()], digits.next()) {
            ([Some(a), Some(b), Some(c), Some(d)], None) => Ok(Self::new(a, b, c, d)),
            _ => Err(Error::new(
                ErrorKind::Syntax,
                format!("expected a GUID of 32 hex digits, found {text:?}"),
            )),
        }
    }
}
