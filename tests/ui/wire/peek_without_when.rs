use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(peek(next: i32))]
    mana: i32,
}

fn main() {}
