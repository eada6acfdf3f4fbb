//! What each game does on Game Pass. The store itself is read and written by `tools/gamepass`.

use super::{abiotic, astroneer, palworld};
use crate::error::{Error, ErrorKind, Result};
use std::collections::HashSet;

/// What `gvas_runtime::gamepass` shows of the games.
pub(crate) mod public {
    pub use crate::games::abiotic::gamepass::{Bundle, Member};
    pub use crate::games::palworld::gamepass::Palworld;
}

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
    /// The name of the save that a blob may be one part of.
    pub whole_of: fn(blob: &str) -> Option<String>,
    /// The save that these parts make, given in the store's order. It fails if one is missing.
    pub join: fn(parts: Vec<Part<'_>>) -> Result<Vec<u8>>,
}

/// The name of a blob, and its bytes.
pub(crate) type Part<'a> = (&'a str, &'a [u8]);

impl Rules {
    /// The rules of a game that does nothing in particular.
    pub const NONE: Self = Self {
        world_of: |_| None,
        why_not_live: |_, _| None,
        steam_name: |_, _| None,
        steam_bytes: |_| None,
        whole_of: |_| None,
        join: |parts| Ok(parts.into_iter().flat_map(|(_, bytes)| bytes).copied().collect()),
    };
}

pub(crate) static RULES: [Rules; 3] =
    [palworld::gamepass::RULES, abiotic::gamepass::RULES, astroneer::gamepass::RULES];

/// Whether a game's rules give a container's file its name, whatever its blob is called.
pub(crate) fn names_its_file(container: &str) -> bool {
    RULES.iter().any(|rules| {
        (rules.world_of)(container).is_some() || (rules.why_not_live)(container, &HashSet::new()).is_some()
    }) || public::Bundle::may_borrow_from(container)
}

/// The error for a split save that cannot be joined. A cut world is of no use, so it stops the conversion.
pub(crate) fn part_is_missing(save: &str, cause: impl std::fmt::Display) -> Error {
    let message = format!(
        "a part of {save} is missing or damaged ({cause}); let the sync finish, or name one container to get it as it is"
    );
    Error::new(ErrorKind::Refused, message)
}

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
