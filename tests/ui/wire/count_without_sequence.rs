use gvas_runtime::Wire;

#[derive(Wire)]
struct Bag {
    #[gvas(count = u8)]
    item: i32,
}

fn main() {}
