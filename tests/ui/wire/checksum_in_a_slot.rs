use gvas_runtime::Wire;
use gvas_runtime::wire::crc32;

#[derive(Wire)]
struct Halves {
    #[gvas(checksum = crc32)]
    nowhere: u8,
    #[gvas(slot(sum: [u8; 4]), checksum_in = sum)]
    no_function: u8,
    #[gvas(checksum_after = crc32, may_be_stale)]
    no_slot: u8,
}

#[derive(Wire)]
struct WrongTypes {
    #[gvas(slot(number: u32), checksum = crc32, checksum_in = number)]
    first: u8,
    #[gvas(slot(bytes: [u8; 4]), sized_by = bytes)]
    second: u8,
}

fn main() {}
