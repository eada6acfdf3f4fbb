//! An open save for an editor or a script, which the Python package and the page are built on.
//!
//! A path names a place as it is now, and a Rust reference forbids any edit while it lives. A script needs something
//! between the two, so a [`Document`] hands out [`Handle`]s. Each follows its value through the edits around it, and
//! fails once that value is gone. Every edit can be undone, and is held to the game's profile on writing.

mod change;
mod children;
mod handle;
mod keys;
mod read;
mod reorder;
mod rows;
mod undo;
mod write;

pub use crate::edit::given::{Copied, Given};
pub use crate::edit::scalar::Scalar;
pub use change::NewValue;
pub use handle::Handle;
pub use read::{Item, Shape};
pub use rows::{Control, Row};
pub use write::Output;

use crate::compat::{Judgement, Profile, Profiles};
use crate::edit::Knowledge;
use crate::error::Result;
use crate::limits::Limits;
use crate::path::{Diagnostic, Path};
use crate::property::Tag;
use crate::save::{Codec, Save};
use handle::Track;
use std::collections::HashSet;
use undo::Reversal;

/// A save that a [`Codec`] has opened, with what is needed to change it one step at a time.
pub struct Document {
    save: Save,
    profile: Option<Profile>,
    /// The verdict on the file as it was opened, which no edit can improve.
    first_judgement: Option<Judgement>,
    known_tags: Vec<(String, Tag)>,
    knowledge: Knowledge,
    /// Whether a copy may have brought in tags that `knowledge` lacks.
    has_new_tags: bool,
    track: Track,
    history: Vec<Reversal>,
    /// The paths that were edited. Only a profile asks for them.
    touched: HashSet<Path>,
    /// What making the save out of JSON has warned of. `None` for a save that was read from its own bytes.
    import_warnings: Option<Vec<String>>,
}

impl Document {
    /// A document for a save, under the first of the profiles that claims it.
    pub fn new(save: Save, profiles: &Profiles) -> Self {
        let profile = profiles.claiming(&save).cloned();
        let known_tags = profile.iter().flat_map(|profile| profile.known_tags(&save));
        Self {
            known_tags: known_tags.map(|(owner, tag)| (owner.to_owned(), tag.clone())).collect(),
            first_judgement: profile.as_ref().map(|profile| profile.assess(&save).file().clone()),
            profile,
            knowledge: Knowledge::of(&save),
            has_new_tags: false,
            track: Track::default(),
            history: Vec::new(),
            touched: HashSet::new(),
            import_warnings: None,
            save,
        }
    }

    /// A document for either version of the JSON form. `force` lets nested data change its size.
    pub fn from_json(text: &[u8], codec: &Codec, profiles: &Profiles, force: bool) -> Result<Self> {
        let mut save = crate::json::read_with(text, &Limits::default(), codec)?;
        let mut warnings = Vec::new();
        if force {
            save.allow_resizing();
        }
        // Version 1 has as bytes what the packs decode, a checksum too. So it is written, and opened with them.
        if save.codec().is_none() {
            let encoded = save.encode_verified()?;
            warnings.extend(encoded.warnings.iter().map(ToString::to_string));
            let file =
                codec.mend(&save, &encoded.bytes).map_or(Ok(encoded.bytes), |mended| mended.to_bytes())?;
            save = codec.from_bytes(&file)?;
        }
        Ok(Self { import_warnings: Some(warnings), ..Self::new(save, profiles) })
    }

    /// The save as it is now.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The name of the game, if a profile or a pack knows the save.
    pub fn game(&self) -> Option<&str> {
        // This pack is for a part of the engine, which any game may use.
        let of_a_pack = self.save.packs().find(|name| *name != crate::games::enhanced_input::NAME);
        self.profile.as_ref().map(Profile::name).or(of_a_pack)
    }

    /// The opaque values whose bytes are broken. It costs little in a save that has none.
    pub fn damage(&self) -> Vec<Diagnostic> {
        if self.save.census().opaque_bytes == 0 { Vec::new() } else { self.save.damage() }
    }

    /// The profile that claims the save, if any does.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Document").field(&self.save.class_name()).finish()
    }
}
