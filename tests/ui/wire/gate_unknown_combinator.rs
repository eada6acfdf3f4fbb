use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
struct Stats {
    #[gvas(since = all(Ue5::PayloadToc, Ue5::LargeWorldCoordinates))]
    mana: i32,
}

fn main() {}
