//! Which packs apply to a save, and what is wrong with a set of packs.

use super::Pack;
use crate::error::{Error, ErrorKind, Result};
use crate::header::Header;
use std::fmt::Display;

/// What is known about a save before its properties are read. See [`Pack::claims`].
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    pub(crate) header: Option<&'a Header>,
    pub(crate) class_name: &'a str,
    pub(crate) wrapper: &'static str,
}

impl<'a> Identity<'a> {
    /// The header, if the save has one.
    pub fn header(&self) -> Option<&'a Header> {
        self.header
    }

    /// The class of the save-game object; empty if the save names none.
    pub fn class_name(&self) -> &'a str {
        self.class_name
    }

    /// The [name](crate::container::Wrapper::name) of the wrapper that the save was in.
    pub fn wrapper(&self) -> &'static str {
        self.wrapper
    }
}

impl Pack {
    pub(crate) fn applies_to(&self, save: &Identity<'_>) -> bool {
        let is_for_every_save = self.claims.is_empty() && self.wrappers.is_empty() && self.files.is_empty();
        is_for_every_save || self.claims.iter().any(|claims| claims(save))
    }

    /// Whether it takes the file for its wrapper or its whole format.
    pub(crate) fn recognizes(&self, file: &[u8]) -> bool {
        self.wrappers.iter().any(|(recognize, _)| recognize(file))
            || self.files.iter().any(|(recognize, ..)| recognize(file))
    }

    /// Refuses a pack with a bad path, or one in which a name would stand for two things.
    pub(crate) fn require_no_mistake(&self) -> Result<()> {
        self.mistake.clone().map_or(Ok(()), Err)?;
        let ambiguous = |what: String| {
            Err(Error::new(ErrorKind::Ambiguous, format!("the pack `{}` has two {what}", self.name)))
        };
        for (position, layout) in self.layouts().enumerate() {
            let mut earlier = self.layouts().take(position);
            if earlier.any(|other| other.name == layout.name && other.rust_type != layout.rust_type) {
                return ambiguous(format!(
                    "types named `{}`, which the JSON form could not tell apart",
                    layout.name
                ));
            }
        }
        for (position, (name, _)) in self.structures.iter().enumerate() {
            if self.structures[..position].iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
                return ambiguous(format!("layouts for the struct `{name}`"));
            }
        }
        Ok(())
    }
}

/// The error for two packs that want one place.
pub(crate) fn conflict(one: &str, other: &str, place: impl Display) -> Error {
    let message = format!(
        "the packs `{one}` and `{other}` both claim {place}; narrow a claim, or drop one with `Codec::without`"
    );
    Error::new(ErrorKind::Ambiguous, message)
}

/// Refuses two packs that apply to one save, and both have its trailer or one of its structs. A user's pack is no rival
/// of a built-in one, since it wins.
pub(crate) fn require_no_rivals(packs: &[&Pack]) -> Result<()> {
    for (position, other) in packs.iter().enumerate() {
        for one in packs[..position].iter().filter(|one| one.is_built_in == other.is_built_in) {
            if !one.trailers.is_empty() && !other.trailers.is_empty() {
                return Err(conflict(one.name, other.name, "the data after the properties"));
            }
            let is_shared =
                |name: &&String| other.structures.iter().any(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
            if let Some(name) = one.structures.iter().map(|(name, _)| name).find(is_shared) {
                return Err(conflict(one.name, other.name, format_args!("the struct `{name}`")));
            }
        }
    }
    Ok(())
}
