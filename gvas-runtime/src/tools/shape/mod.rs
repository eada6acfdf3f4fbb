//! What a number of saves and mappings show of a game's structs: as Rust, or against another such set.

mod declare;
mod diff;
mod gates;
mod gather;
#[cfg(feature = "generate")]
mod generate;
mod lines;
mod model;
mod names;
mod rust;
mod types;

pub use diff::{Difference, DifferenceKind};
#[cfg(feature = "generate")]
pub use generate::{Generated, generate};

use crate::version::Versions;
use model::{EnumRecord, Id, Key, Record};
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
/// assert!(new.to_rust().contains("pub gold: i32,"));
/// assert_eq!(old.diff(&new)[0].to_string(), "added Slot.Gold: Int");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    sources: Vec<Source>,
    records: Vec<Record>,
    ids: BTreeMap<Key, Id>,
    /// Whether nested data, enums and numbers of mixed widths have shapes of their own. `schema infer` keeps its
    /// output, so it goes without.
    is_detailed: bool,
    /// Filled only if detailed.
    enums: BTreeMap<String, EnumRecord>,
    /// The position of the game's version that is being added, if versions are told apart.
    version: Option<usize>,
}

/// One save that was added.
#[derive(Clone, Debug)]
struct Source {
    engine: Option<String>,
    versions: Versions,
    #[cfg_attr(not(feature = "generate"), expect(dead_code, reason = "only gates need it"))]
    version: Option<usize>,
}

impl Shapes {
    /// Nothing seen yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`new`](Self::new), but it also looks inside every byte array that a save has [expanded](crate::Save::expand).
    pub fn with_nested_data() -> Self {
        Self { is_detailed: true, ..Self::default() }
    }

    /// The record that stands for `id`, which may have been merged into another.
    fn resolve(&self, mut id: Id) -> Id {
        while let Some(other) = self.records[id].merged_into {
            id = other;
        }
        id
    }

    fn record(&self, id: Id) -> &Record {
        &self.records[self.resolve(id)]
    }

    fn classes(&self) -> impl Iterator<Item = (&str, Id)> {
        self.ids
            .iter()
            .filter_map(|(key, id)| if let Key::Class(name) = key { Some((&**name, *id)) } else { None })
    }
}
