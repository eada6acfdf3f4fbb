//! What packs have to say about a save: what they met in it, and why one that looks meant for it has left its structs opaque.

use super::Save;
use crate::escape::printable;
use crate::pack::Pack;
use crate::path::Warning;
use crate::warning_kind::WarningKind;
use crate::wire::Notice;
use std::collections::BTreeSet;

/// A struct's name with this many letters changed is taken for a slip of the pen.
const MOST_TYPOS: usize = 2;

impl Save {
    /// What the packs met that did not stop the read. A version that is unverified, or newer than the last known one, has the kind
    /// [`Guess`](WarningKind::Guess), and anything else, such as a stale checksum, [`Dependent`](WarningKind::Dependent).
    pub fn notices(&self) -> Vec<Warning> {
        let warning = |notice: &Notice| {
            let kind =
                if notice.puts_the_layout_in_doubt() { WarningKind::Guess } else { WarningKind::Dependent };
            Warning::of_the_save(kind, notice.to_string())
        };
        self.decoded.notices.iter().map(warning).collect()
    }

    /// A warning for each opaque struct that a pack nearly decodes: the pack has its layout and does not claim
    /// the save, or it claims the save and spells the struct's name a little differently.
    pub fn near_misses(&self) -> Vec<Warning> {
        let types: BTreeSet<_> = self.diagnostics().into_iter().map(|opaque| opaque.type_name).collect();
        let names: BTreeSet<_> = types.iter().flat_map(|ty| ty.split(['<', '>', ',', ' '])).collect();
        let of_pack = |pack| names.iter().filter_map(move |name| near_miss(pack, name, self));
        self.codec()
            .packs()
            .flat_map(of_pack)
            .map(|reason| Warning::of_the_save(WarningKind::Guess, reason))
            .collect()
    }
}

fn near_miss(pack: &Pack, opaque: &str, save: &Save) -> Option<String> {
    let mut declared = pack.structures.iter().map(|(name, _)| name);
    let has_its_layout = declared.clone().any(|name| name.eq_ignore_ascii_case(opaque));
    let owner = pack.name;
    match (save.decoded.packs.contains(&pack.name), has_its_layout) {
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
