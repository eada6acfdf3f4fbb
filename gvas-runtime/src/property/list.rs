//! The loop over a property list: tag, value, tag, value, `None`.

use super::member::{read_one, within, write_property};
use super::route::follow;
use super::{Form, Guess, Kind, Opaque, Properties, Property, Slot, TagCache, looks_like_tag};
use crate::error::Result;
use crate::wire::{Reader, Wire, Writer};
use std::ops::Range;

pub(crate) const TERMINATOR: &[u8] = b"\x05\0\0\0None\0";

pub(crate) fn starts_with_a_list(bytes: &[u8]) -> bool {
    bytes.starts_with(TERMINATOR) || looks_like_tag(bytes)
}

#[inline(always)]
pub(super) fn ends_here(input: &[u8], span: &Range<usize>) -> bool {
    // One word settles it for nearly every tag.
    input[span.start..].starts_with(&TERMINATOR[..8])
        && span.end - span.start > 8
        && input[span.start + 8] == 0
}

impl Wire for Properties {
    const MIN_SIZE: usize = TERMINATOR.len();

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        TagCache::of(reader, |reader, cache| Self::read(reader, Slot::new(Form::of(Kind::List), cache)))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.write(writer, Slot::new(Form::of(Kind::List), &TagCache::default()))
    }
}

impl Wire<Slot<'_>> for Properties {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, slot: Slot<'_>) -> Result<Self> {
        let items = reader.nested(|reader| read_list(reader, slot.cache, slot.place))?;
        Ok(Self { items, tail: None })
    }

    fn write(&self, writer: &mut Writer<'_>, Slot { cache, .. }: Slot<'_>) -> Result<()> {
        writer.nested(|writer| {
            let mut items = self.items.iter();
            items.try_for_each(|property| {
                write_property(property, writer, cache).map_err(|error| within(error, &property.tag))
            })
        })?;
        writer.put(TERMINATOR);
        match &self.tail {
            None => Ok(()),
            Some(tail) => Opaque::write(tail, writer, ()),
        }
    }
}

#[inline(never)]
fn read_list(reader: &mut Reader<'_>, cache: &TagCache, place: Guess) -> Result<Box<[Property]>> {
    let (mut list, mut guess) = (cache.room.open(place), place);
    let (input, mut span) = reader.span();
    while !ends_here(input, &span) {
        if let Some(familiar) = cache.familiar(input, span.clone(), guess) {
            let next = (familiar.value.end, familiar.found.next_sibling());
            if let Some(outcome) = follow(reader, familiar, cache, &mut list) {
                (span.start, guess) = next;
                outcome.inspect_err(|_| reader.set_span(span.clone()))?;
                continue;
            }
        }
        reader.set_span(span.clone());
        guess = read_unfamiliar(reader, cache, guess, &mut list)?;
        span.start = reader.index();
    }
    reader.set_span(span.start + TERMINATOR.len()..span.end);
    Ok(cache.room.close(place, list))
}

#[inline(never)]
fn read_unfamiliar(
    reader: &mut Reader<'_>,
    cache: &TagCache,
    guess: Guess,
    list: &mut Vec<Property>,
) -> Result<Guess> {
    let found = cache.tag(reader, guess)?;
    let next = found.next_sibling();
    list.push(read_one(reader, found, cache)?);
    Ok(next)
}
