//! A property, and a list of them.

use super::members::Members;
use super::{Kind, Opaque, PropertyType, Tag, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::FString;
use std::fmt;
use std::sync::Arc;

/// A tag and its value. Two are equal if their names, indices and values are.
#[derive(Clone)]
pub struct Property {
    pub(crate) tag: Arc<Tag>,
    pub(crate) value: Value,
}

/// The members of a save or a struct, in file order and with any duplicates.
///
/// ```
/// use gvas_runtime::{Properties, Property};
///
/// let mut stats = Properties::new();
/// stats.push(Property::new("Health", 80)?);
/// let mut root = Properties::new();
/// root.push(Property::typed("Stats", "StructProperty(S_Stats(/Game/S_Stats))", stats)?);
///
/// root.set("stats.health", 100)?;
/// assert_eq!(root.get("Stats.Health")?.as_i64(), Some(100));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Properties {
    pub(crate) items: Members,
    /// Bytes that a game wrote after the list, within the struct's size.
    pub(crate) tail: Option<Box<Opaque>>,
}

impl Property {
    /// A property whose type the value shows. A struct, an enum or an empty container does not
    /// show all that a tag must say: use [`typed`](Self::typed) for those.
    pub fn new(name: impl Into<FString>, value: impl Into<Value>) -> Result<Self> {
        let name = name.into();
        let value = value.into();
        match value.shown_type() {
            Some(ty) => Ok(Self::with_tag(Tag::new(name, ty), value)),
            None => Err(Error::new(
                ErrorKind::Mismatch,
                "this value does not show its type; use `Property::typed`",
            )
            .in_field(&name)),
        }
    }

    /// A property of a type written as [`PropertyType`] parses it.
    pub fn typed(name: impl Into<FString>, ty: &str, value: impl Into<Value>) -> Result<Self> {
        Ok(Self::with_tag(Tag::new(name, ty.parse::<PropertyType>()?), value))
    }

    /// A property with a given tag. A value that the tag does not describe is refused on writing.
    pub fn with_tag(tag: Tag, value: impl Into<Value>) -> Self {
        Self { tag: Arc::new(tag), value: value.into() }
    }

    /// The name as the file spells it.
    pub fn name(&self) -> &str {
        self.tag.name()
    }

    /// The tag.
    pub fn tag(&self) -> &Tag {
        &self.tag
    }

    /// The value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The value, to change it.
    pub fn value_mut(&mut self) -> &mut Value {
        &mut self.value
    }

    /// The bytes, if it is a byte array. An empty array shows no type, so the tag decides.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        let is_a_byte_array = matches!(self.tag.layout.0, [Kind::Array, Kind::Byte | Kind::AnyByte, ..]);
        self.value.as_array()?.as_bytes().filter(|_| is_a_byte_array)
    }

    /// The value, without the tag.
    pub fn into_value(self) -> Value {
        self.value
    }
}

impl Properties {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many properties there are.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The properties in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.items.iter()
    }

    /// The properties in order, to change them.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Property> {
        self.items.iter_mut()
    }

    /// The properties in order, without any [`tail`](Self::tail).
    pub fn into_vec(mut self) -> Vec<Property> {
        std::mem::take(&mut *self.items).into()
    }

    /// Adds a property at the end.
    pub fn push(&mut self, property: Property) {
        self.extend([property]);
    }

    /// Keeps only the properties that `keep` accepts.
    pub fn retain(&mut self, keep: impl FnMut(&Property) -> bool) {
        edit(&mut self.items, |items| items.retain(keep));
    }

    /// Bytes that follow the list inside its struct.
    pub fn tail(&self) -> Option<&Opaque> {
        self.tail.as_deref()
    }
}

/// A boxed slice is a word smaller than a `Vec`, which keeps every value in the tree at 32 bytes.
pub(crate) fn edit<T, R>(items: &mut Box<[T]>, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
    let mut growable = std::mem::take(items).into_vec();
    let outcome = change(&mut growable);
    *items = growable.into();
    outcome
}

/// Keeps the items at the positions that `keep` accepts.
pub(crate) fn retain_positions<T>(items: &mut Vec<T>, keep: &dyn Fn(usize) -> bool) {
    let mut positions = 0..;
    items.retain(|_| positions.next().is_some_and(keep));
}

impl Extend<Property> for Properties {
    fn extend<I: IntoIterator<Item = Property>>(&mut self, more: I) {
        edit(&mut self.items, |items| items.extend(more));
    }
}

impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(items: I) -> Self {
        Self { items: Members::Own(items.into_iter().collect()), tail: None }
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.tag.name == other.tag.name && self.tag.index() == other.tag.index() && self.value == other.value
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?} = ", self.tag)?;
        self.value.fmt(out)
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).entries(&self.tail).finish()
    }
}
