//! What tells an element of an array from the others, once it has moved.

use crate::digest::Digest;
use crate::guid::Guid;
use crate::json::Plain;
use crate::property::{Array, Properties, Property, Value};
use std::collections::HashMap;

/// How far below an element its id may lie. Real saves have ids three levels down, inside a byte array.
const DEEPEST: usize = 4;
/// A name is repeated in the id of each member below it, so a longer one is cut.
const LONGEST_NAME: usize = 64;

/// Each `member=value` that may be the element's id, the likeliest first: its GUIDs from the top down, and then the
/// name of a layout, and its first member.
pub(super) fn ids_of(element: &Value) -> Vec<String> {
    let Some(members) = element.as_properties() else { return Vec::new() };
    let mut ids = Vec::new();
    let mut level: Vec<(String, &Properties)> = vec![(String::new(), members)];
    for _ in 0..DEEPEST {
        let mut below = Vec::new();
        for (above, members) in level {
            for member in members {
                let path = || format!("{above}{:.LONGEST_NAME$}", member.tag().base_name());
                let guid = member.value().as_guid().filter(|guid| *guid != Guid::default());
                ids.extend(guid.map(|guid| format!("{}={guid}", path())));
                below.extend(member.value().as_properties().map(|inner| (path() + ".", inner)));
            }
        }
        level = below;
    }
    let first = members.iter().next();
    let mut named = Vec::from_iter(element.naming_member().into_iter().chain(first));
    named.dedup_by_key(|member| member.name());
    let id_of =
        |member: &Property| Some(format!("{}={}", member.tag().base_name(), member.value().key_text()?));
    ids.extend(named.into_iter().filter(|member| member.value().as_guid().is_none()).filter_map(id_of));
    ids
}

/// A digest of all that an element holds.
pub(super) fn content_of(element: &Value) -> String {
    let Digest { length, crc } = Digest::of(Plain::from(element).to_string().as_bytes());
    format!("{length:x}-{crc:08x}")
}

/// A number for all the values of a save.
pub(super) fn hash_of(root: &Properties) -> String {
    format!("{:016x}", root.content_hash())
}

/// How often an array has each element, by its hash.
pub(super) fn hash_counts(array: &Array) -> HashMap<u64, usize> {
    let mut counts = HashMap::new();
    array.iter().for_each(|element| *counts.entry(element.content_hash()).or_default() += 1);
    counts
}
