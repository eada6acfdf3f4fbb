//! Vectors, arrays and boxes. Only through these can a layout recurse, so they count the depth.

use super::offsets::{offset, offset_in};
use super::primitive::Integer;
use super::support::{read_length, rest_is_followed, write_length};
use super::trace::Level;
use super::{Extents, Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::memory;
use crate::version::Versions;
use std::mem::ManuallyDrop;

/// A count is only a claim, so no more than this is set aside before the elements prove it.
const TRUSTED_BYTES: usize = 2 << 20;

#[inline]
pub(super) fn check_count(reader: &Reader<'_>, count: usize, min_size: usize) -> Result<()> {
    // An element of no width is charged one byte, or any count of them would fit.
    let needed = count.saturating_mul(min_size.max(1));
    if needed > reader.rest().len() {
        return Err(reader.too_short(needed));
    }
    if count > reader.limits().elements {
        let limit = reader.limits().elements;
        return Err(reader.error(ErrorKind::Limit, format!("{count} elements exceed the limit of {limit}")));
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_each<T: Wire<C>, C: Copy>(
    reader: &mut Reader<'_>,
    count: usize,
    context: C,
) -> Result<Vec<T>> {
    read_varied(
        reader,
        count,
        #[inline(always)]
        |_| context,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_varied<T: Wire<C>, C: Copy>(
    reader: &mut Reader<'_>,
    count: usize,
    context_at: impl Fn(usize) -> C,
) -> Result<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    check_count(reader, count, T::MIN_SIZE)?;
    reader.nested(
        #[inline(always)]
        |reader| {
            let mut items = Vec::with_capacity(count.min(TRUSTED_BYTES / size_of::<T>().max(1) + 1));
            let level = Level::of(reader);
            for position in 0..count {
                level.element(reader, position);
                if items.len() == items.capacity() {
                    grow(&mut items, position.min(count - position), reader)?;
                }
                match T::read(reader, context_at(position)) {
                    Ok(item) => push_in_place(&mut items, ManuallyDrop::new(item), |_| {}),
                    Err(error) => return Err(error.in_element(position)),
                }
            }
            level.leave(reader);
            Ok(items)
        },
    )
}

/// Makes room for more elements, and requires as much again for what they will hold.
#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize, reader: &Reader<'_>) -> Result<()> {
    let held = (more * size_of::<T>()).min(reader.rest().len());
    memory::reserve(items, more)
        .and_then(|()| memory::require_room(held))
        .map_err(|error| error.at(reader.position()))
}

/// Pushes an item, after `grow` has made room if there was none. An item that a panic would have to
/// drop must lie in memory and be copied from there; this one can go straight into its place.
#[inline(always)]
pub(crate) fn push_in_place<T>(items: &mut Vec<T>, item: ManuallyDrop<T>, grow: impl FnOnce(&mut Vec<T>)) {
    if items.len() == items.capacity() {
        grow(items);
    }
    items.extend(std::iter::once(item).map(|item| ManuallyDrop::into_inner(item)));
}

pub(super) fn read_to_end<T: Wire<C>, C: Copy>(reader: &mut Reader<'_>, context: C) -> Result<Vec<T>> {
    read_until_the_end(reader, |reader| T::read(reader, context))
}

fn read_until_the_end<T>(
    reader: &mut Reader<'_>,
    mut read: impl FnMut(&mut Reader<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let level = Level::of(reader);
    while !reader.rest().is_empty() {
        level.element(reader, items.len());
        let start = reader.position();
        items.push(reader.nested(&mut read).map_err(|error| error.in_element(items.len()))?);
        if reader.position() == start || items.len() > reader.limits().elements {
            return Err(reader
                .error(ErrorKind::Limit, "the elements have no width, or exceed the limit on their number"));
        }
    }
    level.leave(reader);
    Ok(items)
}

#[inline]
pub(super) fn read_array<T: Wire<C>, C: Copy, const N: usize>(
    reader: &mut Reader<'_>,
    context: C,
) -> Result<[T; N]> {
    let level = Level::of(reader);
    let items = reader.nested(|reader| {
        let read = |position| {
            level.element(reader, position);
            T::read(reader, context).map_err(|error| error.in_element(position))
        };
        (0..N).map(read).collect::<Result<Vec<T>>>()
    })?;
    level.leave(reader);
    items.try_into().map_err(|_| reader.error(ErrorKind::Malformed, "an array has the wrong length"))
}

#[inline]
pub(super) fn write_each<T: Wire<C>, C: Copy>(
    items: &[T],
    writer: &mut Writer<'_>,
    context: C,
) -> Result<()> {
    write_varied(items, writer, |_| context)
}

#[inline]
fn write_varied<T: Wire<C>, C: Copy>(
    items: &[T],
    writer: &mut Writer<'_>,
    context_at: impl Fn(usize) -> C,
) -> Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writer.nested(|writer| {
        let followed = &items[..items.len().saturating_sub(1)];
        if let Some(position) =
            (0..followed.len()).find(|&at| followed[at].takes_the_rest(writer.versions(), context_at(at)))
        {
            return Err(rest_is_followed(writer).in_element(position));
        }
        let mut items = items.iter().enumerate();
        items.try_for_each(|(position, item)| {
            item.write(writer, context_at(position)).map_err(|error| error.in_element(position))
        })
    })
}

#[cold]
fn no_width(writer: &Writer<'_>) -> Error {
    let message = "the elements take no bytes under these versions, so they could not be read back";
    writer.error(ErrorKind::Version, message)
}

/// A field whose length comes from `count`, `counted_by` or `rest`.
#[doc(hidden)]
#[diagnostic::on_unimplemented(message = "`{Self}` is not a sequence of elements that have a wire layout")]
pub trait Sequence<C: Copy>: From<Vec<Self::Item>> + AsRef<[Self::Item]> {
    type Item: Wire<C>;

    #[inline]
    fn read_counted(reader: &mut Reader<'_>, count: usize, context: C) -> Result<Self> {
        Self::Item::read_many(reader, count, context).map(Self::from)
    }

    #[inline]
    fn read_prefixed<I: Integer>(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        let count = read_length::<I>(reader)?;
        Self::read_counted(reader, count, context)
    }

    fn read_rest(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        Self::Item::read_rest(reader, context).map(Self::from)
    }

    #[inline]
    fn write_items(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        let start = writer.position();
        Self::Item::write_many(self.as_ref(), writer, context)?;
        // A reader takes a count only if there is a byte for each element.
        if writer.position() - start < self.as_ref().len() {
            return Err(no_width(writer));
        }
        Ok(())
    }

    fn read_varied(reader: &mut Reader<'_>, count: usize, context_at: impl Fn(usize) -> C) -> Result<Self> {
        read_varied(reader, count, context_at).map(Self::from)
    }

    fn read_on_all_cores(
        reader: &mut Reader<'_>,
        count: usize,
        context_at: impl Fn(usize) -> C + Sync,
    ) -> Result<Self>
    where
        Self::Item: Send,
    {
        super::pieces::read_on_all_cores(reader, count, context_at).map(Self::from)
    }

    fn write_varied(&self, writer: &mut Writer<'_>, context_at: impl Fn(usize) -> C) -> Result<()> {
        let start = writer.position();
        write_varied(self.as_ref(), writer, context_at)?;
        if writer.position() - start < self.as_ref().len() { Err(no_width(writer)) } else { Ok(()) }
    }

    fn read_rest_with_extents(reader: &mut Reader<'_>, context: C, extents: &mut Extents) -> Result<Self> {
        let read = |reader: &mut Reader<'_>| {
            let start = offset_in(reader);
            let item = Self::Item::read(reader, context)?;
            extents.ranges.push(start..offset_in(reader));
            Ok(item)
        };
        read_until_the_end(reader, read).map(Self::from)
    }

    fn write_with_extents(&self, writer: &mut Writer<'_>, context: C, extents: &mut Extents) -> Result<()> {
        for (position, item) in self.as_ref().iter().enumerate() {
            let start = offset(writer);
            if position + 1 < self.as_ref().len() && item.takes_the_rest(writer.versions(), context) {
                return Err(rest_is_followed(writer).in_element(position));
            }
            writer
                .nested(|writer| item.write(writer, context))
                .map_err(|error| error.in_element(position))?;
            if offset(writer) == start {
                return Err(no_width(writer));
            }
            extents.ranges.push(start..offset(writer));
        }
        Ok(())
    }

    #[inline]
    fn ends_in_the_rest(&self, versions: &Versions, context: C) -> bool {
        self.as_ref().last().is_some_and(|last| last.takes_the_rest(versions, context))
    }

    #[inline]
    fn write_prefixed<I: Integer>(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        write_length::<I>(writer, self.as_ref().len())?;
        self.write_items(writer, context)
    }
}

macro_rules! counted_by_i32 {
    ($($sequence:ty),+) => {$(
        impl<T: Wire<C>, C: Copy> Sequence<C> for $sequence {
            type Item = T;
        }

        impl<T: Wire<C>, C: Copy> Wire<C> for $sequence {
            const MIN_SIZE: usize = 4;

            #[inline]
            fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
                Self::read_prefixed::<i32>(reader, context)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
                self.write_prefixed::<i32>(writer, context)
            }

            #[inline]
            fn takes_the_rest(&self, versions: &Versions, context: C) -> bool {
                self.ends_in_the_rest(versions, context)
            }
        }
    )+};
}

counted_by_i32!(Vec<T>, Box<[T]>);

impl<T: Wire<C>, C: Copy, const N: usize> Wire<C> for [T; N] {
    const MIN_SIZE: usize = N * T::MIN_SIZE;

    #[inline]
    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        T::read_array(reader, context)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        T::write_array(self, writer, context)
    }

    #[inline]
    fn takes_the_rest(&self, versions: &Versions, context: C) -> bool {
        self.last().is_some_and(|last| last.takes_the_rest(versions, context))
    }
}

impl<T: Wire<C>, C: Copy> Wire<C> for Box<T> {
    // Boxed values are large, and inlining them would swell the frame of a recursive caller.
    #[inline(never)]
    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        reader.nested(|reader| T::read(reader, context).map(Box::new))
    }

    #[inline(never)]
    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        writer.nested(|writer| T::write(self, writer, context))
    }

    fn takes_the_rest(&self, versions: &Versions, context: C) -> bool {
        T::takes_the_rest(self, versions, context)
    }
}
