//! Rewrites the values whose form depends on the release: soft paths and texts.

use crate::error::Result;
use crate::property::text::{Argument, ArgumentData, DataValue, History, Text};
use crate::property::{Value, ValueContext, ValueLayout};
use crate::structs::{Native, SoftObjectPath};
use crate::version::{
    FEditorObjectVersion as Editor, FUE5ReleaseStreamObjectVersion as Ue5Release, Ue4, Ue5, Versions,
};
use crate::wire::{FString, Reader, Wire, Writer};

/// Converts a text or a native struct, and makes sure that it can be written. Returns whether a number was rounded.
pub(super) fn convert(value: &mut Value, place: ValueLayout, from: &Versions, to: &Versions) -> Result<bool> {
    match value {
        Value::Text(text) => convert_text(text, to),
        Value::Native(Native::SoftObjectPath(path)) if parts_of_a_path(from) != parts_of_a_path(to) => {
            **path = SoftObjectPath::of_text(&path.to_string(), to);
        }
        _ => {}
    }
    // The place knows the width of the floats, unless it is open.
    let context = ValueContext::new(if is_a_width_of(place, value) { place } else { value.layout() });
    let mut writer = Writer::new(to);
    value.write(&mut writer, context)?;
    if !from.supports(Ue5::LargeWorldCoordinates) || to.supports(Ue5::LargeWorldCoordinates) {
        return Ok(false);
    }
    let narrowed = Value::read(&mut Reader::new(&writer.output, to), context)?;
    let is_rounded = narrowed.identity() != value.identity();
    *value = narrowed;
    Ok(is_rounded)
}

fn is_a_width_of(place: ValueLayout, value: &Value) -> bool {
    !place.kind().is_open() && place.kind().admits(value.kind())
}

fn parts_of_a_path(versions: &Versions) -> [bool; 2] {
    [
        versions.supports(Ue4::AddedSoftObjectPath),
        versions.supports(Ue5::FsoftobjectpathRemoveAssetPathFnames),
    ]
}

fn convert_text(text: &mut Text, to: &Versions) {
    match &mut text.history {
        History::None(Some(source))
            if !to.supports(Editor::CultureInvariantTextSerializationKeyStability) =>
        {
            let source = std::mem::take(source);
            text.history =
                History::Base { namespace: FString::default(), key: FString::default(), source, notes: None };
        }
        History::NamedFormat(format, arguments) => {
            convert_text(format, to);
            arguments.iter_mut().for_each(|argument| convert_argument(&mut argument.value, to));
        }
        History::OrderedFormat(format, arguments) => {
            convert_text(format, to);
            arguments.iter_mut().for_each(|argument| convert_argument(argument, to));
        }
        History::ArgumentFormat(format, arguments) => {
            convert_text(format, to);
            arguments.iter_mut().for_each(|argument| convert_data(argument, to));
        }
        History::Transform(source, _) => convert_text(source, to),
        _ => {}
    }
}

fn convert_argument(argument: &mut Argument, to: &Versions) {
    if let Argument::Text(text) = argument {
        convert_text(text, to);
    }
}

/// What the new versions cannot hold is left as it is, and writing then refuses it.
fn convert_data(data: &mut ArgumentData, to: &Versions) {
    let is_wide = to.supports(Ue5Release::TextFormatArgumentData64bitSupport);
    let mut value = data.text.take().map(DataValue::Text).or(data.value.take());
    match &mut value {
        Some(DataValue::Text(text)) => convert_text(text, to),
        Some(DataValue::Int(number)) if is_wide => value = Some(DataValue::Int64((*number).into())),
        Some(DataValue::Int64(number)) if !is_wide => {
            value = i32::try_from(*number).ok().map(DataValue::Int).or(value)
        }
        _ => {}
    }
    match value {
        Some(DataValue::Text(text)) if !to.supports(Editor::TextFormatArgumentDataIsVariant) => {
            data.text = Some(text)
        }
        value => data.value = value,
    }
}
