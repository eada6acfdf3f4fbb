//! Numbers, bools, strings, and the tree's own types.

use super::{Place, Reading, Tagged, Writing, containers};
use crate::error::{Error, Result};
use crate::property::{
    Array, InstancedStruct, Kind, NumberType, Properties, Property, PropertyType, Stored, Text, Value,
    ValueLayout, coerce,
};
use crate::wire::FString;

fn named(kind: Kind) -> Option<PropertyType> {
    kind.type_name().map(PropertyType::leaf)
}

/// Reads a property of any type that is stored as one of `stored_as`. `usual` names the type in an error.
fn read_number<T: Stored>(
    value: &Value,
    place: Place<'_>,
    stored_as: &[NumberType],
    usual: Kind,
) -> Result<T> {
    if !suits(value.kind(), place, stored_as) {
        return Err(place.mismatch(usual.label(), value));
    }
    let number = value.as_number().and_then(T::from_number);
    number.ok_or_else(|| Error::mismatch(usual.label(), format_args!("{} {value}", value.kind_name())))
}

fn suits(kind: Kind, place: Place<'_>, stored_as: &[NumberType]) -> bool {
    let is_integer = |stored: &NumberType| matches!(stored, NumberType::Integer { .. });
    let converts =
        |stored| place.converts && stored_as.iter().any(|own| is_integer(own) == is_integer(&stored));
    kind.number_type().is_some_and(|stored| stored_as.contains(&stored) || converts(stored))
}

/// The value in the type that its place has, if that is stored as one of `stored_as`.
fn write_number(value: Value, place: Place<'_>, stored_as: &[NumberType]) -> Result<Value> {
    // A byte whose tag names no enum, or that is in an old container, is a number.
    let kind = if place.kind() == Kind::AnyByte { Kind::Byte } else { place.kind() };
    if suits(kind, place, stored_as) { coerce(value, kind) } else { Ok(value) }
}

/// A row is a Rust type, the kind of a new property, and any narrower type that it also reads.
macro_rules! numbers {
    ($($ty:ty: $usual:ident $(or $narrower:ty)? $({ $($more:item)* })?;)+) => {$(
        impl Tagged for $ty {
            $($($more)*)?

            #[inline]
            fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
                match value {
                    Value::$usual(number) => Ok(*number),
                    other => read_number(other, place, &[Self::TYPE $(, <$narrower>::TYPE)?], Kind::$usual),
                }
            }

            #[inline]
            fn to_value(&self, place: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
                match place.kind() {
                    Kind::$usual => Ok(Value::$usual(*self)),
                    _ => write_number(Value::$usual(*self), place, &[Self::TYPE $(, <$narrower>::TYPE)?]),
                }
            }

            fn new_type() -> Option<PropertyType> {
                named(Kind::$usual)
            }
        }
    )+};
}

numbers! {
    u8: Byte {
        fn from_elements(array: &Array, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Vec<Self>> {
            array.as_bytes().map_or_else(|| containers::read_each(array, place, reading), |all| Ok(all.to_vec()))
        }

        fn to_elements(bytes: &[Self], place: Place<'_>, writing: &mut Writing<'_>) -> Result<Array> {
            if place.converts {
                containers::write_each(bytes, place, writing)
            } else {
                Ok(Array::from_bytes(bytes))
            }
        }
    };
    i8: Int8;
    i16: Int16;
    i32: Int;
    u16: UInt16;
    u32: UInt32;
    u64: UInt64;
    f32: Float;
    // Games widen these two in updates, and UE5 widens every Blueprint float.
    i64: Int64 or i32;
    f64: Double or f32;
}

/// The tree's own types. A row is a type, its kind, and the variant that holds it.
macro_rules! parts_of_the_tree {
    ($($ty:ty: $kind:ident in $variant:ident $({ $($more:item)* })?;)+) => {$(
        impl Tagged for $ty {
            $($($more)*)?

            fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
                match value {
                    Value::$variant(part) => Ok(Self::clone(part)),
                    other => Err(place.mismatch(Kind::$kind.label(), other)),
                }
            }

            fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
                Ok(self.clone().into())
            }

            fn new_type() -> Option<PropertyType> {
                ValueLayout::of(Kind::$kind).shown_type()
            }
        }
    )+};
}

parts_of_the_tree! {
    Text: Text in Text;
    Properties: List in Struct {
        fn from_list(members: Properties, _: &mut Reading<'_>) -> Result<Self> {
            Ok(members)
        }
    };
    InstancedStruct: Instanced in Instanced;
}

/// The members of a struct, as [`Properties`] has them.
impl Tagged for Vec<Property> {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let members = Properties::from_value(value, place, reading)?;
        match members.tail() {
            None => Ok(members.into_vec()),
            Some(_) => {
                Err(Error::mismatch("only members", "bytes after them, which `Properties` would keep"))
            }
        }
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Ok(self.iter().cloned().collect::<Properties>().into())
    }

    fn new_type() -> Option<PropertyType> {
        Properties::new_type()
    }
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
        text_in(value, place).cloned()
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
        let text = text_in(value, place)?;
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

#[inline]
fn text_in<'a>(value: &'a Value, place: Place<'_>) -> Result<&'a FString> {
    value.as_string().ok_or_else(|| place.mismatch("a string, name, enum or object path", value))
}

#[inline]
fn string_for(place: Place<'_>, text: FString) -> Value {
    match (place.kind(), place.declared.kind()) {
        (_, Kind::AnyByte) => Value::Enum(text),
        (_, Kind::AnyLazy) => Value::Object(text),
        (kind, _) => Value::string_of(kind).unwrap_or(Value::Str)(text),
    }
}
