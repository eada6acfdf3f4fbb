//! Which type name means which kind of value. A new number or string type is one row of the table
//! here, and one variant of [`Value`]; neither compiles without the other.

use super::number::{Number, NumberType, Stored};
use super::tag::record::NATIVE;
use super::{PropertyType, Value};
use crate::structs::NativeKind;
use crate::wire::{FString, Floats};

/// Makes `Kind`, and everything that has a case for each number and string type, from the table below.
macro_rules! scalar_types {
    (
        numbers { $($number:ident($stored:ty): $($number_name:literal),+;)+ }
        strings { $($string:ident: $($string_name:literal),+;)+ }
    ) => {
        /// What one value is, without what it contains. It chooses the variant of [`Value`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Kind {
            /// A type whose layout is not known. Its value stays opaque.
            Unknown,
            Bool,
            $($number,)+
            $($string,)+
            Text,
            Native(NativeKind, Floats),
            /// A struct that is a property list.
            List,
            Instanced,
            Array,
            Set,
            Map,
            Optional,
            Nested,
            /// A struct whose type the tag does not state.
            AnyStruct,
            /// A byte that may be a number or an enum's name.
            AnyByte,
            /// A lazy object pointer: a GUID or a path.
            AnyLazy,
        }

        const SCALAR_TYPE_NAMES: &[(&str, Kind)] =
            &[$($(($number_name, Kind::$number),)+)+ $($(($string_name, Kind::$string),)+)+];

        /// A pattern for every number and string, so that a match on `Value` needs no wildcard.
        macro_rules! any_scalar {
            () => { $(Value::$number(_))|+ | $(Value::$string(_))|+ };
        }

        impl Kind {
            #[inline]
            pub fn number_type(self) -> Option<NumberType> {
                match self {
                    $(Self::$number => Some(<$stored>::TYPE),)+
                    _ => None,
                }
            }
        }

        impl Value {
            #[inline]
            pub(crate) fn as_number(&self) -> Option<Number> {
                match *self {
                    $(Self::$number(number) => Some(number.to_number()),)+
                    _ => None,
                }
            }

            /// The number as a value of this kind, if that holds it exactly.
            pub(crate) fn of_number(kind: Kind, number: Number) -> Option<Self> {
                match kind {
                    $(Kind::$number => <$stored>::from_number(number).map(Self::$number),)+
                    _ => None,
                }
            }

            pub(crate) fn as_string(&self) -> Option<&FString> {
                match self {
                    $(Self::$string(text) => Some(text),)+
                    _ => None,
                }
            }

            pub(crate) fn as_string_mut(&mut self) -> Option<&mut FString> {
                match self {
                    $(Self::$string(text) => Some(text),)+
                    _ => None,
                }
            }

            /// The variant that holds a string of this kind.
            pub(crate) fn string_of(kind: Kind) -> Option<fn(FString) -> Self> {
                match kind {
                    $(Kind::$string => Some(Self::$string),)+
                    _ => None,
                }
            }

            pub(crate) fn kind(&self) -> Kind {
                match self {
                    $(Self::$number(_) => Kind::$number,)+
                    $(Self::$string(_) => Kind::$string,)+
                    Self::Bool(_) => Kind::Bool,
                    Self::Text(_) => Kind::Text,
                    Self::Native(native) => Kind::native(native.kind()),
                    Self::Struct(_) => Kind::List,
                    Self::Instanced(_) => Kind::Instanced,
                    Self::Array(_) => Kind::Array,
                    Self::Set(_) => Kind::Set,
                    Self::Map(_) => Kind::Map,
                    Self::Optional(_) => Kind::Optional,
                    Self::Nested(_) => Kind::Nested,
                    Self::Opaque(_) => Kind::Unknown,
                }
            }
        }
    };
}

// A row is the variant, then its type names. A new tag takes the first name.
scalar_types! {
    numbers {
        Byte(u8): "ByteProperty";
        Int8(i8): "Int8Property";
        Int16(i16): "Int16Property";
        Int(i32): "IntProperty";
        Int64(i64): "Int64Property";
        UInt16(u16): "UInt16Property";
        UInt32(u32): "UInt32Property";
        UInt64(u64): "UInt64Property";
        Float(f32): "FloatProperty";
        Double(f64): "DoubleProperty";
    }
    strings {
        Str: "StrProperty";
        Name: "NameProperty";
        Enum: "EnumProperty";
        Object: "ObjectProperty", "ClassProperty", "WeakObjectProperty", "InterfaceProperty",
            "AssetObjectProperty", "AssetClassProperty";
        Utf8Str: "Utf8StrProperty";
        AnsiStr: "AnsiStrProperty";
    }
}

pub(super) use any_scalar;

