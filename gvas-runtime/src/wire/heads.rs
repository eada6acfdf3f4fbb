//! Heads that hold the offsets of later elements.
//!
//! Such elements have no size: each ends where the next one starts. On writing, a head holds the place of its offset,
//! and its element fills that in.

use super::conditions::{AnyReserved, MaybeReserved};
use super::offsets::{distance_to, is_at, offset};
use super::primitive::Integer;
use super::support::read_slot;
use super::trace::Level;
use super::{Reader, Wire, Writer};
use crate::error::{Error, Result};
use crate::memory;
use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

/// What `located_by` names. Pass it to the [`Offset`] in each head.
#[derive(Default)]
pub struct Offsets {
    stated: RefCell<Vec<usize>>,
    reserved: RefCell<Vec<AnyReserved>>,
}

/// The offset, as an `I`, of the element that belongs to a head. It holds nothing, so it cannot go stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset<I>(PhantomData<I>);

impl<I: Integer> Wire<&Offsets> for Offset<I> {
    const MIN_SIZE: usize = size_of::<I>();

    fn read(reader: &mut Reader<'_>, offsets: &Offsets) -> Result<Self> {
        offsets.stated.borrow_mut().push(read_slot::<I>(reader, "offset")?);
        Ok(Self(PhantomData))
    }

    fn write(&self, writer: &mut Writer<'_>, offsets: &Offsets) -> Result<()> {
        offsets.reserved.borrow_mut().push(AnyReserved::new::<I>(writer));
        Ok(())
    }
}

impl fmt::Debug for Offsets {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Offsets").field(&self.stated.borrow()).finish()
    }
}

/// How many offsets the heads have stated.
pub fn count_of(offsets: &Offsets) -> usize {
    offsets.stated.borrow().len()
}

/// Reads an element at each offset. The last one takes all the remaining bytes.
pub fn read_located<T: Wire<C>, C: Copy>(
    reader: &mut Reader<'_>,
    offsets: &Offsets,
    context_at: impl Fn(usize) -> C,
) -> Result<Vec<T>> {
    let starts = offsets.stated.take();
    let mut items = Vec::new();
    memory::reserve(&mut items, starts.len())?;
    let level = Level::of(reader);
    for (position, &start) in starts.iter().enumerate() {
        level.element(reader, position);
        let read = |reader: &mut Reader<'_>| {
            is_at(reader, start)?;
            let size = starts
                .get(position + 1)
                .map_or(Ok(reader.rest().len()), |&next| distance_to(reader, next))?;
            reader.window(size, |reader| T::read(reader, context_at(position)))
        };
        items.push(reader.nested(read).map_err(|error| error.in_element(position))?);
    }
    level.leave(reader);
    Ok(items)
}

/// Writes each element, and gives its head the offset.
pub fn write_located<T: Wire<C>, C: Copy>(
    items: &[T],
    writer: &mut Writer<'_>,
    offsets: &Offsets,
    context_at: impl Fn(usize) -> C,
) -> Result<()> {
    let places = offsets.reserved.take();
    if places.len() != items.len() {
        return Err(Error::mismatch(
            format_args!("an offset for each of {} elements", items.len()),
            places.len(),
        ));
    }
    for (position, (item, place)) in items.iter().zip(places).enumerate() {
        let write = |writer: &mut Writer<'_>| {
            MaybeReserved(Some(place)).fill(writer, offset(writer))?;
            item.write(writer, context_at(position))
        };
        writer.nested(write).map_err(|error| error.in_element(position))?;
    }
    Ok(())
}
