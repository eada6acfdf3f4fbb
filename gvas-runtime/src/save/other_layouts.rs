//! Recognizes whole files whose layout is near to that of a save, so that they are not called damaged.

use crate::container::no_pack_reads;
use crate::error::{Error, ErrorKind, Result};
use crate::property::{TERMINATOR, looks_like_tag, starts_with_a_list};
use crate::wire::peek_name;
use crate::wire::support::peek;

/// Refuses a header that the properties follow at once. `rest` is all that follows the header.
pub(super) fn require_a_class_name(rest: &[u8]) -> Result<()> {
    let list = rest.strip_prefix(&[0]).filter(|list| peek_name(list).is_some()).unwrap_or(rest);
    let is_empty = list.strip_prefix(TERMINATOR).is_some_and(|after| matches!(after, [] | [0, 0, 0, 0]));
    // A class and a first property whose name ends in `Property` look like a tag too.
    let starts_with_a_class =
        peek_name(rest).is_some_and(|(_, body)| starts_with_a_list(body.strip_prefix(&[0]).unwrap_or(body)));
    if is_empty || (looks_like_tag(list) && !starts_with_a_class) {
        return Err(unsupported("its header has no class name after it"));
    }
    Ok(())
}

/// Refuses a list whose tags, read as Unreal Engine 3 wrote them, lead to its end.
pub(super) fn require_no_list_of_ue3(mut list: &[u8]) -> Result<()> {
    while let Some(rest) = after_a_property_of_ue3(list) {
        list = rest;
    }
    if list.strip_prefix(TERMINATOR).is_some_and(|after| after.iter().all(|byte| *byte == 0)) {
        return Err(unsupported("its properties have the tags of Unreal Engine 3"));
    }
    Ok(())
}

/// Such a tag has no flag for a GUID, and does not name the type of an array's elements.
fn after_a_property_of_ue3(bytes: &[u8]) -> Option<&[u8]> {
    const SIZE_AND_INDEX: usize = 8;
    let (_, rest) = peek_name(bytes)?;
    let (ty, rest) = peek_name(rest).filter(|(ty, _)| ty.ends_with(b"Property"))?;
    let size = peek::<u32>(rest) as usize;
    let rest = rest.get(SIZE_AND_INDEX..)?;
    let value = match ty {
        b"StructProperty" | b"ByteProperty" => peek_name(rest)?.1,
        b"BoolProperty" => rest.get(1..)?,
        _ => rest,
    };
    value.get(size..)
}

fn unsupported(why: &str) -> Error {
    Error::new(ErrorKind::Unsupported, no_pack_reads(why))
}
