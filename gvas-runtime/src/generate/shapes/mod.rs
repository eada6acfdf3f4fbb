//! What a number of saves and mappings show of a game's structs, and how that differs from another such set.

mod class_beside;
pub(super) mod custom_versions;
pub(super) mod declare;
mod diff;
pub(super) mod gather;
pub(super) mod model;

pub use diff::{Difference, DifferenceKind};

use crate::version::Versions;
use model::{Birth, EnumRecord, Id, Key, Record};
use std::collections::BTreeMap;

/// The structs and properties of any number of saves, merged.
///
/// ```
/// use gvas_runtime::shape::Shapes;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Property, Save};
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// let (mut old, mut new) = (Shapes::new(), Shapes::new());
/// old.add(&save);
/// save.properties_mut().push(Property::new("Gold", 120)?);
/// new.add(&save);
///
/// assert_eq!(old.diff(&new)[0].to_string(), "added Slot.Gold: Int");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    pub(super) sources: Vec<AddedSave>,
    pub(super) records: Vec<Record>,
    /// One for each record.
    pub(super) births: Vec<Birth>,
    pub(super) ids: BTreeMap<Key, Id>,
    pub(super) enums: BTreeMap<String, EnumRecord>,
    /// The position of the game's version that is being added, if versions are told apart.
    pub(super) version: Option<usize>,
}

/// One save that was added.
#[derive(Clone, Debug)]
pub(super) struct AddedSave {
    pub(super) engine: Option<String>,
    pub(super) versions: Versions,
    pub(super) version: Option<usize>,
}

impl Shapes {
    /// Nothing seen yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The record that stands for `id`, which may have been merged into another.
    pub(super) fn resolve(&self, mut id: Id) -> Id {
        while let Some(other) = self.records[id].merged_into {
            id = other;
        }
        id
    }

    pub(super) fn record(&self, id: Id) -> &Record {
        &self.records[self.resolve(id)]
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = (&str, Id)> {
        self.ids
            .iter()
            .filter_map(|(key, id)| if let Key::Class(name) = key { Some((&**name, *id)) } else { None })
    }
}
