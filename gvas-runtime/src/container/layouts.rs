//! The headers of Unreal's chunked archive.

use crate::wire::FString;
use gvas_derive::Wire;

/// The start of each block of Unreal's chunked archive. A `Sizes` for each chunk follows.
#[derive(Wire)]
#[gvas(magic = b"\xC1\x83\x2A\x9E")]
pub struct BlockHeader {
    pub version: u32,
    pub chunk_size: u64,
    #[gvas(when = *version == BLOCK_VERSION_2)]
    pub method: Option<Method>,
    pub total: Sizes,
}

pub const BLOCK_VERSION_2: u32 = 0x2222_2222;

#[derive(Wire, Clone, Copy, Default)]
pub struct Sizes {
    pub packed: u64,
    pub unpacked: u64,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[gvas(tag = u8)]
pub enum Method {
    #[gvas(is = 0)]
    Named(FString),
    #[gvas(is = 1)]
    None,
    #[gvas(is = 2)]
    Oodle,
    #[gvas(is = 3)]
    Zlib,
    #[gvas(is = 4)]
    Gzip,
    #[gvas(is = 5)]
    Lz4,
}
