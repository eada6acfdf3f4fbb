//! Persona 3 Reload: a scrambled save, with no size and no checksum.

use gvas_runtime::pack::Payload;
use gvas_runtime::wire::Coding;
use gvas_runtime::{Fields, Pack, Result, Wire};

pub fn pack() -> Pack {
    // These four bytes are what `GVAS` is scrambled to.
    Pack::new("Persona 3 Reload").wrapper::<Scrambled>(|file| file.starts_with(b"\x15\x00\x65\x0B"))
}

#[derive(Wire, Fields)]
pub struct Scrambled {
    #[gvas(coded = Scramble)]
    save: Payload,
}

struct Scramble;

const KEY: &[u8] = b"ae5zeitaix1joowooNgie3fahP5Ohph";

impl Coding for Scramble {
    const IS_REVERSIBLE: bool = true;

    fn decode(&self, stored: &[u8], _: usize) -> Result<Vec<u8>> {
        Ok(stored.iter().zip(KEY.iter().cycle()).map(|(byte, key)| swap_bits(byte ^ key)).collect())
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        Ok(plain.iter().zip(KEY.iter().cycle()).map(|(byte, key)| swap_bits(*byte) ^ key).collect())
    }
}

/// Exchanges bits 0 and 1 with bits 4 and 5.
fn swap_bits(byte: u8) -> u8 {
    (byte & 0xCC) | (byte & 0x03) << 4 | (byte >> 4) & 0x03
}
