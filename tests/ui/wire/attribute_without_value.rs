use gvas_runtime::Wire;

#[derive(Wire)]
struct Bag {
    #[gvas(count)]
    items: Vec<i32>,
}

fn main() {}
