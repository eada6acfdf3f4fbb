use gvas_runtime::Wire;

#[derive(Wire)]
struct Blob {
    #[gvas(sized_by = size, rest)]
    bytes: Vec<u8>,
}

fn main() {}
