//! Finds the custom versions that separate the saves that have a property from those that do not.

use super::Shapes;
use super::model::{Record, RecordMember};
use crate::guid::Guid;
use crate::version::{Axis, custom_version_name};
use std::collections::BTreeSet;

/// An engine update moves dozens of versions at once, and listing them all says nothing.
const MOST_NAMED: usize = 3;

pub(super) fn label(guid: Guid) -> String {
    custom_version_name(guid).map_or_else(|| guid.to_string(), str::to_owned)
}

impl Shapes {
    pub(super) fn custom_guids(&self) -> BTreeSet<Guid> {
        self.sources
            .iter()
            .flat_map(|source| source.versions.custom_versions())
            .map(|(guid, _)| guid)
            .collect()
    }

    /// One sentence for each, a game's own versions first.
    pub(super) fn gates(
        &self,
        guids: &BTreeSet<Guid>,
        record: &Record,
        member: &RecordMember,
    ) -> Vec<String> {
        let without: BTreeSet<_> = record.sources.difference(&member.sources).copied().collect();
        let span = |sources: &BTreeSet<usize>, guid| {
            let numbers =
                sources.iter().map(|source| self.sources[*source].versions.number(Axis::Custom(guid)));
            numbers.clone().min().zip(numbers.max())
        };
        let gate = |&guid: &Guid| {
            let (first_without, last_without) = span(&without, guid)?;
            let (first, last) = span(&member.sources, guid)?;
            let (word, number) = match (first > last_without, last < first_without) {
                (true, _) => ("since", first?),
                (_, true) => ("until", first_without?),
                _ => return None,
            };
            Some((
                custom_version_name(guid).is_some(),
                format!("Seen {word} custom version {} = {number}.", label(guid)),
            ))
        };
        let mut gates: Vec<_> = guids.iter().filter_map(gate).collect();
        gates.sort();
        gates.into_iter().take(MOST_NAMED).map(|(_, sentence)| sentence).collect()
    }
}
