use gvas_runtime::Wire;
use gvas_runtime::wire::{crc32, sha1};

#[derive(Wire)]
struct Twice {
    #[gvas(checksum_before = crc32, checksum_after = crc32, checksum_of_all = sha1)]
    data: u8,
}

fn number(_: &[u8]) -> u32 {
    0
}

#[derive(Wire)]
struct NotBytes {
    #[gvas(checksum_after = number)]
    data: u8,
}

fn main() {}
