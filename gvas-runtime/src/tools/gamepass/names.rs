//! Names from a store are untrusted, and become file names only through here.

use crate::error::{Error, ErrorKind, Result};

/// The parts of a relative path that stays inside its folder on every system.
pub(super) fn safe_parts(path: &str) -> Result<Vec<&str>> {
    let parts: Vec<_> = path.split(['/', '\\']).collect();
    if parts.iter().all(|part| is_plain_name(part)) {
        return Ok(parts);
    }
    let message =
        format!("the name {path:?} is not a plain relative path, and could lead outside its folder");
    Err(Error::new(ErrorKind::Refused, message))
}

/// Windows drops a final dot or space, and opens a device for some names whatever their extension.
fn is_plain_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    !name.is_empty()
        && !is_device
        && !name.ends_with(['.', ' '])
        && !name.contains(|letter: char| letter.is_control() || "<>:\"|?*".contains(letter))
}
