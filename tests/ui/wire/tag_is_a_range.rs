use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(is = 0..=3)]
    Point,
}

fn main() {}
