use gvas_runtime::{Fields, Pack, Wire};

#[derive(Wire)]
struct Crop {
    height: u8,
}

#[derive(Wire, Fields)]
struct Plot {
    crop: Crop,
}

fn pack() -> Pack {
    Pack::new("Farm").structure::<Crop>("Crop")
}

fn main() {}
