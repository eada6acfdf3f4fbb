//! A number for all that a value holds, which finds a value again after it has moved.
//!
//! The order of members, of entries and of a set's elements does not count, as it does not in a diff. Neither do tags.
//! Patches and the JSON form store these numbers, so they must be the same on every machine.

use super::walk::{Contents, Edge};
use super::{Properties, Value};
use crate::digest::Digest;
use crate::structs::{Fingerprint, Native};

impl Value {
    pub(crate) fn content_hash(&self) -> u64 {
        of_value(self, &mut Vec::new())
    }
}

impl Properties {
    #[cfg(feature = "json")]
    pub(crate) fn content_hash(&self) -> u64 {
        of_list(self, &mut Vec::new())
    }
}

/// `scratch` saves an allocation for each single value.
fn of_value(value: &Value, scratch: &mut Vec<u8>) -> u64 {
    match value {
        Value::Struct(list) => of_list(list, scratch),
        Value::Array(array) => match array.as_bytes().filter(|bytes| !bytes.is_empty()) {
            Some(bytes) => of_bytes(bytes),
            None => array.iter().fold(1, |hash, element| mix(hash, of_value(&element, scratch))),
        },
        Value::Nested(nested) => {
            nested.frame.kept_bytes().into_iter().map(of_bytes).fold(of_value(&nested.content, scratch), mix)
        }
        Value::Instanced(instance) => {
            mix(of_bytes(instance.path().as_bytes()), of_value(&instance.value, scratch))
        }
        // Each engine release splits a soft path in its own way.
        Value::Native(Native::SoftObjectPath(path)) => of_bytes(path.to_string().as_bytes()),
        _ if !value.contents().is_empty() => of_children(value.contents(), scratch),
        _ => {
            scratch.clear();
            value.fingerprint(scratch);
            of_bytes(scratch)
        }
    }
}

fn of_list(list: &Properties, scratch: &mut Vec<u8>) -> u64 {
    let tail = list.tail().map_or(2, |tail| of_bytes(tail.bytes()));
    list.iter().fold(tail, |sum, member| {
        let name = mix(of_bytes(member.tag.name.utf8()), member.tag.index() as u64);
        sum.wrapping_add(mix(name, of_value(&member.value, scratch)))
    })
}

/// For a set, a map or an optional. The key of an entry comes just before its value.
fn of_children(contents: Contents<'_>, scratch: &mut Vec<u8>) -> u64 {
    let mut sum = 3_u64;
    let mut key = 0;
    for child in contents.children() {
        let hash = of_value(&child.value, scratch);
        match child.edge {
            Edge::Key(_) => key = hash,
            Edge::Removed(_) => sum = sum.wrapping_add(mix(4, hash)),
            _ => sum = sum.wrapping_add(mix(key, hash)),
        }
    }
    sum
}

fn of_bytes(bytes: &[u8]) -> u64 {
    let Digest { length, crc } = Digest::of(bytes);
    mix(length as u64, crc.into())
}

/// Each bit of the result depends on every bit of both numbers, and on their order.
fn mix(first: u64, second: u64) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let stir = |number: u64| {
        let product = number.wrapping_add(1).wrapping_mul(ODD);
        product ^ product >> 29
    };
    stir(stir(stir(first) ^ second))
}
