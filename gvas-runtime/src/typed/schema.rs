//! What the derive says about a struct.

use super::read::Members;
use super::write::Output;
use super::{Place, Reading, Rest, Tagged, Writing, binary};
use crate::error::{Error, Result};
use crate::guid::Guid;
use crate::property::{PropertyType, Value};
use crate::version::{Range, Versions};
use crate::wire::{self, Wire};

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no properties to flatten",
    label = "not a struct of properties",
    note = "`flatten` needs a struct with named fields that derives `Tagged`"
)]
pub trait Record: Sized {
    const SCHEMA: &'static Schema;

    fn read_fields(members: &mut Members<'_>) -> Result<Self>;
    fn write_fields(&self, output: &mut Output<'_>);
    /// `None` for a read-only struct.
    fn rest(&self) -> Option<&Rest>;
}

pub struct Schema {
    pub rust_name: &'static str,
    pub type_name: Option<&'static str>,
    pub package: Option<&'static str>,
    pub guid: Guid,
    pub denies_unknown: bool,
    pub keeps_misfits: bool,
    pub fields: &'static [Field],
    /// The structs whose fields bind properties of the same list.
    pub flattened: &'static [&'static Schema],
}

pub struct Field {
    pub name: &'static str,
    /// The name without its suffix; `None` if another field has the same.
    pub stem: Option<&'static str>,
    /// The field's own name, such as `group_id`, which it binds if no property has `name`.
    pub rust_name: Option<&'static str>,
    /// Earlier names of the property.
    pub aliases: &'static [&'static str],
    pub property_type: Option<&'static str>,
    /// The property that names the class of this one's data.
    pub class_in: Option<&'static str>,
    /// The type of a new tag in older saves. The first whose range is open counts.
    pub earlier_types: &'static [(&'static str, &'static Range)],
    pub range: &'static Range,
    pub is_droppable: bool,
    /// Whether another field has the same name, for other versions.
    pub has_a_namesake: bool,
    /// The position of its first cell, and how many it has: one, unless it is a fixed array.
    pub first_cell: usize,
    pub cells: usize,
}

impl Schema {
    pub fn new_type(&self) -> PropertyType {
        match self.type_name {
            Some(name) => PropertyType::of_struct(name, self.package, self.guid),
            None => PropertyType::leaf("StructProperty"),
        }
    }

    /// Whether a field binds this name under all versions. The derive asks this of a struct that is flattened.
    pub const fn always_binds(&self, name: &str) -> bool {
        let (mut fields, mut flattened) = (self.fields, self.flattened);
        while let [first, others @ ..] = fields {
            if !first.range.is_gated() && is_the_same_name(first.name.as_bytes(), name.as_bytes()) {
                return true;
            }
            fields = others;
        }
        while let [first, others @ ..] = flattened {
            if first.always_binds(name) {
                return true;
            }
            flattened = others;
        }
        false
    }

    pub const fn shares_a_name_with(&self, other: &Self) -> bool {
        let (mut fields, mut flattened) = (self.fields, self.flattened);
        while let [first, others @ ..] = fields {
            if !first.range.is_gated() && other.always_binds(first.name) {
                return true;
            }
            fields = others;
        }
        while let [first, others @ ..] = flattened {
            if first.shares_a_name_with(other) {
                return true;
            }
            flattened = others;
        }
        false
    }

    pub(super) fn cells(&self) -> usize {
        self.fields.last().map_or(0, |last| last.first_cell + last.cells)
    }
}

/// The standard library's comparison is no `const fn` in the oldest Rust that is supported.
const fn is_the_same_name(mut one: &[u8], mut other: &[u8]) -> bool {
    while let ([first, rest @ ..], [other_first, other_rest @ ..]) = (one, other) {
        if !first.eq_ignore_ascii_case(other_first) {
            return false;
        }
        (one, other) = (rest, other_rest);
    }
    one.is_empty() && other.is_empty()
}

impl Field {
    #[inline]
    pub(super) fn is_open(&self, versions: &Versions) -> bool {
        self.range.is_open(versions)
    }
}

pub(super) fn in_property(error: Error, name: &str, index: usize) -> Error {
    let error = if index == 0 { error } else { error.in_path(format_args!("#{index}")) };
    error.in_field(crate::property::base_name(name))
}

/// How a field's type and a value turn into each other.
pub struct Converter<T> {
    pub(crate) read: fn(&Value, Place<'_>, &mut Reading<'_>) -> Result<T>,
    pub(crate) write: fn(&T, Place<'_>, &mut Writing<'_>) -> Result<Value>,
    pub(super) new_type: fn() -> Option<PropertyType>,
    pub(super) is_binary: bool,
    pub(super) is_a_struct: bool,
    pub(super) takes_parts: bool,
}

pub fn plain<T: Tagged>() -> Converter<T> {
    Converter {
        is_a_struct: T::IS_A_STRUCT,
        takes_parts: T::TAKES_PARTS,
        ..Converter::of_functions(T::from_value, T::to_value, T::new_type)
    }
}

/// Like [`plain`], but a number of any width is taken, and is written in the width that the save has.
pub fn converting<T: Tagged>() -> Converter<T> {
    Converter::of_functions(
        |value, place, reading| T::from_value(value, Place { converts: true, ..place }, reading),
        |field, place, writing| field.to_value(Place { converts: true, ..place }, writing),
        T::new_type,
    )
}

impl<T> Converter<T> {
    pub fn of_functions(
        read: fn(&Value, Place<'_>, &mut Reading<'_>) -> Result<T>,
        write: fn(&T, Place<'_>, &mut Writing<'_>) -> Result<Value>,
        new_type: fn() -> Option<PropertyType>,
    ) -> Self {
        Self { read, write, new_type, is_binary: false, is_a_struct: false, takes_parts: false }
    }
}

/// Reads the type that a `with` module takes, and hands it to that module.
pub fn read_with<S: Tagged, T>(
    read: fn(S) -> Result<T>,
    value: &Value,
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<T> {
    read(S::from_value(value, place, reading)?)
}

pub fn write_with<S: Tagged>(
    stored: Result<S>,
    place: Place<'_>,
    writing: &mut Writing<'_>,
) -> Result<Value> {
    stored?.to_value(place, writing)
}

pub fn type_with<S: Tagged, T>(_: fn(S) -> Result<T>) -> Option<PropertyType> {
    S::new_type()
}

pub fn binary<T: Wire>() -> Converter<T> {
    Converter {
        read: |value, place, reading| {
            wire::from_bytes(&binary::bytes_of::<T>(value, place, reading.versions)?, reading.versions)
        },
        write: |value, place, writing| {
            binary::value_of::<T>(wire::to_bytes(value, writing.versions)?, place, writing.versions)
        },
        new_type: Vec::<u8>::new_type,
        is_binary: true,
        is_a_struct: false,
        takes_parts: false,
    }
}
