use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
struct Stats {
    #[gvas(f32_until = Ue5::LargeWorldCoordinates)]
    height: f32,
}

fn main() {}
