//! Copies of the derived decoder, each reduced to one layout.
//!
//! `Value::read` matches on the layout, builds the value aside and then moves it, which takes longer
//! than decoding an integer does. When it is called with a layout that is a constant, the compiler
//! keeps only that one arm, and builds the value in its place. So the common layouts each get a small
//! function that calls the derived decoder with a constant. There is no second decoder to maintain.

use super::is_on;
use crate::error::Result;
use crate::property::{Entry, Items, Kind, Value, ValueContext, ValueLayout};
use crate::wire::{Reader, Wire};
use std::mem::{forget, replace};

/// Holds a value's place in a list. It owns no memory, and so may be forgotten.
pub(super) const UNREAD: Value = Value::Byte(0);

/// Something to decode whose code is worth copying for each common layout.
pub(super) trait Decoding {
    type Output;

    fn run(self, reader: &mut Reader<'_>, context: ValueContext) -> Result<Self::Output>;
}

/// A function that runs a [`Decoding`] with this layout in place of the context's own.
///
/// As a function of its own the copy is reduced before it is inlined into its caller, which would
/// otherwise take minutes to compile at some levels of optimization.
macro_rules! specialized {
    (|$stated:ident| $layout:expr) => {{
        #[inline]
        fn run<J: $crate::property::fast::specialized::Decoding>(
            job: J,
            reader: &mut Reader<'_>,
            context: ValueContext,
        ) -> Result<J::Output> {
            let $stated = context.layout;
            job.run(reader, context.with_layout($layout))
        }
        run
    }};
    ($layout:expr) => {
        specialized!(|_stated| $layout)
    };
}

pub(super) use specialized;

macro_rules! common_kinds {
    ($($name:ident = $kind:path,)+) => {
        /// The kinds that have a copy of the decoder each.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum CommonKind {
            $($name,)+
        }

        impl CommonKind {
            #[inline]
            pub fn of(kind: Kind) -> Option<Self> {
                match kind {
                    $($kind => Some(Self::$name),)+
                    _ => None,
                }
            }

            /// Runs the copy of a job for this kind.
            #[inline(always)]
            pub fn decode<J: Decoding>(self, job: J, reader: &mut Reader<'_>, context: ValueContext) -> Result<J::Output> {
                match self {
                    $(Self::$name => specialized!(ValueLayout::of($kind))(job, reader, context),)+
                }
            }
        }
    };
}

common_kinds! {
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

/// One value, decoded into a place that holds [`UNREAD`].
pub(super) struct IntoPlace<'a>(pub &'a mut Value);

impl Decoding for IntoPlace<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(self, reader: &mut Reader<'_>, context: ValueContext) -> Result<()> {
        fill(self.0, Value::read(reader, context)?);
        Ok(())
    }
}

/// Overwrites [`UNREAD`] without the call that dropping it would cost.
#[inline(always)]
pub(super) fn fill(place: &mut Value, value: Value) {
    forget(replace(place, value));
}

/// The elements of an array. The layout is that of one element.
struct Elements {
    count: usize,
}

impl Decoding for Elements {
    type Output = Items;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(self, reader: &mut Reader<'_>, context: ValueContext) -> Result<Items> {
        Items::read(reader, (self.count, context))
    }
}

/// `Items::read`, by a specialized copy where there is one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_elements(reader: &mut Reader<'_>, count: usize, element: ValueContext) -> Result<Items> {
    // Short byte arrays are so many that even one more call shows.
    if element.kind() == Kind::Byte && is_on(reader) {
        return Elements { count }.run(reader, element.with_layout(ValueLayout::of(Kind::Byte)));
    }
    read_other_elements(reader, count, element)
}

#[inline(never)]
fn read_other_elements(reader: &mut Reader<'_>, count: usize, element: ValueContext) -> Result<Items> {
    match CommonKind::of(element.kind()) {
        Some(kind) if is_on(reader) => kind.decode(Elements { count }, reader, element),
        _ => Elements { count }.run(reader, element),
    }
}

/// The entries of a map. The layout is that of the map.
struct Entries {
    count: usize,
}

impl Decoding for Entries {
    type Output = Vec<Entry>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(self, reader: &mut Reader<'_>, context: ValueContext) -> Result<Vec<Entry>> {
        Entry::read_many(reader, self.count, context)
    }
}

/// `Entry::read_many`, by a specialized copy for the two maps that large worlds are made of.
#[inline]
pub(crate) fn read_entries(reader: &mut Reader<'_>, count: usize, map: ValueContext) -> Result<Vec<Entry>> {
    let job = Entries { count };
    match map.layout.0 {
        _ if count == 0 || !is_on(reader) => read_any_entries(job, reader, map),
        [_, Kind::List, Kind::List, _] => {
            specialized!(ValueLayout::map_of_lists(Kind::List))(job, reader, map)
        }
        [_, Kind::GUID, Kind::List, _] => {
            specialized!(ValueLayout::map_of_lists(Kind::GUID))(job, reader, map)
        }
        _ => read_any_entries(job, reader, map),
    }
}

#[inline(never)]
fn read_any_entries(job: Entries, reader: &mut Reader<'_>, map: ValueContext) -> Result<Vec<Entry>> {
    job.run(reader, map)
}
