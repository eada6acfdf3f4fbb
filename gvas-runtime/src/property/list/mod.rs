//! The loop over a property list: tag, value, tag, value, and then the name `None`.
//!
//! The loop is written by hand, because each value's size bounds it and a value that cannot be decoded
//! must be kept. [`fast`] gives the same results sooner, and is used unless a test turns it off.
//!
//! To follow the plain loop, read past every call into `fast`, and every `Prediction` and `TagId`.
//! They only pass hints along, and with the fast path off they change nothing.

mod by_values;
pub(crate) mod infer;
mod read;
mod shallow;
mod skip;
mod traced;
mod write;

pub(super) use by_values::{LIKELY_DATES, could_be_floats};
pub(crate) use read::{TagAt, read_property};
pub(super) use read::{read_in_window, read_value, recover};
pub(crate) use shallow::{LargeProperty, read_shallowly};
pub(crate) use skip::{Probe, skip, skip_head};
pub(crate) use write::write_property;

// A tool that steps over properties asks for the next tag here, and need not know how that is found.
pub(crate) use super::fast::{Prediction, find_tag};

use super::fast;
use super::members::Members;
use super::{Kind, Opaque, Properties, Property, ValueContext, ValueLayout, looks_like_tag};
use crate::error::Result;
use crate::wire::{AsName, FString, Reader, Wire, Writer};

/// The name `None`, which stands where the next tag would.
pub(crate) const TERMINATOR: &[u8] = b"\x05\0\0\0None\0";

const NONE: &str = "None";

/// [`starts_with_a_list`], also where names are indexes.
pub(super) fn is_at_a_list(reader: &mut Reader<'_>) -> bool {
    let bytes = reader.rest();
    if reader.scope.names.is_none() {
        return starts_with_a_list(bytes);
    }
    let is_there = take_terminator(reader) || TagAt::decode(reader).is_ok();
    reader.move_to(bytes);
    is_there
}

pub(crate) fn starts_with_a_list(bytes: &[u8]) -> bool {
    bytes.starts_with(TERMINATOR) || looks_like_tag(bytes)
}

/// Consumes the terminator if it comes next, and returns whether it did.
pub(crate) fn take_terminator(reader: &mut Reader<'_>) -> bool {
    if reader.scope.names.is_some() {
        let bytes = reader.rest();
        let is_there = FString::read(reader, AsName).is_ok_and(|name| name == NONE);
        if !is_there {
            reader.move_to(bytes);
        }
        return is_there;
    }
    let Some(after) = reader.rest().strip_prefix(TERMINATOR) else { return false };
    reader.move_to(after);
    true
}

#[inline(never)]
fn read_list(reader: &mut Reader<'_>, prediction: Prediction) -> Result<Box<[Property]>> {
    if reader.is_traced() {
        return traced::read_list(reader, prediction);
    }
    if fast::is_on(reader) { fast::read_list(reader, prediction) } else { read_list_plainly(reader) }
}

#[inline(never)]
fn read_list_plainly(reader: &mut Reader<'_>) -> Result<Box<[Property]>> {
    let mut list = Vec::new();
    while !take_terminator(reader) {
        let found = TagAt::decode(reader)?;
        list.push(read_property(reader, found)?);
    }
    Ok(list.into())
}

/// A list inside a value.
impl Wire<ValueContext> for Properties {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, context: ValueContext) -> Result<Self> {
        let items = reader.nested(|reader| read_list(reader, context.prediction))?;
        Ok(Self { items: Members::Own(items), tail: None })
    }

    fn write(&self, writer: &mut Writer<'_>, _: ValueContext) -> Result<()> {
        writer.nested(|writer| {
            for property in self {
                write_property(property, writer).map_err(|error| property.tag.locate(error))?;
            }
            Ok(())
        })?;
        match writer.scope.names {
            None => writer.put(TERMINATOR),
            Some(_) => FString::from(NONE).write(writer, AsName)?,
        }
        match &self.tail {
            None => Ok(()),
            Some(tail) => Opaque::write(tail, writer, ()),
        }
    }
}

/// A list on its own: the top of a save, or a field of a derived struct.
impl Wire for Properties {
    // The terminator may be an index.
    const MIN_SIZE: usize = 1;

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        let mut list = Self::read(reader, ValueContext::new(ValueLayout::of(Kind::List)))?;
        list.share();
        Ok(list)
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.write(writer, ValueContext::new(ValueLayout::of(Kind::List)))
    }
}
