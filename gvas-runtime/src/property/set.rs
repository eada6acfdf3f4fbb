//! `SetProperty`.

use super::head::SetHead;
use super::identity::{count_duplicates, duplicate, position_of, require_distinct};
use super::{Array, Value, ValueContext};
use crate::error::{Error, Result};
use gvas_derive::Wire;
use std::borrow::Cow;
use std::fmt;

/// A set, stored as its difference from the class default. Order is kept, and so are duplicates
/// that a file holds; adding one is refused. As in the engine, text is compared without case.
///
/// ```
/// use gvas_runtime::property::{Set, Value};
///
/// let mut fruit = Set::new();
/// fruit.insert(Value::Name("Apple".into()))?;
/// assert!(fruit.insert(Value::Name("APPLE".into())).is_err());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Wire, Clone, Default, PartialEq)]
#[gvas(context(context: ValueContext))]
pub struct Set {
    #[gvas(pass = context, transparent)]
    pub(crate) head: SetHead<Array>,
    #[gvas(pass = context, transparent)]
    pub(crate) elements: Array,
}

impl Set {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// The elements in order.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        self.elements.iter()
    }

    /// The elements of the class default that this set drops.
    pub fn removed(&self) -> impl Iterator<Item = Cow<'_, Value>> {
        self.head.removed.iter()
    }

    /// Whether the element is there.
    pub fn contains(&self, element: &Value) -> bool {
        position_of(element, self.iter()).is_some()
    }

    /// Adds an element at the end, unless it is already there.
    pub fn insert(&mut self, element: impl Into<Value>) -> Result<()> {
        let element = element.into();
        if self.contains(&element) {
            return Err(duplicate(&element));
        }
        self.elements.push(element);
        Ok(())
    }

    /// Adds elements at the end, much faster than one by one. If one is already there, none is added.
    pub fn try_extend(&mut self, more: Vec<Value>) -> Result<()> {
        require_distinct(self.iter().chain(more.iter().map(Cow::Borrowed)), count_duplicates(self.iter()))?;
        self.elements.extend(more);
        Ok(())
    }

    /// Keeps only the elements that `keep` accepts. It is asked about each once, in order.
    pub fn retain(&mut self, keep: impl FnMut(&Value) -> bool) {
        self.elements.retain(keep);
    }

    /// Takes an element out.
    pub fn remove(&mut self, element: &Value) -> Option<Value> {
        let position = position_of(element, self.iter())?;
        self.elements.remove(position)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Set")
            .field("removed", &self.head.removed)
            .field("elements", &self.elements)
            .finish()
    }
}

/// Refuses duplicates, and is much faster than inserting one by one.
impl TryFrom<Vec<Value>> for Set {
    type Error = Error;

    fn try_from(elements: Vec<Value>) -> Result<Self> {
        require_distinct(&elements, 0)?;
        Ok(Self { head: SetHead::default(), elements: elements.into() })
    }
}
