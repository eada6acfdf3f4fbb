use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
struct Stats {
    #[gvas(since = Ue5::LargeWorldCoordinates, until = Ue5::PayloadToc)]
    mana: i32,
}

fn main() {}
