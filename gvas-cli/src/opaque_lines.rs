//! The lines in which `check` reports opaque bytes.

use gvas_runtime::Warning;
use std::collections::HashMap;

/// A run of opaque bytes, and whether it is damage.
pub type Finding<'a> = (&'a Warning, bool);

pub fn line_for_one((one, is_damage): Finding<'_>) -> String {
    format!("{}{one}", if is_damage { "damaged: " } else { "" })
}

/// One line for each type, in the order in which the types first occur.
pub fn lines_by_type(findings: Vec<Finding<'_>>) -> Vec<String> {
    const MOST_LINES: usize = 10;
    let mut groups: Vec<Vec<Finding<'_>>> = Vec::new();
    let mut positions = HashMap::new();
    for (one, is_damage) in findings {
        // Bytes outside the properties have no type, and each run of them has a reason of its own.
        let kind = if one.type_name.is_empty() { &one.reason } else { &one.type_name };
        let position = *positions.entry((kind, is_damage)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push((one, is_damage));
    }
    let size = |group: &[Finding<'_>]| group.iter().map(|(one, _)| one.size).sum::<usize>();
    let rest = if groups.len() > MOST_LINES { groups.split_off(MOST_LINES - 1).concat() } else { Vec::new() };
    let line = |group: &Vec<Finding<'_>>| match group.len() {
        1 => line_for_one(group[0]),
        count => format!(
            "{count} values of type {}, {} opaque bytes; the first is {}",
            group[0].0.type_name,
            size(group),
            line_for_one(group[0])
        ),
    };
    let more = (!rest.is_empty())
        .then(|| format!("{} more values, {} opaque bytes; --all lists each", rest.len(), size(&rest)));
    groups.iter().map(line).chain(more).collect()
}
