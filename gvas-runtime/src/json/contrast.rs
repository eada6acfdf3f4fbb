//! Two values side by side, cut to the part in which they differ.

use super::Plain;
use super::preview::preview;
use crate::property::Value;

/// How many letters of a long text are shown before the first difference, and in all.
const LEAD: usize = 20;
const SHOWN: usize = 100;

/// A short line for each of two values, for people. Long ones are cut to the part in which they first differ, and one that
/// is absent has no line.
pub fn contrast(old: Option<&Value>, new: Option<&Value>) -> [Option<String>; 2] {
    let brief = |value: &Value| whole(value).unwrap_or_else(|| preview(value));
    match old.zip(new) {
        Some((old, new)) if old.kind_name() != new.kind_name() => {
            [old, new].map(|value| Some(format!("{} {}", value.kind_name(), brief(value))))
        }
        Some((old, new)) if whole(old).is_none() && whole(new).is_none() => {
            where_they_differ(old, new).map(Some)
        }
        _ => [old, new].map(|side| side.map(brief)),
    }
}

/// The whole JSON, if it is short.
fn whole(value: &Value) -> Option<String> {
    const LONGEST: usize = 120;
    let is_small = match value {
        Value::Struct(members) => members.census().properties <= 8,
        Value::Array(array) => array.len() <= 8,
        Value::Set(set) => set.len() <= 8,
        _ => false,
    };
    is_small.then(|| Plain::from(value).to_string()).filter(|json| json.len() <= LONGEST)
}

fn where_they_differ(old: &Value, new: &Value) -> [String; 2] {
    let previews = [old, new].map(preview);
    let in_bytes = |what: &str, old: &[u8], new: &[u8]| {
        let at = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        [(&previews[0], old), (&previews[1], new)]
            .map(|(preview, bytes)| format!("{preview} {what}byte {at}: {}", hex_from(bytes, at)))
    };
    if let Some((old, new)) = raw_bytes(old).zip(raw_bytes(new)).filter(|(old, new)| old != new) {
        return in_bytes("from ", old, new);
    }
    let mut runs = kept_bytes(old).into_iter().zip(kept_bytes(new)).enumerate();
    if let Some((run, (old, new))) = runs.find(|(_, (old, new))| old != new) {
        let what = if run == 0 {
            "before the properties, from ".to_owned()
        } else {
            format!("after list {run}, from ")
        };
        return in_bytes(&what, old, new);
    }
    if previews[0] != previews[1] {
        return previews;
    }
    let [old_json, new_json] = [old, new].map(|value| Plain::from(value).to_string());
    let same = old_json.chars().zip(new_json.chars()).take_while(|(old, new)| old == new).count();
    [old_json, new_json].map(|json| excerpt(&json, same.saturating_sub(LEAD)))
}

fn raw_bytes(value: &Value) -> Option<&[u8]> {
    match value.content() {
        Value::Opaque(opaque) => Some(opaque.bytes()),
        Value::Array(array) => array.as_bytes().filter(|bytes| !bytes.is_empty()),
        _ => None,
    }
}

/// What lies before a value's property lists, and after each.
fn kept_bytes(value: &Value) -> Vec<&[u8]> {
    match value {
        Value::Nested(nested) => nested.frame.kept_bytes(),
        _ => value
            .as_properties()
            .map_or(Vec::new(), |members| vec![&[], members.tail().map_or(&[], |tail| tail.bytes())]),
    }
}

fn hex_from(bytes: &[u8], start: usize) -> String {
    const MOST: usize = 8;
    let shown: Vec<_> = bytes[start..].iter().take(MOST).map(|byte| format!("{byte:02x}")).collect();
    if shown.is_empty() { "nothing".to_owned() } else { shown.join(" ") }
}

fn excerpt(text: &str, start: usize) -> String {
    let mut letters = text.chars().skip(start);
    let shown: String = letters.by_ref().take(SHOWN).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown}{}", dots(start > 0), dots(letters.next().is_some()))
}
