use gvas_runtime::{Tagged, version::Ue5};

#[derive(Tagged)]
#[gvas(read_only)]
struct Slot {
    #[gvas(name = "Gold", since = Ue5::LargeWorldCoordinates)]
    old_gold: i32,
    #[gvas(since = Ue5::LargeWorldCoordinates)]
    gold: i64,
}

fn main() {}
