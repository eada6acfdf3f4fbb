//! What the code from `#[derive(Wire)]` calls.

pub use super::attempt::read_both_ways;
pub use super::checksum::{Checksum, Stated, read_checked, read_summed, write_checked, write_summed};
pub use super::chunks::{read_other_chunks, require_chunk, write_other_chunks};
pub use super::coding::{read_coded, write_coded};
pub use super::conditions::*;
pub use super::governing::*;
pub use super::heads::{count_of, read_located, write_located};
pub use super::layout::Line;
pub use super::names::{names_so_far, read_with_names, write_with_names};
pub use super::offsets::{
    all_but, distance_to, is_at, is_left, offset, read_ahead, read_from_origin, write_from_origin,
};
pub use super::pieces::require_a_size;
pub use super::reader::Span;
pub use super::references::{read_with_references, write_with_references};
pub use super::sequence::Sequence;
pub use super::trace::{FieldInfo, Level, note};

use super::primitive::Integer;
use super::trace::Subject;
use super::{Floats, Layout, Reader, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::version::Range;
use std::marker::PhantomData;

/// The context of a `bool`: its wire type.
#[derive(Clone, Copy)]
pub struct Repr<I>(PhantomData<I>);

impl<I> Repr<I> {
    pub const NEW: Self = Self(PhantomData);
}

/// The context of an `f32_until` field: whether its gate says four bytes.
#[derive(Clone, Copy)]
pub struct Narrow(pub bool);

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no value for the versions that lack this field",
    label = "gated, but not `Default`",
    note = "add `default = ...`, implement `Default`, or make the field an `Option`"
)]
pub trait GatedDefault {
    fn gated_default() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> GatedDefault for T {
    fn gated_default() -> Self {
        T::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared with its default, so a value lost to a gate would go unnoticed",
    label = "gated, but not `PartialEq`",
    note = "implement `PartialEq`, add `droppable`, or make the field an `Option`"
)]
pub trait GatedEq {
    fn same(&self, other: &Self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: PartialEq> GatedEq for T {
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

/// A size or count whose place is held until its value is known.
#[derive(Clone, Copy)]
pub struct Reserved<I>(usize, PhantomData<I>);

impl<I: Integer> Reserved<I> {
    #[inline]
    pub fn new(writer: &mut Writer<'_>) -> Self {
        let place = writer.position();
        writer.put(&[0; 8][..size_of::<I>()]);
        Self::at(place)
    }

    #[inline]
    pub(crate) fn at(place: usize) -> Self {
        Self(place, PhantomData)
    }

    #[inline]
    pub fn fill(self, writer: &mut Writer<'_>, length: usize) -> Result<()> {
        let mut bytes = [0; 8];
        fit::<I>(writer, length)?.store(&mut bytes);
        writer.patch(self.0, &bytes[..size_of::<I>()]);
        Ok(())
    }
}

#[inline]
fn fit<I: Integer>(writer: &Writer<'_>, length: usize) -> Result<I> {
    I::try_from(length).map_err(|_| too_long(writer, length, std::any::type_name::<I>()))
}

#[cold]
fn too_long(writer: &Writer<'_>, length: usize, integer: &str) -> Error {
    writer.error(ErrorKind::Mismatch, format!("a length of {length} does not fit its `{integer}` prefix"))
}

#[inline]
pub fn read_length<I: Integer>(reader: &mut Reader<'_>) -> Result<usize> {
    let count = read_unsigned::<I>(reader)?;
    reader.note("count", size_of::<I>());
    Ok(count)
}

/// A size, a count or an offset that has a name.
#[inline]
pub fn read_slot<I: Integer>(reader: &mut Reader<'_>, name: &'static str) -> Result<usize> {
    let number = read_unsigned::<I>(reader)?;
    if reader.is_traced() {
        reader.mark_the_last(size_of::<I>(), Subject::Slot(name));
    }
    Ok(number)
}

#[inline(always)]
fn read_unsigned<I: Integer>(reader: &mut Reader<'_>) -> Result<usize> {
    let length: i128 = I::read(reader, ())?.into();
    usize::try_from(length).map_err(|_| bad_length(length).at(reader.position() - size_of::<I>()))
}

#[cold]
pub(crate) fn bad_length(length: i128) -> Error {
    Error::new(ErrorKind::Malformed, format!("{length} is not a valid size or count"))
}

#[inline]
pub fn write_length<I: Integer>(writer: &mut Writer<'_>, length: usize) -> Result<()> {
    fit::<I>(writer, length)?.write(writer, ())
}

#[inline]
pub fn read_magic(reader: &mut Reader<'_>, magic: &[u8]) -> Result<()> {
    let found = reader.take(magic.len())?;
    if found == magic {
        reader.note("magic", magic.len());
        return Ok(());
    }
    let message = format!("expected \"{}\", found \"{}\"", magic.escape_ascii(), found.escape_ascii());
    Err(Error::new(ErrorKind::Malformed, message).at(reader.position() - magic.len()))
}

/// The integer at the start of `bytes`, or zero if there are too few.
#[inline]
pub fn peek<I: Integer>(bytes: &[u8]) -> I {
    I::from_prefix(bytes).unwrap_or_default()
}

#[inline]
pub fn peek_written<I: Integer>(writer: &Writer<'_>, start: usize) -> I {
    peek(writer.written_from(start))
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn framed<S, T>(stream: &mut S, run: impl FnOnce(&mut S) -> Result<T>) -> Result<T> {
    run(stream)
}

#[inline(always)]
pub fn read_with_floats<'a, T>(
    reader: &mut Reader<'a>,
    floats: Floats,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let outer = std::mem::replace(&mut reader.floats, floats);
    let outcome = read(reader);
    reader.floats = outer;
    outcome
}

#[inline]
pub fn write_with_floats<'a>(
    writer: &mut Writer<'a>,
    floats: Floats,
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<()> {
    let outer = std::mem::replace(&mut writer.floats, floats);
    let outcome = write(writer);
    writer.floats = outer;
    outcome
}

#[inline]
pub fn presence_agrees(
    writer: &Writer<'_>,
    is_some: bool,
    condition: bool,
    text: &str,
    module: &str,
) -> Result<()> {
    if is_some == condition { Ok(()) } else { Err(presence_differs(writer, is_some, text, module)) }
}

/// The condition helps whoever wrote it. One of this crate's own would be shown to a player instead.
#[cold]
fn presence_differs(writer: &Writer<'_>, is_some: bool, text: &str, module: &str) -> Error {
    let message = match (is_our_own(module), is_some) {
        (true, true) => "is given, but the values around it say that it is absent".to_owned(),
        (true, false) => "is absent, but the values around it say that it must be given".to_owned(),
        (false, true) => format!("is `Some`, but `{text}` is false"),
        (false, false) => format!("is `None`, but `{text}` is true"),
    };
    writer.error(ErrorKind::Mismatch, message)
}

fn is_our_own(module: &str) -> bool {
    module.starts_with("gvas_runtime::")
}

/// Refuses if anything was written after `end`, where a field that takes every remaining byte ended.
#[inline]
pub fn nothing_follows(writer: &Writer<'_>, end: Option<(usize, &str)>) -> Result<()> {
    match end {
        Some((end, field)) if writer.position() > end => Err(rest_is_followed(writer).in_field(field)),
        _ => Ok(()),
    }
}

#[cold]
pub(super) fn rest_is_followed(writer: &Writer<'_>) -> Error {
    let message = "this ends in a `rest` field, which would take what follows it on reading; \
                   put it last, or bound it with `sized_by`";
    writer.error(ErrorKind::Refused, message)
}

#[cold]
pub fn gate_closed(writer: &Writer<'_>, range: &Range) -> Result<()> {
    Err(writer.error(ErrorKind::Version, range.why_closed(writer.versions())))
}

#[cold]
pub fn gate_open(writer: &Writer<'_>, range: &Range, module: &str) -> Result<()> {
    let state = if is_our_own(module) { "given" } else { "`Some`" };
    Err(writer.error(ErrorKind::Version, format!("must be {state} {}", range.why_open(writer.versions()))))
}

#[cold]
pub fn unknown_tag<I: Integer>(reader: &Reader<'_>, owner: &str, tag: I, module: &str) -> Error {
    let message = match is_our_own(module) {
        true => format!("{} {} is not known in this version", owner.to_lowercase(), tag.into()),
        false => format!("`{owner}` has no variant with tag {} in this version", tag.into()),
    };
    Error::new(ErrorKind::Malformed, message).at(reader.position() - size_of::<I>())
}

#[cold]
pub fn nothing_selected(reader: &Reader<'_>, owner: &str) -> Error {
    reader.error(ErrorKind::Malformed, format!("`{owner}` has no variant for this context"))
}

#[cold]
pub fn wrong_variant(
    writer: &Writer<'_>,
    owner: &str,
    variants: &[&str],
    held: usize,
    chosen: usize,
    module: &str,
) -> Error {
    let spell = |variant: &&str| {
        if is_our_own(module) { (*variant).to_owned() } else { format!("`{owner}::{variant}`") }
    };
    let name = |position: usize| variants.get(position).map(spell);
    let expected = name(chosen).unwrap_or_else(|| "a variant that this context allows".to_owned());
    Error::mismatch(expected, name(held).unwrap_or_default()).at(writer.position())
}

#[cold]
pub(crate) fn too_deep(limits: &Limits) -> Error {
    Error::new(ErrorKind::Limit, format!("nesting exceeds the depth limit of {}", limits.depth))
}

pub const fn layout(module: &'static str, name: &'static str, lines: &'static [Line]) -> Layout {
    Layout { module, name, lines }
}
