//! Works out what a tag leaves unsaid, by trying layouts until one fills the size exactly.
//!
//! A probe steps over nested lists by their sizes and never decodes them.

use super::{Form, Guess, InstanceHead, Kind, Slot, Tag, TagCache, Value};
use crate::structs::{Native, NativeKind};
use crate::wire::support::{peek, read_length};
use crate::wire::{FString, Floats, Reader, Wire, peek_name};

/// A list proves itself. A width proves only the width, so the commonest type of each is taken.
const STRUCTS: &[Kind] = &[
    Kind::List,
    Kind::GUID,
    Kind::native(NativeKind::SoftObjectPath),
    Kind::native(NativeKind::GameplayTagContainer),
    Kind::native(NativeKind::UniqueNetId),
    Kind::native(NativeKind::IntPoint),
    Kind::Native(NativeKind::Vector, Floats::F32),
    Kind::native(NativeKind::IntVector),
    Kind::Native(NativeKind::Vector, Floats::F64),
    Kind::native(NativeKind::FrameNumber),
    Kind::Native(NativeKind::Quat, Floats::F64),
    Kind::Instanced,
];

#[inline]
pub(crate) fn candidates(declared: Kind, room: &mut [Kind; 4]) -> &[Kind] {
    match declared {
        Kind::AnyStruct => STRUCTS,
        Kind::AnyByte => &[Kind::Enum, Kind::Byte],
        Kind::AnyLazy => &[Kind::GUID, Kind::Object],
        Kind::Native(kind, _) => {
            *room = [declared, Kind::Native(kind, Floats::F32), Kind::Native(kind, Floats::F64), Kind::List];
            room
        }
        _ => {
            room[0] = declared;
            &room[..1]
        }
    }
}

/// The first form that accounts for the whole window. The reader does not move.
pub(crate) fn resolve(reader: &mut Reader<'_>, tag: &Tag, cache: &TagCache) -> Option<Form> {
    resolve_at(reader, tag, cache, Guess::default())
}

pub(super) fn resolve_at(reader: &mut Reader<'_>, tag: &Tag, cache: &TagCache, place: Guess) -> Option<Form> {
    let (bytes, declared) = (reader.rest(), tag.form);
    match (declared.kind(), bytes) {
        (Kind::List | Kind::Native(..), []) => return Some(Form::of(Kind::EMPTY)),
        _ if is_an_empty_container(bytes, declared) => return Some(declared),
        (Kind::Array, _) if declared.inner().kind() == Kind::AnyByte && is_one_byte_each(bytes) => {
            return Some(Form::BYTES);
        }
        _ => {}
    }
    // Only the last place can vary, and a map's key.
    let last = declared.0.iter().rposition(|kind| *kind != Kind::Unknown)?;
    let key = declared.0.iter().position(|kind| *kind == Kind::Map).map(|map| map + 1);
    let (mut key_room, mut last_room) = ([Kind::Unknown; 4], [Kind::Unknown; 4]);
    let lasts = candidates(declared.0[last], &mut last_room);
    for &key_kind in candidates(key.map_or(Kind::Unknown, |key| declared.0[key]), &mut key_room) {
        for &last_kind in lasts {
            let mut form = declared;
            form.0[key.unwrap_or(last)] = key_kind;
            form.0[last] = last_kind;
            let fits = walk(reader, Slot { form, cache, place }, declared, tag.inner_tag_size()).is_some()
                && reader.rest().is_empty();
            reader.rewind(bytes);
            if fits {
                return Some(form);
            }
        }
    }
    None
}

/// An empty container has no evidence, and needs none.
#[inline(always)]
pub(super) fn is_an_empty_container(value: &[u8], declared: Form) -> bool {
    matches!(
        (declared.kind(), value),
        (Kind::Array | Kind::Optional, [0, 0, 0, 0]) | (Kind::Set | Kind::Map, [0, 0, 0, 0, 0, 0, 0, 0])
    )
}

/// A name takes at least six bytes, so an array with one byte an element can only hold numbers.
#[inline(always)]
pub(super) fn is_one_byte_each(array: &[u8]) -> bool {
    array.len() > 4 && peek::<u32>(array) as usize == array.len() - 4
}

#[inline(never)]
pub(super) fn is_one_name(value: &[u8]) -> bool {
    peek_name(value).is_some_and(|(_, rest)| rest.is_empty())
}

/// Steps over one value whose form is known.
pub(crate) fn skip(reader: &mut Reader<'_>, slot: Slot<'_>) -> Option<()> {
    walk(reader, slot, slot.form, 0)
}

