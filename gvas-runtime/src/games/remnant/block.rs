//! A block: some objects, their data, and the names that both use.

use crate::games::common::ObjectData;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::{Bool32, Name, NameTable, Naming, Reader, Writer};
use gvas_runtime::{ErrorKind, FString, Fields, Result, Wire};
use std::cell::Cell;

#[derive(Wire, Fields)]
#[gvas(context(omits_the_first_path: bool))]
pub struct Block {
    /// It is 1 in every known file.
    #[gvas(slot(names_at: i64))]
    block_version: i32,
    #[gvas(slot(objects_at: i64), rest, ends_at = objects_at)]
    data: Vec<Data>,
    #[gvas(pass = &Cell::new(omits_the_first_path), assert = objects.len() == data.len())]
    objects: Vec<Object>,
    #[gvas(starts_at = names_at, names = Indexes)]
    names: NameTable,
}

/// Where the path is omitted, it is the file's class. The first object takes that permission out of the cell.
#[derive(Wire, Fields)]
#[gvas(context(may_omit_its_path: &Cell<bool>))]
pub struct Object {
    #[gvas(repr = u8)]
    is_loaded: bool,
    #[gvas(when = !(may_omit_its_path.take() && *is_loaded))]
    path: Option<FString>,
    #[gvas(when = !is_loaded)]
    name: Option<Name>,
    #[gvas(when = !is_loaded)]
    outer: Option<i32>,
}

#[derive(Wire, Fields)]
pub struct Data {
    object: i32,
    #[gvas(slot(size: i32), sized_by = size)]
    properties: OrOpaque<ObjectData>,
    /// Only an actor has these.
    #[gvas(flag = u8)]
    components: Option<Vec<Component>>,
}

#[derive(Wire, Fields)]
pub struct Component {
    name: FString,
    #[gvas(slot(size: i32), sized_by = size, pass = name.as_str(), flatten)]
    content: ComponentContent,
}

#[derive(Wire, Fields)]
#[gvas(context(name: &str))]
pub struct ComponentContent {
    #[gvas(since = EngineRelease::V5_0, when = HOLD_VARIABLES.contains(&name))]
    variables: Option<OrOpaque<Variables>>,
    #[gvas(trailing)]
    properties: Option<OrOpaque<ObjectData>>,
}

/// The components that have variables in place of properties.
pub const HOLD_VARIABLES: [&str; 6] =
    ["GlobalVariables", "Variable", "Variables", "PersistenceKeys", "PersistenceKeys1", "PersistanceKeys1"];

#[derive(Wire, Fields)]
pub struct Variables {
    name: Name,
    #[gvas(magic = b"\0\0\0\0\0\0\0\0")]
    entries: Vec<Variable>,
}

#[derive(Wire, Fields)]
pub struct Variable {
    name: Name,
    #[gvas(flatten)]
    value: VariableValue,
}

#[derive(Wire, Fields)]
#[gvas(tag = u8)]
pub enum VariableValue {
    #[gvas(is = 0)]
    Nothing,
    #[gvas(is = 1)]
    Bool(Bool32),
    #[gvas(is = 2)]
    Int(i32),
    #[gvas(is = 3)]
    Float(f32),
    #[gvas(is = 4)]
    Name(Name),
}

#[derive(Wire)]
pub struct Index {
    bits: u16,
    #[gvas(when = bits & 0x8000 != 0)]
    number: Option<u32>,
}

pub struct Indexes;

impl Naming for Indexes {
    const HAS_NUMBERS: bool = true;
    const SOFT_PATHS_ARE_STRINGS: bool = true;

    fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)> {
        let Index { bits, number } = Index::read(reader, ())?;
        Ok((usize::from(bits & 0x7FFF), number.unwrap_or(0)))
    }

    fn write_name(index: usize, number: u32, writer: &mut Writer<'_>) -> Result<()> {
        let index = i16::try_from(index)
            .map_err(|_| writer.error(ErrorKind::Limit, "a block has room for 32768 names"))?;
        let flag = if number == 0 { 0 } else { 0x8000 };
        Index { bits: index.cast_unsigned() | flag, number: (number != 0).then_some(number) }
            .write(writer, ())
    }
}
