//! A document as a tree of rows, for people.
//!
//! A row is reached by its *trail*: its position among its siblings, after that of each row above it. Rows are like
//! handles' children, but an entry with a simple key is shown as its value, under that key.

use super::handle::position_of;
use super::read::{child_count, shape_of, type_name};
use super::{Document, Handle, Shape};
use crate::error::Result;
use crate::json::Plain;
use crate::path::{Held, Hop, Node};
use crate::property::{Number, Properties, Value};
use crate::structs::{Native, colour};
use serde::Serialize;

/// What suits a value for changing it. Each control gives text as [`Input::Text`](crate::edit::Input::Text) takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// `true` or `false`.
    Switch,
    /// A whole number.
    Integer,
    /// Any number.
    Float,
    /// One of [`Document::choices`], or another name.
    Choice,
    /// ISO 8601.
    Date,
    /// `#rrggbb`.
    Colour,
    /// Anything else that has a spelling.
    Text,
}

/// One line of the tree.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// A name without its Blueprint suffix, a key, or a position.
    pub label: String,
    /// What an element seems to be called, going by the first name inside it.
    pub title: Option<String>,
    /// Its type.
    pub type_name: String,
    /// Its value on one short line.
    pub preview: String,
    /// Its colour as `#rrggbb`, if it is one that can be written so.
    pub colour: Option<String>,
    /// How many rows are right below it.
    pub children: usize,
    /// What it takes in the uncompressed stream, or 0 while it can only be written by force.
    pub bytes: usize,
    /// `None` if it can only be changed through its children, or not at all.
    pub control: Option<Control>,
    /// Whether elements or entries can be added to it.
    pub takes_elements: bool,
    /// Whether it is a list of properties, to which those that the game has [omitted](Document::omitted) can be added.
    pub takes_properties: bool,
    /// Whether a new element needs a key beside its value.
    pub takes_keys: bool,
    /// Whether it may hold one element twice.
    pub takes_copies: bool,
    /// Whether it is an element or an entry, which can be removed.
    pub is_an_element: bool,
}

fn has_a_simple_key(node: Node<'_>) -> bool {
    matches!(node.held, Held::Entry(entry) if entry.key.key_text().is_some())
}

/// The fields of a pack's layout are all known, so no other can be added to it.
fn may_omit_members(members: &Properties) -> bool {
    members.is_empty() || members.iter().any(|member| member.tag.role.is_none())
}

impl Document {
    /// The handle of the row at the end of a trail.
    pub fn row_handle(&self, trail: &[usize]) -> Result<Handle> {
        trail.iter().try_fold(Handle::default(), |parent, position| {
            let child = self.child(&parent, *position)?;
            if self.locate(&child)?.with_node(has_a_simple_key)? { self.child(&child, 1) } else { Ok(child) }
        })
    }

    /// The trail of the row that shows a value, or else of the nearest row above it.
    pub fn trail(&self, handle: &Handle) -> Result<Vec<usize>> {
        let located = self.locate(handle)?;
        let mut trail = Vec::new();
        for (depth, hop) in located.hops.iter().enumerate() {
            let parent = &mut |node: Node<'_>| (shape_of(node).is_some(), has_a_simple_key(node));
            match (located.root.at(&located.hops[..depth], parent), hop) {
                (Some((true, true)), Hop::Value) => {}
                (Some((true, false)), Hop::Member(_) | Hop::Element(_) | Hop::Key | Hop::Value) => {
                    trail.push(position_of(*hop))
                }
                _ => break,
            }
        }
        Ok(trail)
    }

