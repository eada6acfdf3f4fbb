//! What a conversion knows besides the value itself.

use super::{Bindings, Seen, Unread};
use crate::error::Error;
use crate::property::own_layout::Side;
use crate::property::walk::Child;
use crate::property::{Kind, PropertyType, Tag, Value, ValueLayout};
use crate::version::Versions;
use std::collections::HashMap;

/// Where a value stands: in which property, and how deep in that property's type.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(crate) tag: Option<&'a Tag>,
    pub(crate) ty: Option<&'a PropertyType>,
    pub(crate) layout: ValueLayout,
    pub(crate) declared: ValueLayout,
    pub(crate) is_map_value: bool,
    /// The struct that an instance names for itself.
    pub(crate) instance: Option<&'a str>,
    /// The layouts that packs give the structs here.
    pub(crate) own: Option<Side<'a>>,
    /// Whether a number may have any width here, because the field has `convert`.
    pub(crate) converts: bool,
}

impl<'a> Place<'a> {
    pub(crate) const ROOT: Self = Self::untagged(ValueLayout::of(Kind::List));

    pub(crate) const fn untagged(layout: ValueLayout) -> Self {
        Self {
            tag: None,
            ty: None,
            layout,
            declared: layout,
            is_map_value: false,
            instance: None,
            own: None,
            converts: false,
        }
    }

    #[inline]
    pub(crate) fn of(tag: &'a Tag) -> Self {
        let own = Some(Side::of(tag));
        Self { tag: Some(tag), ty: Some(&tag.ty), declared: tag.declared, own, ..Self::untagged(tag.layout) }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        self.layout.kind()
    }

    /// The place of an element, a key, or an optional's value.
    #[inline]
    pub(crate) fn inner(self) -> Self {
        let own = self.own.map(Side::inner);
        Self {
            ty: self.parameter(0),
            own,
            layout: self.layout.inner(),
            declared: self.declared.inner(),
            ..self
        }
    }

    #[inline]
    pub(crate) fn map_value(self) -> Self {
        let layout = self.layout.map_value();
        let declared = self.declared.map_value();
        let own = self.own.map(|map| map.inner().inner());
        Self { ty: self.parameter(1), own, layout, declared, is_map_value: true, ..self }
    }

    /// The place of a child of the value that stands here.
    pub(crate) fn of_child<V>(self, child: &Child<'a, V>) -> Self {
        match (child.tag, child.edge.type_parameter()) {
            (Some(tag), _) => Self::of(tag),
            (None, Some(0)) => self.inner(),
            (None, Some(_)) => self.map_value(),
            (None, None) => self,
        }
    }

    /// Whether a view that stands here will be written through its layout.
    #[inline]
    pub(crate) fn takes_a_view(self) -> bool {
        self.tag.is_none_or(|tag| tag.role.is_some()) || self.own.is_some_and(Side::is_a_view)
    }

    #[inline]
    pub(crate) fn parameter(self, position: usize) -> Option<&'a PropertyType> {
        self.ty?.parameters.get(position)
    }

    #[cold]
    pub(crate) fn mismatch(self, expected: &str, found: &Value) -> Error {
        match (found, self.ty) {
            (Value::Opaque(opaque), _) => {
                Error::mismatch(expected, format_args!("opaque bytes ({})", opaque.reason()))
            }
            (Value::Struct(_) | Value::Array(_) | Value::Set(_) | Value::Map(_), Some(ty)) => {
                Error::mismatch(expected, ty.summary())
            }
            _ => Error::mismatch(expected, found.kind_name()),
        }
    }
}

/// What one property's Rust value does not hold. A struct inside it has notes of its own.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// Strings, bools and enums as the file had them, by their position among those in the property.
    spellings: Vec<(usize, Value)>,
    /// Text that is not valid Unicode, which must be found again wherever its element has moved.
    lossy: HashMap<String, Value>,
    /// An enum value from each side of a map, which shows the prefix of the others.
    pub(super) enum_samples: [Option<Value>; 2],
    /// The set or map without its contents: what it removes from the class default.
    /// For a view, it is the blob around it.
    pub(super) shell: Option<Value>,
    pub(super) duplicates: usize,
    /// The position of each key, for a collection that does not keep the order.
    pub(super) order: HashMap<Vec<u8>, usize>,
}

/// The state of reading one property.
pub struct Reading<'a> {
    pub(crate) versions: &'a Versions,
    /// Those that were made under these versions so far. Without them, each struct works out its own.
    pub(super) bindings: Option<&'a Bindings>,
    /// It is set if the value that is given only holds the place of this one.
    pub(crate) unread: Option<&'a dyn Unread>,
    pub(crate) notes: Option<Box<Notes>>,
    /// It is set for a field with `class_in`, and holds the value that names the class if the struct has it.
    pub(super) class: Option<Option<&'a Value>>,
    leaves: usize,
}

impl<'a> Reading<'a> {
    #[inline]
    pub(crate) fn new(versions: &'a Versions) -> Self {
        Self::with(versions, None)
    }

    #[inline]
    pub(crate) fn with(versions: &'a Versions, bindings: Option<&'a Bindings>) -> Self {
        Self { versions, bindings, unread: None, notes: None, class: None, leaves: 0 }
    }

    pub(super) fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// Counts a string, bool or enum, and keeps it if writing would spell it another way.
    pub(super) fn leaf(&mut self, value: &Value, is_unusual: bool) {
        let position = self.leaves;
        self.leaves += 1;
        if is_unusual {
            self.notes().spellings.push((position, value.clone()));
            if let Some(text) = value.as_str().filter(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
                self.notes().lossy.insert(text.to_owned(), value.clone());
            }
        }
    }
}

/// The state of writing one property.
pub struct Writing<'a> {
    pub(crate) versions: &'a Versions,
    pub(super) seen: &'a Seen<'a>,
    pub(super) notes: Option<&'a Notes>,
    leaves: usize,
}

impl<'a> Writing<'a> {
    #[inline]
    pub(crate) fn new(versions: &'a Versions, seen: &'a Seen<'a>, notes: Option<&'a Notes>) -> Self {
        Self { versions, seen, notes, leaves: 0 }
    }

    /// Counts a string, bool or enum, and returns what was kept at its position.
    pub(super) fn leaf(&mut self) -> Option<&'a Value> {
        self.leaves += 1;
        let spellings = &self.notes?.spellings;
        let found = spellings.binary_search_by_key(&(self.leaves - 1), |(position, _)| *position).ok()?;
        Some(&spellings[found].1)
    }

    pub(super) fn lossy(&self, text: &str) -> Option<&'a Value> {
        self.notes?.lossy.get(text)
    }
}
