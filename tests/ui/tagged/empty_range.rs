use gvas_runtime::Tagged;
use gvas_runtime::version::Ue5;

#[derive(Tagged)]
#[gvas(read_only)]
struct Never {
    #[gvas(since = Ue5::LargeWorldCoordinates, until = Ue5::InitialVersion)]
    count: i32,
}

fn main() {}
