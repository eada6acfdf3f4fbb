use gvas_runtime::Wire;

#[derive(Wire)]
struct Bag {
    #[gvas(count = u8, count = u16)]
    items: Vec<i32>,
}

fn main() {}
