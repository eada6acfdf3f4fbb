//! `FInstancedStruct`: a struct that names its own type.

use super::{Form, Kind, Opaque, PropertyType, Slot, Value};
use crate::error::Result;
use crate::guid::Guid;
use crate::structs::Empty;
use crate::version::FInstancedStructCustomVersion as Instanced;
use crate::wire::{FString, Reader, Wire, Writer};

/// A struct of any type, stored with that type's path and its size.
#[derive(gvas_derive::Wire, Clone, Debug, PartialEq)]
#[gvas(context(slot: Slot<'_>))]
pub struct InstancedStruct {
    #[gvas(transparent)]
    pub(crate) head: InstanceHead,
    #[gvas(slot(size: i32), sized_by = size, with = content, pass = (head, slot), transparent)]
    pub(crate) value: Value,
}

#[derive(gvas_derive::Wire, Clone, Debug, Default, PartialEq)]
pub(crate) struct InstanceHead {
    #[gvas(until = Instanced::CustomVersionAdded, peek(next: u32), when = next == 0xABAB_ABAB)]
    pub marker: Option<u32>,
    #[gvas(until = Instanced::CustomVersionAdded)]
    pub version: u8,
    pub path: FString,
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

impl InstanceHead {
    pub fn struct_name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    pub fn kind(&self) -> Kind {
        Kind::of_struct(self.struct_name())
    }

    pub(super) fn looks_like_a_path(&self) -> bool {
        self.path.starts_with('/') || self.path == "None"
    }
}

/// The size bounds the instance, so one that cannot be decoded stays opaque by itself.
mod content {
    use super::*;

    pub fn read(reader: &mut Reader<'_>, (head, slot): (&InstanceHead, Slot<'_>)) -> Result<Value> {
        let bytes = reader.rest();
        if bytes.is_empty() {
            return Ok(Empty {}.into());
        }
        let slot = Slot { form: Form::of(head.kind()), ..slot };
        reader.window(bytes.len(), |reader| Value::read(reader, slot)).or_else(|error| {
            reader.rewind(bytes);
            Opaque::keep_rest(reader, error, &PropertyType::of_struct(head.struct_name(), None, Guid::ZERO))
                .map(Value::from)
        })
    }

    pub fn write(
        value: &Value,
        writer: &mut Writer<'_>,
        (head, slot): (&InstanceHead, Slot<'_>),
    ) -> Result<()> {
        let kind = Some(value.kind()).filter(|kind| matches!(*kind, Kind::Unknown | Kind::EMPTY));
        value.write(writer, Slot { form: Form::of(kind.unwrap_or_else(|| head.kind())), ..slot })
    }
}
