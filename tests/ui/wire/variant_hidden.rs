use gvas_runtime::{Wire, version::Ue5};

#[derive(Wire)]
#[gvas(tag = u8)]
enum Amount {
    #[gvas(is = 0, since = Ue5::LargeWorldCoordinates)]
    Narrow(f32),
    #[gvas(is = 0, since = Ue5::LargeWorldCoordinates)]
    Wide(f64),
}

fn main() {}
