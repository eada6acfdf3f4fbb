//! One step down by a name, with no path to parse.

use super::{Step, members_named, spells};
use crate::property::{Map, Properties, Property, Value};
use std::ops::{Index, IndexMut};

impl Properties {
    /// The property with this name. Case is ignored, and a Blueprint suffix may be left out unless two
    /// members need it. Of a repeated name this gives the last, which is the one that the engine keeps.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.position_of(name).map(|position| &self.items[position])
    }

    /// The [`property`](Self::property) with this name, to change it.
    pub fn property_mut(&mut self, name: &str) -> Option<&mut Property> {
        self.position_of(name).map(|position| &mut self.items[position])
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        members_named(self.iter().map(Property::tag), &Step::name(name)).ok()?.pop()
    }
}

impl Value {
    /// A struct's member by its name, as [`Properties::property`] finds it, or a map's value by the
    /// text of its key. It looks through optionals, instanced structs and expanded byte arrays. The fields
    /// of a native struct are not values, so only a path reaches them.
    ///
    /// ```
    /// use gvas_runtime::{Properties, Property, Value};
    ///
    /// let mut stats = Value::from(Properties::from_iter([Property::new("Health", 80)?]));
    /// stats["health"] = Value::Int(100);
    /// assert_eq!(stats.get("Health"), Some(&Value::Int(100)));
    /// assert_eq!(stats.get("Hunger"), None);
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn get(&self, name: &str) -> Option<&Self> {
        match self.content() {
            Self::Struct(members) => members.property(name).map(Property::value),
            Self::Map(map) => position_of_key(map, name).map(|position| &map.entries[position].value),
            _ => None,
        }
    }

    /// What [`get`](Self::get) finds, to change it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        match self.content_mut() {
            Self::Struct(members) => members.property_mut(name).map(Property::value_mut),
            Self::Map(map) => position_of_key(map, name).map(|position| &mut map.entries[position].value),
            _ => None,
        }
    }
}

/// Keys that differ only in case can each be named, as in a path.
fn position_of_key(map: &Map, text: &str) -> Option<usize> {
    let exact = map.keys().position(|key| key.as_str() == Some(text));
    exact.or_else(|| map.keys().position(|key| spells(text, key)))
}

#[track_caller]
fn present<T>(found: Option<T>, name: &str) -> T {
    let Some(found) = found else { panic!("nothing here is named {name:?}") };
    found
}

/// The value of the [`property`](Properties::property) with a name. It panics if there is none.
impl Index<&str> for Properties {
    type Output = Value;

    fn index(&self, name: &str) -> &Value {
        present(self.property(name), name).value()
    }
}

impl IndexMut<&str> for Properties {
    fn index_mut(&mut self, name: &str) -> &mut Value {
        present(self.property_mut(name), name).value_mut()
    }
}

/// What [`Value::get`] finds. It panics if that is nothing.
impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        present(self.get(name), name)
    }
}

impl IndexMut<&str> for Value {
    fn index_mut(&mut self, name: &str) -> &mut Self {
        present(self.get_mut(name), name)
    }
}
