//! A value cut to one short line, for people.

use super::Plain;
use crate::container;
use crate::property::Value;
use crate::structs::Native;

const LONGEST: usize = 240;

pub(super) fn preview(value: &Value) -> String {
    let count =
        |count: usize, one: &str, many: &str| format!("({count} {})", if count == 1 { one } else { many });
    match value {
        Value::Struct(members) => count(members.len(), "property", "properties"),
        Value::Map(map) => count(map.len(), "entry", "entries"),
        Value::Set(set) => count(set.len(), "element", "elements"),
        Value::Array(array) => match array.as_bytes().filter(|bytes| !bytes.is_empty()) {
            Some(bytes) => format!(
                "({} bytes{})",
                bytes.len(),
                container::recognize(bytes).map(|name| format!(": {name}")).unwrap_or_default()
            ),
            None => count(array.len(), "element", "elements"),
        },
        Value::Nested(nested) => format!("({})", nested.description()),
        Value::Instanced(instance) => format!("{} {}", instance.path(), preview(instance.value())),
        Value::Optional(Some(inner)) => preview(inner),
        Value::Opaque(opaque) => format!("({} opaque bytes)", opaque.bytes().len()),
        Value::Native(Native::DateTime(_) | Native::Timespan(_)) => Plain::from(value).text(),
        _ => match value.as_str() {
            Some(text) => shortened(serde_json::Value::from(text).to_string()),
            None => shortened(Plain::from(value).to_string()),
        },
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "...");
    }
    text
}
