//! Says why a pack that looks meant for a save has left its structs opaque.

use super::{Codec, Save};
use crate::escape::printable;
use crate::pack::Pack;
use std::collections::BTreeSet;

/// A struct's name with this many letters changed is taken for a slip of the pen.
const MOST_TYPOS: usize = 2;

impl Codec {
    /// The packs that claim a save, whether or not it was opened with them.
    pub fn packs_for(&self, save: &Save) -> impl Iterator<Item = &Pack> {
        self.packs().filter(|pack| claims(pack, save))
    }

    /// One sentence for each opaque struct that a pack nearly decodes: the pack has its layout and does not claim
    /// the save, or it claims the save and spells the struct's name a little differently.
    pub fn near_misses(&self, save: &Save) -> Vec<String> {
        let types: BTreeSet<_> = save.diagnostics().into_iter().map(|opaque| opaque.type_name).collect();
        let names: BTreeSet<_> = types.iter().flat_map(|ty| ty.split(['<', '>', ',', ' '])).collect();
        let of_pack = |pack| names.iter().filter_map(move |name| near_miss(pack, name, save));
        self.packs().flat_map(of_pack).collect()
    }
}

fn claims(pack: &Pack, save: &Save) -> bool {
    pack.applies_to(&save.identity()) || save.packs().any(|name| name == pack.name)
}

fn near_miss(pack: &Pack, opaque: &str, save: &Save) -> Option<String> {
    let mut declared = pack.structures.iter().map(|(name, _)| name);
    let has_its_layout = declared.clone().any(|name| name.eq_ignore_ascii_case(opaque));
    let owner = pack.name;
    match (claims(pack, save), has_its_layout) {
        (false, true) => Some(format!(
            "the pack `{owner}` has a layout for `{opaque}`, but does not claim this save, whose class is `{}`",
            printable(save.class_name())
        )),
        (true, false) => declared.find(|name| is_a_typo_of(name, opaque)).map(|name| {
            format!("the pack `{owner}` has a layout for `{name}`, but none for `{}`", printable(opaque))
        }),
        _ => None,
    }
}

fn is_a_typo_of(declared: &str, opaque: &str) -> bool {
    // The lengths are compared first, because a name from a save can be very long.
    declared.len().abs_diff(opaque.len()) <= MOST_TYPOS
        && strsim::damerau_levenshtein(declared, opaque) <= MOST_TYPOS
}
