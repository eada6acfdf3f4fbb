//! A type reduced to what decoding needs, small enough to pass in a register.

use super::{Guess, PropertyType, TagCache};
use crate::guid::Guid;
use crate::structs::NativeKind;
use crate::wire::Floats;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unknown,
    Bool,
    Byte,
    Int8,
    Int16,
    Int,
    Int64,
    UInt16,
    UInt32,
    UInt64,
    Float,
    Double,
    Str,
    Name,
    Enum,
    Object,
    Utf8Str,
    AnsiStr,
    Text,
    Native(NativeKind, Floats),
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

/// The usual type name of each kind comes first.
const NAMED: &[(&str, Kind)] = &[
    ("IntProperty", Kind::Int),
    ("BoolProperty", Kind::Bool),
    ("FloatProperty", Kind::Float),
    ("DoubleProperty", Kind::Double),
    ("StrProperty", Kind::Str),
    ("NameProperty", Kind::Name),
    ("EnumProperty", Kind::Enum),
    ("ByteProperty", Kind::Byte),
    ("StructProperty", Kind::List),
    ("ArrayProperty", Kind::Array),
    ("SetProperty", Kind::Set),
    ("MapProperty", Kind::Map),
    ("OptionalProperty", Kind::Optional),
    ("Int8Property", Kind::Int8),
    ("Int16Property", Kind::Int16),
    ("Int64Property", Kind::Int64),
    ("UInt16Property", Kind::UInt16),
    ("UInt32Property", Kind::UInt32),
    ("UInt64Property", Kind::UInt64),
    ("Utf8StrProperty", Kind::Utf8Str),
    ("AnsiStrProperty", Kind::AnsiStr),
    ("TextProperty", Kind::Text),
    ("ObjectProperty", Kind::Object),
    ("ClassProperty", Kind::Object),
    ("WeakObjectProperty", Kind::Object),
    ("InterfaceProperty", Kind::Object),
    ("AssetObjectProperty", Kind::Object),
    ("AssetClassProperty", Kind::Object),
    ("LazyObjectProperty", Kind::AnyLazy),
    ("SoftObjectProperty", Kind::native(NativeKind::SoftObjectPath)),
    ("SoftClassProperty", Kind::native(NativeKind::SoftObjectPath)),
    ("DelegateProperty", Kind::native(NativeKind::Delegate)),
    ("MulticastInlineDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("MulticastSparseDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("MulticastDelegateProperty", Kind::native(NativeKind::MulticastDelegate)),
    ("FieldPathProperty", Kind::native(NativeKind::FieldPath)),
];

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
            None if name == "InstancedStruct" => Self::Instanced,
            None => Self::List,
        }
    }

    fn of_type(ty: &PropertyType, flags: Option<u8>, in_container: bool) -> Self {
        let is_bare = ty.parameters.is_empty();
        match NAMED.iter().find(|(name, _)| ty.name == *name).map_or(Self::Unknown, |(_, kind)| *kind) {
            Self::Byte if !is_bare || (in_container && flags.is_none()) => Self::AnyByte,
            Self::List if flags.is_some_and(|flags| flags & super::tag_record::NATIVE == 0) => Self::List,
            Self::List => ty.struct_name().map_or(Self::AnyStruct, Self::of_struct),
            kind => kind,
        }
    }

    pub fn type_name(self) -> Option<&'static str> {
        NAMED.iter().find(|(_, kind)| *kind == self).map(|(name, _)| *name)
    }

    /// What to call it in a message.
    pub fn label(self) -> &'static str {
        match self {
            Self::Native(kind, _) => kind.name(),
            Self::Instanced => "InstancedStruct",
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

    fn parameter_count(self) -> usize {
        match self {
            Self::Array | Self::Set | Self::Optional => 1,
            Self::Map => 2,
            _ => 0,
        }
    }
}

/// A container's kind, then those of its contents; unused places are `Unknown`. Four are enough
/// for an optional map, the deepest type that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub(crate) struct Form(pub [Kind; 4]);

impl Form {
    pub const UNKNOWN: Self = Self::of(Kind::Unknown);
    pub const BYTES: Self = Self([Kind::Array, Kind::Byte, Kind::Unknown, Kind::Unknown]);

    pub const fn of(kind: Kind) -> Self {
        Self([kind, Kind::Unknown, Kind::Unknown, Kind::Unknown])
    }

    pub const fn map_of_lists(key: Kind) -> Self {
        Self([Kind::Map, key, Kind::List, Kind::Unknown])
    }

