//! Values as one line for people. Text from a save is escaped, so that it is safe to print.

use super::walk::{Contents, Edge};
use super::{Properties, Property, Tag, Value};
use crate::escape::{printable, quoted};
use std::fmt::{self, Display, Formatter};

/// A number, a name or a string is shown bare, and padded if the format asks for that. Anything else
/// is shown with all that it holds, as in `{Name: "Rex", Scores: [3, 5]}`. This is not the JSON form,
/// and it may be reworded.
impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.content() {
            Self::Float(number) => number.fmt(out),
            Self::Double(number) => number.fmt(out),
            content => match (content.as_integer(), content.key_text()) {
                (Some(integer), _) => integer.fmt(out),
                (None, Some(text)) => out.pad(&printable(&text)),
                (None, None) => write_value(content, out),
            },
        }
    }
}

/// `Name: value`.
impl Display for Property {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_label(&self.tag, out)?;
        write_value(&self.value, out)
    }
}

/// `{Name: value, ...}`.
impl Display for Properties {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_children(self.contents(), ["{", "}"], out)
    }
}

/// `Name: Type`, with `#index` after the name in a fixed array.
impl Display for Tag {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_label(self, out)?;
        out.write_str(&printable(&self.ty.to_string()))
    }
}

fn write_label(tag: &Tag, out: &mut Formatter<'_>) -> fmt::Result {
    match tag.index() {
        0 => write!(out, "{}: ", printable(tag.name())),
        index => write!(out, "{}#{index}: ", printable(tag.name())),
    }
}

fn write_value(value: &Value, out: &mut Formatter<'_>) -> fmt::Result {
    let value = value.content();
    if let Some(text) = value.as_str() {
        return out.write_str(&quoted(text));
    }
    if let Some(text) = value.key_text() {
        return out.write_str(&printable(&text));
    }
    match value {
        Value::Native(native) => write_value(&native.as_value(), out),
        Value::Optional(_) => out.write_str("(unset)"),
        Value::Text(_) => out.write_str("(formatted text)"),
        Value::Opaque(opaque) => write!(out, "({} opaque bytes)", opaque.bytes().len()),
        Value::Array(array) if !array.is_empty() && array.as_bytes().is_some() => {
            write!(out, "({} bytes)", array.len())
        }
        Value::Array(_) | Value::Set(_) => write_children(value.contents(), ["[", "]"], out),
        _ => write_children(value.contents(), ["{", "}"], out),
    }
}

fn write_children(contents: Contents<'_>, [open, close]: [&str; 2], out: &mut Formatter<'_>) -> fmt::Result {
    out.write_str(open)?;
    for (position, child) in contents.children().enumerate() {
        match child.edge {
            Edge::MapValue(_) => out.write_str(": ")?,
            _ if position > 0 => out.write_str(", ")?,
            _ => {}
        }
        if let Edge::Removed(_) = child.edge {
            out.write_str("removed ")?;
        }
        if let Some(tag) = child.tag {
            write_label(tag, out)?;
        }
        write_value(&child.value, out)?;
    }
    out.write_str(close)
}
