use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(tag = f32)]
enum Shape {
    #[gvas(is = 0)]
    Point,
}

fn main() {}
