//! The short way through a property whose tag has been met before.
//!
//! Each route calls the derived decoder with a constant form. The compiler makes a copy of it for
//! that form alone, which builds the value in its place in the list; the general one builds it aside
//! and moves it, which takes longer than the decoding.

use super::cache::{Familiar, Found};
use super::member::{bool_in, read_as, read_or_keep, recover};
use super::{Form, Guess, Kind, Property, Slot, Tag, TagCache, Value, infer};
use crate::error::Result;
use crate::structs::NativeKind;
use crate::wire::{Reader, Wire, push_in_place};
use std::mem::{ManuallyDrop, forget, replace};
use std::ops::Range;

const VECTOR: Kind = Kind::native(NativeKind::Vector);
const ROTATOR: Kind = Kind::native(NativeKind::Rotator);
const QUAT: Kind = Kind::native(NativeKind::Quat);
/// Holds a value's place in the list. It owns no memory, and so may be forgotten.
const UNREAD: Value = Value::Byte(0);
const ENUM: Form = Form::of(Kind::Enum);

macro_rules! routes {
    ($($route:ident = $kind:path,)+) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Route {
            $($route,)+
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

        impl Route {
            fn of_stated(form: Form) -> Self {
                match form.kind() {
                    $($kind => Self::$route,)+
                    _ => Self::Stated,
                }
            }

            /// Reads the value that fills the window into its place. `None` if it does not suit the route.
            #[inline(always)]
            fn read(self, reader: &mut Reader<'_>, into: &mut Property, id: u32, cache: &TagCache) -> Option<Result<()>> {
                let Property { tag, value } = into;
                let slot = Slot { form: Form::UNKNOWN, cache, place: Guess::inside(id) };
                Some(match self {
                    $(Self::$route => read_into(value, reader, Slot { form: Form::of($kind), ..slot }),)+
                    Self::Bytes if infer::is_one_byte_each(reader.rest()) => read_into(value, reader, Slot { form: Form::BYTES, ..slot }),
                    Self::Bytes if infer::is_an_empty_container(reader.rest(), Form::BYTES) => {
                        cache.unroute(tag, id);
                        read_into(value, reader, Slot { form: Form::BYTES, ..slot })
                    }
                    Self::NamedByte if infer::is_one_name(reader.rest()) => read_into(value, reader, Slot { form: ENUM, ..slot }),
                    Self::Bool if reader.rest().is_empty() => {
                        let (input, span) = reader.span();
                        fill(value, Value::Bool(bool_in(&input[span.start - tag.encoded.value_at..], tag)));
                        Ok(())
                    }
                    Self::Array => read_into(value, reader, Slot { form: Form::of(tag.form.0[1]).inside(Kind::Array), ..slot }),
                    Self::Stated => read_as(reader, tag, slot.cache, slot.place).map(|read| fill(value, read)),
                    _ => return None,
                })
            }
        }
    };
}

routes! {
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
    Vector = VECTOR,
    Rotator = ROTATOR,
    Quat = QUAT,
}

impl Route {
    /// The route for a tag, and the form that it reads.
    pub fn of(tag: &Tag) -> (Self, Form) {
        match tag.form.0 {
            _ if tag.encoded.bool_at.is_some() => (Self::Bool, tag.form),
            [Kind::Array, _, Kind::Unknown, _] if !tag.needs_probe && tag.encoded.inner_size_at.is_none() => {
                (Self::Array, tag.form)
            }
            _ if !tag.needs_probe => (Self::of_stated(tag.form), tag.form),
            [Kind::Array, Kind::AnyByte, ..] => (Self::Bytes, Form::BYTES),
            [Kind::AnyByte, ..] => (Self::NamedByte, ENUM),
            _ => (Self::Inferred, tag.form),
        }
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

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_into(place: &mut Value, reader: &mut Reader<'_>, slot: Slot<'_>) -> Result<()> {
    fill(place, Value::read(reader, slot)?);
    Ok(())
}

#[inline(always)]
fn fill(place: &mut Value, value: Value) {
    forget(replace(place, value));
}
