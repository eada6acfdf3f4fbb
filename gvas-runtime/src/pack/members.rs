//! Named values with no tags, shown as the members of a struct.

use crate::error::{Error, ErrorKind, Result};
use crate::property::{Properties, Property, PropertyType, Value};
use crate::typed::support::view_type;
use crate::typed::{Place, Reading, Tagged, Writing};
use crate::wire::support::Sequence;
use crate::wire::{FString, Reader, Wire, Writer};

/// A struct of a name and a value with no tag. `#[derive(Fields)]` implements it where the value has `named_by`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a name and its value",
    note = "add `#[derive(Fields)]` to the type, and `#[gvas(named_by = name)]` to its `Property`"
)]
pub trait Member {
    /// The value, under its name.
    fn property(&self) -> &Property;

    #[doc(hidden)]
    fn of_property(name: FString, property: Property) -> Self;
}

/// On the wire this is a `Vec<T>`. It is shown as a struct that has each value under its own name.
#[derive(Clone, Debug, PartialEq)]
pub struct Members<T>(pub Vec<T>);

impl<T> Members<T> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first value of this name.
    pub fn get(&self, name: &str) -> Option<&Value>
    where
        T: Member,
    {
        self.0.iter().map(T::property).find(|member| member.name() == name).map(Property::value)
    }
}

impl<T> From<Vec<T>> for Members<T> {
    fn from(members: Vec<T>) -> Self {
        Self(members)
    }
}

impl<T> AsRef<[T]> for Members<T> {
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Wire<C>, C: Copy> Sequence<C> for Members<T> {
    type Item = T;
}

impl<T: Wire<C>, C: Copy> Wire<C> for Members<T> {
    const MIN_SIZE: usize = size_of::<i32>();

    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        Vec::read(reader, context).map(Self)
    }

    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        self.0.write(writer, context)
    }
}

impl<T: Member> Tagged for Members<T> {
    fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
        let members = value.as_properties().ok_or_else(|| place.mismatch("Struct", value))?;
        if members.tail().is_some() {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "a binary layout has no place for bytes after its fields",
            ));
        }
        Ok(Self(
            members.iter().map(|member| T::of_property(member.tag.name.clone(), member.clone())).collect(),
        ))
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Ok(self.0.iter().map(T::property).cloned().collect::<Properties>().into())
    }

    fn new_type() -> Option<PropertyType> {
        Some(view_type())
    }
}
