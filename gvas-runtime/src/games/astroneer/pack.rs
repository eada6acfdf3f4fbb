//! Astroneer: a table of names and all the objects of the world, after an empty list of properties.

use crate::games::common::ObjectData;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::structs::Transform;
use gvas_runtime::wire::{Name, NameTable, Naming, ObjectRef, Reader, Reference, Writer};
use gvas_runtime::{FString, Fields, Pack, Result, Wire};

pub fn pack() -> Pack {
    Pack::new("Astroneer")
        .claims(|save| save.wrapper() == "astroneer" || save.class_name() == "AstroSave")
        .trailer::<World>()
        .trailer::<PlayerData>()
        .structure::<DatumRef>("AstroDatumRef")
        .indexed("trailer.actors", &["root_actors[*]", "actors[*].children[*].index"])
        .keeps_positions("trailer.objects")
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\0\0\0\0")]
pub struct World {
    version: i32,
    map: FString,
    #[gvas(peek(next: i32), when = next == *version)]
    version_again: Option<i32>,
    #[gvas(flatten)]
    tables: Tables,
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\0\0\0\0")]
pub struct PlayerData {
    version: i32,
    #[gvas(flatten)]
    tables: Tables,
}

#[derive(Wire, Fields)]
pub struct Tables {
    #[gvas(slot(count: i64), counted_by = count - 1, names = Indexes)]
    names: NameTable,
    /// It is a field, so that removing an object is refused: others refer to objects by their positions.
    object_count: i32,
    #[gvas(len = *object_count)]
    objects: Vec<Object>,
    actors: Vec<Actor>,
    root_actors: Vec<i32>,
    #[gvas(rest)]
    end: Vec<u8>,
}

#[derive(Wire, Fields)]
pub struct Object {
    class: FString,
    name: Name,
    flags: u32,
    /// With 4, raw bytes follow the data. With 16, the object is only referred to, and has no data.
    save_flags: u8,
    outer: i32,
    #[gvas(slot(size: u32, total: u32 if save_flags & 4 != 0), sized_by = size, pass = class.ends_with("Container"))]
    #[gvas(flatten)]
    content: Content,
    /// In the worlds of 2018 this is the terrain.
    #[gvas(when = save_flags & 4 != 0, sized_by = total - size, rest)]
    raw: Option<Vec<u8>>,
}

#[derive(Wire, Fields)]
#[gvas(context(is_a_container: bool))]
pub struct Content {
    #[gvas(when = is_a_container, rest, leaving = 0)]
    entity_tables: Option<Vec<u8>>,
    #[gvas(trailing)]
    data: Option<OrOpaque<ObjectData>>,
}

#[derive(Wire, Fields)]
pub struct Actor {
    object: i32,
    children: Vec<Link>,
    components: Vec<Link>,
    pose: Transform,
}

#[derive(Wire, Fields)]
pub struct Link {
    name: Name,
    index: i32,
}

#[derive(Wire, Fields)]
pub struct DatumRef {
    unknown: [u8; 8],
    object: ObjectRef,
}

#[derive(Wire)]
#[gvas(tag = i32)]
pub enum Ref {
    #[gvas(is = -3)]
    Asset(Name),
    #[gvas(other)]
    Index(i32),
}

pub struct Indexes;

impl Naming for Indexes {
    const UNSTORED_NAMES: &[&str] = &[""];

    fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)> {
        Ok((u32::read(reader, ())? as usize, 0))
    }

    fn write_name(index: usize, _: u32, writer: &mut Writer<'_>) -> Result<()> {
        (index as u32).write(writer, ())
    }

    fn read_object(reader: &mut Reader<'_>) -> Result<Reference> {
        Ok(match Ref::read(reader, ())? {
            Ref::Asset(Name(path)) => Reference::Path(path),
            Ref::Index(index) => Reference::Index(index),
        })
    }

    fn write_object(reference: Reference, writer: &mut Writer<'_>) -> Result<()> {
        match reference {
            Reference::Path(path) => Ref::Asset(Name(path)).write(writer, ()),
            Reference::Index(index) => Ref::Index(index).write(writer, ()),
        }
    }
}
