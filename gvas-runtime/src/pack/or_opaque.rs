//! A part of a layout that may fail by itself.

use crate::error::Result;
use crate::property::declaration::Declaration;
use crate::property::{Opaque, PropertyType, Value};
use crate::typed::{Place, Reading, Tagged, Writing};
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};

/// A `T` that takes all the bytes of its field, which `sized_by` usually bounds. If they are no `T`, they are
/// kept as opaque bytes with the reason, and the layout around them still fits. No bytes at all are not shown.
/// If a `T` holds positions in the file, put a [`Pinned`](super::Pinned) after it for when it is opaque.
#[derive(Clone, Debug, PartialEq)]
pub struct OrOpaque<T>(Content<T>);

#[derive(Clone, Debug, PartialEq)]
enum Content<T> {
    Known(T),
    Opaque(Opaque),
    Empty,
}

impl<T> OrOpaque<T> {
    /// The value, if the bytes were one.
    pub fn known(&self) -> Option<&T> {
        if let Content::Known(value) = &self.0 { Some(value) } else { None }
    }

    /// The value, to change it.
    pub fn known_mut(&mut self) -> Option<&mut T> {
        if let Content::Known(value) = &mut self.0 { Some(value) } else { None }
    }
}

impl<T> From<T> for OrOpaque<T> {
    fn from(value: T) -> Self {
        Self(Content::Known(value))
    }
}

impl<T: Wire<C>, C: Copy> Wire<C> for OrOpaque<T> {
    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        let bytes = reader.rest();
        if bytes.is_empty() {
            return Ok(Self(Content::Empty));
        }
        let content = reader
            .window(bytes.len(), |reader| T::read(reader, context))
            .map(Content::Known)
            .or_else(|cause| {
                reader.move_to(bytes);
                let reason = cause.to_string();
                Opaque::keep_unless_fatal(reader, cause, reason).map(Content::Opaque)
            });
        content.map(Self)
    }

    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        match &self.0 {
            Content::Known(value) => value.write(writer, context),
            Content::Opaque(opaque) => opaque.write(writer, ()),
            Content::Empty => Ok(()),
        }
    }

    fn takes_the_rest(&self, _: &Versions, _: C) -> bool {
        true
    }
}

impl<T: Tagged> Tagged for OrOpaque<T> {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        match value {
            Value::Opaque(opaque) => Ok(Self(Content::Opaque(Opaque::clone(opaque)))),
            _ => T::from_value(value, place, reading).map(Self::from),
        }
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        match &self.0 {
            Content::Known(value) => value.to_value(place, writing),
            Content::Opaque(opaque) => Ok(opaque.clone().into()),
            Content::Empty => Ok(Opaque::new([], writing.versions).into()),
        }
    }

    fn new_type() -> Option<PropertyType> {
        T::new_type()
    }

    fn declaration() -> Declaration {
        T::declaration()
    }

    fn is_shown(&self) -> bool {
        !matches!(self.0, Content::Empty)
    }

    fn when_not_shown() -> Option<Self> {
        Some(Self(Content::Empty))
    }
}
