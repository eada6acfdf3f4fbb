//! When two keys or set elements are the same to the engine.

use super::Value;
use crate::error::{Error, ErrorKind, Result};
use std::borrow::Borrow;
use std::collections::HashSet;
use std::io::Write;

impl Value {
    /// Bytes that are equal exactly for values that the engine takes for one key.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let mut identity = Vec::new();
        self.push_identity(&mut identity);
        identity
    }

    fn push_identity(&self, identity: &mut Vec<u8>) {
        let push_text = |identity: &mut Vec<u8>, text: &[u8]| {
            identity.extend(text.len().to_le_bytes());
            identity.extend(text.iter().map(u8::to_ascii_lowercase));
        };
        if let Some(text) = self.as_string() {
            push_text(identity, text.utf8());
        } else if let Some(guid) = self.as_guid() {
            identity.extend(guid.to_bytes());
        } else if let Some(number) = self.as_integer() {
            identity.extend(number.to_le_bytes());
        } else if let Some(number) = self.as_f64() {
            // Adding zero turns -0.0 into 0.0.
            identity.extend((number + 0.0).to_le_bytes());
        } else if let Self::Struct(properties) = self {
            let mut members: Vec<_> = properties.iter().collect();
            members.sort_by(|left, right| left.tag.name.utf8().cmp(right.tag.name.utf8()));
            identity.extend(members.len().to_le_bytes());
            for member in members {
                push_text(identity, member.tag.name.utf8());
                identity.extend(member.tag.index().to_le_bytes());
                member.value.push_identity(identity);
            }
        } else {
            let _ = write!(identity, "{self:?}");
        }
    }

    /// The value as a path spells it, if it is simple enough to have a spelling.
    pub(crate) fn key_text(&self) -> Option<String> {
        use crate::structs::Native;
        match self {
            Self::Bool(value) => Some(value.get().to_string()),
            Self::Float(number) => Some(number.to_string()),
            Self::Double(number) => Some(number.to_string()),
            Self::Native(Native::Guid(guid)) => Some(guid.to_string()),
            Self::Native(Native::SoftObjectPath(path)) => Some(path.to_string()),
            _ => self
                .as_str()
                .map(str::to_owned)
                .or_else(|| self.as_integer().map(|number| number.to_string())),
        }
    }
}

pub(super) fn position_of(
    wanted: &Value,
    values: impl IntoIterator<Item = impl Borrow<Value>>,
) -> Option<usize> {
    let (wanted, mut identity) = (wanted.identity(), Vec::new());
    values.into_iter().position(|value| {
        identity.clear();
        value.borrow().push_identity(&mut identity);
        identity == wanted
    })
}

fn repeats<V: Borrow<Value>>(values: impl IntoIterator<Item = V>) -> impl Iterator<Item = V> {
    let mut seen = HashSet::new();
    values.into_iter().filter(move |value| !seen.insert(value.borrow().identity()))
}

pub(crate) fn count_duplicates(values: impl IntoIterator<Item = impl Borrow<Value>>) -> usize {
    repeats(values).count()
}

/// `tolerated` is how many duplicates the file already had.
pub(crate) fn require_distinct(
    values: impl IntoIterator<Item = impl Borrow<Value>>,
    tolerated: usize,
) -> Result<()> {
    repeats(values).nth(tolerated).map_or(Ok(()), |repeated| Err(duplicate(repeated.borrow())))
}

pub(super) fn duplicate(value: &Value) -> Error {
    let what =
        value.key_text().map_or_else(|| format!("this {}", value.kind_name()), |text| format!("{text:?}"));
    Error::new(
        ErrorKind::Duplicate,
        format!("{what} is already there; a set or a map's keys cannot hold a duplicate"),
    )
}
