use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
#[gvas(f32_until = Ue5::LargeWorldCoordinates)]
struct Stats {
    mana: i32,
}

fn main() {}
