//! What Moon Farm adds to the format.

use gvas_runtime::pack::Payload;
use gvas_runtime::wire::crc32;
use gvas_runtime::{CustomVersion, FString, Fields, Guid, Pack, Wire};

/// The game's layouts, and where each applies.
pub fn pack() -> Pack {
    Pack::new("Moon Farm")
        .wrapper::<Envelope>(|file| file.starts_with(b"MOON"))
        // The game is on UE 4.27, whose maps do not name their structs. So the path says where crops are.
        .structure_at::<Crop>("Plots[*].value")
        .blob::<Camp>("Camps[*].RawData")
}

/// The whole file: a size, the save, and a checksum of the save.
#[derive(Wire, Fields)]
#[gvas(magic = b"MOON")]
struct Envelope {
    #[gvas(slot(size: u32), sized_by = size, checksum_after = crc32)]
    save: Payload,
}

/// A struct that the game serializes by hand.
#[derive(Wire, Fields)]
struct Crop {
    kind: FString,
    height: u16,
    #[gvas(repr = u8)]
    is_watered: bool,
}

/// The game's own entry in the header's table of versions.
#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum MoonFarmVersion {
    AddedOxygen = 2,
}

/// What the byte array `RawData` holds.
#[derive(Wire, Fields)]
struct Camp {
    owner: Guid,
    name: FString,
    #[gvas(since = MoonFarmVersion::AddedOxygen)]
    oxygen: Option<f32>,
}
