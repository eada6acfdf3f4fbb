//! Turns the JSON of a line into the value that it was, with the types that it had.

use super::line::{Action, Line, json_of};
use super::locate::Target;
use crate::edit::editor::receive::{Cargo, Home};
use crate::error::Result;
use crate::json::typed_value::{Table, TagEntry, TypedValue};
use crate::path::{Node, Step};
use crate::property::{Kind, PropertyType, Value, ValueLayout};
use crate::save::Save;
use serde_json::value::RawValue;

/// What a line brings, as the save that it comes from had it.
pub(super) struct NewValue {
    pub value: Cargo,
    /// The key of an added entry.
    pub key: Option<Cargo>,
    pub home: Home,
}

/// `None` for a line that a person wrote, whose JSON takes the types of the save.
pub(super) fn of(save: &Save, line: &Line<&RawValue>, target: &Target) -> Result<Option<NewValue>> {
    let is_appended = target.path.steps().last() == Some(&Step::Append);
    if !line.is_from_a_diff() || (line.change == Action::Added && !is_appended && line.tag.is_none()) {
        return Ok(None);
    }
    let home = line.from.as_ref().map(|origin| origin.home_for(save.versions())).unwrap_or_default();
    let versions = home.versions.as_deref().unwrap_or(save.versions());
    let to_tag = |entry: &Option<TagEntry>| {
        entry.as_ref().map(|entry| entry.to_tag(versions, save.limits.depth, save.codec())).transpose()
    };
    let tag = to_tag(&line.tag)?;
    let (layout, ty) = match tag.clone().or(to_tag(&line.container)?) {
        Some(tag) => (tag.layout, Some(tag.ty.clone())),
        None => {
            let place =
                &mut |node: Node<'_>| if is_appended { container_place(node) } else { own_place(node) };
            Node::root(save.properties()).at(&target.hops, place).unwrap_or((ValueLayout::UNKNOWN, None))
        }
    };
    let read = |json: &str, types: &Table, layout, ty: Option<&PropertyType>| -> Result<Cargo> {
        let value = TypedValue { json, types }.read(layout, versions, save.limits, save.codec())?;
        Ok(Cargo { value, tag: None, ty: ty.cloned(), layout })
    };
    let side = |position: usize| ty.as_ref()?.parameters.get(position);
    let json = json_of(line.new);
    let (value, key) =
        match (is_appended, line.at.last().and_then(|anchor| Some((anchor.key?, &anchor.types)))) {
            (false, _) => (Cargo { tag, ..read(json, &line.types, layout, ty.as_ref())? }, None),
            (true, Some((key, types))) if layout.kind() == Kind::Map => (
                read(json, &line.types, layout.map_value(), side(1))?,
                Some(read(key.get(), types, layout.inner(), side(0))?),
            ),
            (true, _) => (read(json, &line.types, layout.inner(), side(0))?, None),
        };
    Ok(Some(NewValue { value, key, home }))
}

fn own_place(node: Node<'_>) -> (ValueLayout, Option<PropertyType>) {
    let layout = match node.value() {
        Some(Value::Opaque(_)) => ValueLayout::UNKNOWN,
        Some(value) if node.layout.kind().is_open() => value.layout(),
        _ => node.layout,
    };
    (layout, node.ty.cloned())
}

fn container_place(node: Node<'_>) -> (ValueLayout, Option<PropertyType>) {
    let content = node.content();
    match content.value() {
        Some(Value::Native(native)) => {
            (native.unfolded_example().map_or(content.layout, |list| list.layout()), None)
        }
        _ => (content.layout, content.ty.cloned()),
    }
}
