use gvas_runtime::Wire;

#[derive(Wire)]
struct Blob {
    #[gvas(rest)]
    bytes: Vec<u8>,
    checksum: u32,
}

fn main() {}
