//! A table that other fields look things up in.

use crate::error::Result;
use crate::property::tag::Role;
use crate::property::{Array, PropertyType, Value};
use crate::typed::{Place, Reading, Tagged, Writing};
use crate::wire::{self, Reader, Wire, Writer};

/// A `T` that is shown as its bytes, because what it holds is shown where it is used. The bytes do not count as undecoded.
/// `T` has no gates, since a view knows only the versions of the whole file.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(pub T);

impl<T: Wire> Wire for Table<T> {
    const MIN_SIZE: usize = T::MIN_SIZE;

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        T::read(reader, ()).map(Self)
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.0.write(writer, ())
    }
}

impl<T: Wire> Tagged for Table<T> {
    const ROLE: Option<Role> = Some(Role::Names);

    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        wire::from_bytes(&Vec::<u8>::from_value(value, place, reading)?, reading.versions)
    }

    fn to_value(&self, _: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        Ok(Array::from_bytes(wire::to_bytes(self, writing.versions)?).into())
    }

    fn new_type() -> Option<PropertyType> {
        Vec::<u8>::new_type()
    }
}
