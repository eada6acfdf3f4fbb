use gvas_runtime::Wire;

#[derive(Wire)]
struct Packed {
    #[gvas(coded = gvas_runtime::container::Zlib)]
    without_an_end: u8,
    #[gvas(slot(size: u8), decodes_to = size)]
    not_coded: u8,
}

struct Cipher;

#[derive(Wire)]
struct NotACoding {
    #[gvas(coded = Cipher)]
    data: u8,
}

fn main() {}
