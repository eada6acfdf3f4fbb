//! Strings and GUIDs as Windows stores them, which is not as Unreal does.

use gvas_derive::Wire;
use std::fmt;

/// UTF-16 with no terminator.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq)]
pub struct WideString(#[gvas(count = u32)] pub Vec<u16>);

/// Displayed, it is the name of a folder or a blob.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowsGuid(pub u32, pub u16, pub u16, pub [u8; 8]);

impl From<&str> for WideString {
    fn from(text: &str) -> Self {
        Self(text.encode_utf16().collect())
    }
}

impl fmt::Display for WideString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&String::from_utf16_lossy(&self.0))
    }
}

impl fmt::Display for WindowsGuid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:08X}{:04X}{:04X}{:016X}", self.0, self.1, self.2, u64::from_be_bytes(self.3))
    }
}
