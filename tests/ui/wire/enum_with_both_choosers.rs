use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(context(kind: u8), tag = u8, select = kind)]
enum Shape {
    #[gvas(is = 0)]
    Point,
}

fn main() {}
