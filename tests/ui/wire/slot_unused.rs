use gvas_runtime::Wire;

#[derive(Wire)]
struct Blob {
    #[gvas(slot(size: i32))]
    id: u8,
}

fn main() {}
