//! The custom versions that the saves state.

use super::Shapes;
use crate::guid::Guid;
use crate::version::custom_version_name;
use std::collections::BTreeSet;

pub(crate) fn label(guid: Guid) -> String {
    custom_version_name(guid).map_or_else(|| guid.to_string(), str::to_owned)
}

impl Shapes {
    pub(crate) fn custom_guids(&self) -> BTreeSet<Guid> {
        self.sources
            .iter()
            .flat_map(|source| source.versions.custom_versions())
            .map(|(guid, _)| guid)
            .collect()
    }
}
