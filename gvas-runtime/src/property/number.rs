//! One form for the numbers of every property type, so that no tool needs a case for each.

use crate::wire::widen;

/// The value of any number property.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Integer(i128),
    Float(f32),
    Double(f64),
}

/// The Rust type that a number property is stored as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberType {
    Integer { is_signed: bool, size: usize },
    Float,
    Double,
}

impl NumberType {
    /// The bytes that one number takes.
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::Integer { size, .. } => size,
            Self::Float => size_of::<f32>(),
            Self::Double => size_of::<f64>(),
        }
    }

    pub fn rust_name(self) -> String {
        let letter = match self {
            Self::Integer { is_signed: true, .. } => 'i',
            Self::Integer { is_signed: false, .. } => 'u',
            Self::Float | Self::Double => 'f',
        };
        format!("{letter}{}", 8 * self.size())
    }
}

/// A Rust type that can stand in the table of number properties.
pub(crate) trait Stored: Copy {
    const TYPE: NumberType;

    fn to_number(self) -> Number;

    /// `None` if this type cannot hold the number exactly.
    fn from_number(number: Number) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty)+) => {$(
        impl Stored for $integer {
            const TYPE: NumberType = NumberType::Integer { is_signed: Self::MIN != 0, size: size_of::<Self>() };

            fn to_number(self) -> Number {
                Number::Integer(self.into())
            }

            fn from_number(number: Number) -> Option<Self> {
                if let Number::Integer(integer) = number { integer.try_into().ok() } else { None }
            }
        }
    )+};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64);

impl Stored for f32 {
    const TYPE: NumberType = NumberType::Float;

    fn to_number(self) -> Number {
        Number::Float(self)
    }

    fn from_number(number: Number) -> Option<Self> {
        match number {
            Number::Integer(integer) => Some(integer as Self).filter(|float| *float as i128 == integer),
            Number::Float(float) => Some(float),
            Number::Double(_) => None,
        }
    }
}

impl Stored for f64 {
    const TYPE: NumberType = NumberType::Double;

    fn to_number(self) -> Number {
        Number::Double(self)
    }

    fn from_number(number: Number) -> Option<Self> {
        match number {
            Number::Integer(integer) => Some(integer as Self).filter(|double| *double as i128 == integer),
            Number::Float(float) => Some(widen(float)),
            Number::Double(double) => Some(double),
        }
    }
}
