//! Shows a derived struct as ordinary values, and takes changes back, so that paths and JSON need
//! to know only one kind of tree.

use super::{Array, Kind, Properties, Property, PropertyType, Tag, Value, ValueLayout};
use crate::error::{Error, ErrorKind, Result};
use crate::structs::{HasParts, Leaf, Native, Parts};
use crate::wire::{Bool8, Bool32};
use std::collections::HashMap;
use std::sync::Arc;

/// Shares tags between the views of many values.
#[derive(Default)]
pub(crate) struct Unfolder(HashMap<(&'static str, ValueLayout), Arc<Tag>>);

impl Unfolder {
    /// `None` for an absent option. Strings and bytes are moved out of the field.
    pub fn unfold(&mut self, field: &mut dyn HasParts) -> Option<Value> {
        Some(match field.parts() {
            Parts::Absent => return None,
            Parts::Leaf(leaf) => leaf.take(),
            Parts::Listed(items) => {
                Value::Array(items.into_iter().filter_map(|item| self.unfold(item)).collect())
            }
            Parts::Named(fields) => Value::Struct(
                fields.into_iter().filter_map(|(name, field)| self.member(name, field)).collect(),
            ),
        })
    }

    fn member(&mut self, name: &'static str, field: &mut dyn HasParts) -> Option<Property> {
        let value = self.unfold(field)?;
        let layout = self.layout_of(field, &value)?;
        let tag = self.0.entry((name, layout)).or_insert_with(|| {
            let ty = layout.shown_type().unwrap_or_else(|| PropertyType::leaf("StructProperty"));
            Arc::new(Tag::new(name, ty).with_layout(layout))
        });
        Some(Property { tag: tag.clone(), value })
    }

    fn layout_of(&mut self, field: &mut dyn HasParts, view: &Value) -> Option<ValueLayout> {
        let mut layout = view.layout();
        // An empty list shows no element type, so it is given one element for a moment.
        if layout == ValueLayout::of(Kind::Array) && field.resize(1) {
            layout = self.unfold(field)?.layout();
            field.resize(0);
        }
        Some(layout)
    }
}

impl Native {
    /// The fields of this struct; `None` for a GUID or a single number, which have none worth naming.
    pub(crate) fn unfolded(&self) -> Option<Value> {
        Some(self.as_value()).filter(|view| matches!(view, Value::Struct(_) | Value::Array(_)))
    }

    /// The same, where an empty list has one element, so that it shows its type.
    #[cfg(feature = "json")]
    pub(crate) fn unfolded_example(&self) -> Option<Value> {
        let mut example = self.clone();
        if self.unfolded()?.as_array().is_some() {
            example.fields().resize(1);
        }
        example.unfolded()
    }

    /// The same as ordinary values, where a struct of one number, such as a date, is that number.
    pub(crate) fn as_value(&self) -> Value {
        Unfolder::default().unfold(self.clone().fields()).unwrap_or(Value::Optional(None))
    }
}

impl Leaf<'_> {
    /// Moves the field's value out.
    pub fn take(self) -> Value {
        match self {
            Self::Bool8(field) => Value::Bool(*field),
            Self::Bool32(field) => Value::Bool(Bool8(u8::try_from(field.0).unwrap_or(u8::MAX))),
            Self::U8(field) => (*field).into(),
            Self::I32(field) => (*field).into(),
            Self::U32(field) => (*field).into(),
            Self::I64(field) => (*field).into(),
            Self::U64(field) => (*field).into(),
            Self::F32(field) => (*field).into(),
            Self::F64(field) => (*field).into(),
            Self::String(field) => std::mem::take(field).into(),
            Self::Guid(field) => (*field).into(),
            Self::Bytes(field) => Array::from_bytes(std::mem::take(field)).into(),
        }
    }

    /// `None` if the value is not of the field's own type.
    fn set(self, value: &Value) -> Option<()> {
        match (self, value) {
            (Self::Bool8(field), Value::Bool(value)) => *field = *value,
            (Self::Bool32(field), Value::Bool(value)) => *field = Bool32(value.0.into()),
            (Self::U8(field), Value::Byte(value)) => *field = *value,
            (Self::I32(field), Value::Int(value)) => *field = *value,
            (Self::U32(field), Value::UInt32(value)) => *field = *value,
            (Self::I64(field), Value::Int64(value)) => *field = *value,
            (Self::U64(field), Value::UInt64(value)) => *field = *value,
            (Self::F32(field), Value::Float(value)) => *field = *value,
            (Self::F64(field), Value::Double(value)) => *field = *value,
            (Self::String(field), Value::Str(value)) => field.clone_from(value),
            (Self::Guid(field), value) => *field = value.as_guid()?,
            (Self::Bytes(field), Value::Array(array)) => *field = array.as_bytes()?.to_vec(),
            _ => return None,
        }
        Some(())
    }
}

/// Sets every part of a field that has its default value from a view.
pub(crate) fn fold(field: &mut dyn HasParts, view: &Value) -> Result<()> {
    field.resize(view.as_array().map_or(0, Array::len));
    let wrong = |expected: &str| Error::mismatch(expected, view.kind_name());
    match (field.parts(), view) {
        (Parts::Leaf(leaf), _) => leaf.set(view).ok_or_else(|| wrong("the field's own type")),
        (Parts::Listed(items), Value::Array(array)) if items.len() == array.len() => {
            let mut pairs = items.into_iter().zip(array.iter()).enumerate();
            pairs.try_for_each(|(position, (item, view))| {
                fold(item, &view).map_err(|error| error.in_element(position))
            })
        }
        (Parts::Listed(items), _) => Err(wrong(&format!("an array of {} elements", items.len()))),
        (Parts::Named(fields), Value::Struct(members)) => fold_members(fields, members),
        _ => Err(wrong("a struct")),
    }
}

pub(crate) fn field_left_out() -> Error {
    Error::new(ErrorKind::Mismatch, "a field of a binary layout cannot be left out")
}

fn fold_members(fields: Vec<(&str, &mut dyn HasParts)>, members: &Properties) -> Result<()> {
    if let Some(stray) =
        members.iter().find(|member| !fields.iter().any(|(name, _)| member.tag.is_named(name, 0)))
    {
        return Err(
            Error::new(ErrorKind::Mismatch, "this binary layout has no such field").in_field(stray.name())
        );
    }
    fields.into_iter().try_for_each(|(name, field)| {
        match members.iter().find(|member| member.tag.is_named(name, 0)) {
            Some(member) => fold(field, &member.value),
            None if field.is_optional() => Ok(()),
            None => Err(field_left_out()),
        }
        .map_err(|error| error.in_field(name))
    })
}
