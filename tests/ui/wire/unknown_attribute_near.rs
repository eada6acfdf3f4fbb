use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
struct Stats {
    #[gvas(sinse = Ue5::LargeWorldCoordinates)]
    mana: i32,
}

fn main() {}