const OTHER_TYPE_NAMES: &[(&str, Kind)] = &[
    ("StructProperty", Kind::List),
    ("BoolProperty", Kind::Bool),
    ("ArrayProperty", Kind::Array),
    ("SetProperty", Kind::Set),
    ("MapProperty", Kind::Map),
    ("OptionalProperty", Kind::Optional),
    ("TextProperty", Kind::Text),
    ("LazyObjectProperty", Kind::AnyLazy),
    ("SoftObjectProperty", Kind::native(NativeKind::SoftObjectPath)),
    ("SoftClassProperty", Kind::native(NativeKind::SoftObjectPath)),
    ("DelegateProperty", Kind::native(NativeKind::Delegate)),
    ("MulticastInlineDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("MulticastSparseDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("MulticastDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("FieldPathProperty", Kind::native(NativeKind::FieldPath)),
];

/// The struct name of [`Kind::Instanced`].
pub(crate) const INSTANCED_STRUCT: &str = "InstancedStruct";

/// Every type name that is known, with its kind.
pub(crate) fn type_names() -> impl Iterator<Item = (&'static str, Kind)> {
    OTHER_TYPE_NAMES.iter().chain(SCALAR_TYPE_NAMES).copied()
}

pub(crate) fn is_a_known_type(name: &str) -> bool {
    type_names().any(|(known, _)| known == name)
}

/// The one known type name that differs from this unknown one in a single letter.
pub(crate) fn misspelt_type(name: &[u8]) -> Option<&'static str> {
    let wrong_letters =
        |known: &str| known.bytes().zip(name).filter(|(ours, theirs)| ours != *theirs).count();
    let mut near = type_names()
        .map(|(known, _)| known)
        .filter(|known| known.len() == name.len() && wrong_letters(known) <= 1);
    near.next().filter(|known| known.as_bytes() != name && near.next().is_none())
}

impl Kind {
    pub const GUID: Self = Self::native(NativeKind::Guid);
    pub const VECTOR: Self = Self::native(NativeKind::Vector);
    pub const ROTATOR: Self = Self::native(NativeKind::Rotator);
    pub const QUAT: Self = Self::native(NativeKind::Quat);
    pub const EMPTY: Self = Self::native(NativeKind::Empty);

    pub const fn native(kind: NativeKind) -> Self {
        Self::Native(kind, Floats::ByVersion)
    }

    pub fn of_struct(name: &str) -> Self {
        match NativeKind::of_struct(name) {
            Some((kind, floats)) => Self::Native(kind, floats),
            None if name == INSTANCED_STRUCT => Self::Instanced,
            None => Self::List,
        }
    }

    /// What a type says. Only a complete tag has `flags`.
    pub(crate) fn of_type(ty: &PropertyType, flags: Option<u8>, is_in_container: bool) -> Self {
        let named = type_names().find(|(name, _)| ty.name == *name).map_or(Self::Unknown, |(_, kind)| kind);
        // A classic tag does not say whether the bytes of a container have an enum type.
        let may_have_an_enum = !ty.parameters.is_empty() || (is_in_container && flags.is_none());
        match named {
            Self::Byte if may_have_an_enum => Self::AnyByte,
            Self::List if flags.is_some_and(|flags| flags & NATIVE == 0) => Self::List,
            Self::List => ty.struct_name().map_or(Self::AnyStruct, Self::of_struct),
            kind => kind,
        }
    }

    pub fn type_name(self) -> Option<&'static str> {
        type_names().find(|(_, kind)| *kind == self).map(|(name, _)| name)
    }

    /// What to call it in a message.
    pub fn label(self) -> &'static str {
        match self {
            Self::Native(kind, _) => kind.name(),
            Self::Instanced => INSTANCED_STRUCT,
            Self::Nested => "Array",
            Self::AnyStruct => "Struct",
            Self::AnyByte => "Byte",
            Self::AnyLazy => "LazyObject",
            _ => self.type_name().and_then(|name| name.strip_suffix("Property")).unwrap_or("opaque bytes"),
        }
    }

    /// Whether the tag leaves the layout to be inferred.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Self::AnyStruct | Self::AnyByte | Self::AnyLazy)
    }

    /// Whether a value of kind `value` may stand here.
    pub fn admits(self, value: Self) -> bool {
        match (self, value) {
            (Self::AnyStruct, Self::Native(kind, _)) => kind.struct_name().is_some(),
            (Self::AnyStruct, Self::List | Self::Instanced)
            | (Self::AnyByte, Self::Byte | Self::Enum)
            | (Self::AnyLazy, Self::GUID | Self::Object)
            | (Self::Array, Self::Nested) => true,
            (Self::Native(ours, _), Self::Native(theirs, _)) => ours == theirs,
            _ => self == value,
        }
    }

    pub(crate) fn parameter_count(self) -> usize {
        match self {
            Self::Array | Self::Set | Self::Optional => 1,
            Self::Map => 2,
            _ => 0,
        }
    }
}