    /// What a tag says. `flags` is that of a UE 5.4 tag.
    pub fn declared(ty: &PropertyType, flags: Option<u8>) -> Self {
        let (mut form, mut filled) = (Self::UNKNOWN, 0);
        form.fill(&mut filled, ty, flags).map_or(Self::UNKNOWN, |()| form)
    }

    fn fill(&mut self, filled: &mut usize, ty: &PropertyType, flags: Option<u8>) -> Option<()> {
        let kind = Some(Kind::of_type(ty, flags, *filled > 0)).filter(|kind| *kind != Kind::Unknown)?;
        let is_key = *filled > 0 && self.0[*filled - 1] == Kind::Map;
        *self.0.get_mut(*filled).filter(|_| !is_key || kind.parameter_count() == 0)? = kind;
        *filled += 1;
        ty.parameters
            .get(..kind.parameter_count())?
            .iter()
            .try_for_each(|inner| self.fill(filled, inner, flags))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.0[0]
    }

    /// The form of the elements, the keys, or the optional value.
    #[inline]
    pub fn inner(self) -> Self {
        Self([self.0[1], self.0[2], self.0[3], Kind::Unknown])
    }

    #[inline]
    pub fn map_value(self) -> Self {
        self.inner().inner()
    }

    /// The inverse of [`inner`](Self::inner).
    pub fn inside(self, outer: Kind) -> Self {
        Self([outer, self.0[0], self.0[1], self.0[2]])
    }

    /// The plainest type that has this form.
    pub fn shown_type(self) -> Option<PropertyType> {
        let name = match (self.kind().type_name(), self.kind()) {
            (Some(name), _) => name,
            (None, Kind::Native(kind, _)) => {
                return Some(PropertyType::of_struct(kind.struct_name()?, None, Guid::ZERO));
            }
            (None, Kind::Instanced) => {
                return Some(PropertyType::of_struct("InstancedStruct", None, Guid::ZERO));
            }
            _ => return None,
        };
        let parameters = [self.inner(), self.map_value()].into_iter().take(self.kind().parameter_count());
        Some(PropertyType::new(name, parameters.map(Self::shown_type).collect::<Option<Vec<_>>>()?))
    }

    /// Calls `run` with this form, as a constant if it is a common one for elements. That does for
    /// an array what a route does for a property.
    #[inline(always)]
    pub fn specialize<R>(self, run: impl FnOnce(Self) -> R) -> R {
        macro_rules! common {
            ($($kind:pat => $constant:expr,)+) => {
                match self.kind() {
                    // Without optimization the copies would only swell the stack.
                    _ if cfg!(debug_assertions) => run(self),
                    $($kind => run(Self::of($constant)),)+
                    _ => run(self),
                }
            };
        }
        common! {
            Kind::List => Kind::List,
            Kind::Str => Kind::Str,
            Kind::Name => Kind::Name,
            Kind::Enum => Kind::Enum,
            Kind::Object => Kind::Object,
            Kind::VECTOR => Kind::VECTOR,
            Kind::ROTATOR => Kind::ROTATOR,
        }
    }

    pub fn is_open(self) -> bool {
        self.0.iter().any(|kind| kind.is_open())
    }

    pub fn has_natives(self) -> bool {
        self.0.iter().any(|kind| matches!(kind, Kind::Native(..)))
    }

    pub fn recurses(self) -> bool {
        self.0.iter().any(|kind| matches!(kind, Kind::List | Kind::Instanced))
    }
}

/// The context of a value: its form, and the file's tag cache for any lists inside it.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'c> {
    pub form: Form,
    pub cache: &'c TagCache,
    /// Where the cache remembers how those lists start.
    pub place: Guess,
}

impl<'c> Slot<'c> {
    #[inline]
    pub fn new(form: Form, cache: &'c TagCache) -> Self {
        Self { form, cache, place: Guess::default() }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.form.kind()
    }

    #[inline]
    pub fn inner(self) -> Self {
        Self { form: self.form.inner(), ..self }
    }

    #[inline]
    pub fn map_value(self) -> Self {
        Self { form: self.form.map_value(), place: self.place.of_map_values(), ..self }
    }

    #[inline]
    pub fn native(self) -> (NativeKind, Floats) {
        if let Kind::Native(kind, floats) = self.kind() {
            (kind, floats)
        } else {
            (NativeKind::Empty, Floats::ByVersion)
        }
    }
}
