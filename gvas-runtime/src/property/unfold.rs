//! Shows a derived struct as ordinary values, and takes changes back, so that paths and JSON need
//! to know only one kind of tree.

use super::{Array, Form, Kind, Properties, Property, PropertyType, Tag, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::structs::{Field, Native, Parts};
use crate::wire::{Bool8, Bool32, FString};
use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

impl Field for Properties {
    fn parts(&mut self) -> Parts<'_> {
        Parts::Scalar(self)
    }
}

/// Shares tags between the views of many values.
#[derive(Default)]
pub(crate) struct Unfolder(HashMap<(&'static str, Form), Arc<Tag>>);

impl Unfolder {
    /// `None` for an absent option. A property list inside the field is moved out of it.
    pub fn unfold(&mut self, field: &mut dyn Field) -> Option<Value> {
        Some(match field.parts() {
            Parts::Absent => return None,
            Parts::Scalar(scalar) => scalar_value(scalar)?,
            Parts::Listed(items) => {
                Value::Array(items.into_iter().filter_map(|item| self.unfold(item)).collect())
            }
            Parts::Named(fields) => Value::Struct(
                fields.into_iter().filter_map(|(name, field)| self.member(name, field)).collect(),
            ),
        })
    }

    fn member(&mut self, name: &'static str, field: &mut dyn Field) -> Option<Property> {
        let value = self.unfold(field)?;
        let mut form = value.form();
        // An empty list shows no element type, so it is given one element for a moment.
        if form == Form::of(Kind::Array) && field.resize(1) {
            form = self.unfold(field)?.form();
            field.resize(0);
        }
        let tag = self.0.entry((name, form)).or_insert_with(|| {
            let ty = form.shown_type().unwrap_or_else(|| PropertyType::leaf("StructProperty"));
            Arc::new(Tag { form, ..Tag::new(name, ty) })
        });
        Some(Property { tag: tag.clone(), value })
    }
}

impl Native {
    /// The fields of this struct; `None` for a GUID, which has none worth naming.
    pub(crate) fn unfolded(&self) -> Option<Value> {
        Unfolder::default()
            .unfold(self.clone().field())
            .filter(|view| matches!(view, Value::Struct(_) | Value::Array(_)))
    }
}

macro_rules! scalars {
    ($item:ident: $($ty:ty: $($value:ident)::+ ($($inside:tt)+),)+) => {
        pub(crate) fn scalar_value(scalar: &mut dyn Any) -> Option<Value> {
            $(if let Some($item) = scalar.downcast_mut::<$ty>().map(std::mem::take) {
                return Some($($value)::+($($inside)+));
            })+
            if let Some(bytes) = scalar.downcast_ref::<Vec<u8>>() {
                return Some(Array::from_bytes(bytes.clone()).into());
            }
            scalar.downcast_ref::<Bool32>().map(|value| Value::Bool(Bool8(u8::try_from(value.0).unwrap_or(u8::MAX))))
        }

        fn fold_scalar(scalar: &mut dyn Any, value: &Value) -> Option<()> {
            match value {
                $($($value)::+($($inside)+) if scalar.is::<$ty>() => *scalar.downcast_mut::<$ty>()? = <$ty>::clone($item),)+
                Value::Array(array) => *scalar.downcast_mut()? = array.as_bytes()?.to_vec(),
                Value::Bool(value) => *scalar.downcast_mut()? = Bool32(value.0.into()),
                _ => return None,
            }
            Some(())
        }
    };
}

scalars! { item:
    f64: Value::Double(item),
    Guid: Value::Native(Native::Guid(item)),
    f32: Value::Float(item),
    FString: Value::Str(item),
    i64: Value::Int64(item),
    i32: Value::Int(item),
    u8: Value::Byte(item),
    u32: Value::UInt32(item),
    u64: Value::UInt64(item),
    Bool8: Value::Bool(item),
    Properties: Value::Struct(item),
}

/// Sets every part of a field that has its default value from a view.
pub(crate) fn fold(field: &mut dyn Field, view: &Value) -> Result<()> {
    field.resize(view.as_array().map_or(0, Array::len));
    let wrong = |expected: &str| Error::mismatch(expected, view.kind_name());
    match (field.parts(), view) {
        (Parts::Scalar(scalar), _) => fold_scalar(scalar, view).ok_or_else(|| wrong("the field's own type")),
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

fn fold_members(fields: Vec<(&str, &mut dyn Field)>, members: &Properties) -> Result<()> {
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
            None => Err(Error::new(ErrorKind::Mismatch, "a field of a binary layout cannot be left out")),
        }
        .map_err(|error| error.in_field(name))
    })
}
