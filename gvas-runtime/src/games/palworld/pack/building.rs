//! The parts of a map object's `Model`: how far it is built, what it is joined to, and its colour.

use super::parts::{Zeros, raw_data};
use super::versions::RawDataVersion;
use gvas_runtime::{Fields, Guid, Pack, Wire};

pub fn add_to(pack: Pack) -> Pack {
    pack.blob_with(raw_data::<BuildProcess>("Model.BuildProcess"))
        .blob_with(raw_data::<Connector>("Model.Connector"))
        .blob_with(raw_data::<Paint>("Model.Paint"))
}

/// The state is 0 while it is being built, and 1 when it is done.
#[derive(Wire, Fields)]
pub struct BuildProcess {
    state: u8,
    work_id: Guid,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Paint {
    colour: [f32; 4],
    unknown: u32,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Connector {
    support_level: i32,
    #[gvas(flatten)]
    side: Side,
    zeros: Zeros,
    #[gvas(trailing)]
    more: Option<MoreSides>,
}

#[derive(Wire, Fields)]
pub struct Side {
    side: u8,
    neighbours: Vec<Neighbour>,
}

#[derive(Wire, Fields)]
pub struct Neighbour {
    model_id: Guid,
    side: u8,
}

/// Only a pillar has bytes in `unknown`.
#[derive(Wire, Fields)]
pub struct MoreSides {
    #[gvas(with = sides)]
    sides: Vec<Side>,
    #[gvas(since = RawDataVersion::Reserved, rest, leaving = 4)]
    unknown: Vec<u8>,
    zeros: Zeros,
}

/// The sides have no count. In a current save up to eight other bytes follow them.
mod sides {
    use super::{RawDataVersion, Side};
    use gvas_runtime::wire::{Reader, Writer};
    use gvas_runtime::{Result, Wire};

    pub fn read(reader: &mut Reader<'_>) -> Result<Vec<Side>> {
        let most_after = if reader.versions().supports(RawDataVersion::Reserved) { 8 } else { 0 };
        let mut sides = Vec::new();
        while reader.rest().len() > most_after {
            sides.push(Side::read(reader, ())?);
        }
        Ok(sides)
    }

    pub fn write(sides: &[Side], writer: &mut Writer<'_>) -> Result<()> {
        sides.iter().try_for_each(|side| side.write(writer, ()))
    }
}
