//! Every value that a property can hold.

use super::{
    Array, InstancedStruct, Kind, Map, Nested, Number, Opaque, Properties, PropertyType, Set, Text,
    ValueContext, ValueLayout,
};
use crate::guid::Guid;
use crate::structs::{Native, natives_with};
use crate::wire::{AsName, AsObject, Bool8, FString, Unterminated};
use gvas_derive::Wire;

/// The value of a property, an element, a key, or a map's value.
///
/// ```
/// use gvas_runtime::Value;
///
/// assert_eq!(Value::from(7), Value::Int(7));
/// assert_eq!(Value::Byte(7).as_i64(), Some(7));
/// assert_eq!(Value::Name("Rex".into()).as_str(), Some("Rex"));
/// ```
#[derive(Wire, Clone, Debug, PartialEq)]
#[gvas(context(context: ValueContext), select = context.kind(), transparent)]
#[non_exhaustive]
pub enum Value {
    /// `BoolProperty`.
    #[gvas(is = Kind::Bool)]
    Bool(Bool8),
    /// `ByteProperty` that holds a number.
    #[gvas(is = Kind::Byte)]
    Byte(u8),
    /// `Int8Property`.
    #[gvas(is = Kind::Int8)]
    Int8(i8),
    /// `Int16Property`.
    #[gvas(is = Kind::Int16)]
    Int16(i16),
    /// `IntProperty`.
    #[gvas(is = Kind::Int)]
    Int(i32),
    /// `Int64Property`.
    #[gvas(is = Kind::Int64)]
    Int64(i64),
    /// `UInt16Property`.
    #[gvas(is = Kind::UInt16)]
    UInt16(u16),
    /// `UInt32Property`.
    #[gvas(is = Kind::UInt32)]
    UInt32(u32),
    /// `UInt64Property`.
    #[gvas(is = Kind::UInt64)]
    UInt64(u64),
    /// `FloatProperty`.
    #[gvas(is = Kind::Float)]
    Float(f32),
    /// `DoubleProperty`.
    #[gvas(is = Kind::Double)]
    Double(f64),
    /// `StrProperty`.
    #[gvas(is = Kind::Str)]
    Str(FString),
    /// `NameProperty`.
    #[gvas(is = Kind::Name)]
    Name(#[gvas(pass = AsName)] FString),
    /// `EnumProperty`, or a `ByteProperty` that holds an enum's name.
    #[gvas(is = Kind::Enum)]
    Enum(#[gvas(pass = AsName)] FString),
    /// The path in an `ObjectProperty`, or a class, weak, interface or asset property.
    #[gvas(is = Kind::Object)]
    Object(#[gvas(pass = AsObject)] FString),
    /// `Utf8StrProperty`.
    #[gvas(is = Kind::Utf8Str)]
    Utf8Str(#[gvas(pass = Unterminated::Utf8)] FString),
    /// `AnsiStrProperty`.
    #[gvas(is = Kind::AnsiStr)]
    AnsiStr(#[gvas(pass = Unterminated::Latin1)] FString),
    /// `TextProperty`.
    #[gvas(is = Kind::Text)]
    Text(Box<Text>),
    /// A struct with a binary layout of its own; also a soft object, a delegate or a field path.
    #[gvas(is = Kind::Native(..))]
    Native(#[gvas(pass = context.native().0, floats = context.native().1)] Native),
    /// A struct that is a property list.
    #[gvas(is = Kind::List)]
    Struct(#[gvas(pass = context)] Properties),
    /// `FInstancedStruct`.
    #[gvas(is = Kind::Instanced)]
    Instanced(#[gvas(pass = context)] Box<InstancedStruct>),
    /// `ArrayProperty`.
    #[gvas(is = Kind::Array)]
    Array(#[gvas(pass = context)] Array),
    /// `SetProperty`.
    #[gvas(is = Kind::Set)]
    Set(#[gvas(pass = context)] Box<Set>),
    /// `MapProperty`.
    #[gvas(is = Kind::Map)]
    Map(#[gvas(pass = context)] Box<Map>),
    /// `OptionalProperty`.
    #[gvas(is = Kind::Optional)]
    Optional(#[gvas(flag = u32, pass = context.inner())] Option<Box<Value>>),
    /// A byte array whose content [`Save::expand`](crate::Save::expand) has decoded.
    #[gvas(is = Kind::Nested)]
    Nested(Box<Nested>),
    /// Bytes that could not be decoded, kept as they are.
    #[gvas(is = Kind::Unknown)]
    Opaque(Box<Opaque>),
}

// Every value in a tree is as large as the largest variant.
const _: () = assert!(size_of::<Value>() <= 32, "a value has grown; mark a large native struct `boxed`");

impl Value {
    /// The truth of a bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(value.get()) } else { None }
    }

    /// An integer of any width, if it fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_integer()?.try_into().ok()
    }

    /// A float of either width.
    pub fn as_f64(&self) -> Option<f64> {
        match self.as_number()? {
            Number::Float(float) => Some(crate::wire::widen(float)),
            Number::Double(double) => Some(double),
            Number::Integer(_) => None,
        }
    }

    /// The text of a string, name, enum or object path, or the source string of a text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { text.as_str() } else { self.as_string().map(FString::as_str) }
    }

    /// A GUID.
    pub fn as_guid(&self) -> Option<Guid> {
        if let Self::Native(Native::Guid(guid)) = self { Some(*guid) } else { None }
    }

    /// The members of a struct, also inside an optional, an instanced struct or a nested blob.
    pub fn as_properties(&self) -> Option<&Properties> {
        if let Self::Struct(properties) = self.content() { Some(properties) } else { None }
    }

    /// The members of a struct, to change them.
    pub fn as_properties_mut(&mut self) -> Option<&mut Properties> {
        if let Self::Struct(properties) = self.content_mut() { Some(properties) } else { None }
    }

    /// An array.
    pub fn as_array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// A set.
    pub fn as_set(&self) -> Option<&Set> {
        if let Self::Set(set) = self { Some(set) } else { None }
    }

    /// A map.
    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// An array, to change it.
    pub fn as_array_mut(&mut self) -> Option<&mut Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// A set, to change it.
    pub fn as_set_mut(&mut self) -> Option<&mut Set> {
        if let Self::Set(set) = self { Some(set) } else { None }
    }

    /// A map, to change it.
    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// A short name for the kind of value, such as `Int` or `Vector`.
    pub fn kind_name(&self) -> &'static str {
        self.kind().label()
    }

    /// An empty array does not count, since it shows no type.
    #[inline]
    pub(crate) fn is_a_byte_array(&self) -> bool {
        self.as_array().and_then(Array::as_bytes).is_some_and(|bytes| !bytes.is_empty())
    }

    pub(crate) fn as_integer(&self) -> Option<i128> {
        if let Number::Integer(integer) = self.as_number()? { Some(integer) } else { None }
    }

    /// The layout that the value shows. An empty container shows nothing of its contents.
    pub(crate) fn layout(&self) -> ValueLayout {
        let first = |array: &Array| array.get(0).map(|element| element.layout());
        let inner = match self {
            Self::Array(array) => first(array),
            Self::Set(set) => first(&set.elements).or_else(|| first(&set.head.removed)),
            Self::Map(map) => match map.entries.first() {
                Some(entry) => Some(entry.value.layout().inside(entry.key.kind())),
                None => map.head.removed.as_ref().and_then(first),
            },
            Self::Optional(inner) => inner.as_ref().map(|inner| inner.layout()),
            Self::Nested(_) => return ValueLayout::BYTES,
            _ => None,
        };
        inner.unwrap_or(ValueLayout::UNKNOWN).inside(self.kind())
    }

    /// The type that the value shows; `None` for an empty container or opaque bytes.
    pub(crate) fn shown_type(&self) -> Option<PropertyType> {
        self.layout().shown_type()
    }
}

macro_rules! from {
    ($($ty:ty => $variant:ident,)+) => {$(
        impl From<$ty> for Value {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

from! {
    bool => Bool, u8 => Byte, i8 => Int8, i16 => Int16, i32 => Int, i64 => Int64, u16 => UInt16, u32 => UInt32,
    u64 => UInt64, f32 => Float, f64 => Double, &str => Str, String => Str, FString => Str, Text => Text,
    Native => Native, Properties => Struct, InstancedStruct => Instanced, Array => Array, Set => Set, Map => Map,
    Opaque => Opaque,
}

mod from_natives {
    use super::*;
    use crate::structs::*;
    use crate::wire::Bool32;

    macro_rules! from_natives {
        ($($variant:ident($ty:ty) $($boxed:ident)?: $package:expr $(, $name:literal $($width:ident)?)*;)+) => {
            from! { $($ty => Native,)+ }
        };
    }

    natives_with!(from_natives);
}
