//! The short way through a property whose tag has been met before.
//!
//! Most routes call the derived decoder with a constant form. The compiler makes a copy of it for
//! that form alone, which builds the value in its place in the list; the general one builds it aside
//! and moves it, which takes longer than the decoding.

use super::cache::{Familiar, Found};
use super::member::{bool_in, read_as, read_or_keep, recover};
use super::{Form, Guess, Kind, Property, Slot, Tag, TagCache, Value, infer};
use crate::error::Result;
use crate::wire::{Reader, Wire, push_in_place};
use std::mem::{ManuallyDrop, forget, replace};
use std::ops::Range;

const ENUM: Form = Form::of(Kind::Enum);
/// Holds a value's place in the list. It owns no memory, and so may be forgotten.
const UNREAD: Value = Value::Byte(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Common(Common),
    Bool,
    /// An array without an inner tag.
    Array,
    /// Any other form that the tag states in full.
    Stated,
    /// An old tag's byte array, if it holds numbers.
    Bytes,
    /// A byte with an enum type, if it holds a name.
    NamedByte,
    /// The form must be inferred.
    Inferred,
}

/// The decoder for one form. As a function of its own it is reduced before it joins the list loop,
/// which would otherwise take minutes to compile at some levels of optimization.
macro_rules! decoder {
    ($form:expr) => {
        decoder!(slot => $form)
    };
    ($slot:ident => $form:expr) => {{
        #[inline]
        fn read(place: &mut Value, reader: &mut Reader<'_>, $slot: Slot<'_>) -> Result<()> {
            fill(place, Value::read(reader, Slot { form: $form, ..$slot })?);
            Ok(())
        }
        read
    }};
}

macro_rules! common {
    ($($name:ident = $kind:path,)+) => {
        /// The kinds that have a route each.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Common {
            $($name,)+
        }

        impl Common {
            fn of(kind: Kind) -> Option<Self> {
                match kind {
                    $($kind => Some(Self::$name),)+
                    _ => None,
                }
            }

            #[inline(always)]
            fn read(self, value: &mut Value, reader: &mut Reader<'_>, slot: Slot<'_>) -> Result<()> {
                match self {
                    $(Self::$name => decoder!(Form::of($kind))(value, reader, slot),)+
                }
            }
        }
    };
}

common! {
    List = Kind::List,
    Int = Kind::Int,
    Int64 = Kind::Int64,
    Byte = Kind::Byte,
    Float = Kind::Float,
    Double = Kind::Double,
    Str = Kind::Str,
    Name = Kind::Name,
    Enum = Kind::Enum,
    Object = Kind::Object,
    Guid = Kind::GUID,
    Vector = Kind::VECTOR,
    Rotator = Kind::ROTATOR,
    Quat = Kind::QUAT,
}

impl Route {
    /// The route for a tag, and the form that it reads.
    pub fn of(tag: &Tag) -> (Self, Form) {
        match tag.form.0 {
            _ if tag.encoded.bool_at.is_some() => (Self::Bool, tag.form),
            [Kind::Array, _, Kind::Unknown, _] if !tag.needs_probe && tag.encoded.inner_size_at.is_none() => {
                (Self::Array, tag.form)
            }
            _ if !tag.needs_probe => {
                (Common::of(tag.form.kind()).map_or(Self::Stated, Self::Common), tag.form)
            }
            [Kind::Array, Kind::AnyByte, ..] => (Self::Bytes, Form::BYTES),
            [Kind::AnyByte, ..] => (Self::NamedByte, ENUM),
            _ => (Self::Inferred, tag.form),
        }
    }

    /// Reads the value that fills the window into its place. `None` if it does not suit the route.
    #[inline(always)]
    fn read(
        self,
        reader: &mut Reader<'_>,
        into: &mut Property,
        id: u32,
        cache: &TagCache,
    ) -> Option<Result<()>> {
        let (Property { tag, value }, bytes) = (into, reader.rest());
        let slot = Slot { form: tag.form, cache, place: Guess::inside(id) };
        Some(match self {
            Self::Common(common) => common.read(value, reader, slot),
            Self::Bytes if infer::is_one_byte_each(bytes) => decoder!(Form::BYTES)(value, reader, slot),
            Self::Bytes if infer::is_an_empty_container(bytes, Form::BYTES) => {
                cache.unroute(tag, id);
                decoder!(Form::BYTES)(value, reader, slot)
            }
            Self::NamedByte if infer::is_one_name(bytes) => decoder!(ENUM)(value, reader, slot),
            Self::Bool if bytes.is_empty() => {
                let (input, span) = reader.span();
                fill(value, Value::Bool(bool_in(&input[span.start - tag.encoded.value_at..], tag)));
                Ok(())
            }
            Self::Array => {
                decoder!(slot => Form::of(slot.inner().kind()).inside(Kind::Array))(value, reader, slot)
            }
            Self::Stated => read_as(reader, tag, cache, slot.place).map(|read| fill(value, read)),
            _ => return None,
        })
    }
}

/// Reads a familiar property into the list, and leaves the reader's window on its value. `None` if
/// the property needs the general way after all.
#[inline(always)]
pub(super) fn follow(
    reader: &mut Reader<'_>,
    Familiar { found, route, value }: Familiar,
    cache: &TagCache,
    list: &mut Vec<Property>,
) -> Option<Result<()>> {
    if route == Route::Inferred {
        reader.set_span(value);
        return Some(read_inferred(reader, found, cache, list));
    }
    let id = found.id;
    push_in_place(list, ManuallyDrop::new(Property { tag: found.tag, value: UNREAD }), |list| {
        list.reserve(1)
    });
    reader.set_span(value.clone());
    match route.read(reader, list.last_mut()?, id, cache) {
        Some(Ok(())) if reader.rest().is_empty() => Some(Ok(())),
        outcome => reconsider(reader, value, outcome, id, cache, list),
    }
}

#[inline(never)]
fn read_inferred(
    reader: &mut Reader<'_>,
    found: Found,
    cache: &TagCache,
    list: &mut Vec<Property>,
) -> Result<()> {
    read_or_keep(reader, found, cache).map(|property| list.push(property))
}

#[cold]
#[inline(never)]
fn reconsider(
    reader: &mut Reader<'_>,
    span: Range<usize>,
    outcome: Option<Result<()>>,
    id: u32,
    cache: &TagCache,
    list: &mut Vec<Property>,
) -> Option<Result<()>> {
    let (Property { tag, value }, (input, _)) = (list.pop()?, reader.span());
    let kept = recover(reader, &input[span], outcome?.map(|()| value), Found { tag, id }, cache);
    Some(kept.map(|kept| list.push(kept)))
}

#[inline(always)]
fn fill(place: &mut Value, value: Value) {
    forget(replace(place, value));
}
