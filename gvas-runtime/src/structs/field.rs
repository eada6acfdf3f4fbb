//! Lets paths and JSON reach the fields of a derived struct by name.

use crate::guid::Guid;
use crate::wire::{Bool8, Bool32, FString};
use std::any::Any;

pub(crate) trait Field {
    fn parts(&mut self) -> Parts<'_>;

    /// Sets the length of a `Vec`, or the presence of an `Option`. False if this is neither.
    fn resize(&mut self, _length: usize) -> bool {
        false
    }

    fn is_optional(&self) -> bool {
        false
    }

    /// The element at a position. A `Vec` grows to reach it.
    #[cfg(feature = "json")]
    fn element(&mut self, position: usize) -> Option<&mut dyn Field> {
        if let Parts::Listed(items) = self.parts() { items.into_iter().nth(position) } else { None }
    }
}

pub(crate) enum Parts<'a> {
    Scalar(&'a mut dyn Any),
    Named(Vec<(&'static str, &'a mut dyn Field)>),
    Listed(Vec<&'a mut dyn Field>),
    Absent,
}

macro_rules! scalars {
    ($($scalar:ty),+) => {$(
        impl Field for $scalar {
            fn parts(&mut self) -> Parts<'_> {
                Parts::Scalar(self)
            }
        }
    )+};
}

scalars!(u8, i32, u32, i64, u64, f32, f64, Bool8, Bool32, FString, Guid);

impl<T: Field + Default + 'static> Field for Vec<T> {
    fn parts(&mut self) -> Parts<'_> {
        if (self as &dyn Any).is::<Vec<u8>>() {
            return Parts::Scalar(self);
        }
        Parts::Listed(self.iter_mut().map(|item| item as _).collect())
    }

    fn resize(&mut self, length: usize) -> bool {
        self.resize_with(length, T::default);
        true
    }

    #[cfg(feature = "json")]
    fn element(&mut self, position: usize) -> Option<&mut dyn Field> {
        self.resize_with(self.len().max(position + 1), T::default);
        Some(&mut self[position])
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn parts(&mut self) -> Parts<'_> {
        Parts::Listed(self.iter_mut().map(|item| item as _).collect())
    }
}

impl<T: Field> Field for Box<T> {
    fn parts(&mut self) -> Parts<'_> {
        T::parts(self)
    }

    fn resize(&mut self, length: usize) -> bool {
        T::resize(self, length)
    }

    #[cfg(feature = "json")]
    fn element(&mut self, position: usize) -> Option<&mut dyn Field> {
        T::element(self, position)
    }
}

/// `resize` makes it present first; only then does it reach the value inside.
impl<T: Field + Default> Field for Option<T> {
    fn parts(&mut self) -> Parts<'_> {
        self.as_mut().map_or(Parts::Absent, T::parts)
    }

    fn resize(&mut self, length: usize) -> bool {
        self.get_or_insert_default().resize(length)
    }

    #[cfg(feature = "json")]
    fn element(&mut self, position: usize) -> Option<&mut dyn Field> {
        self.as_mut()?.element(position)
    }

    fn is_optional(&self) -> bool {
        true
    }
}

/// Declares structs that derive `Wire` and can be reached by field name. A tuple struct stands for
/// the one value that it holds.
macro_rules! record {
    () => {};
    (
        $(#[$($meta:tt)*])* $visibility:vis struct $name:ident $(<$($parameter:ident $(= $usual:ty)?),+>)? {
            $($(#[$($field_meta:tt)*])* $field_visibility:vis $field:ident: $ty:ty,)*
        }
        $($more:tt)*
    ) => {
        #[derive(gvas_derive::Wire, Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[$($meta)*])*
        $visibility struct $name $(<$($parameter $(= $usual)?),+>)? {
            $($(#[$($field_meta)*])* $field_visibility $field: $ty,)*
        }

        impl $(<$($parameter: $crate::structs::Field + Default + 'static),+>)? $crate::structs::Field for $name $(<$($parameter),+>)? {
            fn parts(&mut self) -> $crate::structs::Parts<'_> {
                $crate::structs::Parts::Named(vec![$((stringify!($field), &mut self.$field)),*])
            }
        }

        $crate::structs::record!($($more)*);
    };
    ($(#[$($meta:tt)*])* pub struct $name:ident(pub $ty:ty); $($more:tt)*) => {
        #[derive(gvas_derive::Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[$($meta)*])*
        pub struct $name(pub $ty);

        impl $crate::structs::Field for $name {
            fn parts(&mut self) -> $crate::structs::Parts<'_> {
                self.0.parts()
            }

            fn resize(&mut self, length: usize) -> bool {
                $crate::structs::Field::resize(&mut self.0, length)
            }

            #[cfg(feature = "json")]
            fn element(&mut self, position: usize) -> Option<&mut dyn $crate::structs::Field> {
                self.0.element(position)
            }
        }

        $crate::structs::record!($($more)*);
    };
}

pub(crate) use record;

impl super::Native {
    /// The bits of every float inside, which tell apart what `==` does not.
    pub(crate) fn float_bits(&self) -> Vec<u64> {
        fn collect(field: &mut dyn Field, bits: &mut Vec<u64>) {
            match field.parts() {
                Parts::Scalar(scalar) => {
                    bits.extend(scalar.downcast_ref::<f64>().map(|number| number.to_bits()));
                    bits.extend(scalar.downcast_ref::<f32>().map(|number| u64::from(number.to_bits())));
                }
                Parts::Named(fields) => fields.into_iter().for_each(|(_, field)| collect(field, bits)),
                Parts::Listed(items) => items.into_iter().for_each(|item| collect(item, bits)),
                Parts::Absent => {}
            }
        }
        let mut bits = Vec::new();
        collect(self.clone().field(), &mut bits);
        bits
    }
}
