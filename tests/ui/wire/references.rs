use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(references = u32)]
struct File {
    id: u8,
}

fn main() {}
