//! What a new value takes over from the one that it replaces.
//!
//! Whoever gives a whole value can only give what they can see and understand. The rest of the old value
//! must not go with it.

use crate::property::{Array, Map, Properties, Property, Value};
use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// For a value that says of each member whether it is there.
    Tails,
    Everything,
}

/// Carries over opaque members, the bytes after a struct's members, removed keys and enum prefixes.
pub(super) fn keep_what_is_not_said(old: &Value, new: &mut Value) {
    keep_in_value(old, new, Keep::Everything);
}

/// Carries over only the bytes after each struct's members.
pub(crate) fn keep_tails(old: &Value, new: &mut Value) {
    keep_in_value(old, new, Keep::Tails);
}

/// Gives an enum's bare name the prefix that another value of that enum has, as in `EMode::Easy`.
pub(crate) fn qualify(new: &mut Value, like: &Value) {
    if let (Value::Enum(name), Value::Enum(like)) = (new, like)
        && let Some((prefix, _)) = like.rsplit_once("::")
        && !(name.is_empty() || name.contains("::") || name.eq_ignore_ascii_case("None"))
    {
        *name = format!("{prefix}::{name}").into();
    }
}

/// The same for a name that a person gave, where `None` is a name like any other. The engine writes a bare `None` for a
/// value that has no name, so that stays bare if one of `others` is.
pub(crate) fn qualify_among(new: &mut Value, others: impl Iterator<Item = impl Borrow<Value>>) {
    let Value::Enum(name) = new else { return };
    let is_none = name.eq_ignore_ascii_case("None");
    let mut qualified = None;
    for other in others {
        let Value::Enum(other) = other.borrow() else { return };
        if name.is_empty() || name.contains("::") || name.eq_ignore_ascii_case(other) {
            return;
        }
        qualified =
            qualified.or_else(|| other.rsplit_once("::").map(|(prefix, _)| format!("{prefix}::{name}")));
        if !is_none {
            break;
        }
    }
    qualified.into_iter().for_each(|qualified| *name = qualified.into());
}

fn keep_in_value(old: &Value, new: &mut Value, keep: Keep) {
    if let (Value::Instanced(old), Value::Instanced(new)) = (old, &*new)
        && old.path() != new.path()
    {
        return;
    }
    let new = new.content_mut();
    if keep == Keep::Everything {
        qualify(new, old.content());
        keep_removed_keys(old.content(), new);
    }
    match (old.content(), new) {
        (Value::Struct(old), Value::Struct(new)) => keep_in_list(old, new, keep),
        (Value::Array(old), Value::Array(new)) => keep_in_array(old, new, keep),
        (Value::Set(old), Value::Set(new)) if keep == Keep::Everything => {
            qualify_all(&old.elements, &mut new.elements)
        }
        (Value::Map(old), Value::Map(new)) => keep_in_map(old, new, keep),
        _ => {}
    }
}

fn keep_removed_keys(old: &Value, new: &mut Value) {
    match (old, new) {
        (Value::Set(old), Value::Set(new)) if new.head.removed.is_empty() => new.head = old.head.clone(),
        (Value::Map(old), Value::Map(new)) if new.head == Default::default() => new.head = old.head.clone(),
        _ => {}
    }
}

fn keep_in_list(old: &Properties, new: &mut Properties, keep: Keep) {
    let key = |member: &Property| (member.name().to_ascii_lowercase(), member.tag.index());
    let positions: HashMap<_, _> =
        new.iter().enumerate().map(|(position, member)| (key(member), position)).collect();
    let mut opaque = Vec::new();
    for member in old {
        match positions.get(&key(member)) {
            Some(&position) => keep_in_value(&member.value, &mut new.items[position].value, keep),
            None if keep == Keep::Everything && matches!(member.value, Value::Opaque(_)) => {
                opaque.push(member.clone())
            }
            None => {}
        }
    }
    new.extend(opaque);
    if new.tail.is_none() {
        new.tail.clone_from(&old.tail);
    }
}

fn keep_in_array(old: &Array, new: &mut Array, keep: Keep) {
    if keep == Keep::Everything {
        qualify_all(old, new);
    }
    // Whoever gives opaque bytes in some elements has seen them, and has left them out of the others.
    if new.unpacked().iter().any(|element| element.census().opaque_bytes > 0) {
        return;
    }
    let counterparts = counterparts(old.unpacked(), new.unpacked());
    for (new, counterpart) in new.unpacked_mut().iter_mut().zip(counterparts) {
        if let Some(position) = counterpart {
            keep_in_value(&old.unpacked()[position], new, keep);
        }
    }
}

/// For each new element, the old one that has its id. Failing that it is the one in its place, if the
/// length is the same and no other has claimed that.
fn counterparts(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let id = |element: &Value| element.likely_id().map(Value::identity);
    let mut by_id: HashMap<_, Vec<usize>> = HashMap::new();
    for (position, element) in old.iter().enumerate() {
        id(element).into_iter().for_each(|id| by_id.entry(id).or_default().push(position));
    }
    let with_its_id = |element| match by_id.get(&id(element)?)?[..] {
        [only] => Some(only),
        _ => None,
    };
    let matched: Vec<_> = new.iter().map(with_its_id).collect();
    let claimed: HashSet<_> = matched.iter().flatten().copied().collect();
    let in_its_place =
        |position| Some(position).filter(|position| old.len() == new.len() && !claimed.contains(position));
    matched.iter().enumerate().map(|(position, found)| found.or(in_its_place(position))).collect()
}

fn qualify_all(old: &Array, new: &mut Array) {
    if let Some(like) = old.unpacked().first() {
        new.unpacked_mut().iter_mut().for_each(|element| qualify(element, like));
    }
}

fn keep_in_map(old: &Map, new: &mut Map, keep: Keep) {
    let old_values: HashMap<_, _> = old.iter().map(|(key, value)| (key.identity(), value)).collect();
    for entry in &mut new.entries {
        if let Some(like) = old.entries.first().filter(|_| keep == Keep::Everything) {
            qualify(&mut entry.key, &like.key);
            qualify(&mut entry.value, &like.value);
        }
        if let Some(old) = old_values.get(&entry.key.identity()) {
            keep_in_value(old, &mut entry.value, keep);
        }
    }
}
