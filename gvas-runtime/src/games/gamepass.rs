//! What each game does on Game Pass. The store itself is read and written by `tools/gamepass`.

use super::{abiotic, palworld};
use crate::error::{Error, ErrorKind, Result};
use std::collections::HashSet;

pub use abiotic::gamepass::{Bundle, Member};

/// How one game names its containers. Each function gives `None` for a container of another game.
pub(crate) struct Rules {
    /// The world that a container is a part of.
    pub world_of: fn(container: &str) -> Option<&str>,
    /// Why a container is not a part of any live world. `all` has the names of the store's containers.
    pub why_not_live: fn(container: &str, all: &HashSet<String>) -> Option<&'static str>,
    /// The path on Steam of a blob that holds a save of this class. The class is empty if it cannot be read.
    pub steam_name: fn(blob: &str, class_name: &str) -> Option<String>,
    /// The part of a blob that Steam's build of the game reads.
    pub steam_bytes: fn(blob: &[u8]) -> Option<&[u8]>,
}

pub(crate) const RULES: [Rules; 2] = [palworld::gamepass::RULES, abiotic::gamepass::RULES];

pub(crate) const IS_A_BACKUP: &str = "it is the game's backup of a world";

/// The parts of a relative path that stays inside its folder on every system.
/// Names from a store are untrusted, and become file names only through here.
pub(crate) fn safe_parts(path: &str) -> Result<Vec<&str>> {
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