#[inline]
fn walk(reader: &mut Reader<'_>, slot: Slot<'_>, declared: Form, inner_tag: usize) -> Option<()> {
    match (slot.kind(), width(slot.kind())) {
        (Kind::List, _) => slot.cache.skip_list(reader, slot.place),
        (_, Some(width)) => step(reader, width),
        _ => walk_varied(reader, slot, declared, inner_tag),
    }
}

#[inline(never)]
fn walk_varied(reader: &mut Reader<'_>, slot: Slot<'_>, declared: Form, inner_tag: usize) -> Option<()> {
    let (element, map_value) = ((slot.inner(), declared.inner()), (slot.map_value(), declared.map_value()));
    match slot.kind() {
        Kind::Array => walk_counted(reader, inner_tag, &[element]),
        Kind::Set => walk_counted(reader, 0, &[element]).and_then(|()| walk_counted(reader, 0, &[element])),
        Kind::Map => {
            match reader.rest().strip_prefix(&[0xFF; 4]) {
                Some(after_replace_mark) => reader.rewind(after_replace_mark),
                None => walk_counted(reader, 0, &[element])?,
            }
            walk_counted(reader, 0, &[element, map_value])
        }
        Kind::Optional => walk_counted(reader, 0, &[element]),
        Kind::Instanced => {
            InstanceHead::read(reader, ())
                .ok()
                .filter(|head| !declared.kind().is_open() || head.looks_like_a_path())?;
            read_length::<i32>(reader).ok().and_then(|size| step(reader, size))
        }
        Kind::Enum if declared.kind().is_open() => {
            peek_name(reader.rest()).map(|(_, rest)| reader.rewind(rest))
        }
        kind => Value::read(reader, slot)
            .ok()
            .filter(|value| !declared.kind().is_open() || is_plausible(value, kind))
            .map(drop),
    }
}

fn walk_counted(reader: &mut Reader<'_>, inner_tag: usize, sides: &[(Slot<'_>, Form)]) -> Option<()> {
    let count = read_length::<i32>(reader).ok().filter(|&count| count <= reader.rest().len())?;
    step(reader, inner_tag)?;
    match sides.iter().map(|(slot, _)| width(slot.kind())).sum::<Option<usize>>() {
        Some(width) => step(reader, count.checked_mul(width)?),
        None => (0..count)
            .try_for_each(|_| sides.iter().try_for_each(|&(slot, declared)| walk(reader, slot, declared, 0))),
    }
}

#[inline]
fn step(reader: &mut Reader<'_>, size: usize) -> Option<()> {
    reader.rest().get(size..).map(|rest| reader.rewind(rest))
}

/// The widths that are common enough to be worth knowing without decoding.
#[inline]
fn width(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Bool | Kind::Byte => Some(1),
        Kind::Int | Kind::Float => Some(4),
        Kind::Int64 | Kind::Double => Some(8),
        Kind::GUID => Some(16),
        _ => None,
    }
}

fn is_plausible(value: &Value, kind: Kind) -> bool {
    let is_clean = |text: &FString| !text.contains('\0') && (text.is_empty() || text.spelling().is_none());
    let is_name = |text: &FString| !text.is_empty() && is_clean(text);
    match value {
        Value::Native(Native::SoftObjectPath(soft)) => {
            is_name(&soft.path) && is_clean(&soft.asset) && is_clean(&soft.sub_path)
        }
        Value::Native(Native::GameplayTagContainer(tags)) => tags.0.iter().all(is_name),
        Value::Native(Native::UniqueNetId(id)) => {
            id.size >= 0 && id.subsystem.iter().all(is_name) && id.id.iter().all(is_clean)
        }
        // Small integers read as subnormal floats, and small negative ones as NaN.
        Value::Native(Native::Vector(vector)) if kind == Kind::Native(NativeKind::Vector, Floats::F32) => {
            [vector.x, vector.y, vector.z].iter().all(|&part| part == 0.0 || (part as f32).is_normal())
        }
        _ => true,
    }
}

/// The form to write a value in, where the tag leaves it open: that of the first element.
pub(crate) fn fitted(tag: &Tag, value: &Value) -> Form {
    let mut form = tag.form;
    for ((side, declared), held) in form.0.iter_mut().zip(tag.declared.0).zip(value.form().0) {
        if declared.is_open() && declared.admits(held) && (side.is_open() || !side.admits(held)) {
            *side = held;
        }
    }
    form
}
