//! What several layouts have.

use super::versions::{ALL_VERSIONS, RawDataVersion};
use gvas_runtime::pack::Blob;
use gvas_runtime::{FString, Fields, Guid, Wire};

/// Current saves have four zeros after the fields of each class. They are checked, and not shown.
#[derive(Wire, Fields, Default)]
pub struct Zeros(#[gvas(since = RawDataVersion::Reserved, magic = b"\0\0\0\0")] ());

/// A key of `CharacterSaveParameterMap`. A pal's has a default for its player, whoever owns the pal.
#[derive(Wire, Fields)]
pub struct Handle {
    player_id: Guid,
    instance_id: Guid,
}

/// The two GUIDs are zero, or else a key of `DynamicItemSaveData`.
#[derive(Wire, Fields)]
pub struct Item {
    item_id: FString,
    created_world_id: Guid,
    local_id: Guid,
}

#[derive(Wire, Fields)]
pub struct Stack {
    #[gvas(flatten)]
    item: Item,
    count: i32,
}

/// The `RawData` of what a path leads to.
pub fn raw_data<T: Wire + Fields + 'static>(owner: &str) -> Blob<T> {
    Blob::at(&format!("{owner}.RawData")).versions_in("CustomVersionData", ALL_VERSIONS)
}

/// An enum's name, without its prefix.
pub fn short(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// The module of one kind, in the `ModuleMap` of what a path leads to.
pub fn module<T: Wire + Fields + 'static>(owner: &str, kind: &'static str) -> Blob<T> {
    raw_data(&format!("{owner}.ModuleMap[*].value")).when_key(move |key| short(key) == kind)
}

/// Whether a name fits one of some patterns, each of which may start or end with `*`. Case is ignored.
pub fn is_one_of(patterns: &[&str], name: &str) -> bool {
    let name = name.as_bytes();
    patterns.iter().any(|pattern| {
        let core = pattern.trim_matches('*').as_bytes();
        let is_the_core = |part: &[u8]| part.eq_ignore_ascii_case(core);
        let mut parts = name.windows(core.len());
        match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => parts.any(is_the_core),
            (true, false) => parts.next_back().is_some_and(is_the_core),
            (false, true) => parts.next().is_some_and(is_the_core),
            (false, false) => is_the_core(name),
        }
    })
}
