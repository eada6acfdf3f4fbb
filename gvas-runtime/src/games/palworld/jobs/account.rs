//! What a job says about its work.

use super::id_text;
use super::model::records::SCENERY;
use gvas_runtime::edit::Plan;
use gvas_runtime::{Guid, Save};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

/// How often each kind of place was met.
#[derive(Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    pub fn add(&mut self, name: &str, count: usize) {
        if count > 0 {
            *self.0.entry(name.to_owned()).or_default() += count;
        }
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// Adds a line to the account, unless nothing was met.
    pub fn say(&self, plan: &mut Plan, file: &Path, what: &str) {
        if self.total() > 0 {
            plan.say(format!("{}: {what} {self}", file.display()));
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(
            &Vec::from_iter(self.0.iter().map(|(name, count)| format!("{name} {count}"))).join(", "),
        )
    }
}

/// Looks for some ids in bytes. It has them as sorted numbers, which are the quickest to compare.
pub struct IdSearch(Vec<u128>);

impl IdSearch {
    pub fn new(ids: &[Guid]) -> Self {
        let mut numbers = Vec::from_iter(ids.iter().map(|id| u128::from_le_bytes(id.to_bytes())));
        numbers.sort();
        Self(numbers)
    }

    pub fn count_in(&self, bytes: &[u8]) -> usize {
        let numbers = bytes.windows(16).filter_map(|window| window.try_into().ok()).map(u128::from_le_bytes);
        numbers.filter(|number| self.0.binary_search(number).is_ok()).count()
    }
}

/// Says where ids stand in bytes that are not decoded.
pub fn say_what_is_left(plan: &mut Plan, file: &Path, save: &Save, ids: &[Guid]) {
    let which = match ids {
        [only] => id_text(*only),
        _ => "these ids".to_owned(),
    };
    let search = IdSearch::new(ids);
    for (path, count) in save.count_in_undecoded_bytes(&|bytes| search.count_in(bytes)) {
        // In tables of versions and in the scenery, the host's id is a frequent accident.
        if !path.ends_with("CustomVersionData") && SCENERY.iter().all(|section| !path.contains(section)) {
            let place =
                if path.is_empty() { "outside the properties".to_owned() } else { format!("at {path}") };
            plan.say(format!("{}: {count} of {which} left in undecoded bytes {place}", file.display()));
        }
    }
}
