//! Chooses the layouts to try for a byte array.
//!
//! The choice depends on the place, on the labels around it, and on a table of versions beside it. Those repeat, so each
//! combination is worked out once. Only the conditions of `Blob::when` are asked for every array.

use super::expander::{Expander, bytes_in};
use super::places::PlaceId;
use crate::guid::Guid;
use crate::pack::{BlobRule, Label};
use crate::property::{LayoutFrame, Properties};
use crate::version::Versions;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// A real save has about a dozen different sets of versions among its blobs.
const MOST_SHARED_VERSIONS: usize = 32;
/// These two keep the memory small, whatever a file holds.
const MOST_COMBINATIONS: usize = 1024;
const LONGEST_COMBINATION: usize = 1024;

type OwnVersions = Vec<(Guid, i32)>;

/// The rules of one place, and all that they ask about.
pub(super) struct BlobPlace<'a> {
    rules: Rc<[&'a BlobRule]>,
    labels: Vec<&'a Label>,
    tables: Vec<&'a str>,
    by_combination: HashMap<Vec<u8>, Rc<[Choice<'a>]>>,
}

/// A layout to try.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    pub rule: &'a BlobRule,
    /// The versions that the save states for the blob.
    stated: Arc<Versions>,
    /// The same with those that the rule assumes.
    pub versions: Arc<Versions>,
    /// The frame of every blob that this layout fits, unless the blob has compressed fields.
    pub frame: Arc<LayoutFrame>,
}

/// The choices that were made in one list, each after the first rule of its place. Making them goes through the siblings,
/// so it is not repeated for the arrays of one name.
pub(super) type ChoicesOfAList<'a> = Vec<(&'a BlobRule, Rc<[Choice<'a>]>)>;

#[derive(Default)]
pub(super) struct Chooser {
    /// The versions of blobs, each after the file's stamp and the blob's own entries.
    versions: Vec<(u64, OwnVersions, Arc<Versions>)>,
    combinations: usize,
    /// The one that is being looked up.
    combination: Vec<u8>,
}

impl Chooser {
    fn versions_with(&mut self, file: &Versions, own: &OwnVersions) -> Arc<Versions> {
        let mut cached = self.versions.iter();
        if let Some((.., versions)) = cached.find(|(stamp, known, _)| *stamp == file.stamp() && known == own)
        {
            return versions.clone();
        }
        let versions = Arc::new(file.with_custom(own.iter().copied()));
        // The last place is for the latest.
        self.versions.truncate(MOST_SHARED_VERSIONS);
        self.versions.push((file.stamp(), own.clone(), versions.clone()));
        versions
    }

    fn choice<'a>(&mut self, rule: &'a BlobRule, siblings: &Properties, file: &Versions) -> Choice<'a> {
        let own = rule.stated_versions(siblings, file);
        let stated = self.versions_with(file, &own);
        let own = rule.with_assumptions(own);
        let versions = self.versions_with(file, &own);
        let is_shared = self.versions.len() <= MOST_SHARED_VERSIONS;
        let combined = is_shared.then(|| (file.stamp(), versions.clone()));
        let frame = Arc::new(LayoutFrame { versions: own, combined, ..LayoutFrame::new(rule.layout) });
        Choice { rule, stated, versions, frame }
    }
}

impl<'a> BlobPlace<'a> {
    fn of(rules: Rc<[&'a BlobRule]>) -> Self {
        let (mut labels, mut tables) = (Vec::new(), Vec::new());
        for rule in rules.iter() {
            labels.extend(rule.labels());
            tables.extend(rule.table());
        }
        labels.dedup();
        tables.dedup();
        Self { rules, labels, tables, by_combination: HashMap::new() }
    }
}

impl<'a> Expander<'a> {
    /// The layouts for the byte array at a place, in the order in which they are tried. `None` if no rule has that place.
    pub(super) fn choices_at(
        &mut self,
        place: PlaceId,
        siblings: &Properties,
        versions: &Versions,
        earlier: &mut ChoicesOfAList<'a>,
    ) -> Option<Rc<[Choice<'a>]>> {
        let first = *self.blob_place(place).rules.first()?;
        if let Some((_, choices)) = earlier.iter().find(|(rule, _)| std::ptr::eq(*rule, first)) {
            return Some(choices.clone());
        }
        let candidates = self.candidates(place, siblings, versions)?;
        let choices = self.narrow(candidates, place, siblings);
        earlier.push((first, choices.clone()));
        Some(choices)
    }

