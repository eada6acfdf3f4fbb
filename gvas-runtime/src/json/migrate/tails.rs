//! Takes Palworld's records from today's layouts to the older ones with a `tail`, and from either to bytes.

use super::forms::{FIRST_VERSIONS, OlderBlobForm};
use crate::error::Result;
use crate::games::palworld::pack::{NAME, versions::RawDataVersion};
use crate::json::packs::find;
use crate::property::declaration::Declaration;
use crate::property::tag::Role;
use crate::property::walk::{ContentsMut, PackedElements};
use crate::property::{Array, Frame, LayoutFrame, Nested, Property, Tag, Value};
use crate::save::{Codec, Save};
use crate::version::Versions;
use crate::wire::{Reader, Writer};
use std::sync::Arc;

/// Whether the pack called `Palworld` is ours. A user's pack of that name has not changed.
pub(super) fn are_built_in(codec: &Codec) -> bool {
    codec.packs().any(|pack| pack.name == NAME && pack.is_built_in)
}

/// Leaves each record as a byte array, for the packs to decode.
pub(super) fn turn_records_into_bytes(save: &mut Save) -> Result<()> {
    if !are_built_in(save.codec()) {
        return Ok(());
    }
    let versions = save.versions().clone();
    replace_records(save.properties_mut().contents_mut(), &|record, _| {
        Ok(Array::from_bytes(record.to_bytes(&versions)?).into())
    })
}

/// Shows each record as earlier releases did. The save has the older codec.
pub(super) fn split_off(save: &mut Save) -> Result<()> {
    let (codec, versions) = (save.codec().clone(), save.versions().clone());
    replace_records(save.properties_mut().contents_mut(), &|record, frame| {
        older_record(record, frame, &versions, &codec)
    })
}

fn replace_records(
    contents: ContentsMut<'_>,
    replace: &dyn Fn(&Nested, &LayoutFrame) -> Result<Value>,
) -> Result<()> {
    contents.try_for_each(PackedElements::Skip, |child| {
        let outcome = match &*child.value {
            Value::Nested(record) => {
                match record.frame.of_a_layout().filter(|frame| frame.layout.pack == NAME) {
                    Some(frame) => replace(record, frame).map(|new| *child.value = new),
                    None => Ok(()),
                }
            }
            _ => replace_records(child.value.contents_mut(), replace),
        };
        outcome.map_err(|error| child.edge.locate(child.tag, error))
    })
}

fn older_record(record: &Nested, frame: &LayoutFrame, file: &Versions, codec: &Codec) -> Result<Value> {
    const GROUPS: [&str; 5] = ["Group", "Organization", "Guild", "MiddleGuild", "IndependentGuild"];
    let name = if frame.layout.name == "OtherModel" { "MapObject" } else { frame.layout.name };
    let mut older =
        LayoutFrame { versions: frame.versions.clone(), ..LayoutFrame::new(find(codec, NAME, name)?) };
    older.versions.retain(|(guid, _)| !GROUPS.contains(&name) || FIRST_VERSIONS.contains(guid));

    let versions = file.with_custom(older.versions.iter().copied());
    let mut view = match older.layout.rust_type == frame.layout.rust_type {
        true => record.content.clone(),
        false => view_of(&older, &record.to_bytes(file)?, &versions)?,
    };
    let Declaration { fields, .. } = (older.layout.declaration)();
    if let (Some(members), true) = (view.as_properties_mut(), fields.iter().any(|field| field.name == "tail"))
    {
        let is_current = versions.supports(RawDataVersion::Reserved);
        let shown = members.iter().find(|member| member.name() == "tail").and_then(Property::bytes);
        let bytes = shown.unwrap_or(if is_current { &[0; 4] } else { &[] }).to_vec();
        let decoded = layouts_of_the_tail(name, &bytes, is_current).find_map(|name| {
            let frame = LayoutFrame::new(find(codec, NAME, name).ok()?);
            Some(blob(view_of(&frame, &bytes, &versions).ok()?, frame))
        });
        let tag = Tag::of_field("tail", "ArrayProperty(ByteProperty)".parse()?, Role::Unknown);
        members.retain(|member| member.name() != "tail");
        members.push(Property::with_tag(tag, decoded.unwrap_or_else(|| Array::from_bytes(bytes).into())));
    }
    Ok(blob(view, older))
}

/// The layouts that were tried for a record's tail, in order.
fn layouts_of_the_tail(
    record: &str,
    tail: &[u8],
    is_current: bool,
) -> impl Iterator<Item = &'static str> + use<> {
    let own = match record {
        _ if tail.is_empty() => None,
        "MapObject" => Some("ModelTail"),
        "ItemContainer" => Some("ContainerTail"),
        "CharacterSlot" if is_current => Some("CharacterSlotTail"),
        "Organization" if is_current => Some("OrganizationTail"),
        _ => None,
    };
    own.into_iter().chain((is_current && tail == [0; 4]).then_some("End"))
}

fn view_of(frame: &LayoutFrame, bytes: &[u8], versions: &Versions) -> Result<Value> {
    Reader::new(bytes, versions).window(bytes.len(), frame.layout.read)
}

fn blob(content: Value, frame: LayoutFrame) -> Value {
    let frame = Arc::new(OlderFrame { form: OlderBlobForm::of(&frame), frame });
    Value::Nested(Box::new(Nested { content, frame, may_resize: false }))
}

/// A frame whose `$blob` has the older spelling.
struct OlderFrame {
    frame: LayoutFrame,
    form: OlderBlobForm,
}

impl Frame for OlderFrame {
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        self.frame.encode(nested, outer)
    }

    fn describe(&self) -> String {
        self.frame.describe()
    }

    fn of_a_layout(&self) -> Option<&LayoutFrame> {
        Some(&self.frame)
    }

    fn json_form(&self) -> &dyn erased_serde::Serialize {
        &self.form
    }
}
