//! The creatures that sleep while no player is near. This part is empty in every known file, so it follows a description.

use super::object::{Head, Object};
use super::world::WorldVersion;
use gvas_runtime::structs::Vector;
use gvas_runtime::wire::{NameTable, Naming, Reader, Writer};
use gvas_runtime::{FString, Fields, Result, Wire};

#[derive(Wire, Fields)]
pub struct Hibernation {
    #[gvas(since = WorldVersion::LongerHibernation)]
    unknown: Option<[u8; 16]>,
    #[gvas(trailing)]
    content: Option<Sleepers>,
}

#[derive(Wire, Fields)]
pub struct Sleepers {
    unknown: [u8; 8],
    classes: Vec<FString>,
    indexes: Vec<i32>,
    sleepers: Vec<Sleeper>,
}

#[derive(Wire, Fields)]
pub struct Sleeper {
    position: Vector,
    unknown: [u8; 5],
    #[gvas(slot(tables_size: i32), within = tables_size)]
    tables_version: i32,
    #[gvas(within = tables_size, names = FromZero)]
    names: NameTable,
    #[gvas(within = tables_size)]
    zones: Vec<FString>,
    #[gvas(slot(size: i32), sized_by = size, flatten)]
    objects: SleeperObjects,
    unknown_number: [u8; 4],
    class_index: i32,
}

#[derive(Wire, Fields)]
#[gvas(origin)]
pub struct SleeperObjects {
    #[gvas(pass = &starts)]
    heads: Vec<Head<FString>>,
    #[gvas(parallel_to = heads, pass = (), located_by = starts)]
    objects: Vec<Object>,
}

/// A name is a bare index into the sleeper's own table.
pub struct FromZero;

impl Naming for FromZero {
    fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)> {
        Ok((u32::read(reader, ())? as usize, 0))
    }

    fn write_name(index: usize, _: u32, writer: &mut Writer<'_>) -> Result<()> {
        (index as u32).write(writer, ())
    }
}
