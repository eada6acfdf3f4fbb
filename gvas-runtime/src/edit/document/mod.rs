//! A save that is being edited one step at a time.

mod change;
mod children;
mod choices;
mod handle;
mod keys;
mod read;
mod reorder;
mod rows;
mod spelling;
mod undo;
mod write;

pub use change::NewValue;
pub use choices::Omitted;
pub use handle::Handle;
pub use read::{Item, Shape};
pub use rows::{Control, Row};

use crate::catalog::enum_rule::ListedEnums;
use crate::edit::editor::TypeSources;
use crate::edit::verdict::{Judgement, Profile, Profiles};
use crate::edit::{Copied, Scalar, ScriptValue};
use crate::path::Path;
use crate::property::Tag;
use crate::save::Save;
use handle::Track;
use std::collections::HashSet;
use undo::Reversal;

/// An open save for an editor or a script. The command, the Python package and the page are built on it.
///
/// A path names a place as it is now, and a Rust reference forbids any edit while it lives. A script needs something
/// between the two, so a document hands out [`Handle`]s. Each follows its value through the edits around it, and fails once
/// that value is gone. Every edit can be undone, and is held to the game's profile on writing.
///
/// ```
/// use gvas_runtime::edit::{Handle, Input, NewValue, SetOptions};
/// use gvas_runtime::{Document, Property, Save, compat::Profiles, version::EngineRelease};
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// save.properties_mut().push(Property::new("Gold", 120)?);
/// let mut document = Document::new(save, &Profiles::built_in());
///
/// let before = document.mark();
/// document.set(&Handle::default(), &"Gold".parse()?, NewValue::Typed(Input::Text("500")), &SetOptions::default())?;
/// assert_eq!(Save::from_bytes(&document.encode(false)?.bytes)?.get("Gold")?.as_i64(), Some(500));
///
/// document.undo_to(before);
/// assert_eq!(document.save().get("Gold")?.as_i64(), Some(120));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub struct Document {
    save: Save,
    profile: Option<Profile>,
    /// The verdict on the file as it was opened, which no edit can improve.
    first_judgement: Option<Judgement>,
    known_tags: Vec<(String, Tag)>,
    type_sources: TypeSources,
    /// Whether a copy may have brought in tags that `type_sources` lacks.
    has_new_tags: bool,
    track: Track,
    history: Vec<Reversal>,
    /// The paths that were edited. Only a profile asks for them.
    touched: HashSet<Path>,
    /// Whether the save came from JSON or from another save, and so counts as changed although no path is touched.
    is_changed_as_a_whole: bool,
}

impl Document {
    /// A document for a save, under the first of the profiles that claims it.
    pub fn new(save: Save, profiles: &Profiles) -> Self {
        let profile = profiles.claiming(&save).cloned();
        let known_tags = profile.iter().flat_map(|profile| profile.known_tags(&save));
        Self {
            known_tags: known_tags.map(|(owner, tag)| (owner.to_owned(), tag.clone())).collect(),
            first_judgement: profile.as_ref().map(|profile| profile.assess(&save).file().clone()),
            type_sources: TypeSources::of_a_document(&save, listed_enums(profile.as_ref())),
            profile,
            has_new_tags: false,
            track: Track::default(),
            history: Vec::new(),
            touched: HashSet::new(),
            is_changed_as_a_whole: false,
            save,
        }
    }

    /// A document for a save that was made from something else, such as JSON. Writing it always needs a verdict.
    pub fn of_import(save: Save, profiles: &Profiles) -> Self {
        let mut document = Self { is_changed_as_a_whole: true, ..Self::new(save, profiles) };
        document.apply_the_listed_enums();
        document
    }

    /// Reading JSON or replacing a text has applied the rule for enums already, but without the names that the profile lists.
    fn apply_the_listed_enums(&mut self) {
        let outcome = self.save.apply_the_enum_rule(&self.type_sources.listed_enums);
        self.save.objections.extend(outcome.err().map(Into::into));
    }

    /// A document in which another save takes the place of this one. `changed` has the paths at which the two differ. It is
    /// written as an edit of this document would be: under its verdict, and not over a file that has changed meanwhile.
    pub fn replaced_by(&self, save: Save, changed: &[Path], profiles: &Profiles) -> Self {
        let mut new = Self::of_import(save, profiles);
        new.profile = new.profile.or_else(|| self.profile.clone());
        new.first_judgement = self.first_judgement.clone();
        new.touched = self.touched.iter().chain(changed).cloned().collect();
        #[cfg(feature = "fs")]
        new.save.source.clone_from(&self.save.source);
        new
    }

    /// The tags that the game's profile lists, each with the name of its struct or class.
    pub fn known_tags(&self) -> &[(String, Tag)] {
        &self.known_tags
    }

    /// The save as it is now.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The name of the game, if a profile or a pack knows the save.
    pub fn game(&self) -> Option<&str> {
        let of_a_pack = self.save.packs_in_force().find(|pack| !pack.is_for_any_game).map(|pack| pack.name);
        self.profile.as_ref().map(Profile::name).or(of_a_pack)
    }

    /// The profile that claims the save, if any does.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }
}

fn listed_enums(profile: Option<&Profile>) -> ListedEnums {
    profile.map(|profile| profile.0.enums.clone()).unwrap_or_default()
}

impl std::fmt::Debug for Document {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Document").field(&self.save.class_name()).finish()
    }
}
