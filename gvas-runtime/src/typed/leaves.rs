//! Numbers, bools, strings, and the tree's own types.

use super::{Place, Reading, Tagged, Writing, containers};
use crate::error::Result;
use crate::property::coerce;
use crate::property::{Array, InstancedStruct, Kind, Properties, PropertyType, Text, Value};
use crate::wire::{FString, narrow, widen};

fn named(kind: Kind) -> Option<PropertyType> {
    kind.type_name().map(PropertyType::leaf)
}

/// Types that hold all of their value. A row lists the variants that it reads, then how it writes.
macro_rules! lossless {
    ($($ty:ty: $kind:ident, $($pattern:pat => $read:expr),+; |$value:ident, $place:pat_param| $write:expr;)+) => {$(
        impl Tagged for $ty {
            fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
                match value {
                    $($pattern => Ok($read),)+
                    other => Err(place.mismatch(Kind::$kind.label(), other)),
                }
            }

            fn to_value(&self, $place: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
                let $value = self;
                Ok($write)
            }

            fn new_type() -> Option<PropertyType> {
                crate::property::Form::of(Kind::$kind).shown_type()
            }
        }
    )+};
}

lossless! {
    i8: Int8, Value::Int8(number) => *number; |number, _| Value::Int8(*number);
    i16: Int16, Value::Int16(number) => *number; |number, _| Value::Int16(*number);
    i32: Int, Value::Int(number) => *number; |number, _| Value::Int(*number);
    u16: UInt16, Value::UInt16(number) => *number; |number, _| Value::UInt16(*number);
    u32: UInt32, Value::UInt32(number) => *number; |number, _| Value::UInt32(*number);
    u64: UInt64, Value::UInt64(number) => *number; |number, _| Value::UInt64(*number);
    f32: Float, Value::Float(number) => *number; |number, _| Value::Float(*number);
    // Games widen these two in updates, and UE5 widens every Blueprint float.
    i64: Int64, Value::Int64(number) => *number, Value::Int(number) => (*number).into();
        |number, place| coerce(Value::Int64(*number), if place.kind() == Kind::Int { Kind::Int } else { Kind::Int64 })?;
    f64: Double, Value::Double(number) => *number, Value::Float(number) => widen(*number);
        |number, place| if place.kind() == Kind::Float { Value::Float(narrow(*number)?) } else { Value::Double(*number) };
    Text: Text, Value::Text(text) => (**text).clone(); |text, _| text.clone().into();
    Properties: List, Value::Struct(members) => members.clone(); |members, _| members.clone().into();
    InstancedStruct: Instanced, Value::Instanced(instance) => (**instance).clone();
        |instance, _| instance.clone().into();
}

impl Tagged for Value {
    fn from_value(value: &Value, _: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
        Ok(value.clone())
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Ok(self.clone())
    }

    fn new_type() -> Option<PropertyType> {
        None
    }
}

impl Tagged for u8 {
    fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
        if let Value::Byte(byte) = value { Ok(*byte) } else { Err(place.mismatch("Byte", value)) }
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Ok(Value::Byte(*self))
    }

    fn new_type() -> Option<PropertyType> {
        named(Kind::Byte)
    }

    fn from_elements(array: &Array, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Vec<Self>> {
        array.as_bytes().map_or_else(|| containers::read_each(array, place, reading), |all| Ok(all.to_vec()))
    }

    fn to_elements(bytes: &[Self], _: Place<'_>, _: &mut Writing<'_>) -> Result<Array> {
        Ok(Array::from_bytes(bytes))
    }
}

impl Tagged for bool {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let Value::Bool(raw) = value else { return Err(place.mismatch("Bool", value)) };
        reading.leaf(value, raw.0 > 1);
        Ok(raw.get())
    }

    fn to_value(&self, _: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        Ok(writing.leaf().filter(|old| old.as_bool() == Some(*self)).cloned().unwrap_or((*self).into()))
    }

    fn new_type() -> Option<PropertyType> {
        named(Kind::Bool)
    }
}

impl Tagged for FString {
    fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
        value.as_string().cloned().ok_or_else(|| place.mismatch("a string, name, enum or object path", value))
    }

    fn to_value(&self, place: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Ok(string_for(place, self.clone()))
    }

    fn new_type() -> Option<PropertyType> {
        named(Kind::Str)
    }
}

impl Tagged for String {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let text = FString::from_value(value, place, reading)?;
        reading.leaf(value, text.spelling().is_some());
        Ok(text.as_str().to_owned())
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        let old = writing.leaf().filter(|old| old.as_str() == Some(self)).or_else(|| writing.lossy(self));
        Ok(string_for(place, old.and_then(Value::as_string).cloned().unwrap_or_else(|| self.as_str().into())))
    }

    fn new_type() -> Option<PropertyType> {
        named(Kind::Str)
    }
}

fn string_for(place: Place<'_>, text: FString) -> Value {
    match (place.kind(), place.declared.kind()) {
        (_, Kind::AnyByte) => Value::Enum(text),
        (_, Kind::AnyLazy) => Value::Object(text),
        (kind, _) => Value::string_of(kind).unwrap_or(Value::Str)(text),
    }
}
