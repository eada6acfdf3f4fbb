//! What a check finds.

use super::super::model::structs::Handle;
use gvas_runtime::{Guid, printable};
use std::collections::BTreeMap;
use std::fmt;

/// What [`World::check`](super::super::World::check) has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What the game would not have written, and may fail on.
    pub problems: Vec<Problem>,
    /// How many there are of each kind of thing that real worlds hold too, by its name for people.
    pub leftovers: BTreeMap<&'static str, usize>,
    /// What could not be checked, and what matters only in some uses of the world.
    pub warnings: Vec<String>,
}

/// One inconsistency.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub kind: ProblemKind,
    /// The id of the record in which it is wrong, and then those of the others that it is about.
    pub ids: Vec<Guid>,
    /// The same for people. Its wording may change.
    pub message: String,
    pub(in super::super) fix: Option<Fix>,
}

/// The kinds of inconsistency. `docs/palworld.md` in the repository has them by their [names](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A player has a character, and no file.
    PlayerWithoutFile,
    /// A file is of a player who has no character, or names one that they do not have.
    FileWithoutPlayer,
    /// A player's file cannot be read.
    UnreadableFile,
    /// A file's name is not in capitals, or is not the id inside it.
    MisnamedFile,
    /// Two characters have one instance id, or one player's id.
    DuplicateCharacter,
    /// Two guilds, bases or containers have one id.
    DuplicateId,
    /// The handle of a character is not the same everywhere.
    HandleDiffers,
    /// A pal is not in exactly the one slot that it says.
    MisplacedPal,
    /// Two slots have one index, or one lies outside its container.
    BadSlotIndex,
    /// Two players or bases have one container.
    SharedContainer,
    /// A guild has players, and none of them is its admin.
    GuildWithoutAdmin,
    /// A guild does not list a character, a player or a base that says it belongs there.
    NotInItsGuild,
    /// A player or a base is on the list of two guilds, or twice on one.
    ListedTwice,
    /// A guild lists a player who has neither a character nor a file.
    MissingPlayer,
    /// A slot names a pal that is not there.
    MissingPal,
    /// A slot names a dynamic item that is not there.
    MissingItem,
    /// A container of pals or of items is named, and is not there.
    MissingContainer,
    /// A character or a base names a guild that is not there.
    MissingGuild,
    /// A guild lists a base that is not there.
    MissingBase,
    /// A guild or a base names a pal box that is not there.
    MissingObject,
}

impl ProblemKind {
    /// The name for scripts, such as `missing_base`. It does not change.
    pub fn name(self) -> &'static str {
        match self {
            Self::PlayerWithoutFile => "player_without_file",
            Self::FileWithoutPlayer => "file_without_player",
            Self::UnreadableFile => "unreadable_file",
            Self::MisnamedFile => "misnamed_file",
            Self::DuplicateCharacter => "duplicate_character",
            Self::DuplicateId => "duplicate_id",
            Self::HandleDiffers => "handle_differs",
            Self::MisplacedPal => "misplaced_pal",
            Self::BadSlotIndex => "bad_slot_index",
            Self::SharedContainer => "shared_container",
            Self::GuildWithoutAdmin => "guild_without_admin",
            Self::NotInItsGuild => "not_in_its_guild",
            Self::ListedTwice => "listed_twice",
            Self::MissingPlayer => "missing_player",
            Self::MissingPal => "missing_pal",
            Self::MissingItem => "missing_item",
            Self::MissingContainer => "missing_container",
            Self::MissingGuild => "missing_guild",
            Self::MissingBase => "missing_base",
            Self::MissingObject => "missing_object",
        }
    }
}

/// The one right answer to a problem.
#[derive(Clone, Copy, Debug)]
pub enum Fix {
    /// Every handle of the character becomes this one.
    SetTheHandle(Handle),
    EmptyTheSlot {
        container: Guid,
        index: i32,
        pal: Guid,
    },
    FillTheSlot {
        container: Guid,
        index: i32,
        pal: Handle,
    },
    AddTheMember {
        guild: Guid,
        member: Handle,
    },
    SetTheAdmin {
        guild: Guid,
        admin: Guid,
    },
    /// A guild no longer lists this base, pal box or player.
    StrikeOff {
        guild: Guid,
        id: Guid,
    },
    /// The file at this position among the players' gets its name in capitals.
    RenameTheFile(usize),
}

impl Problem {
    /// Whether it has one right answer, which [`World::fix`](super::super::World::fix) gives it.
    pub fn is_fixable(&self) -> bool {
        self.fix.is_some()
    }
}

/// The kind's name, and the message.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.kind.name(), self.message)
    }
}

impl Report {
    pub(super) fn add(
        &mut self,
        kind: ProblemKind,
        ids: &[Guid],
        message: impl AsRef<str>,
        fix: Option<Fix>,
    ) {
        let message = printable(message.as_ref()).into_owned();
        self.problems.push(Problem { kind, ids: ids.to_vec(), message, fix });
    }

    pub(super) fn count(&mut self, leftover: &'static str) {
        *self.leftovers.entry(leftover).or_default() += 1;
    }
}
