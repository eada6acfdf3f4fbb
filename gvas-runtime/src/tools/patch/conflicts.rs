//! The conflicts that show only among several lines, or once a line's value is known.

use super::apply::Located;
use super::identity::hash_counts;
use super::line::Action;
use super::locate::conflict;
use super::value::NewValue;
use crate::error::Result;
use crate::path::{Lookup, Node, Path, Selection};
use crate::property::Value;
use crate::save::Save;
use std::collections::{HashMap, HashSet};

/// Old values are checked before any change, so no line may change what another has checked.
pub(super) fn require_no_overlap(located: &[Located<'_>]) -> Result<()> {
    let is_added = |one: &Located<'_>| one.line.change == Action::Added;
    let mut sorted: Vec<_> = located.iter().collect();
    sorted.sort_by_key(|one| (&one.target.hops, is_added(one)));
    let overlaps =
        |pair: &&[&Located<'_>]| !is_added(pair[0]) && pair[1].target.hops.starts_with(&pair[0].target.hops);
    sorted.windows(2).find(overlaps).map_or(Ok(()), |pair| {
        let error = conflict(format_args!("line {} changes this too", pair[0].number));
        Err(error.in_path(&pair[1].line.path).on_line(pair[1].number))
    })
}

/// A new member may stand beside one with another Blueprint suffix only if the path tells the two apart.
pub(super) fn require_no_namesake(save: &Save, located: &[Located<'_>]) -> Result<()> {
    let removed = located.iter().filter(|one| one.line.change == Action::Removed);
    let removed: HashSet<_> = removed.map(|one| &one.target.hops).collect();
    let mut lookup = Lookup::default();
    for one in located.iter().filter(|one| one.line.change == Action::Added && one.line.tag.is_some()) {
        let path: Path = one.line.path.parse()?;
        let last = path.steps().len() - 1;
        let found = Selection::below(
            Node::root(save.properties()),
            &one.target.hops,
            path.steps(),
            last,
            &mut lookup,
        )?
        .found;
        if found.iter().any(|hops| !removed.contains(hops)) {
            return Err(conflict("the patch adds this, and the save has it already")
                .in_path(path)
                .on_line(one.number));
        }
    }
    Ok(())
}

/// An array may hold an element twice, so it has an addition already only once it has as many of those as the new save.
pub(super) fn require_no_second_addition(
    save: &Save,
    changes: &[&Located<'_>],
    values: &[Option<NewValue>],
) -> Result<()> {
    let mut counts = HashMap::new();
    for (one, new) in changes.iter().zip(values) {
        let Some((copies, new)) = one.line.at.last().and_then(|anchor| anchor.copies).zip(new.as_ref())
        else {
            continue;
        };
        let count = &mut |node: Node<'_>| node.content().value().and_then(Value::as_array).map(hash_counts);
        let counts = counts
            .entry(&one.target.hops)
            .or_insert_with(|| Node::root(save.properties()).at(&one.target.hops, count).flatten());
        if counts.as_ref().and_then(|counts| counts.get(&new.value.value.content_hash())) >= Some(&copies) {
            return Err(one.on_its_line(
                conflict("the patch adds this, and the save has it already").in_path(&one.line.path),
            ));
        }
    }
    Ok(())
}
