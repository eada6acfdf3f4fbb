//! A type reduced to what decoding needs, small enough to pass in a register.

use super::fast::Prediction;
use super::kind::INSTANCED_STRUCT;
use super::{Kind, PropertyType};
use crate::guid::Guid;
use crate::structs::NativeKind;
use crate::wire::Floats;

/// A container's kind, then those of its contents; unused places are `Unknown`. Four are enough
/// for an optional map, the deepest type that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub(crate) struct ValueLayout(pub [Kind; 4]);

impl ValueLayout {
    pub const UNKNOWN: Self = Self::of(Kind::Unknown);
    pub const BYTES: Self = Self([Kind::Array, Kind::Byte, Kind::Unknown, Kind::Unknown]);

    pub const fn of(kind: Kind) -> Self {
        Self([kind, Kind::Unknown, Kind::Unknown, Kind::Unknown])
    }

    pub const fn map_of_lists(key: Kind) -> Self {
        Self([Kind::Map, key, Kind::List, Kind::Unknown])
    }

    /// What a tag says. Only a complete tag has `flags`.
    pub fn declared(ty: &PropertyType, flags: Option<u8>) -> Self {
        let mut layout = Self::UNKNOWN;
        if layout.fill(0, ty, flags).is_some() { layout } else { Self::UNKNOWN }
    }

    /// Puts a type and its parameters in the places from `at` on, and returns the next free place.
    fn fill(&mut self, at: usize, ty: &PropertyType, flags: Option<u8>) -> Option<usize> {
        let kind = Kind::of_type(ty, flags, at > 0);
        let is_key = at > 0 && self.0[at - 1] == Kind::Map;
        if kind == Kind::Unknown || (is_key && kind.parameter_count() > 0) {
            return None;
        }
        *self.0.get_mut(at)? = kind;
        let parameters = ty.parameters.get(..kind.parameter_count())?;
        parameters.iter().try_fold(at + 1, |next, parameter| self.fill(next, parameter, flags))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.0[0]
    }

    /// The layout of the elements, the keys, or the optional value.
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

    /// The plainest type that has this layout.
    pub fn shown_type(self) -> Option<PropertyType> {
        let name = match (self.kind().type_name(), self.kind()) {
            (Some(name), _) => name,
            (None, Kind::Native(kind, _)) => {
                return Some(PropertyType::of_struct(kind.struct_name()?, None, Guid::ZERO));
            }
            (None, Kind::Instanced) => {
                return Some(PropertyType::of_struct(INSTANCED_STRUCT, None, Guid::ZERO));
            }
            _ => return None,
        };
        let parameters = [self.inner(), self.map_value()].into_iter().take(self.kind().parameter_count());
        Some(PropertyType::new(name, parameters.map(Self::shown_type).collect::<Option<Vec<_>>>()?))
    }

    /// Whether the tag leaves some part of it to be inferred.
    pub fn is_open(self) -> bool {
        self.0.iter().any(|kind| kind.is_open())
    }

    pub fn has_natives(self) -> bool {
        self.0.iter().any(|kind| matches!(kind, Kind::Native(..)))
    }

    pub fn has_texts(self) -> bool {
        self.0.contains(&Kind::Text)
    }

    /// Whether it holds property lists, or may.
    pub fn recurses(self) -> bool {
        self.0.iter().any(|kind| matches!(kind, Kind::List | Kind::Instanced))
    }
}

/// What the derived codec of a value is told by the property around it.
#[derive(Clone, Copy)]
pub(crate) struct ValueContext {
    pub layout: ValueLayout,
    /// Helps the fast path to predict the first tag of each list inside. It changes no result.
    pub prediction: Prediction,
}

impl ValueContext {
    #[inline]
    pub fn new(layout: ValueLayout) -> Self {
        Self { layout, prediction: Prediction::default() }
    }

    #[inline]
    pub fn with_layout(self, layout: ValueLayout) -> Self {
        Self { layout, ..self }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.layout.kind()
    }

    #[inline]
    pub fn inner(self) -> Self {
        Self { layout: self.layout.inner(), ..self }
    }

    #[inline]
    pub fn map_value(self) -> Self {
        Self { layout: self.layout.map_value(), prediction: self.prediction.of_map_values() }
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
