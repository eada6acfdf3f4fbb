use gvas_runtime::Wire;
use gvas_runtime::version::Ue5;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(is = 0, since = Ue5::PayloadToc, until = Ue5::PayloadToc)]
    Point,
}

fn main() {}
