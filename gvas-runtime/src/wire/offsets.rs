//! Offsets: where they count from, and the fields that they point at.

use super::primitive::Integer;
use super::support::{read_length, write_length};
use super::{Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

/// Where each element of a field with `extents` lies. Pass it on to the [`Extent`]s that list them.
#[derive(Debug, Default)]
pub struct Extents {
    pub(super) ranges: Vec<Range<usize>>,
    taken: Cell<usize>,
}

/// An offset and a size, each an `I`, in an index of earlier elements. The first one that is given some
/// [`Extents`] stands for the first element, and so on. It holds nothing, so it cannot go stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent<I>(PhantomData<I>);

impl Extents {
    fn next(&self) -> Result<Range<usize>> {
        let position = self.taken.replace(self.taken.get() + 1);
        let too_many =
            || Error::new(ErrorKind::Mismatch, "the index has more entries than there are elements");
        self.ranges.get(position).cloned().ok_or_else(too_many)
    }
}

impl<I: Integer> Wire<&Extents> for Extent<I> {
    const MIN_SIZE: usize = 2 * size_of::<I>();

    fn read(reader: &mut Reader<'_>, extents: &Extents) -> Result<Self> {
        let start = reader.position();
        let real = extents.next().map_err(|error| error.at(start))?;
        let offset = read_length::<I>(reader)?;
        let size = read_length::<I>(reader)?;
        if (offset, size) != (real.start, real.len()) {
            let message = format!(
                "the index says {size} bytes at {offset}, and the element is {} bytes at {}",
                real.len(),
                real.start
            );
            return Err(Error::new(ErrorKind::Malformed, message).at(start));
        }
        Ok(Self(PhantomData))
    }

    fn write(&self, writer: &mut Writer<'_>, extents: &Extents) -> Result<()> {
        let real = extents.next()?;
        write_length::<I>(writer, real.start)?;
        write_length::<I>(writer, real.len())
    }
}

/// Runs `read` with offsets that count from here.
pub fn read_from_origin<'a, T>(
    reader: &mut Reader<'a>,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let start = reader.position();
    let outer = std::mem::replace(&mut reader.scope.base, start);
    let outcome = read(reader);
    reader.scope.base = outer;
    outcome
}

/// Runs `write` with offsets that count from here.
pub fn write_from_origin<'a>(
    writer: &mut Writer<'a>,
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<()> {
    let start = writer.position();
    let outer = std::mem::replace(&mut writer.scope.base, start);
    let outcome = write(writer);
    writer.scope.base = outer;
    outcome
}

/// The offset of the next byte that is written.
pub fn offset(writer: &Writer<'_>) -> usize {
    writer.position() - writer.scope.base
}

pub(super) fn offset_in(reader: &Reader<'_>) -> usize {
    reader.position() - reader.scope.base
}

/// Refuses a field that does not start at the offset which its slot states.
pub fn is_at(reader: &Reader<'_>, stated: usize) -> Result<()> {
    match offset_in(reader) {
        real if real == stated => Ok(()),
        real => Err(reader.error(
            ErrorKind::Malformed,
            format!("its offset is given as {stated}, but it starts at {real}"),
        )),
    }
}

/// How many bytes lie between the reader and a later offset.
pub fn distance_to(reader: &Reader<'_>, stated: usize) -> Result<usize> {
    let here = offset_in(reader);
    let is_behind =
        || reader.error(ErrorKind::Malformed, format!("the offset {stated} points back, from {here}"));
    stated.checked_sub(here).ok_or_else(is_behind)
}

/// How many bytes there are before the last `left`.
pub fn all_but(reader: &Reader<'_>, left: usize) -> Result<usize> {
    reader.rest().len().checked_sub(left).ok_or_else(|| reader.too_short(left))
}

/// Refuses unless a `leaving` field is followed by as many bytes as it leaves. `left` has its end and that number.
pub fn is_left(writer: &Writer<'_>, left: Option<(usize, usize)>) -> Result<()> {
    let Some((end, stated)) = left else { return Ok(()) };
    match writer.position() - end {
        real if real == stated => Ok(()),
        real => {
            Err(writer.error(ErrorKind::Mismatch, format!("it leaves {stated} bytes, but {real} follow it")))
        }
    }
}

/// Reads what lies at a later offset, and comes back.
pub fn read_ahead<'a, T>(
    reader: &mut Reader<'a>,
    offset: usize,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let here = reader.rest();
    reader.take(distance_to(reader, offset)?)?;
    let outcome = read(reader);
    reader.move_to(here);
    outcome
}
