//! One line of a patch.

use super::origin::Origin;
use crate::error::{Error, ErrorKind, Result};
use crate::json::typed_value::{Table, TagEntry, parse_as};
use crate::limits::Limits;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The format of the lines that are written.
pub const FORMAT_VERSION: u32 = 2;

/// `V` is how a value's JSON is held.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object that `gvas diff --json` wrote")]
pub(super) struct Line<V> {
    pub change: Action,
    pub path: String,
    pub old: Option<V>,
    pub new: Option<V>,
    /// One for each `[n]` in the path, or none at all.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub at: Vec<Anchor<V>>,
    /// Where an added member or entry stands among its siblings, unless it is the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
    /// The tag of a member that is added, or that changes its type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<TagEntry>,
    /// The tags inside `new`.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub types: Table,
    /// For an added element or entry, the tag of its container, where another save may not know all of its type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub container: Option<TagEntry>,
    /// Where `new` comes from, if another save might have to convert it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Origin>,
    /// The hashes of all the values of the two saves, by which each knows itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub between: Option<[String; 2]>,
    /// A line of format 1 has no number, and one that a person writes needs none.
    #[serde(default)]
    pub gvas_patch: Option<u32>,
}

impl<V> Line<V> {
    /// A line with only its first two keys.
    pub fn new(change: Action, path: String) -> Self {
        let (old, new, at, position, tag, types, container, from, between) = Default::default();
        Self {
            change,
            path,
            old,
            new,
            at,
            position,
            tag,
            types,
            container,
            from,
            between,
            gvas_patch: Some(FORMAT_VERSION),
        }
    }
}

impl Line<&RawValue> {
    /// Whether its value is exactly the game's. A line that a person writes has none of the keys that show that.
    pub fn is_from_a_diff(&self) -> bool {
        // A line of format 1 for an enum has no such key either, and the game writes a bare `None`.
        self.between.is_some()
            || self.tag.is_some()
            || !self.types.is_empty()
            || json_of(self.new) == "\"None\""
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Action {
    Added,
    Removed,
    Changed,
    Header,
    Trailer,
    Encoding,
}

/// What tells an element or an entry from the others, wherever it has moved.
#[derive(Serialize, Deserialize)]
pub(super) struct Anchor<V> {
    /// The key of an entry, or an element of a set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<V>,
    /// The tags inside the key of an added entry.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub types: Table,
    /// An [id](super::identity::ids_of) that no other struct in the old array had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// For a struct without one, its [content](super::identity::content_of).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// The length of the old array, if another element had the same content. Only the position then tells them apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// For an added element, how many like it the new array has, if the old one had fewer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copies: Option<usize>,
    /// The position in the old array, if the path shows another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
}

impl<V> Anchor<V> {
    pub const NONE: Self = Self {
        key: None,
        types: Table::new(),
        id: None,
        content: None,
        length: None,
        copies: None,
        position: None,
    };

    pub fn says_nothing(&self) -> bool {
        self.key.is_none()
            && self.id.is_none()
            && self.content.is_none()
            && self.copies.is_none()
            && self.position.is_none()
    }
}

/// Each object in a text with the number of the line that it starts on. They may stand in one array, as `jq -s` leaves them.
pub(super) fn read_all(text: &str) -> Result<Vec<(usize, Line<&RawValue>)>> {
    let invalid = |error: serde_json::Error| {
        Error::new(ErrorKind::Syntax, format!("the patch is not valid JSON: {error}"))
    };
    let objects: Vec<&RawValue> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    }
    .map_err(invalid)?;

    let (mut number, mut counted) = (1, 0);
    let mut lines = Vec::new();
    for object in objects.into_iter().map(RawValue::get) {
        let start = object.as_ptr().addr() - text.as_ptr().addr();
        number += text[counted..start].matches('\n').count();
        counted = start;
        let line: Line<_> = parse_as(object, &Limits::default()).map_err(|error| {
            error.below_line(number - 1).with_hint("a patch is what `gvas diff --json` prints")
        })?;
        if let Some(later) = line.gvas_patch.filter(|format| *format > FORMAT_VERSION) {
            let message = format!(
                "this is a patch of format {later}, and this release reads formats 1 to {FORMAT_VERSION}"
            );
            return Err(Error::new(ErrorKind::Unsupported, message).on_line(number));
        }
        lines.push((number, line));
    }
    Ok(lines)
}

/// An absent side and an unset optional are both `null`.
pub(super) fn json_of(side: Option<&RawValue>) -> &str {
    side.map_or("null", RawValue::get)
}

/// JSON in a form that is the same however a tool has ordered its keys or spelt its numbers.
pub(super) fn canonical(json: &str, limits: &Limits) -> Result<String> {
    fn settle(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Number(number) => {
                let number = number.as_f64().unwrap_or_default();
                let whole = number as i64;
                *value = if whole as f64 == number { whole.into() } else { number.into() };
            }
            serde_json::Value::Array(elements) => elements.iter_mut().for_each(settle),
            serde_json::Value::Object(members) => {
                members.remove("$order");
                members.sort_keys();
                members.values_mut().for_each(settle);
            }
            _ => {}
        }
    }
    let mut value = parse_as(json, limits).map_err(Error::without_line)?;
    settle(&mut value);
    Ok(value.to_string())
}
