//! How the types that only layouts have are shown in a view.

use super::view::{read_view, view_type, write_view};
use super::{Place, Reading, Tagged, Writing};
use crate::error::{Error, Result};
use crate::property::declaration::Declaration;
use crate::property::tag::Role;
use crate::property::{Array, Kind, PropertyType, Value};
use crate::wire::{self, Bool8, Bool32, Extent, FString, Name, NameTable, ObjectRef, Offset};

impl<T: Tagged, const N: usize> Tagged for [T; N] {
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let elements = Vec::<T>::from_value(value, place, reading)?;
        elements
            .try_into()
            .map_err(|found: Vec<T>| Error::mismatch(format_args!("an array of {N} elements"), found.len()))
    }

    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
        T::to_elements(self, place.inner(), writing).map(Value::Array)
    }

    fn new_type() -> Option<PropertyType> {
        Vec::<T>::new_type()
    }

    fn declaration() -> Declaration {
        Vec::<T>::declaration()
    }
}

/// A tuple is shown as a struct whose members are named `0`, `1` and so on.
macro_rules! tuples {
    ($($($part:ident $position:tt),+;)+) => {$(
        impl<$($part: Tagged),+> Tagged for ($($part,)+) {
            fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
                read_view(value, place, reading, |view| {
                    let view = view.fields(&[$(stringify!($position)),+], false)?;
                    Ok(($(view.required($position)?,)+))
                })
            }

            fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
                write_view::<Self>(place, writing, &|view| {
                    $(view.add(stringify!($position), Role::Field, &self.$position)?;)+
                    Ok(())
                })
            }

            fn new_type() -> Option<PropertyType> {
                Some(view_type())
            }

            fn declaration() -> Declaration {
                Declaration::default()$(.field::<$part>(stringify!($position), Role::Field))+
            }
        }
    )+};
}

tuples! {
    A 0, B 1;
    A 0, B 1, C 2;
    A 0, B 1, C 2, D 3;
}

/// Types that hold nothing, and so are left out of a view.
macro_rules! not_shown {
    ($(impl[$($generics:tt)*] $ty:ty;)+) => {$(
        impl<$($generics)*> Tagged for $ty {
            fn from_value(_: &Value, _: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
                Ok(Self::default())
            }

            fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
                Ok(crate::property::Properties::new().into())
            }

            fn new_type() -> Option<PropertyType> {
                Some($crate::typed::support::view_type())
            }

            fn declaration() -> $crate::typed::support::Declaration {
                $crate::typed::support::Declaration::hidden()
            }

            fn is_shown(&self) -> bool {
                false
            }

            fn when_not_shown() -> Option<Self> {
                Some(Self::default())
            }
        }
    )+};
}
pub(crate) use not_shown;

not_shown! {
    impl[] ();
    impl[I: Default] Extent<I>;
    impl[I: Default] Offset<I>;
}

/// A row is a type, its kind in the tree, and the two conversions.
macro_rules! leaves {
    ($($ty:ty: $kind:ident, $from:expr, $to:expr;)+) => {$(
        impl Tagged for $ty {
            fn from_value(value: &Value, place: Place<'_>, _: &mut Reading<'_>) -> Result<Self> {
                match value {
                    Value::$kind(held) => Ok($from(held)),
                    other => Err(place.mismatch(Kind::$kind.label(), other)),
                }
            }

            fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
                Ok(Value::$kind($to(self)))
            }

            fn new_type() -> Option<PropertyType> {
                Kind::$kind.type_name().map(PropertyType::leaf)
            }
        }
    )+};
}

leaves! {
    Bool8: Bool, |held: &Bool8| *held, |own: &Bool8| *own;
    Bool32: Bool, |held: &Bool8| Bool32(held.0.into()), |own: &Bool32| Bool8(u8::try_from(own.0).unwrap_or(u8::MAX));
    Name: Name, |held: &FString| Name(held.clone()), |own: &Name| own.0.clone();
    ObjectRef: Object, |held: &FString| ObjectRef(held.clone()), |own: &ObjectRef| own.0.clone();
}

/// The table is shown as bytes. Each name can be found and changed where it is used, and changing it
/// here would change it for all that use it.
impl Tagged for NameTable {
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
