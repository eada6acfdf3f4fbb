//! The fields that a pack's layout can have, whether or not a save shows them.
//!
//! An empty array shows no element, and an absent field shows nothing at all. To add either from text or
//! JSON, its type has to come from the Rust type.

use super::PropertyType;
use super::tag::Role;

/// The fields of the structs that a Rust type is, or holds as a container.
#[derive(Default)]
pub struct Declaration {
    pub(crate) fields: Vec<DeclaredField>,
    /// The fields of a map's keys.
    pub(crate) key_fields: Vec<DeclaredField>,
    /// Whether a view never has a member of this type.
    pub(crate) is_hidden: bool,
}

/// What is inside a field is asked for later, because a type may hold itself.
pub(crate) struct DeclaredField {
    pub name: &'static str,
    pub role: Role,
    pub rust_type: &'static str,
    pub ty: fn() -> Option<PropertyType>,
    pub inside: fn() -> Declaration,
}

impl Declaration {
    pub(crate) fn hidden() -> Self {
        Self { is_hidden: true, ..Self::default() }
    }

    /// For a container, given its element, or its key and its value.
    pub(crate) fn of_container<const N: usize>(sides: [Self; N]) -> Self {
        let mut last_first = sides.into_iter().rev().map(|side| side.fields);
        let fields = last_first.next().unwrap_or_default();
        Self { fields, key_fields: last_first.next().unwrap_or_default(), is_hidden: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.key_fields.is_empty()
    }
}
