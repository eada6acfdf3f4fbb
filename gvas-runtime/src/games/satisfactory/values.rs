//! The game's references to objects, and the structs that have a binary form of their own.

use super::versions::SaveVersion;
use crate::games::common::Account;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::wire::{ObjectRef, ReferenceForm};
use gvas_runtime::{Error, ErrorKind, FString, Fields, Properties, Result, Wire};

/// It is shown as its path. Where the path does not tell the level, it is shown as `level|path`.
#[derive(Wire, PartialEq)]
pub struct Reference {
    level: FString,
    path: FString,
}

const AFTER_THE_LEVEL: char = '|';

/// The path of an object starts with its level and a colon. That of an asset starts with a slash, and has no level.
fn level_in(path: &str) -> &str {
    path.split_once(':').filter(|_| !path.starts_with('/')).map_or("", |(level, _)| level)
}

impl ReferenceForm for Reference {
    fn into_text(self) -> Result<FString> {
        // Two `FString`s are equal only if they are also stored alike, which a comparison of their text would miss.
        let usual_level = FString::from(level_in(&self.path));
        if self.level == usual_level && !self.path.contains(AFTER_THE_LEVEL) {
            return Ok(self.path);
        }
        let text = format!("{}{AFTER_THE_LEVEL}{}", self.level, self.path).into();
        if Self::of_text(&text)? == self {
            return Ok(text);
        }
        Err(Error::new(
            ErrorKind::Malformed,
            format!("a reference has a `{AFTER_THE_LEVEL}` in its level, or a string in an unusual form"),
        ))
    }

    fn of_text(text: &FString) -> Result<Self> {
        Ok(match text.split_once(AFTER_THE_LEVEL) {
            Some((level, path)) => Self { level: level.into(), path: path.into() },
            None => Self { level: level_in(text).into(), path: text.clone() },
        })
    }
}

#[derive(Wire, Fields)]
pub struct Item {
    class: ObjectRef,
    #[gvas(until = SaveVersion::RefactoredInventoryItemState)]
    state_actor: Option<ObjectRef>,
    #[gvas(since = SaveVersion::RefactoredInventoryItemState, flag = u32)]
    state: Option<DynamicStruct>,
}

/// One editor writes an item in the old form whatever its version, which leaves four zero bytes.
#[derive(Wire, Fields)]
pub struct ItemProperty {
    #[gvas(flatten)]
    item: Item,
    #[gvas(trailing = 4)]
    editors_mark: Option<i32>,
}

#[derive(Wire, Fields)]
pub struct DynamicStruct {
    class: ObjectRef,
    /// A mod's struct may be no property list.
    #[gvas(slot(size: i32), sized_by = size)]
    properties: OrOpaque<Properties>,
}

#[derive(Wire, Fields)]
pub struct FluidBox {
    content: f32,
}

#[derive(Wire, Fields)]
pub struct TrackPosition {
    track: ObjectRef,
    offset: f32,
    forward: f32,
}

#[derive(Wire, Fields)]
pub struct ClientIdentityInfo {
    offline_id: FString,
    accounts: Vec<Account>,
}

/// No file of version 57 is known, in which it is written twice.
#[derive(Wire, Fields)]
pub struct PlayerInfoHandle {
    service: u8,
    #[gvas(until = SaveVersion::NewPlayerInfoHandleSerializationFormat)]
    byte_index: Option<u8>,
    #[gvas(since = SaveVersion::NewPlayerInfoHandleSerializationFormat)]
    index: Option<i32>,
    #[gvas(since = SaveVersion::NewPlayerInfoHandleSerializationFormat)]
    #[gvas(until = SaveVersion::FixNewPlayerInfoHandleSerializationFormat)]
    again: Option<(u8, i32)>,
}

/// A cell of the foliage's grid.
#[derive(Wire, Fields)]
pub struct Cell {
    x: i32,
    y: i32,
    z: i32,
}

#[derive(Wire, Fields)]
#[gvas(f32_until = SaveVersion::UnrealEngine5)]
pub struct Position {
    x: f64,
    y: f64,
    z: f64,
}

#[derive(Wire, Fields)]
pub struct BalancerIndexing {
    indexes: [i32; 3],
}

#[derive(Wire, Fields)]
pub struct FrameRange {
    begin: i64,
    end: i64,
}
