//! Trees and other plants.

use super::parts::{Zeros, raw_data};
use super::versions::RawDataVersion;
use gvas_runtime::{FString, Fields, Guid, Pack, Wire};

pub fn add_to(pack: Pack) -> Pack {
    pack.blob_with(raw_data::<FoliageModel>("FoliageGridSaveDataMap[*].value.ModelMap[*].value"))
        .blob_with(raw_data::<Plant>("ModelMap[*].value.InstanceDataMap[*].value"))
}

#[derive(Wire, Fields)]
pub struct FoliageModel {
    model: FString,
    preset: u8,
    cell: [i64; 3],
    zeros: Zeros,
}

/// An angle counts 65,536 to the turn, and is absent if it is zero. The low six bits of `packing` are the width of
/// each coordinate in bits. Where they are zero, the position is floats.
#[derive(Wire, Fields)]
pub struct Plant {
    id: Guid,
    #[gvas(flag = u8)]
    pitch: Option<u16>,
    #[gvas(flag = u8)]
    yaw: Option<u16>,
    #[gvas(flag = u8)]
    roll: Option<u16>,
    packing: u32,
    #[gvas(when = packing & 63 != 0, with = narrow, pass = packing & 63)]
    position: Option<[i64; 3]>,
    #[gvas(when = packing & 63 == 0 && *packing != 0)]
    position_f64: Option<[f64; 3]>,
    #[gvas(when = *packing == 0)]
    position_f32: Option<[f32; 3]>,
    scale: f32,
    hit_points: i32,
    #[gvas(since = RawDataVersion::Reserved)]
    respawn_time: Option<i64>,
    zeros: Zeros,
}

/// Signed integers of 1 to 63 bits, each in as few whole bytes as hold it. The sign fills the spare bits.
mod narrow {
    use gvas_runtime::wire::{Reader, Writer};
    use gvas_runtime::{Error, ErrorKind, Result};

    fn with_its_sign(number: i64, bits: u32) -> i64 {
        number << (64 - bits) >> (64 - bits)
    }

    pub fn read(reader: &mut Reader<'_>, bits: u32) -> Result<[i64; 3]> {
        let width = bits.div_ceil(8) as usize;
        let mut one = || {
            let mut bytes = [0; 8];
            bytes[..width].copy_from_slice(reader.take(width)?);
            Ok::<_, Error>(with_its_sign(i64::from_le_bytes(bytes), bits))
        };
        Ok([one()?, one()?, one()?])
    }

    pub fn write(numbers: &[i64; 3], writer: &mut Writer<'_>, bits: u32) -> Result<()> {
        for &number in numbers {
            if with_its_sign(number, bits) != number {
                let message = format!("{number} does not fit the {bits} bits that `packing` gives it");
                return Err(Error::new(ErrorKind::Mismatch, message));
            }

            writer.put(&number.to_le_bytes()[..bits.div_ceil(8) as usize]);
        }
        Ok(())
    }
}
