//! Tags for the fields of a pack's layout, which let a view pass for an ordinary struct.

use super::Tag;
use crate::address_map::AddressMap;
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Kind, PropertyType, ValueLayout};
use crate::wire::FString;
use std::sync::Arc;

/// What a member of a view is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Role {
    /// An ordinary field.
    Field,
    /// Bytes that the layout only keeps.
    Unknown,
    /// A value with no tag, whose type is a guess from its bytes.
    Guessed,
    /// A table of names or of types, which are shown where they are used.
    Names,
    /// What follows the class name.
    Preamble,
    /// What follows the properties.
    Trailer,
    /// The fields of the wrapper.
    Wrapper,
}

impl Role {
    /// Whether the member stands at the top of a save for something that lies around its properties.
    pub(crate) fn is_a_part(self) -> bool {
        matches!(self, Self::Preamble | Self::Trailer | Self::Wrapper)
    }
}

/// Shares one tag between all the views that have a field.
#[derive(Default)]
pub(crate) struct FieldTags(AddressMap<FieldKey, Arc<Tag>>);

/// A name and a Rust type's name, each by its address and length, which are cheaper to hash than text.
type FieldKey = (usize, usize, usize, usize, Role);

impl FieldTags {
    #[inline]
    pub fn get(
        &mut self,
        name: &'static str,
        rust_type: &'static str,
        role: Role,
        ty: fn() -> Option<PropertyType>,
    ) -> Result<Arc<Tag>> {
        let key = (name.as_ptr().addr(), name.len(), rust_type.as_ptr().addr(), rust_type.len(), role);
        match self.0.get(&key) {
            Some(tag) => Ok(tag.clone()),
            None => self.add(key, name, ty),
        }
    }

    #[cold]
    fn add(&mut self, key: FieldKey, name: &str, ty: fn() -> Option<PropertyType>) -> Result<Arc<Tag>> {
        let (.., role) = key;
        let tag = ty().map(|ty| Tag::of_field(name, ty, role));
        let tag = tag.filter(|tag| tag.layout != ValueLayout::UNKNOWN).ok_or_else(|| {
            let message =
                "containers nest too deeply here, or one is a map's key; put the inner one in a struct";
            Error::new(ErrorKind::Unsupported, message)
        })?;
        Ok(self.0.entry(key).or_insert(Arc::new(tag)).clone())
    }
}

impl Tag {
    /// A Rust type leaves nothing to infer: a struct with no name is a view, and a byte is a number.
    pub(crate) fn of_field(name: impl Into<FString>, ty: PropertyType, role: Role) -> Self {
        let mut tag = Self::new(name, ty);
        tag.role = Some(role);
        tag.layout.0 = tag.layout.0.map(|kind| match kind {
            Kind::AnyStruct => Kind::List,
            Kind::AnyByte => Kind::Byte,
            stated => stated,
        });
        tag
    }
}
