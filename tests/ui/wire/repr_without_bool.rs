use gvas_runtime::Wire;

#[derive(Wire)]
struct Door {
    #[gvas(repr = u8)]
    id: u32,
}

fn main() {}
