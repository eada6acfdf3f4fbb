//! Drops a tree quickly.
//!
//! Most values own no memory, and the compiler's own code makes a call for each to find that out.
//! This tests for the common kinds in line, and leaves any other to the compiler.

use crate::property::members::Members;
use crate::property::{Array, Entry, Items, Properties, Property, Value};
use std::mem::{ManuallyDrop, forget, take};

impl Drop for Properties {
    #[inline]
    fn drop(&mut self) {
        if let Members::Own(members) = &mut self.items
            && !members.is_empty()
        {
            discard_members(take(members));
        }
    }
}

fn discard_members(members: Box<[Property]>) {
    discard(
        members.into(),
        #[inline(always)]
        |member| release(&mut member.value),
        |Property { tag, value }| {
            forget(value);
            drop(tag);
        },
    );
}

#[inline(never)]
fn discard_elements(elements: Vec<Value>) {
    discard(elements, release, forget);
}

#[inline(never)]
fn discard_entries(entries: Vec<Entry>) {
    discard(
        entries,
        #[inline(always)]
        |entry| {
            release(&mut entry.key);
            release(&mut entry.value);
        },
        forget,
    );
}

/// Releases what the items own, in the order in which it was allocated, and then finishes each.
#[inline(always)]
fn discard<T>(items: Vec<T>, mut release: impl FnMut(&mut T), finish: impl Fn(T)) {
    // With nothing to clean up after a panic, the vector can stay in registers.
    let mut items = ManuallyDrop::new(items);
    for item in items.iter_mut() {
        release(item);
    }
    while let Some(item) = items.pop() {
        finish(item);
    }
    drop(ManuallyDrop::into_inner(items));
}

/// Leaves a value that owns no memory, and so may be forgotten.
#[inline(always)]
fn release(value: &mut Value) {
    use Value::{Bool, Byte, Double, Enum, Float, Int, Int64, Name, Native, Object, Str, Struct};
    match value {
        Bool(_) | Byte(_) | Int(_) | Int64(_) | Float(_) | Double(_) => {}
        Native(native) if !native.owns_memory() => {}
        Str(text) | Name(text) | Enum(text) | Object(text) => text.release(),
        Struct(Properties { items: Members::Own(items), tail: None }) => discard_members(take(items)),
        Value::Array(Array(Items::Values(elements))) if elements.capacity() == 0 => {}
        Value::Array(Array(Items::Values(elements))) => discard_elements(take(elements)),
        Value::Array(array) => *array = Array::new(),
        Value::Map(map) => {
            discard_entries(take(&mut map.entries));
            *value = Int(0);
        }
        _ => *value = Int(0),
    }
}
