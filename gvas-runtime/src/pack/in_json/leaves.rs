//! Finds the strings, numbers, bools and nulls of a JSON text, and replaces them where they stand.

use crate::error::{Error, ErrorKind, Result};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// What lies deeper, or under a longer path, stays a part of the text. That keeps time and memory linear.
const DEEPEST: usize = 8;
const LONGEST_PATH: usize = 256;

pub(super) struct Leaf<'a> {
    pub path: String,
    /// A string without its quotes and escapes, or else the same as `spelt`.
    pub value: String,
    /// Its part of the text.
    pub spelt: &'a str,
}

impl Leaf<'_> {
    pub fn is_a_string(&self) -> bool {
        self.spelt.starts_with('"')
    }

    pub fn has_the_usual_escapes(&self) -> bool {
        quoted(&self.value) == self.spelt
    }

    /// What stands for a new value in this place. A string, a number and a bool keep their kinds. A null can become one of the last two.
    pub fn spell(&self, value: &str) -> Result<String> {
        if value == self.value {
            return Ok(self.spelt.to_owned());
        }
        let is_json = || serde_json::from_str::<&RawValue>(value).is_ok_and(|parsed| parsed.get() == value);
        let wanted = match (blank_like(self.spelt), blank_like(value)) {
            (STRING, _) => return Ok(quoted(value)),
            (NUMBER | NULL, NUMBER) | (BOOL | NULL, BOOL) if is_json() => return Ok(value.to_owned()),
            (NUMBER, _) => "a number",
            (BOOL, _) => "`true` or `false`",
            _ => "a number, `true`, `false` or `null`",
        };
        Err(Error::mismatch(format_args!("{wanted} for `{}`", self.path), value))
    }
}

const STRING: &str = "\"\"";
const NUMBER: &str = "0";
const BOOL: &str = "false";
const NULL: &str = "null";

/// The shortest JSON of the same kind as a leaf.
pub(super) fn blank_like(spelt: &str) -> &'static str {
    match spelt.as_bytes().first() {
        Some(b'-' | b'0'..=b'9') => NUMBER,
        Some(b't' | b'f') => BOOL,
        Some(b'n') => NULL,
        _ => STRING,
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// The leaves in the order of the text.
pub(super) fn leaves_of(text: &str) -> Result<Vec<Leaf<'_>>> {
    let mut leaves = Vec::new();
    serde_json::from_str(text).and_then(|root| gather(root, String::new(), 0, &mut leaves)).map_err(
        |cause| {
            let kind = if cause.is_eof() { ErrorKind::Truncated } else { ErrorKind::Syntax };
            Error::new(kind, format!("this is not valid JSON: {cause}"))
        },
    )?;
    leaves.sort_by_key(|leaf| leaf.spelt.as_ptr());
    Ok(leaves)
}

fn gather<'a>(
    value: &'a RawValue,
    path: String,
    depth: usize,
    leaves: &mut Vec<Leaf<'a>>,
) -> serde_json::Result<()> {
    let spelt = value.get();
    match spelt.as_bytes().first() {
        _ if depth > DEEPEST || path.len() > LONGEST_PATH => {}
        Some(b'{') => {
            for (key, member) in serde_json::from_str::<BTreeMap<String, &RawValue>>(spelt)? {
                gather(member, if depth == 0 { key } else { format!("{path}.{key}") }, depth + 1, leaves)?;
            }
        }
        Some(b'[') => {
            for (position, element) in serde_json::from_str::<Vec<&RawValue>>(spelt)?.into_iter().enumerate()
            {
                gather(element, format!("{path}.{position}"), depth + 1, leaves)?;
            }
        }
        Some(b'"') => leaves.push(Leaf { path, value: serde_json::from_str(spelt)?, spelt }),
        _ => leaves.push(Leaf { path, value: spelt.to_owned(), spelt }),
    }
    Ok(())
}

/// The text with each of its leaves replaced.
pub(super) fn with_leaves(
    text: &str,
    leaves: &[Leaf<'_>],
    mut replace: impl FnMut(&Leaf<'_>) -> Result<String>,
) -> Result<String> {
    let mut output = String::new();
    let mut done = 0;
    for leaf in leaves {
        let start = leaf.spelt.as_ptr().addr() - text.as_ptr().addr();
        output.push_str(&text[done..start]);
        output.push_str(&replace(leaf)?);
        done = start + leaf.spelt.len();
    }
    Ok(output + &text[done..])
}
