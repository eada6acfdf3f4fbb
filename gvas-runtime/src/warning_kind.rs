//! The classes of warnings.

/// The class of a [`Warning`](crate::Warning).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Bytes were kept without being understood.
    Opaque,
    /// Bytes are broken, or a checksum or a size is wrong.
    Damage,
    /// Salvage left something out.
    Dropped,
    /// A type or a place is a guess.
    Guess,
    /// Other data may depend on what was changed, and is not updated.
    Dependent,
    /// A new value may not be what was meant, or lacks something that the old one had.
    Value,
    /// A conversion rounded a value, carried it by a guess, or left it as it was.
    Conversion,
    /// The game's profile does not call this write supported.
    Verdict,
    /// A write that would have been refused was forced.
    Forced,
    /// Oodle data was written as zlib, which the game is reported to load too.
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
    /// The new file could not be given the old one's owner or group.
    OwnerChanged,
    /// The file that was replaced has other names, which keep the old content.
    HardLinkBroken,
}

impl WarningKind {
    /// The reason of a warning that has nothing to add to its kind.
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::StoredOodleBlocks => {
                "there is no Oodle compressor, so stored blocks were written; no game has been seen to load them"
            }
            Self::UnknownFieldsKept => {
                "fields of unknown meaning were kept as they were; if they hold a size or a checksum, the game may reject the file"
            }
            Self::TrailerKept => {
                "the game's own bytes after the properties were kept as they were; if they hold a length or a checksum, the game may reject the file"
            }
            Self::KeptSizeUpdated => {
                "a number in the game's own bytes equalled a size, so it was changed with that size; this is a guess"
            }
            Self::NestedDataNotConverted => {
                "the header changed, but byte arrays still hold properties in the old format, which the game may misread; expand the save to convert them"
            }
            Self::OwnerChanged => {
                "the new file cannot be given the old one's owner or group, so the game may be unable to use it"
            }
            Self::HardLinkBroken => "the file has other names (hard links), and they keep the old content",
            _ => "the game may misread this file",
        }
    }
}
