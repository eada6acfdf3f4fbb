//! The end of a layout, which a newer game may have changed.

use crate::error::Result;
use crate::property::declaration::Declaration;
use crate::property::tag::Role;
use crate::property::{PropertyType, Value};
use crate::typed::{Place, Reading, Tagged, Writing};
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};
use std::marker::PhantomData;

/// The last field of a layout. `End` is what usually stands there and holds no value, such as a `magic`, or `()` for
/// nothing. That is not shown. Any other bytes are kept and shown, and count as undecoded.
///
/// So a layout still fits after a game has added a field at its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tail<End>(Option<Vec<u8>>, PhantomData<End>);

impl<End> Tail<End> {
    /// Whether the bytes were just the usual end.
    pub fn is_usual(&self) -> bool {
        self.0.is_none()
    }
}

impl<End: Wire + Default> Wire for Tail<End> {
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        let bytes = reader.rest();
        let is_usual = reader.window(bytes.len(), |reader| End::read(reader, ())).is_ok();
        Ok(Self((!is_usual).then(|| bytes.to_vec()), PhantomData))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        match &self.0 {
            Some(bytes) => u8::write_many(bytes, writer, ()),
            None => End::default().write(writer, ()),
        }
    }

    fn takes_the_rest(&self, _: &Versions, (): ()) -> bool {
        true
    }
}

impl<End> Tagged for Tail<End> {
    const ROLE: Option<Role> = Some(Role::Unknown);

    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        Vec::from_value(value, place, reading).map(|bytes| Self(Some(bytes), PhantomData))
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        self.0.clone().unwrap_or_default().to_value(place, writing)
    }

    fn new_type() -> Option<PropertyType> {
        Vec::<u8>::new_type()
    }

    fn declaration() -> Declaration {
        Vec::<u8>::declaration()
    }

    fn is_shown(&self) -> bool {
        !self.is_usual()
    }

    fn when_not_shown() -> Option<Self> {
        Some(Self(None, PhantomData))
    }
}
