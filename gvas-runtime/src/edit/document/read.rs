//! Reading a document through handles.

use super::children::Taken;
use super::handle::{Located, Removed};
use super::{Copied, Document, Handle, Scalar, ScriptValue};
use crate::edit::editor::name_table::NameTableMark;
use crate::edit::editor::receive::Home;
use crate::edit::editor::scalar::is_a_byte_array;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Held, Hop, Lookup, Namer, Node, Path, Selection, Step, member_labels};
use crate::property::tag::Role;
use crate::property::{PropertyType, Value};
use crate::structs::Native;

/// How a value holds its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// By name. A native struct counts as one, and so does a map's entry, with `key` and `value`.
    Struct,
    /// By position.
    Array,
    /// Each once.
    Set,
    /// As entries.
    Map,
}

/// What is at a handle, inside any optional, instanced struct or decoded byte array.
#[derive(Clone, Debug)]
pub enum Item {
    /// A value with nothing inside it.
    Scalar(Scalar),
    /// A text's string, which is empty if it has none of its own, and a copy of all of it.
    Text(String, ScriptValue),
    /// A value with children.
    Container(Shape),
}

/// `None` for a scalar.
pub(super) fn shape_of(node: Node<'_>) -> Option<Shape> {
    if matches!(node.content().value(), Some(Value::Native(Native::SoftObjectPath(_)))) {
        return None;
    }
    node.opened(|node| match node.value() {
        None | Some(Value::Struct(_)) => Some(Shape::Struct),
        Some(array @ Value::Array(_)) => (!is_a_byte_array(array, node.layout)).then_some(Shape::Array),
        Some(Value::Set(_)) => Some(Shape::Set),
        Some(Value::Map(_)) => Some(Shape::Map),
        Some(_) => None,
    })
}

pub(super) fn child_count(node: Node<'_>) -> usize {
    let count = |node: Node<'_>| match node.held {
        Held::Entry(_) => 2,
        _ => node.members().map(|members| members.len()).or(node.element_count()).unwrap_or(0),
    };
    shape_of(node).map_or(0, |_| node.opened(count))
}

/// The hop to a child of an opened node.
pub(super) fn hop_to(node: Node<'_>, position: usize) -> Option<Hop> {
    match (node.held, node.members()) {
        (Held::Entry(_), _) => [Hop::Key, Hop::Value].get(position).copied(),
        (_, Some(members)) => (position < members.len()).then_some(Hop::Member(position)),
        _ => (position < node.element_count()?).then_some(Hop::Element(position)),
    }
}

pub(super) fn no_child_at(position: usize) -> Error {
    Error::new(ErrorKind::NotFound, format!("nothing is at position {position}"))
}

impl Document {
    /// What is at a handle.
    pub fn item(&self, handle: &Handle) -> Result<Item> {
        let located = self.locate(handle)?;
        located.with_node(|node| {
            let content = node.content();
            if let Some(Value::Text(text)) = content.value() {
                return Item::Text(
                    text.as_str().unwrap_or_default().to_owned(),
                    self.copy_of(content, &located),
                );
            }
            let scalar = || content.value().and_then(|value| Scalar::of(value, content.layout));
            shape_of(node).map_or_else(|| Item::Scalar(scalar().unwrap_or(Scalar::Nothing)), Item::Container)
        })
    }

    /// How many children it has.
    pub fn child_count(&self, handle: &Handle) -> Result<usize> {
        self.locate(handle)?.with_node(child_count)
    }

    /// The member, element or entry at a position.
    pub fn child(&self, parent: &Handle, position: usize) -> Result<Handle> {
        let located = self.locate(parent)?;
        let hop = located.with_node(|node| node.opened(|node| hop_to(node, position)))?;
        Ok(located.handle_below(&[hop.ok_or_else(|| no_child_at(position))?]))
    }

    /// The names of a struct's members, each of which [`path_in`](Self::path_in) takes for just that member.
    pub fn names(&self, handle: &Handle) -> Result<Vec<String>> {
        let name = |step| match step {
            Step::Name { name, index: 0, occurrence: None } => name.to_string(),
            step => Path::of([step]).to_string(),
        };
        self.locate(handle)?.with_node(|node| {
            node.opened(|node| match node.members() {
                Some(members) => {
                    member_labels(members.iter().map(|member| &*member.tag)).into_iter().map(name).collect()
                }
                None => vec!["key".to_owned(), "value".to_owned()],
            })
        })
    }

    /// Text as a path that starts at a handle. If a member has just that name, dots and all, that member is meant.
    pub fn path_in(&mut self, handle: &Handle, text: &str) -> Result<Path> {
        let as_a_name = Path::new().member(text);
        let is_a_plain_name = as_a_name.as_str() == text;
        if is_a_plain_name || !self.matches(handle, &as_a_name)?.is_empty() {
            Ok(as_a_name)
        } else {
            text.parse()
        }
    }