    /// Whether the choice for some byte array in this list may depend on any other member.
    pub(super) fn asks_about_siblings(&mut self, list: &Properties) -> bool {
        list.iter().filter(|member| bytes_in(member).is_some()).any(|member| {
            let place = self.places.child(self.parent, &member.tag);
            self.blob_place(place).rules.iter().any(|rule| rule.has_conditions())
        })
    }

    fn blob_place(&mut self, place: PlaceId) -> &BlobPlace<'a> {
        let rules = self.places.get(place).blobs.is_none().then(|| {
            let all = self.packs.iter().flat_map(|pack| &pack.blobs);
            all.filter(|rule| self.places.is_at(place, &rule.place)).collect()
        });
        self.places.get(place).blobs.get_or_insert_with(|| Box::new(BlobPlace::of(rules.unwrap_or_default())))
    }

    /// The rules that accept the labels around a place.
    fn candidates(
        &mut self,
        place: PlaceId,
        siblings: &Properties,
        file: &Versions,
    ) -> Option<Rc<[Choice<'a>]>> {
        let known = self.places.get(place).blobs.as_mut()?;
        let combination = &mut self.chooser.combination;
        combination.clear();
        combination.extend(file.stamp().to_le_bytes());
        let labels = known.labels.iter().map(|label| self.labels.nearest(label).map(|text| text.utf8()));
        for part in labels.chain(known.tables.iter().map(|name| Some(BlobRule::bytes_of(name, siblings)))) {
            combination.extend(part.map_or(usize::MAX, <[u8]>::len).to_le_bytes());
            combination.extend(part.unwrap_or_default());
        }
        if let Some(candidates) = known.by_combination.get(combination) {
            return Some(candidates.clone());
        }

        let text_of = |label: &Label| self.labels.nearest(label).map(|text| text.as_str());
        let accepted = known.rules.iter().filter(|rule| rule.accepts_labels(text_of));
        let candidates: Rc<[_]> = accepted.map(|rule| self.chooser.choice(rule, siblings, file)).collect();
        if self.chooser.combinations < MOST_COMBINATIONS
            && self.chooser.combination.len() <= LONGEST_COMBINATION
        {
            self.chooser.combinations += 1;
            known.by_combination.insert(self.chooser.combination.clone(), candidates.clone());
        }
        Some(candidates)
    }

    /// Keeps the candidates whose conditions hold. If a user's pack has one, those of the built-in packs go.
    fn narrow(
        &mut self,
        candidates: Rc<[Choice<'a>]>,
        place: PlaceId,
        siblings: &Properties,
    ) -> Rc<[Choice<'a>]> {
        let pack_of = |choice: &Choice<'a>| choice.rule.layout.pack;
        let is_plain = |choice: &Choice<'a>| {
            !choice.rule.has_conditions() && std::ptr::eq(pack_of(choice), pack_of(&candidates[0]))
        };
        if candidates.iter().all(is_plain) {
            return candidates;
        }
        let applies = |choice: &&Choice<'a>| choice.rule.applies(siblings, &choice.stated);
        let mut chosen = Vec::from_iter(candidates.iter().filter(applies).cloned());
        if chosen.iter().any(|choice| !self.is_built_in(pack_of(choice))) {
            chosen.retain(|choice| !self.is_built_in(pack_of(choice)));
        }
        if let [one, .., other] = &chosen[..] {
            self.note_any_conflict(pack_of(one), pack_of(other), place);
        }
        chosen.into()
    }
}
