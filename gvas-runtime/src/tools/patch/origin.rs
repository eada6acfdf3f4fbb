//! What a line says about the save that its new value comes from.

use crate::edit::editor::name_table::NameTableMark;
use crate::edit::editor::receive::Home;
use crate::guid::Guid;
use crate::version::{Axis, Versions};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The engine's release, and its two object versions.
    engine: [i32; 3],
    /// The custom versions that the engine's own layouts depend on.
    custom: Vec<(Guid, i32)>,
    /// The digest of all the versions, the game's own too.
    digest: u32,
    #[serde(default, skip_serializing_if = "is_unneeded")]
    names: NameTableMark,
}

fn is_unneeded(names: &NameTableMark) -> bool {
    *names == NameTableMark::Unneeded
}

impl Origin {
    pub fn new(versions: &Versions, names: NameTableMark) -> Self {
        let engine =
            [Axis::Engine, Axis::Ue4Object, Axis::Ue5Object].map(|axis| versions.number(axis).unwrap_or(0));
        let custom =
            versions.custom_versions().filter(|(guid, _)| Versions::has_a_table_for(*guid)).collect();
        Self { engine, custom, digest: versions.digest(), names }
    }

    /// The same for a save with these versions.
    pub fn home_for(&self, ours: &Versions) -> Home {
        let [engine, ue4, ue5] = self.engine;
        // The digest stands in for the versions that the line leaves out, so that these never pass for the save's own.
        let custom =
            || self.custom.iter().copied().chain([(Guid::ZERO, self.digest.cast_signed())]).collect();
        let versions =
            (self.digest != ours.digest()).then(|| Arc::new(Versions::new(0, ue4, ue5, engine, custom())));
        Home { versions, names: self.names }
    }
}
