//! When two values count as the same.

use crate::property::{Nested, Number, Tag, Value};
use crate::structs::{Native, have_the_same_bits};

/// Whether all that differs can be told by comparing children.
pub(super) fn is_comparable_inside(old: &Value, new: &Value) -> bool {
    if let (Value::Instanced(old), Value::Instanced(new)) = (old, new)
        && old.head != new.head
    {
        return false;
    }
    if !have_same_frame(old, new) {
        return false;
    }
    match (old.content(), new.content()) {
        (Value::Struct(old), Value::Struct(new)) => old.tail == new.tail,
        (Value::Array(old), Value::Array(new)) => {
            [old, new].iter().all(|array| array.is_empty() || array.as_bytes().is_none())
        }
        (Value::Set(old), Value::Set(new)) => old.head.removed == new.head.removed,
        (Value::Map(old), Value::Map(new)) => old.head.removed == new.head.removed,
        (old @ Value::Native(_), new) => old.kind() == new.kind() && old.key_text().is_none(),
        _ => false,
    }
}

/// Whether the tags of two properties agree. The value shows the type of a number or a string, so theirs need no look.
pub(super) fn have_one_type(value: &Value, old: Option<&Tag>, new: Option<&Tag>) -> bool {
    let shows_its_type =
        value.as_number().is_some() || matches!(value, Value::Bool(_) | Value::Str(_) | Value::Name(_));
    shows_its_type || old.zip(new).is_none_or(|(old, new)| old.ty.agrees_with(&new.ty))
}

/// Equality, except that floats are compared by their bits, and names without case.
pub(super) fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        // This only saves the work of the next case, since a world is full of GUIDs.
        (Value::Native(Native::Guid(old)), Value::Native(Native::Guid(new))) => old == new,
        (Value::Native(old), Value::Native(new)) => have_the_same_bits(old, new),
        (Value::Text(old), Value::Text(new)) => old == new || have_the_same_bits(old, new),
        (Value::Array(old), Value::Array(new)) if old.as_bytes().is_some() => old == new,
        _ if old.kind() != new.kind() => false,
        _ if old.contents().is_empty() => is_same_leaf(old, new),
        _ => is_same_outside_children(old, new) && have_same_children(old, new),
    }
}

fn is_same_leaf(old: &Value, new: &Value) -> bool {
    match (old.as_number(), new.as_number()) {
        (Some(Number::Float(old)), Some(Number::Float(new))) => old.to_bits() == new.to_bits(),
        (Some(Number::Double(old)), Some(Number::Double(new))) => old.to_bits() == new.to_bits(),
        _ => old == new,
    }
}

fn is_same_outside_children(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Struct(old), Value::Struct(new)) => old.tail == new.tail,
        (Value::Map(old), Value::Map(new)) => old.head.replace_mark == new.head.replace_mark,
        (Value::Instanced(old), Value::Instanced(new)) => old.head == new.head,
        _ => have_same_frame(old, new),
    }
}

fn have_same_children(old: &Value, new: &Value) -> bool {
    // Counting first keeps a long list that gained a member from being compared at every level.
    if old.contents().len() != new.contents().len() {
        return false;
    }
    for (old, new) in old.children().zip(new.children()) {
        let is_same_name =
            old.tag.zip(new.tag).is_none_or(|(old, new)| old.is_named(new.name(), new.index()));
        let has_one_type = have_one_type(&old.value, old.tag.map(|tag| &**tag), new.tag.map(|tag| &**tag));
        if old.edge != new.edge || !is_same_name || !has_one_type || !is_same(&old.value, &new.value) {
            return false;
        }
    }
    true
}

/// Whether neither is a blob, or both are, with the same layout and the same bytes around their lists.
fn have_same_frame(old: &Value, new: &Value) -> bool {
    let layout_of = |blob: &Nested| blob.frame.layout().map(|layout| layout.rust_type);
    match (old, new) {
        (Value::Nested(old), Value::Nested(new)) => {
            layout_of(old) == layout_of(new) && old.frame.kept_bytes() == new.frame.kept_bytes()
        }
        (Value::Nested(_), _) | (_, Value::Nested(_)) => false,
        _ => true,
    }
}
