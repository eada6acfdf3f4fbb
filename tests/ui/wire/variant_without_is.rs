use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(is = 0)]
    Point,
    Circle(f32),
}

fn main() {}
