use gvas_runtime::Tagged;
use gvas_runtime::version::Ue5;

#[derive(Tagged)]
#[gvas(read_only)]
struct Plain {}

#[derive(Tagged)]
#[gvas(read_only)]
struct Fields {
    time: std::time::Duration,
    #[gvas(since = Ue5::LargeWorldCoordinates)]
    gated: Plain,
}

fn main() {}
