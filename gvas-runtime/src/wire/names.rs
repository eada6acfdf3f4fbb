//! Reads and writes names and object references: as strings, or through the table that is in force.
//!
//! The tree holds the text either way, so nothing above the wire knows of indexes.

use super::carried::{ForNamedTags, State, WritesTags};
use super::naming::{NameTable, Naming, Reference};
use super::{FString, Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use std::collections::HashMap;

/// The engine's own limit. It also bounds how much text a few bytes of index can stand for.
const LONGEST_NAME: usize = 1024;

/// The context of a string that is an `FName`.
#[derive(Clone, Copy)]
pub(crate) struct AsName;

/// The context of a string that refers to an object.
#[derive(Clone, Copy)]
pub(crate) struct AsObject;

/// The context of the first part of a soft object path.
#[derive(Clone, Copy)]
pub(crate) struct AsSoftPath;

/// The context of its later parts, which a path that is one string lacks.
#[derive(Clone, Copy)]
pub(crate) struct AfterSoftPath<C>(pub C);

/// A name table that is in force, with the functions of its [`Naming`].
pub(crate) struct Names {
    /// The unstored names, and then the table's.
    list: Vec<FString>,
    unstored: usize,
    /// The first index of each name. Only a writer fills it.
    indexes: HashMap<FString, usize>,
    /// How long the list was when the table itself was written.
    written: Option<usize>,
    pub tags: State<ForNamedTags>,
    has_numbers: bool,
    soft_paths_are_strings: bool,
    read_name: fn(&mut Reader<'_>) -> Result<(usize, u32)>,
    write_name: fn(usize, u32, &mut Writer<'_>) -> Result<()>,
    read_object: fn(&mut Reader<'_>) -> Result<Reference>,
    write_object: fn(Reference, &mut Writer<'_>) -> Result<()>,
}

impl Names {
    fn new<N: Naming>(table: &NameTable) -> Result<Box<Self>> {
        table.iter().try_for_each(require_a_short_name)?;
        let unstored = N::UNSTORED_NAMES.iter().map(|&name| FString::from(name));
        Ok(Box::new(Self {
            list: unstored.chain(table.iter().cloned()).collect(),
            unstored: N::UNSTORED_NAMES.len(),
            indexes: HashMap::new(),
            written: None,
            tags: Default::default(),
            has_numbers: N::HAS_NUMBERS,
            soft_paths_are_strings: N::SOFT_PATHS_ARE_STRINGS,
            read_name: N::read_name,
            write_name: N::write_name,
            read_object: N::read_object,
            write_object: N::write_object,
        }))
    }

    fn text(&self, index: usize, number: u32) -> Option<FString> {
        let name = self.list.get(index)?;
        Some(number.checked_sub(1).map_or_else(|| name.clone(), |suffix| format!("{name}_{suffix}").into()))
    }

    /// The index and the number of a name, which is appended if it is new.
    fn place_of(&mut self, name: &FString) -> Result<(usize, u32)> {
        if let Some(&index) = self.indexes.get(name) {
            return Ok((index, 0));
        }
        let numbered = split_number(name).filter(|_| self.has_numbers);
        if let Some(place) = numbered.and_then(|(stem, number)| Some((*self.indexes.get(stem)?, number))) {
            return Ok(place);
        }
        require_a_short_name(name)?;
        self.indexes.insert(name.clone(), self.list.len());
        self.list.push(name.clone());
        Ok((self.list.len() - 1, 0))
    }
}

fn require_a_short_name(name: &FString) -> Result<()> {
    match name.len() {
        ..=LONGEST_NAME => Ok(()),
        length => Err(Error::new(
            ErrorKind::Limit,
            format!("a name of {length} bytes exceeds the limit of {LONGEST_NAME}"),
        )),
    }
}

/// `Door_3` is `Door` with the number 4. With a leading zero, the digits are a part of the name.
fn split_number(name: &str) -> Option<(&str, u32)> {
    let (stem, digits) = name.rsplit_once('_')?;
    let suffix = digits.parse::<u32>().ok().filter(|suffix| suffix.to_string() == digits)?;
    Some((stem, suffix.checked_add(1)?))
}

pub fn read_with_names<'a, N: Naming, T>(
    reader: &mut Reader<'a>,
    table: NameTable,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let outer = reader.scope.names.replace(Names::new::<N>(&table)?);
    // The bytes of a tag mean something else under each table.
    let knew_tags = reader.memory.tags.know_tags_by_their_bytes(false);
    let outcome = read(reader);
    reader.memory.tags.know_tags_by_their_bytes(knew_tags);
    reader.scope.names = outer;
    outcome
}

/// Runs `write` a second time if it has added a name after it wrote the table.
pub fn write_with_names<N: Naming>(
    writer: &mut Writer<'_>,
    table: &NameTable,
    mut write: impl FnMut(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    let mut names = Names::new::<N>(table)?;
    names.indexes = names.list.iter().cloned().enumerate().rev().map(|(index, name)| (name, index)).collect();
    let outer = writer.scope.names.replace(names);
    let outer_format = std::mem::replace(&mut writer.tag_format, WritesTags::WITH_INDEXES);
    let start = writer.output.len();
    let mut outcome = write(writer);
    let has_grown = |names: &Names| names.written.is_some_and(|written| written < names.list.len());
    if outcome.is_ok() && writer.scope.names.as_deref().is_some_and(has_grown) {
        writer.output.truncate(start);
        outcome = write(writer);
    }
    writer.tag_format = outer_format;
    writer.scope.names = outer;
    outcome
}

/// The table to write, with every name that has been added to it.
pub fn names_so_far(writer: &mut Writer<'_>) -> NameTable {
    let Some(names) = &mut writer.scope.names else { return NameTable::default() };
    names.written = Some(names.list.len());
    names.list[names.unstored..].to_vec().into()
}

impl Wire<AsName> for FString {
    const MIN_SIZE: usize = 1;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, _: AsName) -> Result<Self> {
        match &reader.scope.names {
            None => Self::read(reader, ()),
            Some(names) => read_index(names.read_name, reader),
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, _: AsName) -> Result<()> {
        let Some(names) = &mut writer.scope.names else { return self.write(writer, ()) };
        let (index, number) = names.place_of(self)?;
        (names.write_name)(index, number, writer)
    }
}

#[inline(never)]
fn read_index(read: fn(&mut Reader<'_>) -> Result<(usize, u32)>, reader: &mut Reader<'_>) -> Result<FString> {
    let start = reader.position();
    let (index, number) = read(reader)?;
    let text = reader.scope.names.as_ref().and_then(|names| names.text(index, number));
    text.ok_or_else(|| Error::new(ErrorKind::Malformed, format!("the table has no name {index}")).at(start))
}

impl Wire<AsObject> for FString {
    const MIN_SIZE: usize = 1;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, _: AsObject) -> Result<Self> {
        match (&reader.scope.names, reader.scope.references) {
            (None, None) => Self::read(reader, ()),
            (_, Some(form)) => (form.read)(reader),
            (Some(names), None) => (names.read_object)(reader).map(Reference::into_text),
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, _: AsObject) -> Result<()> {
        match (&writer.scope.names, writer.scope.references) {
            (None, None) => self.write(writer, ()),
            (_, Some(form)) => (form.write)(self, writer),
            (Some(names), None) => (names.write_object)(Reference::of_text(self), writer),
        }
    }
}

fn is_one_string(names: Option<&Names>) -> bool {
    names.is_some_and(|names| names.soft_paths_are_strings)
}

impl Wire<AsSoftPath> for FString {
    fn read(reader: &mut Reader<'_>, _: AsSoftPath) -> Result<Self> {
        if is_one_string(reader.scope.names.as_deref()) {
            Self::read(reader, ())
        } else {
            Self::read(reader, AsName)
        }
    }

    fn write(&self, writer: &mut Writer<'_>, _: AsSoftPath) -> Result<()> {
        if is_one_string(writer.scope.names.as_deref()) {
            self.write(writer, ())
        } else {
            self.write(writer, AsName)
        }
    }
}

impl<C: Copy> Wire<AfterSoftPath<C>> for FString
where
    Self: Wire<C>,
{
    fn read(reader: &mut Reader<'_>, AfterSoftPath(context): AfterSoftPath<C>) -> Result<Self> {
        if is_one_string(reader.scope.names.as_deref()) {
            Ok(Self::default())
        } else {
            Self::read(reader, context)
        }
    }

    fn write(&self, writer: &mut Writer<'_>, AfterSoftPath(context): AfterSoftPath<C>) -> Result<()> {
        match is_one_string(writer.scope.names.as_deref()) {
            false => self.write(writer, context),
            true if self.is_empty() => Ok(()),
            true => Err(writer.error(ErrorKind::Mismatch, "this game has all of a soft path in `path`")),
        }
    }
}
