//! `FInstancedStruct`: a struct that names its own type.

use super::{InstanceHead, Kind, Opaque, PropertyType, Value, ValueContext, ValueLayout};
use crate::error::Result;
use crate::guid::Guid;
use crate::structs::Empty;
use crate::wire::{FString, Reader, Wire, Writer};

/// A struct of any type, stored with that type's path and its size.
#[derive(gvas_derive::Wire, Clone, Debug, PartialEq)]
#[gvas(context(context: ValueContext))]
pub struct InstancedStruct {
    #[gvas(transparent)]
    pub(crate) head: InstanceHead,
    #[gvas(slot(size: i32), sized_by = size, with = content, pass = (head, context), transparent)]
    pub(crate) value: Value,
}

impl InstancedStruct {
    /// An instance of the struct at a path such as `/Script/Game.Item`.
    pub fn new(path: impl Into<FString>, value: impl Into<Value>) -> Self {
        Self { head: InstanceHead { path: path.into(), ..InstanceHead::default() }, value: value.into() }
    }

    /// The path of the struct's type; empty or `None` if there is no instance.
    pub fn path(&self) -> &str {
        &self.head.path
    }

    /// The instance.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The instance, to change it.
    pub fn value_mut(&mut self) -> &mut Value {
        &mut self.value
    }
}

/// The size bounds the instance, so one that cannot be decoded stays opaque by itself.
mod content {
    use super::*;

    pub fn read(reader: &mut Reader<'_>, (head, context): (&InstanceHead, ValueContext)) -> Result<Value> {
        let bytes = reader.rest();
        if bytes.is_empty() {
            return Ok(Empty {}.into());
        }
        let context = context.with_layout(ValueLayout::of(head.kind()));
        reader.window(bytes.len(), |reader| Value::read(reader, context)).or_else(|error| {
            reader.move_to(bytes);
            Opaque::keep_rest(reader, error, &PropertyType::of_struct(head.struct_name(), None, Guid::ZERO))
                .map(Value::from)
        })
    }

    pub fn write(
        value: &Value,
        writer: &mut Writer<'_>,
        (head, context): (&InstanceHead, ValueContext),
    ) -> Result<()> {
        let kind = match value.kind() {
            // Opaque bytes and an absent instance suit a struct of any type.
            kind @ (Kind::Unknown | Kind::EMPTY) => kind,
            _ => head.kind(),
        };
        value.write(writer, context.with_layout(ValueLayout::of(kind)))
    }
}
