use gvas_runtime::{Fields, Wire};

#[derive(Wire, Fields)]
struct Crop {
    #[gvas(trailng)]
    height: Option<u8>,
}

fn main() {}
