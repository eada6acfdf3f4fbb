//! The key `baseline`: what the save held when it was exported, so that an edit of the JSON is checked as any other is.

use crate::catalog::EnumNames;
use crate::catalog::enum_rule::{EnumRule, ListedEnums};
use crate::error::{Error, ErrorKind, Result};
use crate::save::Save;
use crate::save::baseline::{Baseline, Measure};
use crate::save::nested::Bytes;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaselineForm {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    measures: Vec<Measure>,
    /// For each array in turn, its length and then the hashes of its elements.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    positions: BTreeMap<String, Bytes>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    ids: BTreeMap<String, Bytes>,
    #[serde(default, skip_serializing_if = "super::document::is_empty")]
    enum_names: Bytes,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    enum_prefixes: BTreeMap<String, Option<String>>,
    /// The digest of the versions, if the save has opaque values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opaque_under: Option<u32>,
}

impl BaselineForm {
    pub fn of(save: &Save) -> Self {
        let Baseline { measures, positions, ids, .. } = save.completed_baseline();
        let with_lengths = |(path, arrays): (String, Vec<Vec<u32>>)| {
            let numbers =
                arrays.into_iter().flat_map(|hashes| [hashes.len() as u32].into_iter().chain(hashes));
            (path, bytes_of(numbers))
        };
        let EnumNames { keys, prefixes } = EnumNames::of(save.properties());
        Self {
            measures,
            positions: positions.into_iter().map(with_lengths).collect(),
            ids: ids.into_iter().map(with_lengths).collect(),
            enum_names: bytes_of(keys),
            enum_prefixes: untold(prefixes),
            opaque_under: (save.properties().census().opaque_bytes > 0).then(|| save.versions().digest()),
        }
    }

    /// Gives the baseline to the save that was read with it.
    pub fn apply(self, save: &mut Save) -> Result<()> {
        let without_lengths = |(path, bytes): (String, Bytes)| (path, arrays_in(&bytes));
        save.baseline = Baseline {
            measures: self.measures,
            positions: self.positions.into_iter().map(without_lengths).collect(),
            ids: self.ids.into_iter().map(without_lengths).collect(),
            enum_names: Some(numbers_in(&self.enum_names).collect()),
            enum_prefixes: self.enum_prefixes,
            is_due: true,
        };
        let has_other_versions = self.opaque_under.is_some_and(|digest| digest != save.versions().digest());
        if has_other_versions && save.properties().census().opaque_bytes > 0 {
            let message = "the header's versions were changed, and opaque values may mean something else under the new ones";
            save.objections.push(Error::new(ErrorKind::Refused, message).into());
        }
        save.apply_the_enum_rule(&ListedEnums::new())
    }
}

impl Save {
    /// Notes the names of enums, before a change that may bring in new ones anywhere.
    #[cfg(feature = "replace")]
    pub(crate) fn note_the_enum_names(&mut self) {
        if self.baseline.enum_names.is_none() {
            let EnumNames { keys, prefixes } = EnumNames::of(self.properties());
            self.baseline.enum_names = Some(keys);
            self.baseline.enum_prefixes = untold(prefixes);
        }
    }

    /// Holds the names that have come in since the baseline noted them to the rule for enums. Any other save stays as it is.
    pub(crate) fn apply_the_enum_rule(&mut self, listed: &ListedEnums) -> Result<()> {
        let Some(keys) = self.baseline.enum_names.clone() else { return Ok(()) };
        let now = EnumNames::of(self.properties());
        if now.keys.is_subset(&keys) {
            self.baseline.enum_names = None;
            return Ok(());
        }
        // Where the tag names no enum and the save had no name, the new names are all that shows a prefix.
        let mut prefixes = now.prefixes;
        prefixes.retain(|owner, _| owner.contains('.'));
        prefixes.extend(self.baseline.enum_prefixes.clone());
        let held = EnumNames { keys, prefixes };
        let mappings = self.mappings.as_ref();
        let mut rule = EnumRule {
            held: &held,
            unchanged: &held.keys,
            mappings,
            listed,
            defers: true,
            is_a_copy: false,
            objections: Vec::new(),
        };
        rule.apply_to_children(self.body.object_mut().properties.contents_mut(), Default::default())?;
        self.objections.retain(|objection| objection.enum_name.is_none());
        self.objections.extend(rule.objections);
        Ok(())
    }
}

/// Leaves out each prefix that is just the name of its enum.
fn untold(mut prefixes: BTreeMap<String, Option<String>>) -> BTreeMap<String, Option<String>> {
    prefixes.retain(|owner, prefix| prefix.as_ref().is_none_or(|prefix| !prefix.eq_ignore_ascii_case(owner)));
    prefixes
}

fn bytes_of(numbers: impl IntoIterator<Item = u32>) -> Bytes {
    Bytes(numbers.into_iter().flat_map(u32::to_le_bytes).collect())
}

fn numbers_in(bytes: &Bytes) -> impl Iterator<Item = u32> {
    bytes.0.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn arrays_in(bytes: &Bytes) -> Vec<Vec<u32>> {
    let mut numbers = numbers_in(bytes);
    std::iter::from_fn(|| numbers.next().map(|length| numbers.by_ref().take(length as usize).collect()))
        .collect()
}
