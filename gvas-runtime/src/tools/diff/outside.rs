//! How two saves differ where no path leads.

use crate::error::Result;
use crate::save::Save;
use std::fmt;

/// A difference between two saves that is in none of their values. It prints as a line for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OtherDifference {
    /// In the engine's version, the custom versions or the class.
    Header,
    /// In the bytes after the properties.
    Trailer,
    /// In the bytes that a game keeps after the compressed stream. The compression itself does not count.
    AfterTheStream,
    /// Only in the order of the values, their tags, or the bytes around them.
    Encoding,
}

impl Save {
    /// The first way in which `new` differs outside the values. `values_are_same` is what their
    /// [comparison](crate::Properties::diff) has found.
    pub fn other_difference(&self, new: &Self, values_are_same: bool) -> Result<Option<OtherDifference>> {
        let [ours, theirs] = [self, new].map(Self::wrapper);
        let ends_differ = ours.name() == theirs.name() && ours.suffix() != theirs.suffix();
        if values_are_same && !ends_differ && self.encodes_to(&new.to_payload()?)? {
            return Ok(None);
        }
        let [our_header, their_header] =
            [self, new].map(|save| (save.header(), save.class_name(), save.game_save_version()));
        Ok(if our_header != their_header {
            Some(OtherDifference::Header)
        } else if self.trailer() != new.trailer() {
            Some(OtherDifference::Trailer)
        } else if ends_differ {
            Some(OtherDifference::AfterTheStream)
        } else {
            values_are_same.then_some(OtherDifference::Encoding)
        })
    }
}

impl fmt::Display for OtherDifference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Header => "the headers differ; `gvas info` shows them",
            Self::Trailer => "the bytes after the properties differ",
            Self::AfterTheStream => "the bytes after the compressed stream differ",
            Self::Encoding => {
                "every value is the same, but their order, their tags or the bytes around them differ"
            }
        })
    }
}
