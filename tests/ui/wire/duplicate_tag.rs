use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = u8)]
enum Shape {
    #[gvas(is = 1)]
    Point,
    #[gvas(is = 1)]
    Circle(f32),
}

fn main() {}
