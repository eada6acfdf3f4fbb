use gvas_runtime::{FString, Wire};

#[derive(Wire)]
struct NoHeads {
    #[gvas(located_by = starts, count = u8)]
    data: Vec<u8>,
}

#[derive(Wire)]
struct NoProperty {
    name: FString,
    #[gvas(named_by = name)]
    value: u8,
}

fn main() {}