    /// The row of a handle that [`row_handle`](Self::row_handle) gave.
    pub fn row(&self, handle: &Handle) -> Result<Row> {
        let located = self.locate(handle)?;
        let hops = &located.hops[..];
        let key_text = &mut |node: Node<'_>| match node.held {
            Held::Entry(entry) => entry.key.key_text(),
            _ => None,
        };
        let entry = hops.strip_suffix(&[Hop::Value]);
        let key = entry.and_then(|entry| located.root.at(entry, key_text)?);
        let own = entry.filter(|_| key.is_some()).unwrap_or(hops);
        let bytes = self.save.size_at(own).unwrap_or(0);
        located.with_node(|node| {
            let label = match (node.tag, own.last()) {
                (Some(tag), _) if tag.index() != 0 => format!("{}#{}", tag.base_name(), tag.index()),
                (Some(tag), _) => tag.base_name().to_owned(),
                (None, Some(Hop::Key)) => "key".to_owned(),
                (None, Some(Hop::Value)) => "value".to_owned(),
                (None, hop) => {
                    key.clone().or(hop.map(|hop| format!("[{}]", position_of(*hop)))).unwrap_or_default()
                }
            };
            let is_an_element = matches!(own.last(), Some(Hop::Element(_)));
            let shape = shape_of(node);
            let content = node.content().value();
            Row {
                label: shortened(&label),
                title: (is_an_element && shape.is_some()).then(|| title_of(node)).flatten(),
                type_name: shortened(&type_name(node)),
                preview: node.value().map(preview).unwrap_or_default(),
                colour: content.and_then(colour_of),
                children: child_count(node),
                bytes,
                control: content.and_then(control_for),
                takes_elements: shape.is_some_and(|shape| shape != Shape::Struct),
                takes_properties: node.content().members().is_some_and(may_omit_members),
                takes_keys: shape == Some(Shape::Map),
                takes_copies: shape == Some(Shape::Array),
                is_an_element,
            }
        })
    }

    /// A value as its control shows it, which is also how `gvas set` takes it.
    pub fn text(&self, handle: &Handle) -> Result<String> {
        self.locate(handle)?.with_node(|node| match node.held {
            Held::Value(value) => colour_of(value.content()).unwrap_or_else(|| Plain::from(value).text()),
            Held::Entry(entry) => Plain::from(&entry.value).text(),
            Held::Root(_) => String::new(),
        })
    }
}

/// Only a string or a text keeps its quotes, since only there can spaces matter.
fn preview(value: &Value) -> String {
    match value.content() {
        native @ Value::Native(_) if native.key_text().is_some() => shortened(&Plain::from(native).text()),
        name @ (Value::Enum(_) | Value::Name(_) | Value::Object(_)) => shortened(&Plain::from(name).text()),
        number if number.as_number().is_some() => Plain::from(number).text(),
        _ => Plain::from(value).preview(),
    }
}

fn colour_of(value: &Value) -> Option<String> {
    if let Value::Native(native) = value { colour::text_of(native) } else { None }
}

fn control_for(value: &Value) -> Option<Control> {
    Some(match value {
        Value::Bool(_) => Control::Switch,
        Value::Enum(_) => Control::Choice,
        Value::Native(Native::DateTime(_)) => Control::Date,
        Value::Native(Native::Color(_) | Native::LinearColor(_)) => {
            colour_of(value).map_or(Control::Text, |_| Control::Colour)
        }
        Value::Native(Native::Guid(_) | Native::Timespan(_) | Native::SoftObjectPath(_))
        | Value::Optional(None) => Control::Text,
        Value::Native(native) if native.unfolded().is_none() => Control::Text,
        _ => match value.as_number() {
            Some(Number::Integer(_)) => Control::Integer,
            Some(_) => Control::Float,
            None => value.as_str().map(|_| Control::Text)?,
        },
    })
}

/// The first text near the top of an element. An enum or the path of an asset is the same in many elements, so it says little.
fn title_of(node: Node<'_>) -> Option<String> {
    const MOST_VISITED: usize = 64;
    let mut waiting: std::collections::VecDeque<&Value> = match node.held {
        Held::Entry(entry) => [&entry.key, &entry.value].into(),
        _ => node.value().into_iter().collect(),
    };
    for _ in 0..MOST_VISITED {
        match waiting.pop_front()?.content() {
            Value::Struct(members) => {
                waiting.extend(members.iter().take(MOST_VISITED).map(|member| &member.value))
            }
            Value::Enum(_) => {}
            value => {
                if let Some(text) = value
                    .as_str()
                    .filter(|text| !text.is_empty() && *text != "None" && !text.starts_with('/'))
                {
                    return Some(shortened(text));
                }
            }
        }
    }
    None
}

fn shortened(text: &str) -> String {
    const LONGEST: usize = 200;
    text.char_indices()
        .nth(LONGEST)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
