//! Stands between serde_json and whatever reads from it, and does two things on the way.
//!
//! It bounds the nesting by the caller's limit, since serde_json's own is fixed at 128. And it hands
//! on `3.0` as `3`, since some tools write every number with a point.

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use std::fmt;

/// A deserializer, or any of the helpers that pass between it and its visitor.
pub(super) struct Adapter<T> {
    inner: T,
    levels: Levels,
}

/// How many more arrays and objects may be opened.
#[derive(Clone, Copy)]
pub(super) struct Levels(pub usize);

impl Levels {
    #[inline]
    pub fn around<T>(self, inner: T) -> Adapter<T> {
        Adapter { inner, levels: self }
    }

    #[inline]
    fn below<E: de::Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom("the JSON is nested too deeply"))
    }
}

macro_rules! forward_to_deserializer {
    ($($method:ident($($argument:ident: $ty:ty),*))+) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $ty,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* self.levels.around(visitor))
        }
    )+};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Adapter<D> {
    type Error = D::Error;

    forward_to_deserializer! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_f32()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_f64()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_identifier() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    // What serde_json skips by itself would not be counted.
    serde::forward_to_deserialize_any!(ignored_any);
}

macro_rules! forward_to_visitor {
    ($($method:ident($($argument:ident: $ty:ty)?))+) => {$(
        #[inline]
        fn $method<E: de::Error>(self, $($argument: $ty)?) -> Result<V::Value, E> {
            self.inner.$method($($argument)?)
        }
    )+};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Adapter<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(out)
    }

    forward_to_visitor! {
        visit_bool(value: bool) visit_i64(value: i64) visit_u64(value: u64) visit_str(value: &str)
        visit_borrowed_str(value: &'de str) visit_none() visit_unit()
    }

    #[inline]
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<V::Value, E> {
        // Only integers of up to 32 bits need this. Comparing the bits keeps -0.0 a float.
        let whole = number as i64;
        let is_whole = (whole as f64).to_bits() == number.to_bits();
        match u32::try_from(whole) {
            Ok(unsigned) if is_whole => self.inner.visit_u64(unsigned.into()),
            _ if is_whole && i32::try_from(whole).is_ok() => self.inner.visit_i64(whole),
            _ => self.inner.visit_f64(number),
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.levels.around(value))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.levels.around(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(self.levels.below()?.around(elements))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.levels.below()?.around(object))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.levels.around(variant))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Adapter<S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.levels.around(deserializer))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Adapter<A> {
    type Error = A::Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.levels.around(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Adapter<A> {
    type Error = A::Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(seed)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.levels.around(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Adapter<A> {
    type Error = A::Error;
    type Variant = Adapter<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(seed)?;
        Ok((name, self.levels.around(content)))
    }
}

/// A variant that holds anything is an object with one key, and so one level deeper.
impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Adapter<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.levels.below()?.around(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, self.levels.below()?.around(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(fields, self.levels.below()?.around(visitor))
    }
}
