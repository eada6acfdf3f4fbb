//! A world of Survival Evolved. Its names are indexes into a table, which stands between the heads and the data.

use super::hibernation::Hibernation;
use super::object::{Head, Object};
use super::values::Reference;
use crate::games::common::is_a_name;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::wire::{Name, NameTable, Naming, Reader, Writer};
use gvas_runtime::{CustomVersion, FString, Fields, Result, Wire};

/// The game has no names for these versions, and no GUID.
#[derive(CustomVersion)]
#[gvas(guid = "a2c00000-00000000-00000000-00000002", name = "ARK world version", complete)]
pub enum WorldVersion {
    #[gvas(unverified)]
    NamesAreStrings = 5,
    #[gvas(unverified)]
    NameTable = 6,
    #[gvas(unverified)]
    Hibernation = 7,
    #[gvas(unverified)]
    LongerHibernation = 8,
    SaveCount = 9,
    #[gvas(unverified)]
    Ten = 10,
    #[gvas(unverified)]
    StoredData = 11,
    #[gvas(unverified)]
    Twelve = 12,
}

#[derive(Wire, Fields)]
#[gvas(references = Reference)]
pub struct World {
    #[gvas(version = WorldVersion)]
    version: i16,
    #[gvas(slot(
        first_at: i64 since WorldVersion::StoredData, first_size: i64 since WorldVersion::StoredData,
        second_at: i64 since WorldVersion::StoredData, second_size: i64 since WorldVersion::StoredData,
        third_at: i64 since WorldVersion::StoredData, third_size: i64 since WorldVersion::StoredData,
        fourth_at: i64 since WorldVersion::StoredData, fourth_size: i64 since WorldVersion::StoredData,
        hibernation_at: i64 since WorldVersion::Hibernation, names_at: i32, objects_at: i32,
    ))]
    game_time: f32,
    #[gvas(since = WorldVersion::SaveCount)]
    save_count: Option<i32>,
    #[gvas(flatten)]
    maps: Maps,
    #[gvas(pass = &starts)]
    heads: Vec<Head<Name>>,
    #[gvas(starts_at = hibernation_at, ends_at = names_at)]
    hibernation: OrOpaque<Hibernation>,
    #[gvas(starts_at = names_at, names = FromOne)]
    names: NameTable,
    #[gvas(starts_at = objects_at, ends_at = first_at, origin)]
    #[gvas(parallel_to = heads, pass = (), located_by = starts)]
    objects: Vec<Object>,
    /// The description gives only the offsets and the sizes of these four. A file that has them elsewhere is refused.
    #[gvas(since = WorldVersion::StoredData, starts_at = first_at, sized_by = first_size, rest)]
    first_store: Option<Vec<u8>>,
    #[gvas(since = WorldVersion::StoredData, starts_at = second_at, sized_by = second_size, rest)]
    second_store: Option<Vec<u8>>,
    #[gvas(since = WorldVersion::StoredData, starts_at = third_at, sized_by = third_size, rest)]
    third_store: Option<Vec<u8>>,
    #[gvas(since = WorldVersion::StoredData, starts_at = fourth_at, sized_by = fourth_size, rest)]
    fourth_store: Option<Vec<u8>>,
}

/// Version 5, which has no table of names.
#[derive(Wire, Fields)]
#[gvas(references = Reference)]
pub struct EarlyWorld {
    #[gvas(version = WorldVersion)]
    version: i16,
    game_time: f32,
    #[gvas(flatten)]
    maps: Maps,
    #[gvas(pass = &starts)]
    heads: Vec<Head<Name>>,
    #[gvas(parallel_to = heads, pass = (), located_by = starts)]
    objects: Vec<Object>,
}

#[derive(Wire, Fields)]
pub struct Maps {
    data_files: Vec<FString>,
    embedded: Vec<EmbeddedLevel>,
    /// It is empty in every known file.
    embedded_names: Vec<(i32, Vec<FString>)>,
}

#[derive(Wire, Fields)]
pub struct EmbeddedLevel {
    level: FString,
    data: Vec<Vec<Vec<i32>>>,
}

/// What a world is known by: it reaches to the name of the first data file.
#[derive(Wire)]
pub struct WorldStart {
    #[gvas(version = WorldVersion)]
    version: i16,
    #[gvas(since = WorldVersion::StoredData)]
    stores: Option<[i64; 8]>,
    #[gvas(since = WorldVersion::Hibernation)]
    hibernation_at: Option<i64>,
    #[gvas(since = WorldVersion::NameTable)]
    other_offsets: Option<[i32; 2]>,
    game_time: f32,
    #[gvas(since = WorldVersion::SaveCount)]
    save_count: Option<i32>,
    #[gvas(assert = (1..100_000).contains(count))]
    count: i32,
    #[gvas(assert = is_a_name(data_file))]
    data_file: FString,
}

/// A name is an index that counts from 1, and a number.
pub struct FromOne;

impl Naming for FromOne {
    const HAS_NUMBERS: bool = true;

    fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)> {
        let (index, number) = <(u32, u32)>::read(reader, ())?;
        Ok((index.wrapping_sub(1) as usize, number))
    }

    fn write_name(index: usize, number: u32, writer: &mut Writer<'_>) -> Result<()> {
        (index as u32 + 1, number).write(writer, ())
    }
}
