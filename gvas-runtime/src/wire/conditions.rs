//! What the derive calls for assertions, computed lengths, biased slots and conversions.

use super::primitive::Integer;
use super::support::{Reserved, bad_length};
use super::{Reader, Writer};
use crate::error::{Error, ErrorKind, Result};
use std::fmt::Display;

pub fn holds(condition: bool, text: &str, offset: usize) -> Result<()> {
    if condition {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::Malformed, format!("`{text}` does not hold")).at(offset))
    }
}

/// The value of a `len` expression, which may be of any integer type.
pub fn length<N: TryInto<usize> + Copy + Display>(number: N, offset: usize) -> Result<usize> {
    let invalid = |_| Error::new(ErrorKind::Malformed, format!("{number} is not a valid count")).at(offset);
    number.try_into().map_err(invalid)
}

pub fn has_length<N: TryInto<usize> + Copy + Display>(
    writer: &Writer<'_>,
    held: usize,
    stated: N,
    text: &str,
) -> Result<()> {
    if length(stated, writer.position())? == held {
        return Ok(());
    }
    Err(writer.error(ErrorKind::Mismatch, format!("has {held} elements, but `{text}` is {stated}")))
}

/// The measure of a field, from the number in its slot.
pub fn biased(reader: &Reader<'_>, slot: usize, bias: i128) -> Result<usize> {
    let measure = slot as i128 + bias;
    usize::try_from(measure).map_err(|_| bad_length(measure).at(reader.position()))
}

/// The number for a slot, from the measure of its field.
pub fn unbiased(writer: &Writer<'_>, measure: usize, bias: i128) -> Result<usize> {
    let slot = measure as i128 - bias;
    usize::try_from(slot).map_err(|_| bad_length(slot).at(writer.position()))
}

pub fn require_as_many(count: usize, heads: usize, name: &str, offset: usize) -> Result<()> {
    if count == heads {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Malformed, format!("has {count} elements, but there are {heads} in `{name}`"))
        .at(offset))
}

/// A [`Reserved`] whose width the versions choose.
#[derive(Clone, Copy)]
pub struct AnyReserved {
    place: usize,
    fill: fn(usize, &mut Writer<'_>, usize) -> Result<()>,
}

impl AnyReserved {
    pub fn new<I: Integer>(writer: &mut Writer<'_>) -> Self {
        let place = writer.position();
        Reserved::<I>::new(writer);
        Self { place, fill: |place, writer, length| Reserved::<I>::at(place).fill(writer, length) }
    }
}

/// A slot that has a condition or a gate.
#[derive(Clone, Copy)]
pub struct MaybeReserved(pub Option<AnyReserved>);

impl MaybeReserved {
    pub fn fill(self, writer: &mut Writer<'_>, length: usize) -> Result<()> {
        match self.0 {
            Some(slot) => (slot.fill)(slot.place, writer, length),
            None if length == 0 => Ok(()),
            None => {
                Err(writer.error(ErrorKind::Mismatch, "is not empty, but the condition of its slot is false"))
            }
        }
    }
}

/// A `trailing` field would be read back as absent if it wrote nothing, or another size than the one that it states.
pub fn is_seen_as_trailing(writer: &Writer<'_>, start: usize, size: Option<usize>) -> Result<()> {
    let takes = match writer.position() - start {
        0 => "no".to_owned(),
        written if size.is_some_and(|size| size != written) => written.to_string(),
        _ => return Ok(()),
    };
    Err(writer.error(
        ErrorKind::Mismatch,
        format!("takes {takes} bytes, so it would be read back as absent; leave it out"),
    ))
}

pub fn converted<F, T: TryFrom<F, Error: Display>>(from: F) -> Result<T> {
    T::try_from(from).map_err(|cause| Error::new(ErrorKind::Mismatch, cause.to_string()))
}

pub fn read_converted<'a, F, T: TryFrom<F, Error: Display>>(
    reader: &mut Reader<'a>,
    read: impl FnOnce(&mut Reader<'a>) -> Result<F>,
) -> Result<T> {
    let start = reader.position();
    converted(read(reader)?).map_err(|error| error.at(start))
}
