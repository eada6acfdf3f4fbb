use gvas_runtime::Wire;

#[derive(Wire)]
#[gvas(count = u8)]
struct Bag {
    items: Vec<i32>,
}

fn main() {}