    /// All that a path matches below a handle, which may be nothing.
    pub fn matches(&mut self, start: &Handle, path: &Path) -> Result<Vec<Handle>> {
        self.select(start, path, |located, selection| {
            Ok(selection.found.iter().map(|hops| located.handle_below(&hops[located.hops.len()..])).collect())
        })
    }

    /// The one value that a path matches below a handle. The error names the nearest.
    pub fn only_match(&mut self, start: &Handle, path: &Path) -> Result<Handle> {
        self.select(start, path, |located, selection| {
            if selection.found.is_empty() {
                return Err(selection.not_found(located.root, path));
            }
            let hops = selection.into_only(path, |count| format!("{count} values match; use `select`"))?;
            Ok(located.handle_below(&hops[located.hops.len()..]))
        })
    }

    pub(super) fn select<R>(
        &mut self,
        start: &Handle,
        path: &Path,
        finish: impl FnOnce(&Located<'_>, Selection) -> Result<R>,
    ) -> Result<R> {
        let mut lookup = std::mem::take(&mut self.type_sources.lookup);
        let outcome = self.locate(start).and_then(|located| {
            // The lookup knows places by their hops from the save's own root.
            let lookup = if located.is_gone { &mut Lookup::default() } else { &mut lookup };
            finish(&located, Selection::below(located.root, &located.hops, path.steps(), 0, lookup)?)
        });
        self.type_sources.lookup = lookup;
        outcome
    }

    /// A path that matches only this value, until the next edit. `None` if the value is gone.
    pub fn path(&mut self, handle: &Handle) -> Option<Path> {
        let hops = self.locate(handle).ok().filter(|located| !located.is_gone)?.hops;
        Some(self.path_at(&hops))
    }

    pub(super) fn path_at(&mut self, hops: &[Hop]) -> Path {
        Namer::default().path_with(
            Node::root(self.save.properties()),
            hops,
            Some(&mut self.type_sources.lookup),
        )
    }

    /// The type that the file states for a value, in the short form for people.
    pub fn type_name(&self, handle: &Handle) -> Result<String> {
        self.locate(handle)?.with_node(type_name)
    }

    /// A frozen handle on a copy of a value, which no later change affects.
    pub fn snapshot(&self, handle: &Handle) -> Result<Handle> {
        self.locate(handle)?.with_node(|node| {
            let child = match node.held {
                Held::Root(properties) => Taken::Element(Value::Struct(properties.clone())),
                Held::Value(value) => Taken::Element(value.clone()),
                Held::Entry(entry) => Taken::Entry(entry.clone()),
            };
            Handle::of_snapshot(Removed { child, layout: node.layout, ty: node.ty.cloned() })
        })
    }

    /// A copy of a value, which can be set anywhere in this document. Another document converts it, or refuses it.
    pub fn copy(&self, handle: &Handle) -> Result<ScriptValue> {
        let located = self.locate(handle)?;
        located.with_node(|node| self.copy_of(node, &located))
    }
}

pub(super) fn type_name(node: Node<'_>) -> String {
    match (node.held, node.tag.and_then(|tag| tag.inferred_type())) {
        (Held::Entry(_), _) => "Entry".to_owned(),
        (_, Some(guessed)) => format!("{} (a guess)", guessed.summary()),
        _ => node.ty.map_or_else(
            || node.value().map_or("Struct", Value::kind_name).to_owned(),
            PropertyType::summary,
        ),
    }
}

impl Document {
    fn copy_of(&self, node: Node<'_>, located: &Located<'_>) -> ScriptValue {
        let value = match node.held {
            Held::Root(properties) => Value::Struct(properties.clone()),
            Held::Value(Value::Optional(Some(_))) => return self.copy_of(node.content(), located),
            Held::Value(value) => value.clone(),
            Held::Entry(_) => {
                let side = |(name, hop): (&str, Hop)| {
                    let copy = node.child(hop, |side| self.copy_of(side, located))?;
                    Some((ScriptValue::Scalar(Scalar::Text(name.to_owned())), copy))
                };
                return ScriptValue::Pairs(
                    [("key", Hop::Key), ("value", Hop::Value)].into_iter().filter_map(side).collect(),
                );
            }
        };
        let names = match NameTableMark::of(node, located.root, &located.hops) {
            NameTableMark::Strings if located.is_gone && self.has_a_name_table() => NameTableMark::Lost,
            mark => mark,
        };
        let home = Home { versions: self.type_sources.versions.clone(), names };
        ScriptValue::Copy(Box::new(Copied { value, ty: node.ty.cloned(), layout: node.layout, home }))
    }

    /// Only the fields of the layouts around the properties are searched, since the outermost table lies there.
    fn has_a_name_table(&self) -> bool {
        let mut found = false;
        Node::root(self.save.properties()).walk(&mut Vec::new(), &mut |_, node| {
            found |= node.tag.is_some_and(|tag| tag.role == Some(Role::Names));
            !found && node.tag.is_some_and(|tag| tag.role.is_some()) && node.members().is_some()
        });
        found
    }
}
