//! Values that have no tag in the file. A table or a name gives their type, or else it is guessed.
//!
//! In the tree such a value is an ordinary property, under a tag that is made up for it and never written.

mod guess;
mod tags;

pub(super) use tags::MadeUpTags;

use super::fast::TagId;
use super::list::{TagAt, read_in_window};
use super::own_layout::{self, Side};
use super::tag::{Role, has_inner_tags};
use super::{Array, Kind, Opaque, Property, PropertyType, Tag, Value, ValueContext, ValueLayout};
use crate::error::{Error, ErrorKind, Result};
use crate::version::Versions;
use crate::wire::{FString, Reader, Wire, Writer};

/// The context of a [`Property`] whose value stands in the file with no tag.
///
/// ```
/// use gvas_runtime::pack::Untagged;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{FString, Property, Value, Versions, Wire, wire};
///
/// #[derive(Wire)]
/// struct Setting {
///     name: FString,
///     kind: u8,
///     #[gvas(pass = Untagged::of_type(name, if *kind == 1 { "FloatProperty" } else { "ByteProperty" }))]
///     value: Property,
/// }
///
/// let setting: Setting = wire::from_bytes(b"\x02\0\0\0A\0\x01\0\0\x80\x3F", &Versions::for_release(EngineRelease::V5_4))?;
/// assert_eq!((setting.value.name(), setting.value.value()), ("A", &Value::Float(1.0)));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Untagged<'a> {
    name: &'a FString,
    ty: Type<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Type<'a> {
    Known(&'a str),
    /// The type of an array, and how many elements follow.
    Elements(&'a str, usize),
    OneOf(&'a [&'a str]),
}

impl<'a> Untagged<'a> {
    /// The types to guess among where a value may be anything.
    pub const ANY_TYPE: &'static [&'static str] = guess::ANY_TYPE;

    /// The types to guess among where a value is an array, a set or a map.
    pub const ANY_CONTAINER: &'static [&'static str] = guess::ANY_CONTAINER;

    /// A value of a type that is written as [`PropertyType`] parses it. A struct with no name is a property list.
    pub fn of_type(name: &'a FString, ty: &'a str) -> Self {
        Self { name, ty: Type::Known(ty) }
    }

    /// The elements of an array of the type `ty`, whose count is stated elsewhere.
    pub fn elements(name: &'a FString, ty: &'a str, count: usize) -> Self {
        Self { name, ty: Type::Elements(ty, count) }
    }

    /// A value that takes all the remaining bytes. It gets the first of the types that fills them with a likely value, and
    /// [`Tag::is_inferred`] says so. If there is none, the bytes stay opaque.
    pub fn guessed(name: &'a FString, types: &'a [&'a str]) -> Self {
        Self { name, ty: Type::OneOf(types) }
    }

    /// A property for a value that was not read as one piece, such as a struct whose members a table lists.
    pub fn made_up(name: &FString, ty: &str, value: Value, reader: &mut Reader<'_>) -> Result<Property> {
        let tag = reader.memory.tags.untagged().known(name, ty)?;
        Ok(Property { tag, value })
    }
}

impl Wire<Untagged<'_>> for Property {
    fn read(reader: &mut Reader<'_>, Untagged { name, ty }: Untagged<'_>) -> Result<Self> {
        reader.field(name, |reader| match ty {
            Type::Known(ty) => read_known(reader, name, ty),
            Type::Elements(ty, count) => read_elements(reader, name, ty, count),
            Type::OneOf(types) => guess::read(reader, name, types),
        })
    }

    fn write(&self, writer: &mut Writer<'_>, Untagged { name, ty }: Untagged<'_>) -> Result<()> {
        write(self, writer, ty).map_err(|error| error.in_field(name))
    }
}

impl Property {
    /// Gives a value with no tag another type, under which it has the same bytes.
    pub(crate) fn read_again_as(&mut self, ty: &PropertyType, versions: &Versions) -> Result<()> {
        let (name, wanted) = (self.tag.name.clone(), ty.to_string());
        let mut writer = Writer::new(versions);
        self.write(&mut writer, Untagged::guessed(&name, &[]))?;
        let bytes = writer.into_bytes();
        let read = |reader: &mut Reader<'_>| Self::read(reader, Untagged::of_type(&name, &wanted));
        *self = Reader::new(&bytes, versions).window(bytes.len(), read).map_err(|_| {
            let message = format!("`{name}` has {} bytes, and they are no {}", bytes.len(), ty.summary());
            Error::new(ErrorKind::Mismatch, message)
        })?;
        Ok(())
    }
}

fn read_known(reader: &mut Reader<'_>, name: &FString, ty: &str) -> Result<Property> {
    let tag = reader.memory.tags.untagged().known(name, ty)?;
    if !tag.is_struct_array() || !has_inner_tags(reader.versions()) {
        return Ok(Property { value: Value::read(reader, ValueContext::new(tag.layout))?, tag });
    }
    match Tag::of_inner_tag(name, reader) {
        Some((tag, size)) => read_with_an_inner_tag(reader, tag, size),
        None => {
            Err(reader
                .error(ErrorKind::Malformed, "expected a count, and an inner tag with the array's name"))
        }
    }
}

fn read_with_an_inner_tag(reader: &mut Reader<'_>, tag: Tag, size: usize) -> Result<Property> {
    let tag = reader.memory.tags.untagged().shared(tag);
    reader.window(size, |reader| read_in_window(reader, TagAt { tag, id: TagId::NONE }))
}

fn read_elements(reader: &mut Reader<'_>, name: &FString, ty: &str, count: usize) -> Result<Property> {
    let tag = reader.memory.tags.untagged().known(name, ty)?;
    Ok(Property { value: Array::read_elements(reader, count, ValueContext::new(tag.layout))?.into(), tag })
}

fn write(Property { tag, value }: &Property, writer: &mut Writer<'_>, ty: Type<'_>) -> Result<()> {
    if tag.index() != 0 || tag.role.is_some_and(Role::is_a_part) {
        return Err(writer.error(ErrorKind::Mismatch, "this game stores a value under its name alone"));
    }
    if let Type::Known(ty) | Type::Elements(ty, _) = ty
        && !ty.parse::<PropertyType>()?.agrees_with(&tag.ty)
    {
        return Err(Error::mismatch(ty, &tag.ty));
    }
    match (value, ty) {
        (Value::Array(array), Type::Elements(_, count)) if array.len() == count => {
            array.write_elements(writer, ValueContext::new(super::list::infer::fitted(tag, value)))
        }
        (_, Type::Elements(_, count)) => {
            Err(Error::mismatch(format_args!("{count} elements"), value.kind_name()))
        }
        (Value::Opaque(opaque), _) => Opaque::write(opaque, writer, ()),
        (Value::Nested(_), _) => value.write(writer, ValueContext::new(ValueLayout::of(Kind::Nested))),
        _ if tag.has_an_inner_tag(writer.versions()) => {
            let encoded = Tag::encoded_in(tag, writer)?;
            own_layout::write_value(&encoded, value, writer)
        }
        _ if tag.own_layouts.is_some() => Side::of(tag).write(value, writer),
        _ => value.write(writer, ValueContext::new(super::list::infer::fitted(tag, value))),
    }
}
