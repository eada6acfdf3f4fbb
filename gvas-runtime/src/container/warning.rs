//! What the user of a written file should be told.

use std::fmt;

/// Something about a written file that no game has confirmed, or that its user may not expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A Palworld `PlM` save was written as `PlZ`, for want of an Oodle compressor.
    OodleReplacedByZlib,
    /// Oodle data was written as stored blocks.
    StoredOodleBlocks,
    /// Fields of unknown meaning were kept although the content changed.
    UnknownFieldsKept,
    /// The game's own bytes after the properties were kept although the content changed.
    TrailerKept,
    /// A number in the game's own bytes equalled a size, and was changed with it.
    KeptSizeUpdated,
    /// The header changed, and byte arrays still hold properties in the old header's format.
    NestedDataNotConverted,
    /// The file that was replaced was read-only.
    ReadOnlyReplaced,
    /// The new file could not be given the old one's owner or group.
    OwnerChanged,
    /// The file that was replaced has other names, which keep the old content.
    HardLinkBroken,
    /// The file had changed since it was read, and that change is now only in the backup.
    ChangedSinceRead,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::OodleReplacedByZlib => {
                "there is no Oodle compressor, so this PlM save was written as PlZ, which the game is reported to load"
            }
            Self::StoredOodleBlocks => {
                "there is no Oodle compressor, so stored blocks were written; no game has been seen to load them"
            }
            Self::UnknownFieldsKept => {
                "fields of unknown meaning were kept as they were; if they hold a size or a checksum, the game may reject the file"
            }
            Self::TrailerKept => {
                "the game's own bytes after the properties were kept as they were; if they hold a length or a checksum, the game may reject the file"
            }
            Self::KeptSizeUpdated => "a number in the game's own bytes equalled a size, so it was changed with that size; this is a guess",
Self::NestedDataNotConverted => {
                "the header changed, but byte arrays still hold properties in the old format, which the game may misread; expand the save to convert them"
            }
            Self::ReadOnlyReplaced => "the file is read-only; it is replaced all the same, and stays read-only",
            Self::OwnerChanged => {
                "the new file cannot be given the old one's owner or group, so the game may be unable to use it"
            }
            Self::HardLinkBroken => "the file has other names (hard links), and they keep the old content",
            Self::ChangedSinceRead => {
                "the file had changed since it was read, and that change is now only in the backup"
            }
        })
    }
}
