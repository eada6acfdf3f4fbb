//! A large property that is still bytes, and is read straight into its field.
//!
//! A struct asks only for the members that it binds. An array or a map takes one element at a time, so the tree of each is
//! gone before the next is read. Any other type is given the whole value.

use crate::error::Result;
use crate::property::{Properties, Property, Value};

/// A list in which an empty struct holds the place of each unread property.
pub(crate) struct ShallowList<'a> {
    pub list: Properties,
    /// Each after its position in the list.
    pub unread: Vec<(usize, Box<dyn Unread + 'a>)>,
}

/// Takes an element, or a key and its value.
pub(crate) type TakeChild<'a> = &'a mut dyn FnMut(Option<Value>, &Value) -> Result<()>;

/// Any error of these methods also [gives up](Self::give_up).
pub(crate) trait Unread {
    fn whole(&self) -> Result<Property>;

    /// It must be a struct.
    fn members(&self) -> Result<ShallowList<'_>>;

    /// It must be an array.
    fn each_element(&self, take: TakeChild<'_>) -> Result<()>;

    /// It must be a map.
    fn each_entry(&self, take: TakeChild<'_>) -> Result<()>;

    /// Says that the result of this read must not be used. What does not fit is kept or reported by the tree alone, so the
    /// file is then read that way.
    fn give_up(&self);
}
