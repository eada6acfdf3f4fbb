//! The headers of the known wrappers.

use crate::wire::FString;
use gvas_derive::Wire;

#[derive(Wire)]
pub struct PalworldHeader {
    pub payload_size: u32,
    /// With two rounds of zlib, the size after the first.
    pub packed_size: u32,
    #[gvas(magic = b"Pl")]
    pub packing: Packing,
}

/// The tag is a letter and a type byte.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[gvas(tag = u16)]
pub enum Packing {
    /// `Z`, 0x30
    #[gvas(is = 0x305A)]
    Stored,
    /// `Z`, 0x31
    #[gvas(is = 0x315A)]
    Zlib,
    /// `Z`, 0x32
    #[gvas(is = 0x325A)]
    ZlibTwice,
    /// `M`, 0x31
    #[gvas(is = 0x314D)]
    Oodle,
}

/// What Palworld's Xbox build puts in front of a whole file.
#[derive(Wire)]
pub struct XboxPrefix {
    pub unknown: [u8; 4],
    pub chunk_count: u32,
    #[gvas(magic = b"CNK0")]
    pub end: [u8; 0],
}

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

#[derive(Wire)]
#[gvas(magic = b"SAVE\x01\0\0\0")]
pub struct BravelyDefaultHeader {
    pub payload_size: u32,
}

#[derive(Wire)]
#[gvas(magic = b"\xBE\x40\x37\x4A\xEE\x0B\x74\xA3\x01\0\0\0")]
pub struct AstroneerHeader {
    pub payload_size: u32,
}

#[derive(Wire)]
#[gvas(magic = b"GSWU")]
pub struct SubnauticaHeader {
    pub version: i32,
    pub unknown: [u32; 2],
}
