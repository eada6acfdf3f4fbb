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
    let last_step = target.path.steps().last();
    let is_added_without_a_tag = line.change == Action::Added && line.tag.is_none();
    let is_appended = last_step == Some(&Step::Append);
    let is_added_under_a_key = is_added_without_a_tag && matches!(last_step, Some(Step::Key(_)));
    let goes_into_a_container = is_appended || is_added_under_a_key;
    if !line.is_from_a_diff() || (is_added_without_a_tag && !goes_into_a_container) {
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
            let place = &mut |node: Node<'_>| {
                if goes_into_a_container { container_place(node) } else { own_place(node) }
            };
            Node::root(save.properties()).at(&target.hops, place).unwrap_or((ValueLayout::UNKNOWN, None))
        }
    };
    let read = |json: &str, types: &Table, layout, ty: Option<&PropertyType>| -> Result<Cargo> {
        let value = TypedValue { json, types }.read(layout, versions, save.limits, save.codec())?;
        Ok(Cargo { value, tag: None, ty: ty.cloned(), layout })
    };
    let side = |position: usize| ty.as_ref()?.parameters.get(position);
    let json = json_of(line.new);
    let (value, key) = if !goes_into_a_container {
        (Cargo { tag, ..read(json, &line.types, layout, ty.as_ref())? }, None)
    } else if layout.kind() == Kind::Map {
        // A key that the path spells has no anchor, and the last one is then that of an element further up.
        let anchor = line.at.last().filter(|_| is_appended);
        let key =
            anchor.and_then(|anchor| Some(read(anchor.key?.get(), &anchor.types, layout.inner(), side(0))));
        (read(json, &line.types, layout.map_value(), side(1))?, key.transpose()?)
    } else {
        (read(json, &line.types, layout.inner(), side(0))?, None)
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
