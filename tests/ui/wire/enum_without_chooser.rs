use gvas_runtime::Wire;

#[derive(Wire)]
enum Shape {
    #[gvas(is = 0)]
    Point,
}

fn main() {}
