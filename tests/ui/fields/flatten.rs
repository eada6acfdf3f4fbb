use gvas_runtime::{Fields, Properties, Wire};

#[derive(Wire, Fields)]
struct Object {
    #[gvas(flatten)]
    first: Properties,
    #[gvas(flatten, trailing)]
    second: Option<Properties>,
}

fn main() {}
