use gvas_runtime::Wire;

#[derive(Wire)]
struct Stats {
    #[gvas(default = 100)]
    mana: i32,
}

fn main() {}
